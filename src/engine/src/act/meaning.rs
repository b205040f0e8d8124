//! Whether two texts are the same date, time, amount or number, however a page has dressed it.

use std::sync::LazyLock;

use regex::Regex;

use super::widgets::month_in;

/// A sign and a currency or unit on either side of digits with their separators.
static AMOUNT: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"^([^0-9+(.,/_]{0,4})([0-9](?:[0-9\s.,'’]*[0-9])?|[.,][0-9]+)([^0-9/_]{0,4})$").ok());

/// `None` where `typed` is neither of these, and only its characters can be compared.
pub fn is_same(held: &str, typed: &str) -> Option<bool> {
    if has_parts(typed) {
        return Some(has_same_parts(held, typed));
    }
    (is_same_amount(held, typed)
        || is_same_phone(held, typed)
        || is_hour_of(held, typed)
        || has_scheme_added(held, typed))
    .then_some(true)
}

pub fn is_amount(text: &str) -> bool {
    !readings(text, None).is_empty()
}

/// `01/12/2031` for `1/12/2031`, which is all that many masks take.
pub fn zero_padded(typed: &str) -> Option<String> {
    let is_date_or_time = has_parts(typed) && (is_date_like(&groups(typed)) || typed.contains(':'));
    let pad = |piece: &str| {
        format!("{}{piece}", if groups(piece).first().is_some_and(|it| it.len() == 1) { "0" } else { "" })
    };
    let padded: String = typed.split_inclusive(|letter: char| !letter.is_ascii_digit()).map(pad).collect();
    Some(padded).filter(|padded| is_date_or_time && padded != typed)
}

fn groups(text: &str) -> Vec<&str> {
    text.split(|letter: char| !letter.is_ascii_digit()).filter(|group| !group.is_empty()).collect()
}

fn numbers(text: &str) -> Vec<u64> {
    groups(text).iter().map(|group| group.parse().unwrap_or(u64::MAX)).collect()
}

fn alphabetic(text: &str) -> String {
    text.to_lowercase().chars().filter(|letter| letter.is_alphabetic()).collect()
}

fn is_date_like(groups: &[&str]) -> bool {
    matches!(groups.iter().map(|group| group.len()).collect::<Vec<_>>()[..], [1 | 2, 1 | 2, 2 | 4] | [4, 1 | 2, 1 | 2])
}

/// Whether each group of digits counts by itself, as in a date, a time, a fraction or a range; not as in a phone number.
fn has_parts(typed: &str) -> bool {
    let (groups, words) = (groups(typed), alphabetic(typed));
    let digits = groups.concat().len();
    let is_parted = is_date_like(&groups)
        || typed.contains(':')
        || typed.contains('/') && digits <= 8
        || digits < 7 && groups.iter().any(|group| group.len() == 1)
        || groups.len() == 4 && typed.matches('.').count() == 3;
    let is_numeric = typed.chars().all(|letter| letter.is_alphanumeric() || " /.-:,".contains(letter));
    is_parted
        && is_numeric
        && matches!(words.as_str(), "" | "am" | "pm")
        && groups.len() > 1
        && groups.iter().all(|group| group.len() <= 4)
        && (!is_amount(typed) || is_date_like(&groups))
}

fn has_same_parts(held: &str, typed: &str) -> bool {
    let (own, asked, written) = (numbers(held), numbers(typed), groups(typed));
    if let [only] = groups(held)[..] {
        return only == written.concat()
            && written.iter().all(|group| group.len() > 1)
            && alphabetic(held) == alphabetic(typed);
    }
    if typed.contains(':') {
        return clock(held) == clock(typed);
    }
    if is_date_like(&written) && is_same_date(held, &asked, written.first().is_some_and(|first| first.len() == 4)) {
        return true;
    }
    // A card's expiry may gain or lose its century.
    let is_expiry = matches!((&own[..], &asked[..]), ([a, b], [c, d]) if a == c && b.abs_diff(*d) == 2000);
    let is_negative = |text: &str| text.starts_with('-');
    (own == asked || is_expiry) && alphabetic(held).is_empty() && is_negative(held) == is_negative(typed)
}

/// Day and month may change places only where the year has too, or where the month is spelled out.
fn is_same_date(held: &str, asked: &[u64], starts_with_year: bool) -> bool {
    let &[first, second, third] = asked else { return false };
    let (year, pair) = if starts_with_year { (first, [second, third]) } else { (third, [first, second]) };
    let is_year = |number: u64| number == year || number.min(year) < 100 && number % 100 == year % 100;
    let is_either_way = |a, b| pair == [a, b] || pair == [b, a];
    let mut own = numbers(held);
    // Midnight may follow.
    while own.len() > 3 && own.pop_if(|last| *last == 0).is_some() {}
    match (&own[..], month_in(held)) {
        (&[a, b], Some(month)) => [(a, b), (b, a)]
            .into_iter()
            .any(|(day, shown)| is_year(shown) && (pair == [month, day] || !starts_with_year && pair == [day, month])),
        (&[a, b, c], None) if starts_with_year => is_year(a) && pair == [b, c] || is_year(c) && is_either_way(a, b),
        (&[a, b, c], None) => is_year(c) && pair == [a, b] || a > 999 && is_year(a) && is_either_way(b, c),
        _ => false,
    }
}

/// The numbers with the hour counted to 24, and without the zeros at the end.
fn clock(text: &str) -> Vec<u64> {
    let mut all = numbers(text);
    let hour = text.split(':').next().map_or(0, |start| groups(start).len().saturating_sub(1));
    if let Some(hour) = all.get_mut(hour) {
        match alphabetic(text).as_str() {
            "pm" => *hour = *hour % 12 + 12,
            "am" => *hour %= 12,
            _ => {}
        }
    }
    while all.pop_if(|last| *last == 0).is_some() {}
    all
}

/// `14:00` for `2pm`.
fn is_hour_of(held: &str, typed: &str) -> bool {
    let is_hour = matches!(groups(typed)[..], [hour] if hour.len() <= 2)
        && matches!(alphabetic(typed).as_str(), "" | "am" | "pm");
    is_hour && held.contains(':') && clock(held) == clock(typed)
}

fn has_scheme_added(held: &str, typed: &str) -> bool {
    let bare = |text: &str| {
        text.trim().trim_start_matches("https://").trim_start_matches("http://").trim_end_matches('/').to_lowercase()
    };
    held.contains("://") && bare(held) == bare(typed)
}

/// A dialling code takes the place of the first zero.
fn is_same_phone(held: &str, typed: &str) -> bool {
    let (own, asked) = (groups(held).concat(), groups(typed).concat());
    let code = asked.strip_prefix('0').filter(|rest| rest.len() >= 7).and_then(|rest| own.strip_suffix(rest));
    held.starts_with('+') && code.is_some_and(|code| code.len() <= 3) && alphabetic(typed).is_empty()
}

fn is_same_amount(held: &str, typed: &str) -> bool {
    let point = typed.chars().rfind(|letter| ".,".contains(*letter));
    // The zeros of a postcode or an account number are a part of it.
    let is_code = typed.starts_with('0') && groups(typed).first().is_some_and(|units| units.len() > 2);
    let unit = |text: &str| {
        text.to_lowercase()
            .replace(|letter: char| letter.is_numeric() || letter.is_whitespace() || ".,'’-−".contains(letter), "")
    };
    let asked = readings(typed, None);
    !is_code
        && (unit(typed).is_empty()
            || unit(held) == unit(typed)
            || unit(held).is_empty() && alphabetic(typed).is_empty())
        && asked.first().is_some_and(|asked| readings(held, point).contains(asked))
}

/// The sign, the units and the decimals, without zeros that say nothing.
#[derive(PartialEq)]
struct Amount(bool, String, String);

/// What the text may mean, the likeliest first. Three digits after a lone `point` may be decimals too.
fn readings(text: &str, point: Option<char>) -> Vec<Amount> {
    let Some(parts) = AMOUNT.as_ref().and_then(|amount| amount.captures(text.trim())) else { return Vec::new() };
    let (_, [before, digits, after]) = parts.extract();
    // After a letter, a dash is part of a code such as AB-12.
    let mut signs = before.chars().take_while(|letter| !letter.is_alphabetic()).chain(after.chars());
    let is_negative = signs.any(|letter| matches!(letter, '-' | '−'));
    let amount = |units: &str, decimals: &str| {
        let groups = groups(units);
        let is_grouped = groups.iter().skip(1).all(|group| group.len() == 3)
            || units.contains(',') && groups.last().is_some_and(|last| last.len() == 3);
        let (units, decimals) = (groups.concat(), decimals.trim_end_matches('0'));
        is_grouped.then(|| Amount(is_negative, units.trim_start_matches('0').into(), decimals.into()))
    };
    let whole = amount(digits, "");
    let last = digits.chars().rfind(|letter| !letter.is_ascii_digit()).filter(|last| ".,".contains(*last));
    let Some((last, (units, decimals))) = last.and_then(|last| Some((last, digits.split_once(last)?))) else {
        return Vec::from_iter(whole);
    };
    let fraction = amount(units, decimals).filter(|_| !decimals.contains(last));
    let is_doubtful = decimals.len() == 3 && groups(units).len() == 1 && !units.starts_with('0');
    match (is_doubtful, last) {
        (false, _) => fraction.or(whole).into_iter().collect(),
        (true, _) if point == Some(last) || point.is_none() && last == '.' => {
            fraction.into_iter().chain(whole).collect()
        }
        (true, _) => Vec::from_iter(whole),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_may_be_dressed_in_any_way() {
        for (typed, held) in [
            ("1/12/2031", "01/12/2031"),
            ("01.12.2031", "1.12.31"),
            ("1/12/2031", "2031-12-01"),
            ("2031-05-07", "May 7, 2031"),
            ("2031-05-07", "07/05/2031"),
            ("2031-05-07", "20310507"),
            ("2031-05-07", "2031-05-07 00:00"),
            ("5/31", "05/2031"),
            ("9:30", "09:30:00"),
            ("9:30 pm", "21:30"),
            ("2pm", "2:00 PM"),
            ("192.168.1.1", "192.168.001.001"),
            ("1234.5", "$1,234.50"),
            ("1234.5", "1.234,50 €"),
            ("1,234", "1234"),
            ("1234", "1.234"),
            ("1234567", "12,34,567"),
            ("1.5", "1.500"),
            (".5", "0.50"),
            ("1 000", "1000"),
            ("05", "5"),
            ("100", "100 kg"),
            ("0171 2345678", "+49 171 2345678"),
            ("example.com", "https://example.com/"),
        ] {
            assert_eq!(is_same(held, typed), Some(true), "{typed} as {held}");
        }
    }

    #[test]
    fn the_same_digits_may_be_another_value() {
        for (typed, held) in [
            ("1/12/2031", "11/22/031"),
            ("1/12/2031", "12/1/2031"),
            ("1/12/2031", "1122031"),
            ("1/12/2031", "01/12/2030"),
            ("2031-05-07", "20/31/0507"),
            ("2031-05-07", "July 5, 2031"),
            ("1 1/2", "112"),
            ("1-5", "15"),
            ("9:30", "93:0"),
            ("9:30 pm", "09:30"),
        ] {
            assert_eq!(is_same(held, typed), Some(false), "{typed} as {held}");
        }
        for (typed, held) in [
            ("50", "10"),
            ("100", "1.00"),
            ("1.234", "1234"),
            ("1.5", "1,500"),
            ("01234", "1234"),
            ("-5", "5"),
            ("2.5", "3"),
            ("5 kg", "5"),
            ("5 g", "5 kg"),
            ("$5", "€5"),
        ] {
            assert_ne!(is_same(held, typed), Some(true), "{typed} as {held}");
        }
    }

    #[test]
    fn only_dates_and_times_are_padded() {
        assert_eq!(zero_padded("1/2/2031").as_deref(), Some("01/02/2031"));
        assert_eq!(zero_padded("9:05").as_deref(), Some("09:05"));
        assert_eq!(["01/12/2031", "1 1/2", "1.5", "5"].map(zero_padded), [None, None, None, None]);
    }
}
