//! Choosing options in a drop-down, a listbox or a group, with or without roles.

use domshell_filters::wording::quoted;
use domshell_probe::{EnterField, Item, KeepMenu, Menu, Opener, ReadLanding, ScrollMenu, Trigger, WatchMenu};
use domshell_session::error::{Error, Result, fail};

use super::evidence::{Evidence, is_chosen, judge, names, same_item, shows};
use super::matching::{Match, bare, find, is_exactly, label, listed};
use super::menu::Dropdown;
use crate::act::Action;
use crate::act::choose::REFUSAL_LIMIT_MS;
use crate::fs::Target;

/// For options that are on their way.
const LATE_LIMIT_MS: f64 = 2000.0;
/// How far a list that draws only its visible options is searched.
const MAX_SCREENS: usize = 400;

/// What came of looking for an option.
enum Search {
    Found(Box<Menu>, Item),
    /// The list leaves out what is chosen, and the trigger shows it.
    Held,
    /// Written to follow the drop-down's name.
    Refused(String),
}

/// A search that was typed, with what its field held before.
type Query = Option<String>;

impl Action<'_> {
    pub(super) async fn choose_in_list(&mut self, target: &Target, list: u32, values: &[String]) -> Result<()> {
        target.beside(list).ask(&WatchMenu { is_list: true }).await?;
        Box::pin(self.choose_all(&mut Dropdown { target, opener: None, was_opened: false }, values)).await
    }

    pub(super) async fn choose_in_dropdown(
        &mut self,
        target: &Target,
        opener: &Opener,
        values: &[String],
    ) -> Result<()> {
        self.watch_menu(&target.beside(opener.id)).await?;
        Box::pin(self.choose_all(&mut Dropdown { target, opener: Some(opener), was_opened: false }, values)).await
    }

    async fn choose_all(&mut self, dropdown: &mut Dropdown<'_>, values: &[String]) -> Result<()> {
        let mut chosen = Vec::new();
        for value in values {
            let mut query = None;
            match self.choose(dropdown, value, &mut query).await {
                Ok(item) => chosen.extend(item),
                Err(failure @ Error::Failed(_)) if self.has_acted => {
                    // The failure matters more than one in tidying up.
                    drop(Box::pin(self.put_back(dropdown, value, query)).await);
                    return Err(failure);
                }
                Err(error) => return Err(error),
            }
        }
        Box::pin(self.conclude(dropdown, &chosen)).await
    }

    /// Confirms and closes a menu that has stayed open, and checks that the choices outlast it.
    async fn conclude(&mut self, dropdown: &mut Dropdown<'_>, chosen: &[Item]) -> Result<()> {
        let (name, open) = (dropdown.target.name(), self.menu(dropdown).await?);
        if let Some(button) = open.confirm {
            self.click_part(dropdown.target, button).await?;
            self.settle_input().await?;
            self.note("Its menu asked for the choice to be confirmed, which was done");
        }
        let mut closed = self.close_menu(dropdown).await?;
        // Some menus close only when an option is clicked, which is harmless where there is no mark to toggle.
        if let [only] = chosen
            && let Some(same) = same_item(&closed, only).filter(|same| !is_marked(same))
            && closed.is_floating
            && closed.trigger.as_ref().is_some_and(|trigger| names(&trigger.shown.join(" "), only))
        {
            self.click_part(dropdown.target, same.id).await?;
            closed = self.menu_when(dropdown, 0.0, |_| true).await?;
        }
        let is_unshown = |item: &&Item| {
            closed.trigger.is_some() && shows(&open, item) && !shows(&closed, item) && !has_summary(&closed)
        };
        let mut lost = chosen.iter().find(is_unshown);
        // With no trace on the page, closing the menu may have been to cancel it.
        let was_marked = |item: &&Item| same_item(&open, item).is_some_and(is_marked) && !shows(&closed, item);
        if !closed.is_open && closed.gained.is_empty() && chosen.iter().any(|item| was_marked(&item)) {
            let again = self.open_menu(dropdown).await?;
            let is_unmarked = |item: &&Item| same_item(&again, item).is_some_and(|now| !is_marked(now));
            lost = lost.or(chosen.iter().filter(was_marked).find(is_unmarked));
            closed = self.close_menu(dropdown).await?;
        }
        self.note_if_open(dropdown, &closed);
        if let Some(item) = lost {
            fail!(
                "{name} let go of {} when its menu closed; `click` it and see what it needs",
                quoted(&label(item), 60)
            );
        }
        if let [earlier @ .., last] = chosen
            && let Some(lost) = earlier.iter().find(|item| item.parts != last.parts && is_replaced(&closed, item, last))
        {
            let (lost, last) = (quoted(&label(lost), 60), quoted(&label(last), 60));
            fail!("{name} takes one option only, so {last} has replaced {lost}; quote a label that has spaces");
        }
        Ok(())
    }

    /// Gives the option, if the list has it.
    async fn choose(&mut self, dropdown: &mut Dropdown<'_>, value: &str, query: &mut Query) -> Result<Option<Item>> {
        let (name, is_list) = (dropdown.target.name(), dropdown.is_list());
        for is_first in [true, false] {
            let (menu, item) = match Box::pin(self.search(dropdown, value, query)).await? {
                Search::Found(menu, item) => (*menu, item),
                Search::Held => {
                    self.note(format!("{} was chosen already", quoted(value, 60)));
                    return Ok(None);
                }
                Search::Refused(reason) => return Err(dropdown.target.refuses(&reason)),
            };
            self.ask_after(dropdown.target, &KeepMenu).await?;
            let shown = quoted(&label(&item), 60);
            if is_chosen(&menu, &item, is_list) {
                self.will_act();
                self.note(format!("{shown} was chosen already"));
                self.take_back_query(dropdown, value, query.take()).await?;
                return Ok(Some(item));
            }
            if item.is_disabled {
                fail!("{name} has the option {shown}, but it is disabled");
            }
            match self.click_part(dropdown.target, item.id).await {
                Err(Error::NotFound(_)) if is_first => continue,
                outcome => outcome?,
            }
            *query = None;
            match self.await_evidence(dropdown, &menu, &item).await? {
                Evidence::Chosen => return Ok(Some(item)),
                Evidence::Undone if is_first => {}
                Evidence::None => {
                    fail!("{shown} was clicked, but {name} does not show it as chosen; if it is a command, it has run")
                }
                _ => fail!("{shown} was clicked, but {name} does not show it as chosen"),
            }
        }
        fail!("{name} keeps changing its options, so none was chosen")
    }

    async fn await_evidence(&mut self, dropdown: &mut Dropdown<'_>, before: &Menu, item: &Item) -> Result<Evidence> {
        let is_list = dropdown.is_list();
        let weigh = |after: &Menu| judge(before, item, after, is_list);
        // A page that has changed has answered.
        let has_answered =
            |after: &Menu| !after.is_open && (after.gained != before.gained || after.lost != before.lost);
        let is_ready = |after: &Menu| match weigh(after) {
            Evidence::Chosen | Evidence::Undone => true,
            Evidence::None => has_answered(after),
            Evidence::Other => false,
        };
        let after = self.menu_when(dropdown, REFUSAL_LIMIT_MS, is_ready).await?;
        if weigh(&after) != Evidence::None || after.is_open {
            return Ok(weigh(&after));
        }
        // A trigger such as "Sort" never changes, and only its menu tells.
        let again = match self.open_menu(dropdown).await {
            // The choice has brought up something that covers the trigger.
            Err(Error::Failed(_)) => return Ok(Evidence::None),
            again => again?,
        };
        let is_kept = |now: &Item| now.is_ticked || now.is_selected || now.is_active && !item.is_active;
        Ok(if same_item(&again, item).is_some_and(is_kept) { Evidence::Chosen } else { weigh(&again) })
    }

    /// Opens the menu, then types into it or scrolls it, until the option is there.
    async fn search(&mut self, dropdown: &mut Dropdown<'_>, value: &str, query: &mut Query) -> Result<Search> {
        let mut menu = self.open_menu(dropdown).await?;
        let limit = if menu.is_open || dropdown.is_declared() { LATE_LIMIT_MS } else { REFUSAL_LIMIT_MS };
        let has_option = |menu: &Menu, is_typed| find(&menu.items, value, is_typed) != Match::None;
        let is_whole = |menu: &Menu| matches!(find(&menu.items, value, false), Match::Whole(_));
        let is_held = |menu: &Menu| {
            let mut shown = menu.trigger.iter().flat_map(|trigger| &trigger.shown);
            menu.is_open && !is_whole(menu) && shown.any(|chip| bare(chip) == bare(value))
        };
        let is_ready = |menu: &Menu| !is_loading(menu) || menu.search.is_some() || has_option(menu, false);
        if !is_ready(&menu) {
            menu = self.menu_when(dropdown, limit, is_ready).await?;
        }
        if is_held(&menu)
            && (menu.search.is_some()
                || menu.is_multiple
                || has_option(&menu, false)
                || menu.trigger.as_ref().is_some_and(|trigger| trigger.shown.len() > 1))
        {
            self.will_act();
            return Ok(Search::Held);
        }
        let first = menu.clone();
        if let Some(field) = menu.search.filter(|_| !is_whole(&menu) && (menu.is_partial || !has_option(&menu, false)))
        {
            let held = menu.trigger.as_ref().and_then(|trigger| trigger.field.clone()).filter(|(id, _)| *id == field);
            query.get_or_insert(held.map(|(_, text)| text).unwrap_or_default());
            self.type_query(dropdown.target, field, value).await?;
            // A list that has shrunk has done its filtering.
            let is_filtered = |menu: &Menu| !is_loading(&first) && menu.items != first.items && !says_loading(menu);
            menu = self.menu_when(dropdown, LATE_LIMIT_MS, |menu| has_option(menu, true) || is_filtered(menu)).await?;
            if !has_option(&menu, true) {
                menu = self.menu_when(dropdown, REFUSAL_LIMIT_MS, |menu| has_option(menu, true)).await?;
            }
        }
        let is_typed = query.is_some();
        let mut seen = menu.items.clone();
        if menu.scrolls && !is_whole(&menu) && (menu.is_partial || !has_option(&menu, is_typed)) {
            (menu, seen) = self.scroll_through(dropdown, is_whole).await?;
            if let (false, Match::Part(item)) = (is_whole(&menu), find(&seen, value, is_typed)) {
                let is_there = |menu: &Menu| menu.items.iter().any(|now| now.parts == item.parts);
                menu = self.scroll_through(dropdown, is_there).await?.0;
            }
        }
        let word = quoted(value, 60);
        let refusal = match (find(&seen, value, is_typed), find(&menu.items, value, is_typed)) {
            (Match::Several(items), _) | (_, Match::Several(items)) => {
                format!("has several options that {word} may mean: {}", listed(items))
            }
            (_, Match::Part(item)) if self.cx.shell.is_exact() && !is_exactly(item, value) => {
                format!("has no option that says just {word}; it shows {}", listed([item]))
            }
            (_, Match::Whole(item) | Match::Part(item)) => {
                let item = item.clone();
                return Ok(Search::Found(Box::new(menu), item));
            }
            _ if !first.is_open && !menu.is_open && !is_typed => "was clicked, but opened no list of options".into(),
            _ => format!(
                "has no option {word}; it shows {}",
                listed(if is_typed && !is_loading(&first) { &first.items } else { &seen })
            ),
        };
        Ok(Search::Refused(refusal))
    }

    /// From the top until `is_there` or the end. Gives the last reading, and every option that went by.
    async fn scroll_through(
        &mut self,
        dropdown: &Dropdown<'_>,
        is_there: impl Fn(&Menu) -> bool,
    ) -> Result<(Menu, Vec<Item>)> {
        let (mut menu, mut seen) = (Menu::default(), Vec::<Item>::new());
        for screen in 0..MAX_SCREENS {
            self.will_act();
            let has_moved = self.ask_after(dropdown.target, &ScrollMenu { to_start: screen == 0 }).await? == Some(true);
            let last = std::mem::replace(&mut menu, self.menu(dropdown).await?);
            // More may be loading.
            if menu.items == last.items {
                self.settle_input().await?;
                menu = self.menu(dropdown).await?;
            }
            let is_new = |item: &&Item| !last.items.iter().any(|old| old.parts == item.parts);
            seen.extend(menu.items.iter().filter(is_new).cloned());
            if is_there(&menu) || screen > 0 && !has_moved && menu.items == last.items {
                return Ok((menu, seen));
            }
        }
        fail!("{} has too many options to scroll through", dropdown.target.name())
    }

    /// In one piece, since the page may draw the field anew after each input.
    pub(super) async fn type_query(&mut self, target: &Target, field: u32, text: &str) -> Result<()> {
        let field = self.fresh(target, field).await?;
        if !field.ask(&EnterField { replace: true }).await? {
            fail!("{} does not keep the focus, so nothing was typed", field.name());
        }
        if text.is_empty() {
            self.press_named("Backspace").await?
        } else {
            self.insert(text).await?
        }
        self.ask_after(&field, &ReadLanding { keep: false }).await?;
        self.settle_input().await
    }

    /// Leaves a drop-down that has failed closed, and without the search in it.
    async fn put_back(&mut self, dropdown: &Dropdown<'_>, value: &str, query: Query) -> Result<()> {
        self.take_back_query(dropdown, value, query).await?;
        let menu = self.close_menu(dropdown).await?;
        self.note_if_open(dropdown, &menu);
        Ok(())
    }

    async fn take_back_query(&mut self, dropdown: &Dropdown<'_>, value: &str, query: Query) -> Result<()> {
        let Some(earlier) = query else { return Ok(()) };
        let menu = self.menu(dropdown).await?;
        match menu.search.filter(|_| earlier != value) {
            Some(field) => self.type_query(dropdown.target, field, &earlier).await,
            None => Ok(()),
        }
    }
}

fn is_marked(item: &Item) -> bool {
    item.is_ticked || item.is_selected || item.is_active
}

fn says_loading(menu: &Menu) -> bool {
    let is_wait = |text: String| text.ends_with('…') || text.ends_with("...") || text.starts_with("loading");
    matches!(menu.items.as_slice(), [only] if is_wait(label(only).to_lowercase()))
}

fn is_loading(menu: &Menu) -> bool {
    menu.items.is_empty() || menu.items.len() == 1 && !menu.is_sure || says_loading(menu)
}

/// As "3 selected" or "+2" in place of the chips.
fn has_summary(menu: &Menu) -> bool {
    menu.trigger.iter().flat_map(|trigger| &trigger.shown).any(|text| text.contains(char::is_numeric))
}

fn is_replaced(menu: &Menu, earlier: &Item, last: &Item) -> bool {
    let is_only = |trigger: &Trigger| {
        let is_last =
            names(&trigger.shown.join(" "), last) || trigger.field.as_ref().is_some_and(|(_, text)| names(text, last));
        is_last && !trigger.nearby.iter().any(|text| names(text, earlier))
    };
    same_item(menu, earlier).is_some_and(|now| !is_marked(now)) && same_item(menu, last).is_some_and(is_marked)
        || menu.trigger.as_ref().is_some_and(is_only)
}
