//! Chrome as the engine sees it: tabs, their probe and debugger, navigation, and events.

mod debugger;
mod dialog;
mod downloads;
mod events;
mod info;
mod leaving;
mod navigation;
mod picture;
mod probe;
mod run;
mod script;
mod tab;
mod traffic;

pub use debugger::DebuggerHold;
pub use dialog::Dialog;
pub use downloads::Download;
pub use events::{Event, Events, Stage, Subscription};
pub use info::{LOST_TAB, TabId, TabInfo, WindowId, WindowInfo, no_such_tab};
pub use navigation::{Arrival, Step, parse_address};
pub use picture::{Area, MAX_SIDE};
pub use probe::{DEBUGGER_WORLD, FrameId, TOP_FRAME};
pub use run::BrowserRun;
pub use script::{Realm, SCRIPT_LIMIT, function_in};
pub use tab::{Tab, TouchedTabs, observe};
