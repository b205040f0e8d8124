//! Chrome's tabs, events, pages and storage. Only this crate knows Chrome's method names, and it knows no client, lane
//! or permission: whoever holds the [`Browser`] may do anything.

mod address;
mod browser;
mod clock;
pub mod devtools;
mod events;
mod extension;
mod fault;
mod identity;
mod lives;
mod offscreen;
mod page;
pub mod platform;
mod refusal;
mod run;
mod storage;
mod tab;

pub use address::parse_address;
pub use browser::{Browser, Listener};
pub use clock::Clock;
pub use events::{Cause, Event, Route, Stage, Subscription};
pub use extension::cookies::{self, Cookie, SameSite};
pub use extension::downloads::Download;
pub use extension::request_rules::{Blocked, RequestRule, Requests};
pub use extension::tabs::{FrameId, FrameInfo, GroupId, LOST_TAB, TOP_FRAME, TabId, TabInfo};
pub use extension::windows::{WindowId, WindowInfo};
pub use fault::{Fault, Unreadable};
pub use identity::{extension_id, set_extension_id};
pub use lives::{Lives, PerLife, PerTab};
pub use offscreen::{Bounds, Comparison, Offscreen, PictureJob, Size, VideoEncoder};
pub use page::{Depth, Page, Reach};
pub use run::BrowserRun;
pub use storage::{Batch, Record, Storage};
pub use tab::{
    AUDIT_LIMIT, Area, Arrival, Chooser, DebuggerHold, Detail, Dialog, Drawing, ImageFormat, LeaveLicence, MAX_SIDE,
    Paper, Realm, SCRIPT_LIMIT, Screencast, Step, Tab, TallWindow, Trace, function_in,
};
