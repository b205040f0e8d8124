//! Picks a record's price and its old price, wherever the card has put them.

use crate::records::parts::{Hint, Part};
use crate::records::values::{Value, amount, letters, price_in};
use crate::sight::classes::is_among;

const OLD: [&str; 15] = [
    "compared", "comp", "was", "rrp", "msrp", "list", "original", "compare", "regular", "reg", "uvp", "statt", "avant",
    "antes", "previous",
];
/// Words of a label that do not tell which price it is for.
const PRICE: [&str; 12] =
    ["the", "is", "at", "to", "value", "price", "our", "your", "prix", "preis", "precio", "prezzo"];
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
const FEW_WORDS: usize = 10;

#[derive(Default)]
pub(super) struct Prices {
    pub price: Option<Part>,
    pub old: Option<Part>,
}

/// Takes the two out of `parts`, with their labels and repeats.
pub(super) fn take(parts: &mut Vec<Part>) -> Prices {
    split_pairs(parts);
    let said = |at: usize| Some((at, meaning(parts.get(at)?, at.checked_sub(1).and_then(|at| parts.get(at)))?));
    let mut found: Vec<_> = (0..parts.len()).filter_map(said).collect();
    mark_unmarked_sale(parts, &mut found);
    // `More offers from $4` is the price only where no plainer one stands.
    let is_wordy = |at: usize| parts.get(at).is_some_and(|part| words_beside(&unlabelled(part).text) > FEW_WORDS);
    if found.iter().any(|(at, hint)| matches!(hint, Hint::Price | Hint::SalePrice) && !is_wordy(*at)) {
        found.retain(|(at, hint)| *hint == Hint::OldPrice || !is_wordy(*at));
    }
    let all = |wanted: Hint| found.iter().filter(move |(_, hint)| *hint == wanted).filter_map(|(at, _)| parts.get(*at));
    let sum = |part: &Part| amount(&part.text);
    let plain = all(Hint::Price).next();
    // What is called the regular price is the one to pay while there is no other.
    let regular = || all(Hint::OldPrice).find(|old| !old.setting.is_struck);
    let price = plain.into_iter().chain(all(Hint::SalePrice).next()).min_by_key(|part| sum(part)).or_else(regular);
    let is_dearer = |old: &&Part| price.is_none_or(|price| sum(old) > sum(price));
    let old = all(Hint::OldPrice).chain(plain).find(is_dearer);
    let prices = Prices { price: price.map(unlabelled), old: old.map(unlabelled) };
    let is_taken = |part: &Part| prices.price.iter().chain(&prices.old).any(|taken| repeats(part, taken));
    let goes = |(at, part): (usize, &Part)| {
        is_taken(part)
            || is_label(&part.text) && (part.text.ends_with(" price") || parts.get(at + 1).is_some_and(is_taken))
    };
    let mut gone = parts.iter().enumerate().map(goes).collect::<Vec<_>>().into_iter();
    parts.retain(|_| gone.next() != Some(true));
    prices
}

/// Shops say a price once more for screen readers: `Current price is: $5.00.`
fn repeats(part: &Part, price: &Part) -> bool {
    let has_no_more = || {
        let bare = unlabelled(part).text;
        price_in(&bare).is_some()
            && (bare == price.text || words_beside(&bare) == 0 && amount(&bare) == amount(&price.text))
    };
    part.text == price.text || part.value == Value::Price && has_no_more()
}

/// Of two bare prices side by side, the lower is the one to pay, even if no line through the other can be seen.
fn mark_unmarked_sale(parts: &[Part], found: &mut [(usize, Hint)]) {
    let bare = |at: usize| {
        let text = &parts.get(at)?.text;
        let price = price_in(text).filter(|price| price.len() + 1 >= text.len())?;
        Some((amount(text)?, text.get(price)?.replace(|it: char| it.is_ascii_digit() || ".,' ".contains(it), "")))
    };
    let count = found.len();
    let mut prices = found.iter_mut().filter(|(_, hint)| *hint != Hint::OtherPrice);
    if let (Some((first, one)), Some((second, other)), None) = (prices.next(), prices.next(), prices.next())
        && one == other
        && *one != Hint::OldPrice
        && *second - *first < count
        && let Some(((own, currency), (its, same))) = bare(*first).zip(bare(*second))
        && currency == same
        && own.min(its) > own.max(its) / 5
    {
        *if own > its { one } else { other } = Hint::OldPrice;
    }
}

/// Whether the words only say which price follows. `From` says more.
fn is_label(text: &str) -> bool {
    let mut words = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).peekable();
    words.peek().is_some_and(|first| first.len() > 2)
        && words.all(|word| is_among(word, &OLD) || is_among(word, &SALE) || is_among(word, &PRICE))
}

fn unlabelled(part: &Part) -> Part {
    let split = Some(&*part.text)
        .filter(|_| part.value == Value::Price)
        .and_then(|text| text.split_at_checked(price_in(text)?.start));
    let text = split.filter(|(before, _)| is_label(before)).map_or(part.text.clone(), |(_, price)| price.into());
    Part { text, ..part.clone() }
}

/// How many letters the text has beside its first amount.
fn words_beside(text: &str) -> usize {
    letters(text) - price_in(text).and_then(|price| text.get(price)).map_or(0, letters)
}

fn meaning(part: &Part, before: Option<&Part>) -> Option<Hint> {
    let text = &*part.text;
    let is_title = part.setting.in_heading && price_in(text).is_some_and(|price| price.len() + 6 < text.len());
    if part.header.is_some() || is_title {
        return None;
    }
    if part.value != Value::Price {
        let is_bare_amount = part.value == Value::Number && text.contains(['.', ',']) && !text.contains('%');
        let hint = part.setting.hint.filter(|hint| hint.is_price() && is_bare_amount);
        return hint.map(|hint| if part.setting.is_struck { Hint::OldPrice } else { hint });
    }
    let is_hinted = part.setting.hint.is_some_and(Hint::is_price);
    if !is_hinted && words_beside(text) > MAX_WORDS {
        return None;
    }

    let is_beside =
        |label: &Part| label.setting.hint == part.setting.hint || label.setting.hint.is_some_and(Hint::is_price);
    let label = before.filter(|it| {
        is_beside(it) && (is_label(&it.text) || is_among(it.text.trim_end_matches(':'), &["save", "you save"]))
    });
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
