//! Picks a record's price and its old price, wherever the card has put them.

use crate::records::parts::{Hint, Part};
use crate::records::values::{Value, amount, letters, price_in};
use crate::sight::classes::is_among;

const OLD: [&str; 13] = [
    "was", "rrp", "msrp", "list", "original", "compare", "regular", "reg", "uvp", "statt", "avant", "antes", "previous",
];
const SALE: [&str; 6] = ["now", "sale", "current", "special", "jetzt", "ahora"];
const OTHER: [&str; 12] = [
    "save",
    "off",
    "saving",
    "shipping",
    "delivery",
    "over",
    "under",
    "coupon",
    "rebate",
    "sparen",
    "économisez",
    "ahorra",
];
/// Letters beside the amount, beyond which a text is not a price but speaks of one.
const MAX_WORDS: usize = 16;

#[derive(Default)]
pub(super) struct Prices {
    pub price: Option<Part>,
    pub old: Option<Part>,
}

/// Takes the two out of `parts`, with their repeats.
pub(super) fn take(parts: &mut Vec<Part>) -> Prices {
    split_pairs(parts);
    let said = |at: usize| Some((at, meaning(parts.get(at)?, at.checked_sub(1).and_then(|at| parts.get(at)))?));
    let found: Vec<_> = (0..parts.len()).filter_map(said).collect();
    let first = |wanted: Hint| found.iter().find(|(_, hint)| *hint == wanted).and_then(|(at, _)| parts.get(*at));
    let sum = |part: &Part| amount(&part.text);
    let (plain, sale) = (first(Hint::Price), first(Hint::SalePrice));
    let mut price = plain.into_iter().chain(sale).min_by_key(|part| sum(part));
    // What is called the regular price is the one to pay while there is no other.
    price = price.or(first(Hint::OldPrice).filter(|old| !old.setting.is_struck));
    let is_dearer = |old: &&Part| price.is_none_or(|price| sum(old) > sum(price));
    let olds = found.iter().filter(|(_, hint)| *hint == Hint::OldPrice).filter_map(|(at, _)| parts.get(*at));
    let prices = Prices { price: price.cloned(), old: olds.chain(plain).find(is_dearer).cloned() };
    let is_taken = |part: &Part| prices.price.iter().chain(&prices.old).any(|taken| taken.text == part.text);
    parts.retain(|part| !is_taken(part));
    prices
}

fn meaning(part: &Part, before: Option<&Part>) -> Option<Hint> {
    let text = &*part.text;
    if part.header.is_some() || part.value != Value::Price {
        let is_bare_amount = part.value == Value::Number && text.contains(['.', ',']) && !text.contains('%');
        let hint = part.setting.hint.filter(|hint| hint.is_price() && is_bare_amount);
        return hint.map(|hint| if part.setting.is_struck { Hint::OldPrice } else { hint });
    }
    let price = price_in(text)?;
    let is_hinted = part.setting.hint.is_some_and(Hint::is_price);
    if !is_hinted && letters(text) - letters(text.get(price.clone())?) > MAX_WORDS {
        return None;
    }
    let label =
        before.filter(|it| it.value == Value::Words && it.text.len() < 20 && it.setting.hint == part.setting.hint);
    let label = label.or(before
        .filter(|it| it.value == Value::Words && it.text.len() < 20 && it.setting.hint.is_some_and(Hint::is_price)));
    let says =
        |text: &str, wanted: &[&str]| text.split(|it: char| !it.is_alphabetic()).any(|word| is_among(word, wanted));
    let is_called = |wanted: &[&str]| says(text, wanted) || label.is_some_and(|label| says(&label.text, wanted));
    Some(match part.setting.hint.filter(|_| is_hinted) {
        _ if part.setting.is_struck => Hint::OldPrice,
        _ if says(text, &OTHER)
            || text.starts_with(['-', '−', '+'])
            || label.is_some_and(|it| says(&it.text, &["save"])) =>
        {
            Hint::OtherPrice
        }
        Some(hint @ (Hint::OldPrice | Hint::OtherPrice)) => hint,
        _ if is_called(&OLD) => Hint::OldPrice,
        _ if is_called(&SALE) => Hint::SalePrice,
        hint => hint.unwrap_or(Hint::Price),
    })
}

/// `Was $9 Now $5` in one text is two parts.
fn split_pairs(parts: &mut Vec<Part>) {
    let split = |part: &Part| {
        let first =
            Some(&*part.text).filter(|_| part.value == Value::Price && part.header.is_none()).and_then(price_in)?;
        let (head, rest) = part.text.split_at_checked(first.end)?;
        let between = rest.get(..price_in(rest)?.start)?.trim_matches([' ', ',', ':']);
        let piece = |text: &str| Part { text: text.trim_matches([' ', ',']).into(), ..part.clone() };
        (is_among(between, &SALE) || is_among(between, &OLD)).then(|| vec![piece(head), piece(rest)])
    };
    if parts.iter().any(|part| split(part).is_some()) {
        *parts = parts.iter().flat_map(|part| split(part).unwrap_or_else(|| vec![part.clone()])).collect();
    }
}

pub(super) fn has_price(parts: &[Part]) -> bool {
    parts.iter().any(|part| meaning(part, None).is_some())
}
