//! Chooses the links and the picture that get a column.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::column::Column;
use super::names::{leads_to_person, name_of};
use crate::SharedSort;
use crate::records::parts::{Part, Record};
use crate::records::values::Value;

/// Addresses are long, so only this many besides a record's own are shown.
const MAX_OTHER_LINKS: usize = 1;

/// In how many records each address is.
struct Usage<'a>(HashMap<&'a str, usize>);

impl<'a> Usage<'a> {
    fn of(records: &'a [Record], addresses: fn(&Record) -> &[Rc<str>]) -> Self {
        let mut usage = HashMap::<&str, (usize, usize)>::new();
        for (row, record) in records.iter().enumerate() {
            for address in addresses(record) {
                let (count, last_row) = usage.entry(address).or_insert((1, row));
                *count += usize::from(std::mem::replace(last_row, row) != row);
            }
        }
        Self(usage.into_iter().map(|(address, (count, _))| (address, count)).collect())
    }

    /// The first of those that fewest records share, unless all do.
    fn most_own<'r>(&self, addresses: impl Iterator<Item = &'r Rc<str>>, rows: usize) -> Option<&'r Rc<str>> {
        let count = |address: &&Rc<str>| self.0.get(&***address).copied().unwrap_or_default().max(2);
        addresses.min_by_key(count).filter(|address| rows < 3 || count(address) < rows)
    }
}

fn column<'a>(name: &str, addresses: impl Iterator<Item = (usize, Option<&'a Rc<str>>)>) -> Column {
    let cell =
        |(row, address): (usize, Option<&Rc<str>>)| Some((row, Part { text: address?.clone(), ..Part::default() }));
    Column::named(name, addresses.filter_map(cell).collect())
}

/// Where each record leads: the title's link, if it has one.
pub(super) fn links(records: &[Record], title: Option<&Column>) -> Column {
    let usage = Usage::of(records, |record| &record.links);
    let own = records.iter().enumerate().map(|(row, record)| {
        let to_people = |wanted: bool| record.links.iter().filter(move |link| leads_to_person(link) == wanted);
        let other = || usage.most_own(to_people(false).chain(to_people(true)), records.len());
        (row, title.and_then(|title| title.get(row)?.link.as_ref()).or_else(other))
    });
    column("link", own)
}

pub(super) fn images(records: &[Record]) -> Column {
    let usage = Usage::of(records, |record| &record.images);
    let is_icon = |address: &Rc<str>| address.split('?').next().is_some_and(|path| path.ends_with(".svg"));
    let own = records.iter().enumerate().map(|(row, record)| {
        let photos = record.images.iter().filter(|it| !is_icon(it));
        (row, usage.most_own(photos.chain(record.images.iter().filter(|it| is_icon(it))), records.len()))
    });
    column("image", own)
}

/// The links of other columns that lead somewhere else for most records, such as to their comments.
pub(super) fn other_links(columns: &[Column], main: &Column, rows: usize) -> Vec<Column> {
    let page = |link: &'_ str| link.split(['#']).next().unwrap_or_default().to_owned();
    let other = |source: &Column| {
        let is_new =
            |row: usize, link: &str| main.get(row).is_none_or(|main| !page(link).starts_with(&page(&main.text)));
        let links = || source.cells.iter().map(|(row, part)| (*row, part.link.as_ref()));
        let new: HashSet<_> = links().filter_map(|(row, link)| link.filter(|link| is_new(row, link))).collect();
        let is_wanted = new.len() * 3 > rows * 2
            && !source.mostly(|part| part.setting.in_control || matches!(part.value, Value::Date | Value::Number));
        is_wanted.then(|| column(&format!("{}_link", name_of(source)), links()))
    };
    let mut found: Vec<_> = columns.iter().filter_map(other).collect();
    found.shared_sort_by_cached_key(|column| column.mostly(|link| leads_to_person(&link.text)));
    found.truncate(MAX_OTHER_LINKS);
    found
}
