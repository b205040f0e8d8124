//! What each column is called.

use std::collections::HashSet;

use super::column::Column;
use crate::records::parts::{Hint, Part, Record};
use crate::records::values::Value;
use crate::sight::classes::is_among;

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
        let size = match length {
            201.. => 0.2,
            PROSE.. if signs < 0.5 => 0.5,
            _ => length.min(24) as f32 / 24.0,
        };
        let variety = (column.distinct_texts() + column.cells.len()) as f32 / 2.0 / rows as f32;
        let is_person = column.mostly(|part| matches!(part.setting.hint, Some(Hint::Named("author" | "role"))));
        let worth = (signs + size + 0.6 / (at + 1) as f32) * variety * variety * (1.0 - 0.6 * column.share(is_other));
        let is_fit = column.mostly(can_be_title) && !is_person && (signs > 0.5 || length < 2 * PROSE);
        (at, if is_fit && column.header().is_none() { worth } else { 0.0 })
    };
    let best = columns.iter().enumerate().map(worth).rev().max_by(|one, other| one.1.total_cmp(&other.1));
    best.filter(|(_, worth)| *worth > if has_prose { 0.9 } else { 0.4 }).map(|(at, _)| at)
}

/// A cover or a logo may be all that names a record. A portrait beside a post names only its author.
pub(super) fn title_from_pictures(records: &[Record], texts: &[Column]) -> Option<Column> {
    let cell =
        |(row, record): (usize, &Record)| Some((row, Part { text: record.picture_label.clone()?, ..Part::default() }));
    let title = Column::named("title", records.iter().enumerate().filter_map(cell).collect());
    let is_named = |column: &Column| column.header().is_some() || name_of(column) == "author";
    let is_new = |(row, label): &(usize, Part)| {
        !texts
            .iter()
            .any(|it| it.get(*row).is_some_and(|part| label.text.contains(&*part.text) && part.value == Value::Words))
    };
    let is_telling = title.distinct_texts() * 10 >= records.len() * 9 && title.cells.iter().take(3).any(is_new);
    (is_telling && !texts.iter().any(is_named)).then_some(title)
}

fn can_be_title(part: &Part) -> bool {
    let is_marked = part.setting.in_heading || part.setting.hint == Some(Hint::Title);
    let is_words = part.value == Value::Words
        || is_marked && part.value != Value::Date && part.text.len() > 2 && !part.text.starts_with('#');
    is_words && part.label.is_none() && (is_marked || !part.text.starts_with("http"))
}

pub(super) fn as_name(words: &str) -> Option<String> {
    let words: Vec<_> = words.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    Some(words.join("_").to_lowercase()).filter(|name| (2..=MAX_NAME).contains(&name.len()))
}

pub(super) fn name_of(column: &Column) -> String {
    if let Some(name) =
        column.name.as_deref().or(column.header().filter(|header| !header.is_empty())).or(column.label())
    {
        return name.to_owned();
    }
    let is = |value| column.mostly(|part| part.value == value);
    let hint = column
        .parts()
        .find_map(|part| part.setting.hint)
        .filter(|hint| column.mostly(|it| it.setting.hint == Some(*hint)));
    let name = match (hint, unit(column)) {
        _ if is(Value::Date) => "date",
        _ if is(Value::Price) && column.mostly(|part| is_saving(&part.text)) => "saving",
        _ if is(Value::Price) => "other_price",
        _ if is_rank(column) => "rank",
        _ if column.mostly(|part| is_rating(&part.text)) => "rating",
        _ if column.mostly(|part| is_discount(&part.text)) => "discount",
        (_, Some(unit)) => return unit,
        (Some(Hint::Named(name)), _) if suits(name, column) => name,
        _ if column.mean_length() > PROSE => "description",
        _ if column.mostly(|part| part.link.as_deref().is_some_and(leads_to_person)) => "author",
        _ if column.mostly(|part| part.setting.in_control) && column.distinct_texts() <= 3 => "action",
        _ if column.mostly(|part| part.text.contains(" review")) => "reviews",
        _ if is(Value::Number) => "number",
        _ if column.mostly(|part| &*part.text == "[x]") => "checked",
        _ if column.is_constant() && column.mean_length() < MAX_NAME => "badge",
        _ => "text",
    };
    name.to_owned()
}

/// A class may be on a box that holds more than it names.
fn suits(name: &str, column: &Column) -> bool {
    let has_digits = column.mostly(|part| part.text.contains(|it: char| it.is_ascii_digit()));
    match name {
        "author" => column.mean_length() < PROSE && !column.mostly(|part| part.value == Value::Number),
        "date" | "rating" | "score" | "reviews" => has_digits,
        "description" => !column.mostly(|part| part.value == Value::Number),
        _ => true,
    }
}

/// Whether its numbers count the rows.
fn is_rank(column: &Column) -> bool {
    let number = |part: &Part| part.text.trim_matches(['#', '.']).parse::<u32>().ok().map(u64::from);
    let steps = column
        .parts()
        .zip(column.parts().skip(1))
        .filter(|(one, next)| number(one).is_some_and(|one| number(next) == Some(one + 1)));
    column.cells.len() > 2 && steps.count() * 4 >= (column.cells.len() - 1) * 3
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

fn is_saving(text: &str) -> bool {
    text.starts_with(['-', '−']) || text.split(' ').any(|word| is_among(word, &["off", "save", "savings"]))
}

fn is_discount(text: &str) -> bool {
    text.len() < MAX_NAME && text.contains('%') && is_saving(text)
}

pub(super) fn leads_to_person(link: &str) -> bool {
    ["/user/", "/user?", "/users/", "/u/", "/author/", "/members/", "/member/", "/profile/", "/@"]
        .iter()
        .any(|it| link.contains(it))
}

/// A repeated name gets a number: `text`, `text_2`.
pub(super) fn names_of(columns: &[Column]) -> Vec<String> {
    let mut used = HashSet::new();
    let unique = |name: String| {
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        std::iter::once(name.clone()).chain(numbered).find(|name| used.insert(name.clone())).unwrap_or_default()
    };
    columns.iter().map(name_of).map(unique).collect()
}
