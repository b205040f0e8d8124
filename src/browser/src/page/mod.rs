//! Reads a tab's page into a tree. `docs/tree.md` tells how it is kept up to date.

mod check;
mod currency;
mod document;
mod frames;
mod internals;
mod listeners;
mod moment;
mod pacing;
mod sheets;
mod worlds;
mod written;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use domshell_tree::{Capture, Defaults, ElementRef, Frame, Tree};
use futures::future::join_all;

pub(crate) use self::document::Documents;
use self::frames::Reading;
pub(crate) use self::worlds::World;
use crate::fault::Result;
use crate::{Fault, FrameId, Tab};

pub struct Page {
    pub tree: Tree,
    /// Chrome's id for each of the tree's frames, in the same order. `None` for one that was not read, so that the
    /// probe is never asked about a frame that is out of reach.
    pub frames: Vec<Option<FrameId>>,
    /// The holder and address of each frame that lacks only the user's consent.
    pub withheld: Vec<(ElementRef, String)>,
    /// It was made from a file, such as a PDF, so no probe knows its elements.
    pub is_document: bool,
}

/// Which documents a reader may see. Each is asked about by its own address, since a tab moves on at any time.
pub trait Reach {
    /// Why the page may not be read, if it may not.
    fn refusal(&self, address: &str) -> Option<String>;

    fn allows_frame(&self, address: &str) -> bool;

    /// Whether asking the user is all that it would take.
    fn lacks_consent(&self, address: &str) -> bool;
}

/// What is kept of a tab's page from one reading to the next.
#[derive(Default)]
pub(crate) struct PageMemory {
    captures: frames::Captures,
    /// What only the debugger can tell about each document, by the document's id.
    findings: RefCell<HashMap<String, Rc<Finding>>>,
    /// The last page, and all that it was built from.
    built: RefCell<Option<(Vec<Source>, Rc<Page>)>>,
    pub currency: currency::Currency,
    pdf: document::ShownPdf,
    pub worlds: worlds::Worlds,
}

type Source = (Reading, Defaults);

#[derive(Default)]
struct Finding {
    listeners: listeners::Listeners,
    internals: internals::Internals,
    lessons: sheets::Lessons,
}

/// How much of what only the debugger can tell a reading needs.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// None. Learning what takes clicks costs more than all the rest where thousands of elements are new.
    Words,
    /// An action reads its page several times, and asks about listeners again only for other elements or after a while.
    Acting,
    Whole,
}

impl Tab {
    /// The page as it is now, without the frames that are out of `reach`. It is the same `Rc` while nothing changes.
    pub async fn read(&self, reach: &dyn Reach, depth: Depth) -> Result<Rc<Page>> {
        let start = self.state.page.currency.begin(self.clock().now());
        let (memory, readings) = match frames::read(self, reach).await {
            Err(Fault::Pdf) => return Box::pin(self.read_pdf(reach)).await,
            readings => (&self.state.page, readings?),
        };
        let documents = || readings.iter().flat_map(|reading| &reading.frame.content);
        memory.findings.borrow_mut().retain(|id, _| documents().any(|capture| capture.document_id() == id));
        let defaults = join_all(readings.iter().map(async |reading| match &reading.frame.content {
            Ok(capture) if depth != Depth::Words => beyond_the_probe(self, reading.id, capture, depth).await,
            _ => Defaults::new(),
        }));
        let defaults = defaults.await;
        let sources: Vec<_> = readings.into_iter().zip(defaults).collect();

        let page = match memory.built.take() {
            Some((before, page)) if before == sources => page,
            last => Rc::new(build(&sources, last.as_ref().map(|(_, page)| &page.tree))),
        };
        memory.built.replace(Some((sources, page.clone())));
        if depth != Depth::Words {
            memory.currency.end(start, self.clock().now());
        }
        Ok(page)
    }

    /// Whether the last reading is as good as one that began now.
    pub fn was_just_read(&self) -> bool {
        self.state.page.currency.holds(self.clock().now())
    }

    /// Makes the next [`Tab::read`] capture everything anew.
    pub fn forget_page(&self) {
        self.state.page.findings.take();
        self.state.page.built.take();
        self.state.page.currency.disturb();
        self.state.page.pdf.take();
        self.state.page.captures.distrust();
    }
}

async fn beyond_the_probe(tab: &Tab, frame: FrameId, capture: &Capture, depth: Depth) -> Defaults {
    let finding = tab.state.page.findings.borrow_mut().entry(capture.document_id().into()).or_default().clone();
    let mut defaults = finding.internals.attributes(tab, frame, capture).await;
    for element in finding.listeners.elements(tab, capture, depth).await {
        defaults.entry(element).or_default().push(("onclick", String::new()));
    }
    finding.lessons.offer(tab, frame, capture);
    defaults
}

fn build(sources: &[Source], earlier: Option<&Tree>) -> Page {
    let frames = sources.iter().map(|(Reading { frame, .. }, defaults)| match &frame.content {
        Ok(capture) if !defaults.is_empty() => {
            Frame { owner: frame.owner, content: Ok(Rc::new(capture.with_defaults(defaults))) }
        }
        _ => frame.clone(),
    });
    let readings = || sources.iter().map(|(reading, _)| reading);
    Page {
        tree: Tree::build_after(frames.collect(), earlier),
        frames: readings().map(|reading| reading.frame.content.is_ok().then_some(reading.id)).collect(),
        withheld: readings().filter_map(|reading| reading.frame.owner.zip(reading.withheld.clone())).collect(),
        is_document: false,
    }
}
