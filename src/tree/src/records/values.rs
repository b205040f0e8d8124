//! What kind of value a short text is, in any language.

use std::ops::Range;

use crate::sight::classes::is_among;

const SIGNS: &str = "$€£¥₹₽₩₺₴₪₫฿₱₦₡₲₸₾﷼￥＄円元원";
const CURRENCIES: &str = "USD EUR GBP CAD AUD NZD CHF SEK NOK DKK PLN CZK HUF RON BGN INR JPY CNY RMB KRW BRL MXN ZAR AED \
    SAR SGD HKD TWD MYR IDR PHP THB VND RUB UAH TL kr zł Kč Ft lei лв руб грн Rs Rp RM Fr";
const MONTHS: &str = "january february march april may june july august september october november december januar \
    februar märz mai juni juli oktober dezember janvier février mars avril juin juillet août septembre octobre novembre \
    décembre enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre gennaio febbraio \
    aprile maggio giugno luglio settembre ottobre dicembre janeiro fevereiro março maio junho julho setembro outubro \
    novembro dezembro januari februari maart mei augustus января февраля марта апреля мая июня июля августа сентября \
    октября ноября декабря jan feb mar apr jun jul aug sep sept oct nov dec okt dez";
const SINCE: [&str; 8] = ["ago", "vor", "hace", "há", "fa", "geleden", "temu", "назад"];
const DAYS: [&str; 8] = ["today", "yesterday", "heute", "gestern", "hier", "ayer", "сегодня", "вчера"];
/// In bytes. A longer text is a sentence that has a price or a date in it.
const MAX_VALUE: usize = 48;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Value {
    #[default]
    Words,
    Number,
    Price,
    Date,
}

impl Value {
    pub fn of(text: &str) -> Self {
        if text.len() > MAX_VALUE {
            Self::Words
        } else if !text.contains(|letter: char| letter.is_ascii_digit()) {
            if is_among(text, &DAYS) { Self::Date } else { Self::Words }
        } else if price_in(text).is_some() {
            Self::Price
        } else if is_date(text) {
            Self::Date
        } else if text.chars().filter(|letter| letter.is_alphabetic()).nth(1).is_none() {
            Self::Number
        } else {
            Self::Words
        }
    }
}

pub(super) fn letters(text: &str) -> usize {
    // An ideograph says as much as a short word.
    let weight = |letter: char| if letter >= '\u{2e80}' { 2 } else { 1 };
    text.chars().filter(|letter| letter.is_alphanumeric()).map(weight).sum()
}

pub(super) fn is_currency(word: &str) -> bool {
    let is_sign = |letter| SIGNS.contains(letter);
    let word = word.trim_end_matches('.');
    word.ends_with(is_sign) && word.chars().count() <= 4
        || (2..=6).contains(&word.len()) && CURRENCIES.split(' ').any(|code| code == word)
}

/// Where the first amount stands, with its currency.
pub(super) fn price_in(text: &str) -> Option<Range<usize>> {
    let is_unit = |letter: char| letter.is_alphabetic() || SIGNS.contains(letter);
    let mut from = 0;
    while let Some(number) = number_in(text, from) {
        let before = text.get(..number.start)?.trim_end().trim_end_matches('.');
        let unit_start = before.trim_end_matches(is_unit).len();
        let sign_start = before.strip_suffix(|letter| SIGNS.contains(letter)).map(str::len);
        if let Some(start) = Some(unit_start).filter(|&at| before.get(at..).is_some_and(is_currency)).or(sign_start) {
            return Some(start..number.end);
        }
        let after = text.get(number.end..)?.trim_start_matches([',', '-', '–']).trim_start();
        let rest = after.strip_prefix(|letter| SIGNS.contains(letter)).unwrap_or(after.trim_start_matches(is_unit));
        // In `2 $5`, the sign belongs to the next number.
        if is_currency(after.get(..after.len() - rest.len())?) && !rest.starts_with(|it: char| it.is_ascii_digit()) {
            return Some(number.start..text.len() - rest.len());
        }
        from = number.end;
    }
    None
}

/// The first number at or after `from`, with its separators: `1 399,00`.
fn number_in(text: &str, from: usize) -> Option<Range<usize>> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let start = from + text.get(from..)?.find(|letter: char| letter.is_ascii_digit())?;
    let mut end = start;
    loop {
        end += digits(text.get(end..)?);
        let rest = text.get(end..)?;
        let fraction = rest.strip_prefix(['.', ',', '\'', '’']).filter(|rest| digits(rest) > 0);
        match fraction.or(rest.strip_prefix(' ').filter(|rest| digits(rest) == 3)) {
            Some(next) => end = text.len() - next.len(),
            None => return Some(start..end),
        }
    }
}

/// The first price in the text, in hundredths.
pub(super) fn amount(text: &str) -> Option<u64> {
    let number = text.get(number_in(text, price_in(text)?.start)?)?;
    let has_cents = number.rsplit_once(['.', ',']).is_some_and(|(_, last)| last.len() == 2);
    let whole: u64 = number.replace(|letter: char| !letter.is_ascii_digit(), "").parse().ok()?;
    whole.checked_mul(if has_cents { 1 } else { 100 })
}

fn is_date(text: &str) -> bool {
    let lower = text.to_lowercase();
    let words = || lower.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let is_month = |word: &str| word.len() > 2 && MONTHS.split(' ').any(|month| month == word);
    words().nth(5).is_none()
        && (words().any(|word| is_month(word) || SINCE.contains(&word) || DAYS.contains(&word))
            || lower.starts_with("il y a")
            || lower.contains(['月', '월']) && lower.contains(['日', '年', '일'])
            || lower.ends_with(['前', '전'])
            || lower.split([' ', ',']).any(is_numeric_date))
}

/// `2025-03-01`, `1.3.2025`, `03/01/25` or `9:41`.
fn is_numeric_date(word: &str) -> bool {
    let lengths = |mark: char| -> Option<Vec<usize>> {
        word.split(mark).map(|part| part.bytes().all(|byte| byte.is_ascii_digit()).then_some(part.len())).collect()
    };
    let is_day = |mark| match lengths(mark).as_deref() {
        Some([4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 4] | [2, 2, 2]) => true,
        Some([1 | 2, 1 | 2, 2]) => mark == '/',
        _ => false,
    };
    ['-', '.', '/'].into_iter().any(is_day) || matches!(lengths(':').as_deref(), Some([1 | 2, 2]))
}
