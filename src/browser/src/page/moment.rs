//! The page as it was at an instant that a frame's probe has captured by itself.

use std::rc::Rc;

use domshell_tree::{Capture, Defaults, Frame};

use super::frames::Reading;
use super::{Depth, Page, Reach, Source, beyond_the_probe, build};
use crate::fault::Result;
use crate::{Fault, FrameId, TOP_FRAME, Tab};

impl Tab {
    /// The other frames are as they were last read.
    pub async fn read_moment(&self, reach: &dyn Reach, frame: FrameId, capture: String) -> Result<Rc<Page>> {
        let capture = Rc::new(Capture::parse(capture).map_err(|problem| Fault::Probe(problem.to_string()))?);
        if !reach.allows_frame(capture.url()) || frame == TOP_FRAME && reach.refusal(capture.url()).is_some() {
            return Err(Fault::OutOfReach(reach.refusal(capture.url()).unwrap_or_default()));
        }
        let defaults = self.defaults_at(frame, &capture).await;
        let mut sources = self.sources_with(frame, &capture);
        if sources.is_none() && frame != TOP_FRAME {
            drop(Box::pin(self.read(reach, Depth::Whole)).await);
            sources = self.sources_with(frame, &capture);
        }
        let alone =
            || vec![(Reading { id: frame, frame: Frame::top(capture.clone()), withheld: None }, Defaults::new())];
        let mut sources = sources.unwrap_or_else(alone);
        if let Some(own) = sources.iter_mut().find(|(reading, _)| reading.id == frame) {
            (own.0.frame.content, own.1) = (Ok(capture), defaults);
        }
        let last = self.state.page.built.borrow();
        Ok(Rc::new(build(&sources, last.as_ref().map(|(_, page)| &page.tree))))
    }

    /// What listened for clicks then may have left the page since.
    async fn defaults_at(&self, frame: FrameId, capture: &Capture) -> Defaults {
        let finding = self.state.page.findings.borrow().get(capture.document_id()).cloned();
        let earlier = finding.map(|finding| finding.listeners.known()).unwrap_or_default();
        let mut defaults = beyond_the_probe(self, frame, capture, Depth::Whole).await;
        for element in earlier {
            defaults.entry(element).or_default().push(("onclick", String::new()));
        }
        defaults
    }

    fn sources_with(&self, frame: FrameId, capture: &Capture) -> Option<Vec<Source>> {
        let is_its = |(reading, _): &Source| {
            reading.id == frame
                && reading.frame.content.as_ref().is_ok_and(|it| it.document_id() == capture.document_id())
        };
        let built = self.state.page.built.borrow();
        built.as_ref().map(|(sources, _)| sources).filter(|sources| sources.iter().any(is_its)).cloned()
    }
}
