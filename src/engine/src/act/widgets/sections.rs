//! Date and time fields that have a spin button for each part.

use domshell_probe::{DateSection, ReadSections};
use domshell_session::error::{Result, fail};

use super::date::Date;
use crate::act::{Action, Need};
use crate::fs::Target;

/// In the order of typing: which days there are depends on the year and the month.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Year,
    Month,
    Day,
    Hour,
    Minute,
    Second,
    Half,
}

/// By its English name, or else by its range and what comes before it.
fn parts_of(sections: &[DateSection]) -> Vec<Part> {
    use Part::*;
    let names = [("year", Year), ("month", Month), ("hour", Hour), ("minute", Minute), ("second", Second)];
    let has_year = sections.iter().any(|section| section.max.is_some_and(|max| max > 99.0));
    let mut parts = Vec::new();
    for section in sections {
        let named = names.iter().find(|(name, _)| section.name.to_lowercase().starts_with(name));
        let next = |one, other| if parts.contains(&one) { other } else { one };
        let part = match section.max.unwrap_or_default() as u32 {
            100.. => Year,
            59 => next(Minute, Second),
            28..=31 => Day,
            _ if parts.contains(&Hour) => Half,
            12 if has_year => next(Month, Hour),
            11 | 12 | 23 | 24 => Hour,
            _ => Half,
        };
        parts.push(named.map_or(part, |(_, part)| *part));
    }
    parts
}

/// The number for each part, the half of the day being 0 or 1. `None` unless the text has just these parts.
fn numbers_for(parts: &[Part], text: &str) -> Option<Vec<i32>> {
    let has = |part| parts.contains(&part);
    let mut words = text.trim().split(['T', ' ']);
    let date = match (has(Part::Year), has(Part::Day)) {
        (true, false) => Date::parse(&format!("{}-01", words.next()?)),
        (_, true) => Date::parse(words.next()?),
        _ => None,
    };
    let time =
        if has(Part::Hour) { words.next()?.split(':').map(|part| part.parse().ok()).collect() } else { Some(vec![]) };
    let time: Vec<i32> = time.filter(|_| words.next().is_none())?;
    let at = |place: usize, limit| time.get(place).copied().filter(|number| (0..limit).contains(number));
    let number = |part: &Part| match part {
        Part::Year => date.map(|date| date.year),
        Part::Month => date.map(|date| date.month),
        Part::Day => date.map(|date| date.day),
        Part::Hour => at(0, 24).map(|hour| if has(Part::Half) { (hour + 11) % 12 + 1 } else { hour }),
        Part::Minute => at(1, 60),
        Part::Second => at(2, 60).or((time.len() == 2).then_some(0)),
        Part::Half => at(0, 24).map(|hour| hour / 12),
    };
    parts.iter().map(number).collect()
}

fn keys_for(part: Part, number: i32) -> String {
    match part {
        Part::Year => format!("{number:04}"),
        Part::Half => if number == 0 { "A" } else { "P" }.into(),
        _ => format!("{number:02}"),
    }
}

fn holds(section: &DateSection, part: Part, number: i32) -> bool {
    match part {
        Part::Half => section.text.to_uppercase().starts_with(&keys_for(part, number)),
        _ => section.text.parse().ok().or(section.now) == Some(f64::from(number)),
    }
}

/// In the form that `fill` takes, or empty while a part is missing.
pub fn text_of(sections: &[DateSection]) -> String {
    let parts = parts_of(sections);
    let of = |wanted| sections.iter().zip(&parts).find(|(_, part)| **part == wanted).map(|(section, _)| section);
    let is_late = of(Part::Half).map(|half| holds(half, Part::Half, 1));
    let leads = [
        (Part::Year, ""),
        (Part::Month, "-"),
        (Part::Day, "-"),
        (Part::Hour, "T"),
        (Part::Minute, ":"),
        (Part::Second, ":"),
    ];
    let pieces =
        leads.into_iter().filter_map(|(part, lead)| Some((part, lead, of(part)?))).map(|(part, lead, section)| {
            let number = section.text.parse().ok().or(section.now)? as i32;
            let in_day = is_late.filter(|_| part == Part::Hour).map(|is_late| number % 12 + 12 * i32::from(is_late));
            Some(format!("{lead}{}", keys_for(part, in_day.unwrap_or(number))))
        });
    pieces.collect::<Option<String>>().unwrap_or_default().trim_start_matches(['T', '-']).into()
}

impl Action<'_> {
    pub(super) async fn fill_sections(&mut self, field: &Target, text: &str) -> Result<()> {
        let (name, sections) = (field.name(), field.ask(&ReadSections).await?);
        if sections.iter().any(|section| section.is_locked) {
            fail!("{name} is disabled or read-only");
        }
        let parts = parts_of(&sections);
        let Some(numbers) = numbers_for(&parts, text) else {
            let forms = [(Part::Year, "YYYY-MM"), (Part::Day, "-DD"), (Part::Hour, "THH:MM")];
            let form: String = forms.iter().filter(|(part, _)| parts.contains(part)).map(|(_, form)| *form).collect();
            fail!("{name} takes a real date or time as {}", form.trim_start_matches('T'))
        };
        let mut steps: Vec<_> = parts.iter().copied().zip(numbers.iter().copied()).zip(&sections).collect();
        steps.sort_by_key(|((part, _), _)| *part);
        for (index, ((part, number), section)) in steps.into_iter().enumerate() {
            let section = self.fresh(field, section.id).await?;
            if index == 0 {
                Box::pin(self.aim(&section, Need::Keys)).await?;
            }
            Box::pin(self.focus(&section)).await?;
            self.settle_input().await?;
            self.type_keys(&keys_for(part, number)).await?;
            self.settle_input().await?;
        }
        let now = field.ask(&ReadSections).await?;
        let is_held = |((section, part), number)| holds(section, part, number);
        if now.len() != parts.len() || !now.iter().zip(parts).zip(numbers).all(is_held) {
            let shown: Vec<_> = now.into_iter().map(|section| section.text).collect();
            fail!("{name} did not take it, and shows {}", shown.join(" "));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Part::*;
    use super::*;

    #[test]
    fn parts_are_known_without_their_names() {
        let section = |max: f64| DateSection { max: Some(max), ..DateSection::default() };
        let sections = [31.0, 12.0, 9999.0, 12.0, 59.0, 1.0].map(section);
        assert_eq!(parts_of(&sections), [Day, Month, Year, Hour, Minute, Half]);
    }

    #[test]
    fn the_text_must_have_the_parts_of_the_field() {
        assert_eq!(numbers_for(&[Day, Month, Year], "2031-05-17"), Some(vec![17, 5, 2031]));
        assert_eq!(numbers_for(&[Hour, Minute, Half], "00:45"), Some(vec![12, 45, 0]));
        assert_eq!(numbers_for(&[Hour, Minute, Half], "13:45"), Some(vec![1, 45, 1]));
        assert_eq!(numbers_for(&[Day, Month, Year], "2031-05-17T13:45"), None);
        assert_eq!(numbers_for(&[Day, Month, Year, Hour, Minute], "2031-05-17"), None);
    }
}
