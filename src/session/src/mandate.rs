//! What one running command has been admitted to do.

use std::cell::RefCell;

use domshell_browser::{LeaveLicence, TabId};

use crate::oversight::Place;
use crate::policy::{Needs, TabFence};

/// The default is that of whatever runs outside a command, such as a glob: it only reads.
#[derive(Default)]
pub struct Mandate {
    pub needs: Needs,
    /// The command's words, with typed text masked.
    pub line: String,
    /// It goes on in the background, where it may put no question to the user.
    pub(crate) is_unattended: bool,
    /// It looks whether the person has done what they were asked, in the tab that is theirs meanwhile.
    pub(crate) awaits_person: bool,
    /// Where the user has confirmed it, once they have been asked.
    pub(crate) confirmed: RefCell<Option<Vec<Place>>>,
    /// The tabs that it acts in, each with what must last there until it ends.
    tabs: RefCell<Vec<(TabId, Guards)>>,
}

type Guards = (Option<TabFence>, Option<LeaveLicence>);

impl Mandate {
    pub fn new(needs: Needs, line: String) -> Self {
        Self { needs, line, ..Self::default() }
    }

    pub fn unattended() -> Self {
        Self { is_unattended: true, ..Self::default() }
    }

    pub fn name(&self) -> &str {
        self.line.split(' ').next().filter(|name| !name.is_empty()).unwrap_or("the command")
    }

    pub(crate) fn acts_in(&self, tab: TabId) -> bool {
        self.tabs.borrow().iter().any(|(held, _)| *held == tab)
    }

    pub(crate) fn hold(&self, tab: TabId, fence: Option<TabFence>, licence: Option<LeaveLicence>) {
        self.tabs.borrow_mut().push((tab, (fence, licence)));
    }
}
