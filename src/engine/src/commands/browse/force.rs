//! `--force`, of the commands that take a tab away from its page.

use std::rc::Rc;

use domshell_session::reach::TabToLeave;

use crate::commands::prelude::*;

#[derive(Clone, Copy, clap::Args)]
pub struct Force {
    /// Go on although the page warns of unsaved work, or another client is working in it
    #[arg(short, long)]
    force: bool,
}

impl Force {
    pub fn is_given(self) -> bool {
        self.force
    }

    /// Keep the result while leaving.
    pub fn on(self, tab: &TabToLeave) -> Option<Rc<()>> {
        self.force.then(|| tab.force_leaving())
    }

    pub fn check_unused(self, cx: &Context<'_>, tab: &TabToLeave) -> Result<()> {
        if !self.force && cx.is_in_use(tab.id) {
            fail!("another client is working in tab {}; wait for it, `open` a tab of your own, or use --force", tab.id);
        }
        Ok(())
    }
}

pub fn tell_dropped_work(cx: &Context<'_>, tab: &TabToLeave) -> Result<()> {
    const NEWS: &str = "The page warned of unsaved work, which is lost";
    match tab.has_dropped_work() {
        true if cx.wants_json() => cx.warn(NEWS),
        true => cx.println(format_args!("  {NEWS}"))?,
        false => {}
    }
    Ok(())
}
