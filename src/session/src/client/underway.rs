//! The commands that a call is in the middle of, for telling a client where it was stopped.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use domshell_protocol::Tier;

use super::Call;

const MOST_NAMED: usize = 3;

/// A command counts as running while this is held.
pub struct Started {
    tier: Tier,
    line: String,
}

pub type Underway = RefCell<Vec<Weak<Started>>>;

impl Call {
    pub fn note_start(&self, tier: Tier, line: &str) -> Rc<Started> {
        let (started, mut all) = (Rc::new(Started { tier, line: line.to_owned() }), self.underway.borrow_mut());
        all.retain(|command| command.strong_count() > 0);
        all.push(Rc::downgrade(&started));
        started
    }

    /// Words to follow "stopped". To be asked before the commands are dropped.
    pub fn where_stopped(&self) -> String {
        let running: Vec<_> = self.underway.borrow().iter().filter_map(Weak::upgrade).collect();
        let named = running.iter().take(MOST_NAMED).map(|command| format!("`{}`", self.audit.safe(&command.line)));
        let may_have_acted = running.iter().any(|command| command.tier > Tier::Read);
        let doubt = if may_have_acted { ", which may have taken effect" } else { "" };
        match named.collect::<Vec<_>>().join(" and ").as_str() {
            "" => "between two commands; nothing further runs".to_owned(),
            named => format!("during {named}{doubt}; what came before has run, and nothing further runs"),
        }
    }
}
