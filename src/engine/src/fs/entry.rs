//! Whatever a path can name.

use domshell_browser::{TabId, WindowId};
use domshell_session::error::{Result, fail};
use domshell_session::files::FilePath;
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
    Downloads,
    /// On the client's computer, as in [`FilePath::Disk`].
    Folder(String),
    File(FilePath),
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
            Self::Element(target) if target.file().is_none() => Some(target.tab.id),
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
            Self::Downloads => Dir::Downloads,
            Self::Folder(path) => Dir::Folder(path.clone()),
            Self::File(_) => return None,
            Self::Element(target) if target.file().is_some() => return None,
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
            Self::File(file) => file.to_string(),
            Self::Element(target) if target.file().is_some() => {
                format!("{}{}", target.file().unwrap_or_default(), target.node().path())
            }
            _ => self.as_dir().unwrap_or_default().to_string(),
        }
    }

    /// The files in it, if it is a folder of files.
    pub fn as_folder(&self) -> Option<FilePath> {
        match self {
            Self::Tmp => Some(FilePath::Lane(String::new())),
            Self::Downloads => Some(FilePath::Download(String::new())),
            Self::Folder(path) => Some(FilePath::Disk(path.clone())),
            _ => None,
        }
    }

    /// The element, reading the page first if this is a tab or a file.
    pub async fn into_target(self, resolver: Resolver<'_>) -> Result<Target> {
        match self {
            Self::Element(target) => Ok(target),
            Self::Tab { tab, window } => {
                Ok(resolver.read_page(&resolver.caller.tab(tab).await?).await?.through(window))
            }
            Self::File(file) if !resolver.acting => {
                let (no_tab, page) = Box::pin(resolver.caller.read_document(&file)).await?;
                Ok(Target::root(&no_tab, page, resolver.refs))
            }
            _ => fail!("{} is not in a page; name an element or a tab (`tabs` lists them)", self.path()),
        }
    }
}
