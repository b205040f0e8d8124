//! Dropping files on a part of the page.

use std::rc::Rc;

use domshell_probe::{DropFiles, Dropped, GivenFile, OnElement};
use domshell_session::error::{Error, Result, fail};

use super::Action;
use crate::fs::Target;

impl Action<'_> {
    /// For a zone that takes files and has no chooser.
    pub async fn drop_files(&mut self, zone: &Target, files: Vec<GivenFile>) -> Result<()> {
        self.settle().await?;
        let clicked = self.cx.read_page(&self.tab).await?;
        self.will_press();
        let dropped = self.ask_after(zone, &OnElement { id: zone.element().id, method: &DropFiles { files } }).await?;
        self.settle().await?;
        let has_changed =
            async || Ok::<_, Error>(!Rc::ptr_eq(&self.cx.read_page(&self.tab).await?.page, &clicked.page));
        if !(dropped == Some(Dropped::Taken) || dropped == Some(Dropped::TakenByPage) && has_changed().await?) {
            fail!(
                "{} was clicked but opened no file chooser, and takes no dropped file; name the input, as in css=[type=file]",
                zone.name()
            );
        }
        self.mark_verified(true);
        Ok(())
    }
}
