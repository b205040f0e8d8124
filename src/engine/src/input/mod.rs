//! A keyboard and a mouse, as the events that they send.

mod editing;
mod keys;
mod mouse;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use domshell_browser::FrameId;

pub use keys::{Chord, Key, Modifiers};
pub use mouse::{Button, Motion};

/// Whose keyboard a page or the browser expects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Mac,
    Other,
}

impl System {
    /// `platform` is as in `navigator.platform`. An iPad's keyboard is a Mac's.
    pub fn of(platform: &str) -> Self {
        if platform.starts_with("Mac") || platform.starts_with("iP") { Self::Mac } else { Self::Other }
    }
}

/// A tab's own, as commands have left them.
#[derive(Default)]
pub struct Devices {
    pub mouse: mouse::Mouse,
    /// Those that `keydown` has left held.
    pub modifiers: Cell<Modifiers>,
    /// Those in which text has been typed that no button has sent yet.
    pub filled_frames: RefCell<BTreeSet<FrameId>>,
    /// Addresses that have once kept a press waiting for as long as it waits.
    pub long_polls: RefCell<BTreeSet<String>>,
}
