//! One lane.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use domshell_browser::{TabId, TabInfo, WindowId};
use domshell_protocol::Grant;
use domshell_shell::Shell;
use futures::lock::Mutex;
use serde::{Deserialize, Serialize};

use super::files::Files;
use super::per_job::PerJob;
use super::{SHARED, downloads, history, shells, store};
use crate::Position;

/// Of its fields, only the files, the history and the state are stored.
pub struct Lane {
    /// Never reused.
    pub number: u64,
    pub files: Files,
    /// An agent works in it.
    pub has_agent: Cell<bool>,
    pub(super) history: history::History,
    /// The lane that `group attach` moved each command-line job to.
    pub(super) attachments: PerJob<Option<u64>>,
    /// Where each guest, and each process that has run the command line, stands in the lane.
    pub(super) own_positions: PerJob<Position>,
    /// Two tabs that join at once must not each found a group.
    pub(super) grouping: Mutex<()>,
    pub(super) downloads_asked: downloads::Asked,
    /// The commands that may still make one of its pages open a popup.
    pub(crate) popup_guards: Cell<usize>,
    state: RefCell<LaneState>,
    pub(super) stored: RefCell<store::Stored>,
}

/// The part of a lane that is stored.
#[derive(Clone, Serialize, Deserialize)]
pub struct LaneState {
    pub owner: Owner,
    pub position: Position,
    /// One shell for each grant, so that a weaker client cannot leave a variable or function for a stronger one.
    /// Each keeps its index, under which its variables and functions are stored.
    pub shells: Vec<(Grant, Shell)>,
    /// The open tabs that domshell or their own pages opened here, oldest first.
    pub opened: Vec<TabId>,
    /// Popups that belong to the lane although Chrome cannot put them in its group.
    pub ungrouped: BTreeSet<TabId>,
    /// What `tab` calls the tabs: the user's labels, and short ids such as `t2`.
    pub labels: BTreeMap<String, TabId>,
    pub last_short_id: u64,
    pub fence: Option<Fence>,
    /// The run of the browser that its ids of tabs, windows and groups belong to.
    #[serde(default)]
    pub run: Option<String>,
    /// The client that made it.
    #[serde(default)]
    pub founder: Option<String>,
    /// The files that a read-only client wrote last.
    #[serde(default)]
    pub readers_files: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Owner {
    /// One client's place in `shared`, among the user's own tabs.
    Seat {
        client: String,
        /// The MCP session that last sat here.
        instance: Option<String>,
        /// The lane that `group attach` moved the client to.
        attached: Option<u64>,
    },
    /// Chrome drops a group with its last tab, so `group` is made again when the lane needs one.
    Group { name: String, group: Option<i64>, window: Option<WindowId> },
}

/// The hosts that the lane's tabs may and may not ask.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fence {
    pub allowed: Option<Vec<String>>,
    pub blocked: Vec<String>,
}

impl LaneState {
    pub fn new(owner: Owner, run: String) -> Self {
        let position = if matches!(owner, Owner::Group { .. }) { Position::among_tabs() } else { Position::default() };
        let (shells, opened, ungrouped, labels, readers_files) = Default::default();
        Self {
            owner,
            position,
            shells,
            opened,
            ungrouped,
            labels,
            last_short_id: 0,
            fence: None,
            run: Some(run),
            founder: None,
            readers_files,
        }
    }

    /// For the state of an earlier run of the browser, whose ids may now be those of any tab.
    pub(super) fn forget_ids(&mut self, run: String) {
        (self.opened, self.ungrouped, self.labels) = Default::default();
        self.position.lose_tabs();
        if let Owner::Group { group, window, .. } = &mut self.owner {
            (*group, *window) = (None, None);
        }
        self.run = Some(run);
    }
}

impl Lane {
    pub(super) fn new(number: u64, state: LaneState) -> Rc<Self> {
        Rc::new(Self {
            number,
            files: Files::default(),
            has_agent: Cell::default(),
            history: history::History::default(),
            attachments: PerJob::default(),
            own_positions: PerJob::default(),
            grouping: Mutex::default(),
            downloads_asked: downloads::Asked::default(),
            popup_guards: Cell::default(),
            state: RefCell::new(state),
            stored: RefCell::default(),
        })
    }

    pub fn state(&self) -> Ref<'_, LaneState> {
        self.state.borrow()
    }

    pub(crate) fn state_mut(&self) -> RefMut<'_, LaneState> {
        self.state.borrow_mut()
    }

    /// What clients call it: `shared`, or its number.
    pub fn id(&self) -> String {
        if self.is_group() { self.number.to_string() } else { SHARED.to_owned() }
    }

    pub fn name(&self) -> String {
        match &self.state().owner {
            Owner::Group { name, .. } => name.clone(),
            Owner::Seat { .. } => SHARED.to_owned(),
        }
    }

    pub fn is_group(&self) -> bool {
        matches!(self.state().owner, Owner::Group { .. })
    }

    /// Whether it has tabs, files, variables or functions.
    pub fn is_in_use(&self) -> bool {
        let state = self.state();
        let has_definitions = state.shells.iter().any(|(_, shell)| !shells::is_as_new(shell));
        has_definitions || !state.opened.is_empty() || !self.files.is_empty()
    }

    /// From here on, `label` names the tab in this lane.
    pub fn label_tab(&self, label: String, tab: TabId) {
        self.state_mut().labels.insert(label, tab);
    }

    /// The number of a new short id, such as the 2 of `t2`. None is ever given twice in a lane.
    pub fn next_short_id(&self) -> u64 {
        let mut state = self.state_mut();
        state.last_short_id += 1;
        state.last_short_id
    }

    pub fn holds(&self, tab: &TabInfo) -> bool {
        let state = self.state();
        match state.owner {
            Owner::Seat { .. } => true,
            Owner::Group { group, .. } => group == Some(tab.group_id) || state.ungrouped.contains(&tab.id),
        }
    }
}
