//! What a test puts at an address.

use super::{Effect, Millis};

/// How long a page takes to load, unless it is [timed](Page::timed) otherwise.
pub const LOAD: Millis = USUAL.commit + USUAL.parse + USUAL.finish;

const USUAL: Timing = Timing { commit: 100, parse: 20, finish: 30 };

/// The default is a blank page, which loads at once.
#[derive(Clone, Default)]
pub struct Page {
    pub(super) html: &'static str,
    pub(super) timing: Timing,
    pub(super) redirect: Option<&'static str>,
    pub(super) on_click: Vec<(&'static str, &'static [Effect])>,
}

/// Each counts from the stage before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Timing {
    pub commit: Millis,
    pub parse: Millis,
    pub finish: Millis,
}

impl Page {
    /// Links work, and an `iframe` loads its `src`.
    pub fn new(html: &'static str) -> Self {
        Self { html, timing: USUAL, ..Self::default() }
    }

    pub fn redirect(to: &'static str) -> Self {
        Self { redirect: Some(to), ..Self::default() }
    }

    pub fn on_click(mut self, selector: &'static str, effects: &'static [Effect]) -> Self {
        self.on_click.push((selector, effects));
        self
    }

    /// The time until the server answers, from then to `DOMContentLoaded`, and from then to `load`.
    pub fn timed(self, commit: Millis, parse: Millis, finish: Millis) -> Self {
        Self { timing: Timing { commit, parse, finish }, ..self }
    }
}
