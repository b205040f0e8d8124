//! Dates as `2031-05-17`, and as a field may show them.

use std::fmt;

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// The month that the text names in English, from 1.
pub fn month_in(text: &str) -> Option<u64> {
    let lower = text.to_lowercase();
    (1..).zip(MONTHS).find_map(|(month, name)| lower.contains(name).then_some(month))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date {
    pub year: i32,
    pub month: i32,
    pub day: i32,
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

impl Date {
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.split('-').map(|part| part.parse().ok());
        let date = Self { year: numbers.next()??, month: numbers.next()??, day: numbers.next()?? };
        let is_leap = date.year % 4 == 0 && (date.year % 100 != 0 || date.year % 400 == 0);
        let days = match date.month {
            2 => 28 + i32::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        let is_real = (1..=12).contains(&date.month) && (1..=days).contains(&date.day);
        (is_real && text.len() == 10 && date.to_string() == text).then_some(date)
    }

    /// One date, or the two of a range.
    pub fn all_in(text: &str) -> Option<Vec<Self>> {
        let words = text.split_whitespace().filter(|word| *word != "to");
        words.map(Self::parse).collect::<Option<Vec<_>>>().filter(|dates| (1..=2).contains(&dates.len()))
    }

    /// In the form that a placeholder such as `DD/MM/YYYY` spells out.
    pub fn as_in(self, hint: &str) -> Option<String> {
        let Self { year, month, day } = self;
        let hint = hint.trim().to_lowercase();
        let parts = [("yyyy", format!("{year:04}")), ("mm", format!("{month:02}")), ("dd", format!("{day:02}"))];
        let text = parts
            .iter()
            .try_fold(hint, |text, (name, number)| text.contains(name).then(|| text.replacen(name, number, 1)));
        text.filter(|text| !text.contains(char::is_alphabetic))
    }

    /// Whether the text has this date's parts, in any order. A month in words that are not English is taken on trust.
    pub fn is_shown_in(self, text: &str) -> bool {
        let mut numbers: Vec<i32> =
            text.split(|char: char| !char.is_ascii_digit()).filter_map(|part| part.parse().ok()).collect();
        let mut take =
            |wanted: i32| numbers.iter().position(|number| *number == wanted).map(|at| numbers.remove(at)).is_some();
        let lower = text.to_lowercase();
        let named: Vec<_> =
            (1..).zip(MONTHS).filter(|(_, name)| lower.contains(name)).map(|(month, _)| month).collect();
        let has_day = take(self.day);
        let has_year = take(self.year) || take(self.year % 100);
        let has_month =
            take(self.month) || named.contains(&self.month) || named.is_empty() && text.contains(char::is_alphabetic);
        has_day && has_month && (has_year || numbers.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DATE: Date = Date { year: 2031, month: 5, day: 7 };

    #[test]
    fn only_real_iso_dates_count() {
        assert_eq!(Date::all_in("2031-05-07 to 2031-05-07"), Some(vec![DATE, DATE]));
        for text in ["", "2031-5-7", "2031-02-29", "2031-13-01", "2031-05-07-1", "on 2031-05-07"] {
            assert_eq!(Date::all_in(text), None, "{text}");
        }
    }

    #[test]
    fn a_placeholder_gives_the_form() {
        assert_eq!(DATE.as_in("DD.MM.YYYY").as_deref(), Some("07.05.2031"));
        assert_eq!((DATE.as_in("Select date"), DATE.as_in("MMM DD, YYYY")), (None, None));
    }

    #[test]
    fn a_shown_date_has_every_part() {
        for text in ["5/7/31", "May 7th, 2031", "7. Mai 2031", "2031年5月7日", "May 7"] {
            assert!(DATE.is_shown_in(text), "{text}");
        }
        for text in ["", "5/8/2031", "June 7, 2031", "May 7, 2030", "07/07/2031"] {
            assert!(!DATE.is_shown_in(text), "{text}");
        }
    }
}
