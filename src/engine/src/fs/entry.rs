//! Whatever a path can name.

use domshell_browser::{TabId, WindowId};
use domshell_session::error::{Result, fail};
use domshell_session::{Dir, Spot};

use super::identity::digest;
use super::{Resolver, Target};

#[derive(Clone)]
pub enum Entry {
    Home,
    Tabs,
    Windows,
    Window(WindowId),
    Tmp,
    /// A file in `~/tmp`, by name.
    File(String),
    /// A page's root, not yet read. `window` is set when it was reached through `~/windows`.
    Tab {
        tab: TabId,
        window: Option<WindowId>,
    },
    Element(Target),
}

impl Entry {
    pub fn tab(&self) -> Option<TabId> {
        match self {
            Self::Tab { tab, .. } => Some(*tab),
            Self::Element(target) => Some(target.tab.id),
            _ => None,
        }
    }

    /// The entry as a current directory. A file is none.
    pub fn as_dir(&self) -> Option<Dir> {
        Some(match self {
            Self::Home => Dir::Home,
            Self::Tabs => Dir::Tabs,
            Self::Windows => Dir::Windows,
            Self::Window(window) => Dir::Window(*window),
            Self::Tmp => Dir::Tmp,
            Self::File(_) => return None,
            Self::Tab { tab, window } => Dir::Page { tab: *tab, window: *window, inside: None },
            Self::Element(target) => {
                let spot = || Spot {
                    path: target.node().path(),
                    identity: target.identity(),
                    page: digest(target.page.tree.url()),
                };
                Dir::Page { tab: target.tab.id, window: target.window, inside: (!target.is_root()).then(spot) }
            }
        })
    }

    /// The absolute path.
    pub fn path(&self) -> String {
        match self {
            Self::File(name) => format!("{}/{name}", Dir::Tmp),
            _ => self.as_dir().unwrap_or_default().to_string(),
        }
    }

    /// The element, reading the page first if this is a tab.
    pub async fn into_target(self, resolver: Resolver<'_>) -> Result<Target> {
        match self {
            Self::Element(target) => Ok(target),
            Self::Tab { tab, window } => {
                Ok(resolver.read_page(&resolver.caller.tab(tab).await?).await?.through(window))
            }
            _ => fail!("{} is not in a page; name an element or a tab (`tabs` lists them)", self.path()),
        }
    }
}
