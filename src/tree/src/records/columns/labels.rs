//! Words that many records have before a value, such as `Size:`, name that value.

use std::collections::HashMap;
use std::rc::Rc;

use super::names::as_name;
use crate::records::parts::{Hint, Part};
use crate::records::values::Value;

/// In bytes.
const MAX_LABEL: usize = 28;
const MAX_VALUE: usize = 100;

/// The label that a part is or starts with, and the rest of it.
fn split(part: &Part) -> Option<(&str, &str)> {
    let is_own = part.setting.in_heading || part.link.is_some() || part.setting.hint == Some(Hint::Title);
    let split = part.text.split_once(": ").or_else(|| part.text.split_once('：'));
    let whole = || Some((part.text.strip_suffix(':').or(part.setting.is_term.then_some(&*part.text))?, ""));
    let (label, rest) = split.or_else(whole).filter(|_| !is_own && part.header.is_none())?;
    (label.len() <= MAX_LABEL && rest.len() <= MAX_VALUE && !label.contains(|it: char| it.is_ascii_digit()))
        .then_some((label.trim(), rest))
}

pub(super) fn attach(rows: &mut [Vec<Part>]) {
    let mut counts = HashMap::<String, usize>::new();
    for (label, _) in rows.iter().flatten().filter_map(split) {
        *counts.entry(label.to_owned()).or_default() += 1;
    }
    let usual = counts.into_iter().filter(|(_, count)| *count > 1 && count * 3 >= rows.len());
    let names: HashMap<_, Rc<str>> =
        usual.filter_map(|(label, _)| Some((label.clone(), as_name(&label)?.into()))).collect();
    for row in rows {
        let mut parts = std::mem::take(row).into_iter().peekable();
        while let Some(part) = parts.next() {
            let Some((label, rest)) = split(&part) else {
                row.push(part);
                continue;
            };
            let is_value = |next: &Part| {
                rest.is_empty()
                    && !next.setting.in_heading
                    && !next.setting.is_term
                    && split(next).is_none_or(|(_, rest)| !rest.is_empty())
            };
            match (names.get(label).cloned(), parts.next_if(is_value)) {
                (Some(name), Some(value)) => row.push(Part { label: Some(name), ..value }),
                (Some(name), None) if !rest.is_empty() => {
                    row.push(Part { label: Some(name), text: rest.into(), value: Value::of(rest), ..part.clone() });
                }
                (None, Some(value)) if part.text.ends_with(':') => {
                    row.push(Part { text: format!("{label}: {}", value.text).into(), ..value });
                }
                (_, value) => row.extend([part].into_iter().chain(value)),
            }
        }
    }
}
