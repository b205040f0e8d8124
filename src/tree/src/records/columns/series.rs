//! Makes one part of what an item has any number of, such as paragraphs or tags.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::SharedSort;
use crate::records::parts::{Hint, Part, Record, Series, SeriesKind, Setting};
use crate::records::values::Value;

/// A text of more bytes than this is prose.
const PROSE: usize = 80;

/// How one series looks in all the records.
#[derive(Default)]
struct Spread {
    fewest: usize,
    most: usize,
    times: usize,
    with_prose: usize,
    with_values: usize,
    with_title: usize,
    /// Such as `3 beds`, each of which is a field.
    with_counts: usize,
}

pub(super) struct Joiner(HashMap<u32, Spread>);

impl Joiner {
    pub fn of(records: &[Record]) -> Self {
        let mut spreads = HashMap::<u32, Spread>::new();
        for record in records {
            for series in &record.series {
                let spread = spreads.entry(series.key).or_insert(Spread { fewest: usize::MAX, ..Spread::default() });
                let parts = || record.parts.get(series.parts.clone()).unwrap_or_default().iter().take(8);
                (spread.fewest, spread.most) = (spread.fewest.min(series.count), spread.most.max(series.count));
                spread.times += 1;
                spread.with_counts +=
                    usize::from(parts().all(|it| it.text.contains(|letter: char| letter.is_ascii_digit())));
                spread.with_prose += usize::from(parts().any(|part| part.text.len() > PROSE));
                spread.with_values +=
                    usize::from(parts().any(|it| matches!(it.value, Value::Price | Value::Date) || it.setting.is_term));
                spread.with_title += usize::from(parts().any(|part| part.setting.in_heading));
            }
        }
        Self(spreads)
    }

    /// Whether its members are more of the same, and not each a field of its own.
    fn is_open_ended(&self, series: &Series) -> bool {
        let Some(spread) = self.0.get(&series.key) else { return false };
        let (range, is_usual) = (spread.most - spread.fewest, |count: usize| count * 2 > spread.times);
        let has_fields = is_usual(spread.with_values) || is_usual(spread.with_title);
        match series.kind {
            _ if spread.most > 12 && (range > 0 || spread.most > 40) => true,
            SeriesKind::Paragraphs => {
                !has_fields && (range > 1 || (range > 0 || spread.most > 3) && spread.with_prose > 0) || range > 3
            }
            SeriesKind::Lines => !has_fields && (range > 2 || range > 1 && spread.with_prose > 0),
            SeriesKind::Entries if is_usual(spread.with_counts) => !has_fields && range > 3,
            SeriesKind::Entries => {
                !has_fields && (range > 0 || spread.most > 3 || spread.times == 1) && spread.most > 1
            }
            SeriesKind::Boxes => !has_fields && (range > 2 || range > 1 && series.setting.hint.is_some()),
        }
    }

    pub fn parts(&self, record: &Record) -> Vec<Part> {
        let is_price = |part: &Part| part.value == Value::Price && part.setting.hint.is_some_and(Hint::is_price);
        let price = record.parts.iter().position(is_price);
        let is_joined =
            |series: &&Series| self.is_open_ended(series) && price.is_none_or(|at| !series.parts.contains(&at));
        let mut open_ended: Vec<_> = record.series.iter().filter(is_joined).collect();
        open_ended.shared_sort_by_key(|series| (series.parts.start, Reverse(series.parts.end)));
        let (mut parts, mut done) = (Vec::new(), 0);
        for series in open_ended {
            let Some((before, members)) =
                record.parts.get(done..series.parts.start).zip(record.parts.get(series.parts.clone()))
            else {
                continue;
            };
            parts.extend_from_slice(before);
            parts.push(joined(series, members));
            done = series.parts.end;
        }
        parts.extend_from_slice(record.parts.get(done..).unwrap_or_default());
        parts
    }
}

fn joined(series: &Series, members: &[Part]) -> Part {
    let is_list = matches!(series.kind, SeriesKind::Entries | SeriesKind::Boxes)
        && members.iter().all(|part| part.text.len() < PROSE);
    let text = members.iter().map(|part| &*part.text).collect::<Vec<_>>().join(if is_list { ", " } else { " " });
    let of_first = members.first().filter(|_| is_list).map(|first| first.setting);
    let setting = of_first.unwrap_or(Setting { path: series.key, ..series.setting });
    // One entry alone may be the title, with its link.
    let link = members.first().filter(|_| members.len() == 1).and_then(|only| only.link.clone());
    Part { value: Value::of(&text), text: text.into(), link, setting, ..Part::default() }
}
