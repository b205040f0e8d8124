//! What each column is called.

use std::collections::HashSet;

use super::column::Column;
use crate::records::parts::{Hint, Part};
use crate::records::values::Value;

/// In bytes.
const MAX_NAME: usize = 24;
const PROSE: usize = 60;

/// The column that tells best what each record is.
pub(super) fn title_among(columns: &[Column], rows: usize) -> Option<usize> {
    let has_prose = columns.iter().any(|column| column.mean_length() > 2 * PROSE);
    let worth = |(at, column): (usize, &Column)| {
        let is_other = |part: &Part| matches!(part.setting.hint, Some(Hint::Named(_))) || part.setting.in_control;
        let signs = 1.5 * column.share(|part| part.setting.in_heading)
            + column.share(|part| part.setting.hint == Some(Hint::Title))
            + column.share(|part| part.link.is_some());
        let length = column.mean_length();
        let size = if length > 200 { 0.2 } else { length.min(30) as f32 / 30.0 };
        let variety = (column.distinct_texts() + column.cells.len()) as f32 / 2.0 / rows as f32;
        let is_person = column.mostly(|part| part.setting.hint == Some(Hint::Named("author")));
        let worth = (signs + size + 0.6 / (at + 1) as f32) * variety * variety * (1.0 - 0.6 * column.share(is_other));
        let is_fit = column.mostly(|part| part.value == Value::Words || part.setting.in_heading)
            && !is_person
            && (signs > 0.5 || length < 2 * PROSE);
        (at, if is_fit && column.header().is_none() { worth } else { 0.0 })
    };
    let best = columns.iter().enumerate().map(worth).rev().max_by(|one, other| one.1.total_cmp(&other.1));
    best.filter(|(_, worth)| *worth > if has_prose { 0.9 } else { 0.4 }).map(|(at, _)| at)
}

pub(super) fn as_name(words: &str) -> Option<String> {
    let words: Vec<_> = words.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    Some(words.join("_").to_lowercase()).filter(|name| (2..=MAX_NAME).contains(&name.len()))
}

pub(super) fn name_of(column: &Column) -> String {
    if let Some(name) = column.name.as_deref().or(column.header().filter(|header| !header.is_empty())) {
        return name.to_owned();
    }
    let is = |value| column.mostly(|part| part.value == value);
    let hint = column
        .parts()
        .find_map(|part| part.setting.hint)
        .filter(|hint| column.mostly(|it| it.setting.hint == Some(*hint)));
    let name = match (hint, unit(column)) {
        _ if is(Value::Date) => "date",
        _ if is(Value::Price) => "other_price",
        _ if column.mostly(|part| is_rating(&part.text)) => "rating",
        _ if column.mostly(|part| is_discount(&part.text)) => "discount",
        (_, Some(unit)) => return unit,
        (Some(Hint::Named(name)), _) => name,
        _ if column.mean_length() > PROSE => "description",
        _ if column.mostly(|part| part.link.as_deref().is_some_and(leads_to_person)) => "author",
        _ if column.mostly(|part| part.setting.in_control) => "action",
        _ if is(Value::Number) => "number",
        _ if column.mostly(|part| &*part.text == "[x]") => "checked",
        _ if column.is_constant() && column.mean_length() < MAX_NAME => "badge",
        _ => "text",
    };
    name.to_owned()
}

/// `comments`, if the cells read like `12 comments`.
fn unit(column: &Column) -> Option<String> {
    let unit = |part: &Part| {
        let (number, word) = part.text.trim_matches(['(', ')']).split_once(' ')?;
        (Value::of(number) == Value::Number && word.len() > 3 && word.chars().all(char::is_alphabetic))
            .then(|| as_name(word))?
    };
    let name = column.parts().take(8).filter_map(unit).max_by_key(String::len)?;
    column.mostly(|part| unit(part).is_some_and(|own| own.chars().take(4).eq(name.chars().take(4)))).then_some(name)
}

fn is_rating(text: &str) -> bool {
    text.len() < PROSE
        && (text.contains('★') || text.contains(" out of 5") || text.ends_with("/5") || text.ends_with(" stars"))
}

fn is_discount(text: &str) -> bool {
    let lower = || text.to_lowercase();
    text.len() < MAX_NAME
        && text.contains('%')
        && (text.starts_with(['-', '−']) || lower().contains("off") || lower().contains("save"))
}

fn leads_to_person(link: &str) -> bool {
    ["/user/", "/user?", "/users/", "/u/", "/author/", "/members/", "/member/", "/profile/", "/@"]
        .iter()
        .any(|it| link.contains(it))
}

/// `text`, `text_2`, `text_3`.
pub(super) fn made_unique(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut used = HashSet::new();
    let unique = |name: String| {
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        std::iter::once(name.clone()).chain(numbered).find(|name| used.insert(name.clone())).unwrap_or_default()
    };
    names.map(unique).collect()
}
