//! A tab that may be pictured, printed or filmed.

use std::ops::Deref;

use delegate::delegate;
use domshell_browser::{Area, Drawing, Paper, Screencast, TabId, TallWindow};

use super::Tab;
use crate::Caller;
use crate::error::{Error, Result};
use crate::oversight::Permit;

/// All its frames are in reach too, since a picture cannot leave one out as the tree does.
pub struct TabToPicture(Tab);

/// A tab that is being filmed, wherever it goes.
pub struct Film {
    pub tab: TabId,
    screencast: Screencast,
}

/// One frame of a [`Film`], which only [`Caller::develop`] shows.
pub struct Shot {
    tab: TabId,
    jpeg: String,
}

impl Caller {
    pub async fn tab_to_picture(&self, id: TabId) -> Result<TabToPicture> {
        let (tab, sites) = (self.tab(id).await?, self.sites());
        if sites.is_restricted() {
            let addresses = tab.unchecked.frame_addresses().await?;
            let withheld: Vec<_> = addresses.iter().map(String::as_str).filter(|it| !sites.allows_frame(it)).collect();
            if !withheld.iter().all(|address| sites.lacks_consent(address)) {
                return Err(Error::Denied(
                    "not allowed: a frame of this page is out of reach; `snapshot` shows the rest".into(),
                ));
            }
            self.obtain(Permit::Visit, &withheld).await?;
        }
        Ok(TabToPicture(tab))
    }

    /// The JPEG in base64, unless its tab has strayed to a page that is out of reach.
    pub async fn develop(&self, shot: Shot) -> Option<String> {
        self.tab_to_picture(shot.tab).await.is_ok().then_some(shot.jpeg)
    }
}

impl Deref for TabToPicture {
    type Target = Tab;

    fn deref(&self) -> &Tab {
        &self.0
    }
}

impl TabToPicture {
    delegate! {
        #[expr(Ok($?))]
        to self.0.unchecked {
            pub async fn picture(&self, drawing: Drawing, area: Option<Area>) -> Result<String>;
            pub async fn make_room_for_frames(&self, height: f64) -> Result<Option<TallWindow>>;
            pub async fn print(&self, paper: Paper) -> Result<String>;
        }
    }
}

impl Tab {
    pub async fn film(&self) -> Result<Film> {
        Ok(Film { tab: self.id, screencast: self.unchecked.film().await? })
    }
}

impl Film {
    /// `None` once the tab has to be filmed anew.
    pub async fn next_shot(&mut self) -> Option<Shot> {
        Some(Shot { tab: self.tab, jpeg: self.screencast.next_frame().await? })
    }

    /// The tab as it is now, whether or not it has drawn since the last shot.
    pub async fn still(&self) -> Option<Shot> {
        Some(Shot { tab: self.tab, jpeg: self.screencast.still().await.ok()? })
    }
}
