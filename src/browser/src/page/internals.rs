//! Roles, labels and states that custom elements set through `ElementInternals`, which only Chrome's tree shows.
//! The debugger is attached only for a page whose element classes use that interface.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use domshell_probe::TagsWithInternals;
use domshell_tree::{Capture, Defaults};
use futures::future::join_all;

use super::worlds::World;
use crate::fault::Result;
use crate::{FrameId, Tab};

/// Each element costs two calls at every reading.
const MAX_ELEMENTS: usize = 300;

/// For each custom tag of a document, whether it is worth asking Chrome about.
#[derive(Default)]
pub(super) struct Internals(RefCell<HashMap<String, bool>>);

impl Internals {
    /// The ARIA attributes that say what the elements' internals do.
    pub async fn attributes(&self, tab: &Tab, frame: FrameId, capture: &Capture) -> Defaults {
        self.classify(tab, frame, capture).await;
        let is_suspect = |tag: &str| self.0.borrow().get(tag) == Some(&true);
        let suspects: Vec<_> =
            capture.custom_elements().filter(|(_, tag)| is_suspect(tag)).take(MAX_ELEMENTS).collect();
        if suspects.is_empty() || tab.attach().await.is_err() {
            return Defaults::new();
        }
        let Some(world) = World::of(tab, capture.document_id()).await else { return Defaults::new() };
        let answers = join_all(
            suspects
                .iter()
                .map(async |&(element, _)| Some((element, world.ax_node(tab, element).await.ok()?.as_attributes()))),
        );
        answers.await.into_iter().flatten().filter(|(_, attributes)| !attributes.is_empty()).collect()
    }

    async fn classify(&self, tab: &Tab, frame: FrameId, capture: &Capture) {
        let tags = capture.custom_elements().map(|(_, tag)| tag);
        let new: BTreeSet<_> = tags.filter(|&tag| !self.0.borrow().contains_key(tag)).collect();
        if !new.is_empty() {
            // Where no script can be injected, the debugger is attached already and asking costs little.
            let found = tags_with_internals(tab, frame, &new).await.ok();
            let verdict = |tag: &str| found.as_ref().map_or(tab.is_attached(), |found| found.contains(tag));
            self.0.borrow_mut().extend(new.into_iter().map(|tag| (tag.to_owned(), verdict(tag))));
        }
    }
}

async fn tags_with_internals(tab: &Tab, frame: FrameId, tags: &BTreeSet<&str>) -> Result<BTreeSet<String>> {
    tab.browser.inject(tab.id, &[frame], "definitions").await?;
    let tags = tags.iter().map(|&tag| tag.to_owned()).collect();
    tab.probe(frame, &TagsWithInternals { tags }).await.map(BTreeSet::from_iter)
}
