//! The numbers and letters that an ordered list draws before its items.

use std::collections::HashMap;

use crate::{DomId, DomNode};

const ROMAN: [(i64, &str); 13] = [
    (1000, "m"),
    (900, "cm"),
    (500, "d"),
    (400, "cd"),
    (100, "c"),
    (90, "xc"),
    (50, "l"),
    (40, "xl"),
    (10, "x"),
    (9, "ix"),
    (5, "v"),
    (4, "iv"),
    (1, "i"),
];

/// Counts each list once, when one of its items is first asked about.
#[derive(Default)]
pub(super) struct Numbering(HashMap<DomId, i64>);

impl Numbering {
    /// Such as `7. ` or `b. `. `None` for an item with a bullet or no marker.
    pub fn of(&mut self, item: DomNode<'_>) -> Option<String> {
        let (style, _) = item.attr(".marker")?.split_once(' ')?;
        if !self.0.contains_key(&item.id()) {
            self.count(item.parent()?);
        }
        let number = *self.0.get(&item.id())?;
        let marker = match style.rsplit('-').next()? {
            "alpha" | "latin" if (1..=26).contains(&number) => char::from(b'a' - 1 + number as u8).to_string(),
            "roman" if (1..4000).contains(&number) => roman(number),
            "decimal" | "zero" | "alpha" | "latin" | "roman" => number.to_string(),
            _ => return None,
        };
        Some(if style.starts_with("upper") { marker.to_uppercase() } else { marker } + ". ")
    }

    fn count(&mut self, list: DomNode<'_>) {
        let parsed = |text: &str| text.trim().parse::<i32>().ok().map(i64::from);
        let items: Vec<_> = list.children().filter_map(|item| Some((item.id(), item.attr(".marker")?))).collect();
        let (first, step) = if list.attr("reversed").is_some() { (items.len() as i64, -1) } else { (1, 1) };
        let mut next = list.attr("start").and_then(parsed).unwrap_or(first);
        for (item, marker) in items {
            let number = marker.split_once(' ').and_then(|(_, own)| parsed(own)).unwrap_or(next);
            self.0.insert(item, number);
            next = number + step;
        }
    }
}

fn roman(mut number: i64) -> String {
    let mut out = String::new();
    for (worth, letters) in ROMAN {
        out += &letters.repeat((number / worth) as usize);
        number %= worth;
    }
    out
}
