//! A page's `localStorage` and `sessionStorage`.

use domshell_browser::TOP_FRAME;
pub use domshell_probe::StorageItem as Item;
use domshell_probe::{ReadStorage, StorageArea, WriteStorage};
use domshell_session::error::Result;
use domshell_session::reach::Tab;

use super::mark_token;
use crate::command::Scope;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Area {
    Local,
    Session,
}

impl From<Area> for StorageArea {
    fn from(area: Area) -> Self {
        match area {
            Area::Local => Self::Local,
            Area::Session => Self::Session,
        }
    }
}

/// Fails, and touches nothing, once the tab is on another origin.
pub struct WebStorage<'a> {
    pub scope: &'a Scope,
    pub tab: &'a Tab,
    pub origin: &'a str,
}

impl WebStorage<'_> {
    pub async fn items(&self, area: Area) -> Result<Vec<Item>> {
        let items = self.tab.probe(TOP_FRAME, &ReadStorage { area: area.into(), origin: self.origin.into() }).await?;
        items.iter().for_each(|item| mark_token(self.scope, &item.value));
        Ok(items)
    }

    pub async fn change(&self, area: Area, set: &[Item], remove: &[String]) -> Result<()> {
        let change =
            WriteStorage { area: area.into(), origin: self.origin.into(), set: set.into(), remove: remove.into() };
        self.tab.probe(TOP_FRAME, &change).await
    }
}
