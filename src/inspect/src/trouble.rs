//! The errors that a page has had, and whether any could have gone unheard.

use std::cell::Cell;
use std::rc::Rc;

use domshell_browser::TOP_FRAME;
use domshell_browser::devtools::Notice;
use domshell_probe::PageBegan;
use domshell_session::error::Result;
use domshell_session::policy::Sites;
use domshell_session::reach::Tab;

use crate::console::{self, MAX_MESSAGES, Message, Stream};
use crate::{Inspected, Inspector};

pub struct Trouble {
    /// Uncaught errors and the console's, oldest first.
    pub errors: Vec<Message>,
    /// Why there may have been more, and what to do about it.
    pub gap: Option<&'static str>,
}

/// Times are in milliseconds since the Unix epoch.
#[derive(Default)]
pub(crate) struct Hearing {
    /// What is older comes from Chrome's replay. `None` while nobody listens.
    pub since: Cell<Option<f64>>,
    /// When the page last emptied that replay with `console.clear()` before it was heard.
    wiped_at: Cell<f64>,
}

/// Of the current page, and of earlier ones in the tab what was heard after `from`.
pub async fn read(inspector: &Rc<Inspector>, tab: &Tab, sites: &Sites, from: f64) -> Result<Trouble> {
    let began = tab.probe(TOP_FRAME, &PageBegan).await?;
    let thrown = console::read(inspector, tab, Stream::Errors, sites).await?;
    let logged = console::read(inspector, tab, Stream::Console, sites).await?;
    let gap = if inspector.tab(tab.id).state.hearing.wiped_at.get() >= began {
        Some("it cleared its console before anyone listened; now that someone does, `reload` and ask again")
    } else if logged.len() >= MAX_MESSAGES && logged.first().is_some_and(|oldest| oldest.time >= began) {
        Some("it has logged more than is kept; `console --clear` starts the count anew")
    } else {
        None
    };
    // The browser asks for the icon by itself.
    let is_error = |it: &Message| matches!(it.level.as_str(), "error" | "assert") && !it.url.ends_with("/favicon.ico");
    let mut errors: Vec<_> = thrown.into_iter().chain(logged.into_iter().filter(is_error)).collect();
    errors.retain(|error| error.time >= began.min(from));
    errors.sort_by(|one, other| one.time.total_cmp(&other.time));
    Ok(Trouble { errors, gap })
}

pub(crate) fn observe(tab: &Inspected, notice: &Notice) {
    let hearing = &tab.state.hearing;
    if let Notice::ConsoleCalled(call) = notice
        && call.level == "clear"
        && hearing.since.get().is_none_or(|since| call.timestamp < since)
    {
        hearing.wiped_at.update(|before| before.max(call.timestamp));
    }
}
