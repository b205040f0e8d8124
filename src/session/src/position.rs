//! Where a lane stands.

use std::fmt;

use domshell_browser::{LOST_TAB, TabId, WindowId};
use serde::{Deserialize, Serialize};

use crate::files::{DOWNLOADS, FilePath};

/// How many earlier pages a lane can fall back to as it closes tabs.
const TRAIL_LENGTH: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub cwd: Dir,
    /// For `cd -`.
    pub previous: Dir,
    /// The tabs entered, the latest last. One that somebody else closes stays, so that commands meant for it fail
    /// instead of landing in another.
    trail: Vec<TabId>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dir {
    #[default]
    Home,
    Tabs,
    Windows,
    Window(WindowId),
    Tmp,
    Downloads,
    /// On the client's computer, as in [`FilePath::Disk`].
    Folder(String),
    /// `window` is set when the tab was entered through `~/windows`.
    Page {
        tab: TabId,
        window: Option<WindowId>,
        inside: Option<Spot>,
    },
}

/// A directory within a page. It is an element, so it is followed when its name changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub path: String,
    pub identity: Identity,
    /// A digest of the page's address, by which it is known again after it or the extension is reloaded.
    pub page: u32,
}

/// An element together with what it stood for, each part a digest. Pages reuse elements for other rows, so the element
/// alone is not enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Identity {
    pub document: u32,
    pub element: u32,
    /// Its role and label.
    pub meaning: u32,
    /// The first words around it.
    pub context: u32,
}

impl Position {
    pub fn among_tabs() -> Self {
        Self { cwd: Dir::Tabs, ..Self::default() }
    }

    /// The lane's page: the tab it is in, or was in last.
    pub fn page(&self) -> Option<TabId> {
        self.trail.last().copied()
    }

    pub fn go(&mut self, dir: Dir) {
        if let Some(tab) = dir.tab() {
            self.trail.retain(|earlier| *earlier != tab);
            self.trail.push(tab);
            self.trail.drain(..self.trail.len().saturating_sub(TRAIL_LENGTH));
        }
        self.previous = std::mem::replace(&mut self.cwd, dir);
    }

    /// Goes to the root of a tab, by the path that it is already entered through if it is.
    pub fn enter(&mut self, tab: TabId) {
        let window = match self.cwd {
            Dir::Page { tab: current, window, .. } if current == tab => window,
            _ => None,
        };
        self.go(Dir::Page { tab, window, inside: None });
    }

    /// After the lane has closed tabs: forgets those that are gone, and leaves the one it was in.
    pub fn keep_tabs(&mut self, is_open: impl Fn(TabId) -> bool) {
        self.trail.retain(|tab| is_open(*tab));
        if self.cwd.tab().is_some_and(|tab| !is_open(tab)) {
            self.cwd = Dir::Tabs;
        }
    }

    /// That of a client whose page is no longer known.
    pub fn lost() -> Self {
        Self { trail: vec![LOST_TAB], ..Self::among_tabs() }
    }

    /// Forgets every id. Commands that were meant for the page fail, until another is entered.
    pub fn lose_tabs(&mut self) {
        for dir in [&mut self.cwd, &mut self.previous] {
            if matches!(dir, Dir::Page { .. } | Dir::Window(_)) {
                *dir = Dir::Tabs;
            }
        }
        self.trail = Vec::from_iter(self.page().map(|_| LOST_TAB));
    }

    pub fn follow_tab(&mut self, old: TabId, new: TabId) {
        let current = match &mut self.cwd {
            Dir::Page { tab, .. } => Some(tab),
            _ => None,
        };
        self.trail.iter_mut().chain(current).filter(|tab| **tab == old).for_each(|tab| *tab = new);
    }
}

impl Dir {
    pub fn tab(&self) -> Option<TabId> {
        match self {
            Self::Page { tab, .. } => Some(*tab),
            _ => None,
        }
    }
}

impl fmt::Display for Dir {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Home => write!(out, "~"),
            Self::Tabs => write!(out, "~/tabs"),
            Self::Windows => write!(out, "~/windows"),
            Self::Window(window) => write!(out, "~/windows/{window}"),
            Self::Tmp => write!(out, "~/tmp"),
            Self::Downloads => write!(out, "{DOWNLOADS}"),
            Self::Folder(path) => FilePath::Disk(path.clone()).fmt(out),
            Self::Page { tab, window, inside } => {
                let path = inside.as_ref().map_or("", |spot| spot.path.trim_end_matches('/'));
                write!(out, "{}/{tab}{path}", window.map_or(Self::Tabs, Self::Window))
            }
        }
    }
}
