//! Opening, reading and closing what a drop-down or a date field shows.

use domshell_probe::{DropFocus, Menu, Opener, ReadMenu, WatchMenu};
use domshell_session::error::{Error, Result};

use crate::act::Action;
use crate::act::action::RECHECK;
use crate::act::pointer::Click;
use crate::fs::Target;

/// For a menu that is in the page and not yet drawn.
const OPENING_MS: f64 = 400.0;
/// For a menu that fades out after the page has come to rest.
const CLOSING_MS: f64 = 120.0;

/// For a menu whose animation has begun and shows nothing yet.
const FADING_MS: f64 = 2000.0;

/// A drop-down for the length of one action.
pub struct Dropdown<'a> {
    /// As it was named.
    pub target: &'a Target,
    /// `None` for a list that is always in view.
    pub opener: Option<&'a Opener>,
    /// Its menu was opened by this action.
    pub was_opened: bool,
}

impl Dropdown<'_> {
    pub fn is_list(&self) -> bool {
        self.opener.is_none()
    }

    pub fn is_declared(&self) -> bool {
        self.opener.is_some_and(|opener| opener.is_declared)
    }
}

#[derive(Clone, Copy)]
enum Closing {
    Blur,
    Escape,
    Trigger,
    Outside,
    Button,
}

impl Action<'_> {
    /// Notes the page as it is before the trigger's menu opens. A menu that is still to fade in would pass for that.
    pub(super) async fn watch_menu(&mut self, trigger: &Target) -> Result<()> {
        let give_up = self.cx.clock().now() + FADING_MS;
        while trigger.ask(&WatchMenu { is_list: false }).await? && self.cx.clock().now() < give_up {
            self.cx.clock().sleep(RECHECK).await;
        }
        Ok(())
    }

    /// Shows neither trigger nor menu once the page has been left.
    pub(super) async fn menu(&mut self, dropdown: &Dropdown<'_>) -> Result<Menu> {
        Ok(self.ask_after(dropdown.target, &ReadMenu).await?.flatten().unwrap_or_default())
    }

    /// The first reading that `is_ready`, or the last one within `limit_ms`.
    pub(super) async fn menu_when(
        &mut self,
        dropdown: &Dropdown<'_>,
        limit_ms: f64,
        is_ready: impl Fn(&Menu) -> bool,
    ) -> Result<Menu> {
        self.settle_input().await?;
        let give_up = self.cx.clock().now() + limit_ms;
        loop {
            let menu = self.menu(dropdown).await?;
            if is_ready(&menu) || self.cx.clock().now() >= give_up {
                return Ok(menu);
            }
            self.cx.clock().sleep(RECHECK).await;
        }
    }

    /// Boxed like the other large steps here, since an unoptimised build keeps a copy of each on its small stack.
    pub(super) async fn settle_input(&mut self) -> Result<()> {
        if self.has_acted { Box::pin(self.settle()).await } else { Ok(()) }
    }

    pub(super) async fn click_part(&mut self, target: &Target, id: u32) -> Result<()> {
        let part = self.fresh(target, id).await?;
        Box::pin(self.click(&part, Click::default())).await
    }

    /// Clicks the trigger, unless the menu is open. It may yet be empty or to come.
    pub(super) async fn open_menu(&mut self, dropdown: &mut Dropdown<'_>) -> Result<Menu> {
        let mut menu = self.menu(dropdown).await?;
        for is_first in [true, false] {
            let Some(trigger) = menu.trigger.as_ref().filter(|_| !menu.is_open) else { break };
            let had_lost = menu.has_lost;
            self.click_part(dropdown.target, trigger.face).await?;
            dropdown.was_opened = true;
            menu = self.menu_when(dropdown, OPENING_MS, |menu| menu.is_open || !menu.is_stirring).await?;
            if menu.is_popup_due {
                menu = self.menu_when(dropdown, FADING_MS, |menu| !menu.is_popup_due).await?;
            }
            // Something went and nothing came: the click has closed a menu that nothing tied to its trigger.
            let has_closed = is_first
                && !menu.is_open
                && menu.has_lost
                && !had_lost
                && menu.gained.is_empty()
                && menu.lost.len() > 1;
            let Some(trigger) = menu.trigger.as_ref().filter(|_| has_closed) else { break };
            self.fresh(dropdown.target, trigger.id).await?.ask(&WatchMenu { is_list: false }).await?;
        }
        Ok(menu)
    }

    /// Tries what a person would, and gives the last reading. Escape may also close a dialog around the drop-down.
    pub(super) async fn close_menu(&mut self, dropdown: &Dropdown<'_>) -> Result<Menu> {
        use Closing::*;
        let ways = if dropdown.is_declared() {
            [Blur, Escape, Trigger, Outside, Button]
        } else {
            [Trigger, Button, Outside, Escape, Blur]
        };
        let mut menu = self.menu(dropdown).await?;
        let is_field = dropdown.opener.is_some_and(|opener| opener.is_field);
        for way in ways {
            let is_in_the_way = menu.is_open && !dropdown.is_list() && (menu.is_floating || dropdown.was_opened);
            let Some(trigger) = menu.trigger.as_ref().filter(|_| is_in_the_way) else { break };
            let spares_dialog = !trigger.is_in_dialog || trigger.is_covered || dropdown.is_declared() && !is_field;
            let outcome = match (way, trigger.outside, menu.dismiss) {
                (Blur, ..) if trigger.has_caret => {
                    self.will_act();
                    self.ask_after(dropdown.target, &DropFocus).await.map(drop)
                }
                (Escape, ..) if spares_dialog => self.press_named("Escape").await,
                (Trigger, ..) if !(trigger.is_covered || is_field && trigger.outside.is_some()) => {
                    self.click_part(dropdown.target, trigger.face).await
                }
                (Outside, Some(id), _) | (Button, _, Some(id)) => self.click_part(dropdown.target, id).await,
                _ => continue,
            };
            match outcome {
                Ok(()) | Err(Error::Failed(_) | Error::NotFound(_)) => {}
                Err(error) => return Err(error),
            }
            menu = self.menu_when(dropdown, CLOSING_MS, |menu| !menu.is_open).await?;
        }
        Ok(menu)
    }

    pub(super) fn note_if_open(&mut self, dropdown: &Dropdown<'_>, menu: &Menu) {
        if menu.is_open && menu.is_floating && !dropdown.is_list() {
            self.note("Its menu does not close, and may cover other controls");
        }
    }
}
