//! Controls that a page builds for itself, known by how they behave. `docs/widgets.md` describes them.

mod calendar;
mod code;
mod date;
mod dropdown;
mod editor;
mod evidence;
mod matching;
mod menu;
mod sections;
mod slider;
mod value;

use domshell_probe::{Opener, Widget, WidgetOf};
use domshell_session::error::{Result, fail};

use self::date::Date;
pub(super) use self::date::month_in;
pub use self::matching::word_for;
pub use self::sections::text_of;
pub use self::value::{is_secret, value_of};
use super::Action;
use super::text::TextMode;
use crate::fs::Target;

impl Action<'_> {
    /// False, with no text entered, for a target that takes text as any field does.
    pub(super) async fn fill_widget(&mut self, target: &Target, text: &str, mode: TextMode) -> Result<bool> {
        match target.ask(&WidgetOf).await? {
            Widget::Editor(id) => self.write_code(target, id, text, mode).await?,
            Widget::Code(boxes) if mode == TextMode::Fill || boxes.ids.len() == text.chars().count() => {
                // One character is for the box that was named.
                if text.chars().count() == 1 && boxes.ids.first() == Some(&target.element().id) {
                    return Ok(false);
                }
                self.fill_code(target, &boxes, text).await?
            }
            _ if mode == TextMode::Type => return Ok(false),
            Widget::Sections => self.fill_sections(target, text).await?,
            Widget::Slider(thumbs) => Box::pin(self.slide(target, &thumbs, text)).await?,
            Widget::List(id) => self.choose_in_list(target, id, &[text.into()]).await?,
            Widget::Opener(opener) => return self.fill_opener(target, &opener, text).await,
            Widget::Code(_) | Widget::Other => return Ok(false),
        }
        self.mark_verified(true);
        Ok(true)
    }

    async fn fill_opener(&mut self, target: &Target, opener: &Opener, text: &str) -> Result<bool> {
        let is_dropdown = !opener.is_editable && (opener.is_declared || opener.looks_like_one);
        let dates = Date::all_in(text).filter(|_| !opener.is_secret && (opener.is_field || is_dropdown));
        if let Some(dates) = dates
            && Box::pin(self.fill_dates(target, opener, &dates)).await?
        {
            self.mark_verified(true);
            return Ok(true);
        }
        if is_dropdown {
            self.mark_verified(true);
            self.choose_in_dropdown(target, opener, &[text.into()]).await?;
        }
        Ok(is_dropdown)
    }

    pub(super) async fn select_in_widget(&mut self, target: &Target, values: &[String]) -> Result<()> {
        match target.ask(&WidgetOf).await? {
            Widget::List(id) => self.choose_in_list(target, id, values).await,
            Widget::Slider(thumbs) => Box::pin(self.slide(target, &thumbs, &values.join(" "))).await,
            Widget::Opener(opener) if !opener.is_secret => self.choose_in_dropdown(target, &opener, values).await,
            _ => fail!("{} is not a select, drop-down or group of options; `click` it, then the option", target.name()),
        }
    }

    /// An element of the target's frame in the page as it is now, which the first reading may lack.
    async fn fresh(&self, target: &Target, id: u32) -> Result<Target> {
        let page = Box::pin(self.cx.read_page(&self.tab)).await?;
        Ok(target.in_reading(&page).ok_or_else(|| target.replaced())?.beside(id))
    }
}
