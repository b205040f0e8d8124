//! Reads a tab's page into a tree. `docs/tree.md` tells how it is kept up to date.

mod check;
mod frames;
mod internals;
mod listeners;
mod worlds;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use domshell_tree::{Capture, Defaults, ElementRef, Frame, Tree};
use futures::future::join_all;

pub use self::check::compare_with_chrome;
use self::frames::Reading;
pub use self::worlds::{World, observe};
use crate::browser::{FrameId, Tab};
use crate::error::Result;
use crate::policy::Sites;

pub struct Page {
    pub tree: Tree,
    /// Chrome's id for each of the tree's frames, in the same order.
    pub frames: Vec<FrameId>,
    /// The holder and address of each frame that lacks only the user's consent.
    pub withheld: Vec<(ElementRef, String)>,
}

/// The last page read from a tab, and all that it was built from.
#[derive(Default)]
struct Built(RefCell<Option<(Vec<Source>, Rc<Page>)>>);

type Source = (Reading, Defaults);

/// What only the debugger can tell about each document of a tab, by the document's id.
#[derive(Default)]
struct Findings(RefCell<HashMap<String, Rc<Finding>>>);

#[derive(Default)]
struct Finding {
    listeners: listeners::Listeners,
    internals: internals::Internals,
}

/// The page as it is now, without the frames that `sites` does not allow.
pub async fn read(tab: &Tab, sites: &Sites) -> Result<Rc<Page>> {
    let readings = frames::read(tab, sites).await?;
    let findings = tab.state::<Findings>();
    let documents = || readings.iter().flat_map(|reading| &reading.frame.content);
    findings.0.borrow_mut().retain(|id, _| documents().any(|capture| capture.document_id() == id));
    let defaults = join_all(readings.iter().map(async |reading| match &reading.frame.content {
        Ok(capture) => beyond_the_probe(tab, reading.id, capture).await,
        Err(_) => Defaults::new(),
    }));
    let defaults = defaults.await;
    let sources: Vec<_> = readings.into_iter().zip(defaults).collect();

    let built = tab.state::<Built>();
    let unchanged = built.0.take().filter(|(before, _)| *before == sources);
    let build_anew = || {
        let page = build(&sources);
        tab.engine.learn_secret_fields(&page.tree);
        Rc::new(page)
    };
    let page = unchanged.map_or_else(build_anew, |(_, page)| page);
    built.0.replace(Some((sources, page.clone())));
    Ok(page)
}

/// Makes the next [`read`] capture everything anew.
pub fn forget(tab: &Tab) {
    tab.state::<Findings>().0.take();
    frames::forget(tab);
}

async fn beyond_the_probe(tab: &Tab, frame: FrameId, capture: &Capture) -> Defaults {
    let finding = tab.state::<Findings>().0.borrow_mut().entry(capture.document_id().into()).or_default().clone();
    let mut defaults = finding.internals.attributes(tab, frame, capture).await;
    for element in finding.listeners.elements(tab, capture).await {
        defaults.entry(element).or_default().push(("onclick", String::new()));
    }
    defaults
}

fn build(sources: &[Source]) -> Page {
    let frames = sources.iter().map(|(Reading { frame, .. }, defaults)| match &frame.content {
        Ok(capture) if !defaults.is_empty() => {
            Frame { owner: frame.owner, content: Ok(Rc::new(capture.with_defaults(defaults))) }
        }
        _ => frame.clone(),
    });
    let readings = || sources.iter().map(|(reading, _)| reading);
    Page {
        tree: Tree::build(frames.collect()),
        frames: readings().map(|reading| reading.id).collect(),
        withheld: readings().filter_map(|reading| reading.frame.owner.zip(reading.withheld.clone())).collect(),
    }
}
