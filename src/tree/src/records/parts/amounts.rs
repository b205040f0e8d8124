//! Puts a price together. Shops set its sign, its units and its cents in boxes of their own.

use super::pieces::{Gap, Piece};
use crate::records::values::{Value, is_currency, price_in};

/// In bytes.
const MAX_PRICE: usize = 24;

/// What stands between `text`, which began with the piece `first`, and a further piece of the same price.
pub(super) fn glue(text: &str, first: &Piece, piece: &Piece) -> Option<&'static str> {
    if text.len() > MAX_PRICE || first.setting.is_struck != piece.setting.is_struck {
        return None;
    }
    let is_one_price = piece.is_priced() && first.setting.hint == piece.setting.hint;
    let is_number = text.starts_with(|it: char| it.is_ascii_digit()) && Value::of(text) == Value::Number;
    // A sign on a new line starts the next price, whatever number came before.
    let ends_with_sign = is_number && is_currency(&piece.text) && (piece.gap != Gap::Line || is_one_price);
    if ends_with_sign || is_currency(text) && Value::of(&piece.text) == Value::Number {
        return Some(if piece.gap == Gap::Space { " " } else { "" });
    }
    let units = text.trim_end_matches(['.', ',']);
    if !lacks_cents(units, piece.is_priced()) {
        return None;
    }
    if let Some(rest) = piece.text.strip_prefix(['.', ',']) {
        return (rest.is_empty() || rest.get(..2).is_some_and(is_cents)).then_some("");
    }
    let is_set_as_cents = piece.is_raised || is_one_price || piece.gap == Gap::None && is_currency(&first.text);
    let point = if units.len() < text.len() { Some("") } else { is_set_as_cents.then_some(".") };
    point.filter(|_| is_cents(&piece.text))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_cents(text: &str) -> bool {
    text.len() == 2 && is_digits(text)
}

fn lacks_cents(units: &str, is_priced: bool) -> bool {
    let ends_in_amount = units.ends_with(|it: char| it.is_ascii_digit())
        && price_in(units).is_some_and(|price| price.end == units.len());
    (ends_in_amount || is_priced && is_digits(units))
        && units.rsplit_once(['.', ',']).is_none_or(|(_, last)| last.len() != 2)
}
