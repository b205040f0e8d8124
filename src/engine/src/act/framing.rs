//! What a picture of a tab is to show, and getting the page to show all of that.

use domshell_browser::{Area, TOP_FRAME, TallWindow};
use domshell_probe::{FoldPanes, HideScrollbars, UnfoldPanes};
use domshell_session::error::{Result, fail};
use domshell_session::reach::TabToPicture;

use super::{box_in_view, holders};
use crate::command::Context;
use crate::fs::Target;

pub struct Framing {
    pub tab: TabToPicture,
    /// `None` for the viewport.
    pub part: Option<Target>,
    full: bool,
}

impl Framing {
    /// With `full`, all that the page or the element scrolls through.
    pub async fn of(cx: &Context<'_>, word: Option<&str>, full: bool) -> Result<Self> {
        let target = match word {
            Some(word) => Some(cx.target(word).await?),
            None => None,
        };
        let tab = match &target {
            Some(target) if target.file().is_some() => fail!("only a tab can be pictured; `open` the file first"),
            Some(target) => cx.tab_to_picture(target.tab.id).await?,
            None => cx.tab_to_picture(cx.here().await?).await?,
        };
        tab.attach().await?;
        let part = match target.filter(|target| !target.is_root()) {
            None if full => cx.read_page(&tab).await.ok().filter(|page| !page.page.is_document),
            part => part,
        };
        Ok(Self { tab, part, full })
    }

    /// The area to picture, and a window to keep until that is done. [`Self::fold`] must follow, even after a failure.
    pub async fn unfold(&self) -> Result<(Option<Area>, Option<TallWindow>)> {
        let tab = &self.tab;
        let Some(part) = &self.part else {
            // Its page has no elements to lay open, as a PDF has none.
            return Ok((if self.full { Some(tab.areas().await?.1) } else { None }, None));
        };
        let area = self.lay_open(tab, part).await?;
        if part.frame() == TOP_FRAME || area.height <= tab.areas().await?.0.height {
            return Ok((Some(area), None));
        }
        let tall_window = tab.make_room_for_frames(area.height).await?;
        Ok((Some(area_of(tab, part).await?), tall_window))
    }

    pub async fn fold(&self) {
        for place in self.part.iter().flat_map(|part| std::iter::once(part.clone()).chain(holders(part))) {
            drop(self.tab.probe(place.frame(), &FoldPanes).await);
        }
    }

    /// Has the page show all of `part` at once, and gives where that is.
    async fn lay_open(&self, tab: &TabToPicture, part: &Target) -> Result<Area> {
        if !part.is_root() && !self.full && part.frame() == TOP_FRAME {
            part.ask(&UnfoldPanes { whole: false, by: None }).await?;
            let area = area_of(tab, part).await?;
            if tab.areas().await?.0.contains(area) {
                return Ok(area);
            }
        }
        tab.probe(TOP_FRAME, &HideScrollbars).await?;
        let mut lacking = part.ask(&UnfoldPanes { whole: self.full, by: None }).await?;
        for holder in holders(part) {
            lacking = holder.ask(&UnfoldPanes { whole: false, by: Some(lacking) }).await?;
        }
        if part.is_root() { Ok(tab.areas().await?.1) } else { area_of(tab, part).await }
    }
}

async fn area_of(tab: &TabToPicture, element: &Target) -> Result<Area> {
    let (rect, (view, _)) = (box_in_view(element, false).await?, tab.areas().await?);
    Ok(Area { x: rect.x + view.x, y: rect.y + view.y, width: rect.width, height: rect.height })
}
