//! Whether a drop-down has taken an option, judged by what it and the page show.

use domshell_probe::{Item, Menu};

use super::matching::{bare, has_words, label, title};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evidence {
    Chosen,
    /// It was chosen, and the click has taken that back.
    Undone,
    /// The trigger or the list shows another option.
    Other,
    None,
}

/// Whether a piece of text stands for the option.
pub fn names(text: &str, item: &Item) -> bool {
    let text = bare(text);
    text == bare(&label(item)) || text == title(item)
}

fn shown(menu: &Menu) -> &[String] {
    menu.trigger.as_ref().map_or(&[], |trigger| &trigger.shown)
}

fn nearby(menu: &Menu) -> &[String] {
    menu.trigger.as_ref().map_or(&[], |trigger| &trigger.nearby)
}

/// Whether the trigger shows the option, alone, as a chip or in a list with commas.
pub fn shows(menu: &Menu, item: &Item) -> bool {
    let whole = shown(menu).join(" ");
    let names_rival = |text: &str| menu.items.iter().any(|other| other.parts != item.parts && names(text, other));
    let in_part =
        |part: &String| names(part, item) || !names_rival(part) && part.split(", ").any(|one| names(one, item));
    // Two options may differ only in their second lines.
    let has_twin = menu.items.iter().any(|other| other.parts != item.parts && title(other) == title(item));
    bare(&whole) == bare(&label(item)) || !has_twin && shown(menu).iter().any(in_part)
}

/// Whether the option is chosen before any click.
pub fn is_chosen(menu: &Menu, item: &Item, is_list: bool) -> bool {
    let is_one_of_many = menu.items.iter().filter(|other| other.is_selected).count() > 1;
    let is_shown_nearby = nearby(menu).iter().any(|text| names(text, item));
    // A highlight starts on the first option, or follows a search.
    let is_no_highlight = !menu.has_roles
        && menu.search.is_none()
        && menu.items.first() != Some(item)
        && !menu.items.iter().any(|other| shows(menu, other));
    item.is_ticked
        || item.is_selected && (is_list || menu.is_multiple || is_one_of_many || is_shown_nearby || is_no_highlight)
        || item.is_active && is_list
        || shows(menu, item)
}

/// `before` is the open menu in which `item` was clicked.
pub fn judge(before: &Menu, item: &Item, after: &Menu, is_list: bool) -> Evidence {
    let is_rival = |text: &str| !names(text, item) && before.items.iter().any(|other| names(text, other));
    let count = |texts: &[String]| texts.iter().filter(|text| names(text, item)).count() as i64;
    let on_page = |menu: &Menu| count(&menu.gained) - count(&menu.lost);
    let mentions = |menu: &Menu| {
        nearby(menu).iter().filter(|text| !is_rival(text) && has_words(&bare(text), &title(item))).count()
    };
    let (was, now, text) = (shown(before).join(" "), shown(after).join(" "), typed(after));
    let same = same_item(after, item);
    let means_choice = is_list || after.is_multiple || text.is_empty() && !is_rival(&now);
    let is_marked = |same: &Item| {
        same.is_ticked || same.is_active && is_list || same.is_selected && !item.is_selected && means_choice
    };
    if same.is_some_and(is_marked) || shows(after, item) || after.trigger.is_none() {
        // A choice that takes its drop-down away is shown by the report.
        return Evidence::Chosen;
    }
    if is_list {
        return Evidence::None;
    }
    // A summary may give the name when one is left, and "All" when none is missing.
    let one_more = if has_words(&bare(&now), "all") {
        u32::MAX
    } else if is_rival(&now) {
        2
    } else {
        count_in(&now).saturating_add(1)
    };
    if mentions(after) < mentions(before) && on_page(after) < on_page(before)
        || same.is_some_and(|same| item.is_selected && !same.is_selected || same.size < item.size)
        || after.is_open && !is_rival(&was) && count_in(&was) == one_more
    {
        return Evidence::Undone;
    }
    if mentions(after) > mentions(before) {
        return Evidence::Chosen;
    }
    if is_rival(&now) || is_rival(text) {
        return Evidence::Other;
    }
    // It may show a short form, such as a country's code, or a count.
    let shows_other_words = now != was && !now.is_empty();
    // As "Sort: Name", or "Open" for "Open (12)".
    let overlaps = |option: &Item| has_words(&bare(&now), &title(option)) || has_words(&title(option), &bare(&now));
    let shows_it_alone = before.items.iter().all(|option| overlaps(option) == (option.parts == item.parts));
    let is_completed = text != typed(before) || has_words(&bare(&label(item)), &bare(text));
    let is_chosen = on_page(after) > on_page(before)
        || shows_other_words
        || shows_it_alone
        || !after.is_open && !text.is_empty() && is_completed;
    if is_chosen { Evidence::Chosen } else { Evidence::None }
}

/// The option in a later reading of its menu, where it may be another element with a tick or another count.
pub fn same_item<'a>(menu: &'a Menu, item: &Item) -> Option<&'a Item> {
    let mut alike = menu.items.iter().filter(|now| title(now) == title(item) && now.value == item.value);
    let exact = alike.clone().find(|now| now.parts == item.parts);
    exact.or(alike.next().filter(|_| alike.next().is_none()))
}

/// The number in a summary such as "2 selected" or "Labels (2)".
fn count_in(text: &str) -> u32 {
    let mut numbers = text.split([' ', '(', ')']).filter_map(|word| word.parse().ok());
    numbers.next().filter(|_| numbers.next().is_none()).unwrap_or_default()
}

fn typed(menu: &Menu) -> &str {
    menu.trigger.as_ref().and_then(|trigger| trigger.field.as_ref()).map_or("", |(_, text)| text)
}

#[cfg(test)]
mod tests {
    use domshell_probe::Trigger;

    use super::super::matching::tests::items;
    use super::*;

    fn menu(shown: &str, nearby: &[&str], is_open: bool) -> Menu {
        let nearby = nearby.iter().map(|text| text.to_string()).collect();
        let trigger = Some(Trigger { shown: vec![shown.into()], nearby, ..Trigger::default() });
        let items = if is_open { items(&["Clay", "Loam|Rich", "Sandy loam"]) } else { vec![] };
        Menu { trigger, is_open, items, ..Menu::default() }
    }

    #[test]
    fn a_choice_must_show_somewhere() {
        let toast = |text: &str| Menu { gained: vec![text.into()], ..menu("Choose", &[], false) };
        let cases = [
            (menu("Choose", &[], true), menu("Loam", &[], false), Evidence::Chosen),
            (menu("Clay", &[], true), menu("Clay, Loam", &[], true), Evidence::Chosen),
            (menu("Edit", &[], true), menu("Edit", &["Loam"], false), Evidence::Chosen),
            (menu("Soil: Loam", &[], true), menu("Soil: Loam", &[], false), Evidence::Chosen),
            (menu("1 selected", &[], true), menu("2 selected", &[], true), Evidence::Chosen),
            (menu("2 selected", &[], true), menu("1 selected", &[], true), Evidence::Undone),
            (menu("2 selected", &[], true), menu("All", &[], true), Evidence::Chosen),
            (menu("Choose", &[], true), toast("Loam"), Evidence::Chosen),
            (menu("Choose", &[], true), toast("Loam is sold out"), Evidence::None),
            (menu("Choose", &[], true), menu("Choose", &[], false), Evidence::None),
            (menu("Choose", &[], true), menu("Sandy loam", &[], false), Evidence::Other),
            (menu("Choose", &["Choose"], true), menu("Sandy loam", &["Sandy loam"], false), Evidence::Other),
            (menu("Clay", &[], true), menu("Clay", &[], false), Evidence::Other),
            (
                menu("Edit", &["Loam"], true),
                Menu { lost: vec!["Loam".into()], ..menu("Edit", &[], true) },
                Evidence::Undone,
            ),
        ];
        for (before, after, expected) in cases {
            assert_eq!(judge(&before, &before.items[1], &after, false), expected, "{after:?}");
        }
    }
}
