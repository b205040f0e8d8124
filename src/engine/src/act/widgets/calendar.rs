//! Date pickers. A day is clicked in the calendar, which leaves no doubt about the order of day and month.

use std::collections::HashMap;

use domshell_filters::wording::quoted;
use domshell_probe::{Calendar, Menu, OfferedOptions, Opener, ReadCalendar};
use domshell_session::error::{Error, Result, fail};

use super::date::Date;
use super::menu::Dropdown;
use crate::act::choose::REFUSAL_LIMIT_MS;
use crate::act::text::TextMode;
use crate::act::{Action, Need};
use crate::fs::Target;

const MAX_TURNS: usize = 400;

fn months_of(year: i32, month: i32) -> i32 {
    year * 12 + month
}

fn is_far(calendar: &Calendar, date: Date) -> bool {
    calendar.year_field.is_none() && (calendar.year - date.year).abs() > 1
}

impl Action<'_> {
    /// False if the target has no calendar and takes no date as text.
    pub(super) async fn fill_dates(&mut self, target: &Target, opener: &Opener, dates: &[Date]) -> Result<bool> {
        let trigger = target.beside(opener.id);
        self.watch_menu(&trigger).await?;
        let mut picker = Dropdown { target, opener: Some(opener), was_opened: false };
        if opener.is_editable {
            // This closes the suggestions of the last field, which may cover this one.
            Box::pin(self.aim(&trigger, Need::Keys)).await?;
        }
        let menu = self.open_menu(&mut picker).await?;
        let outcome = match (self.calendar(target).await?, dates) {
            (Some(calendar), [date]) if is_far(&calendar, *date) && opener.is_editable => {
                Box::pin(self.pick_far_day(&mut picker, &menu, *date)).await
            }
            (Some(_), _) => Box::pin(self.pick_days(&picker, dates)).await,
            (None, [date]) if opener.is_editable => {
                let spelt = date.as_in(&opener.hint).filter(|text| *text != date.to_string());
                // One that cannot be read may yet throw the text away when it closes.
                let has_calendar =
                    menu.items.iter().flat_map(|item| &item.parts).filter(|part| part.parse::<u8>().is_ok()).count()
                        >= 28;
                if spelt.is_some() {
                    self.note(format!("The date was typed as {}", opener.hint));
                }
                Box::pin(self.type_into_field(target, &spelt.unwrap_or(date.to_string()), TextMode::Fill)).await?;
                match self.calendar(target).await? {
                    Some(_) => Box::pin(self.pick_days(&picker, dates)).await,
                    None if has_calendar => Ok(()),
                    None => return Ok(true),
                }
            }
            (None, _) => return Ok(false),
        };
        if matches!(outcome, Ok(()) | Err(Error::Failed(_))) {
            let menu = self.close_menu(&picker).await?;
            self.note_if_open(&picker, &menu);
        }
        outcome?;
        let holds = |menu: &Menu| {
            menu.trigger.is_none() || dates.iter().all(|date| date.is_shown_in(&shown(menu, dates.len() > 1)))
        };
        let menu = self.menu_when(&picker, REFUSAL_LIMIT_MS, holds).await?;
        if !holds(&menu) {
            let advice = if dates.len() == 1 { "; a range takes two dates" } else { "" };
            fail!(
                "the date was entered, but {} shows {}{advice}",
                target.name(),
                quoted(&shown(&menu, dates.len() > 1), 60)
            );
        }
        Ok(true)
    }

    async fn calendar(&mut self, target: &Target) -> Result<Option<Calendar>> {
        Ok(self.ask_after(target, &ReadCalendar).await?.flatten())
    }

    async fn settled_calendar(&mut self, target: &Target) -> Result<Calendar> {
        self.settle_input().await?;
        self.calendar(target).await?.ok_or_else(|| target.refuses("closed its calendar before the day was reached"))
    }

    /// A calendar follows what is typed. A day with the number of its month reads the same in either order.
    async fn pick_far_day(&mut self, picker: &mut Dropdown<'_>, menu: &Menu, date: Date) -> Result<()> {
        let Some((field, earlier)) = menu.trigger.as_ref().and_then(|trigger| trigger.field.as_ref()) else {
            return self.pick_days(picker, &[date]).await;
        };
        let near = Date { day: date.month, ..date };
        let forms = [picker.opener.map_or("", |opener| &opener.hint), "mm/dd/yyyy", "yyyy-mm-dd", "dd.mm.yyyy"];
        for text in forms.into_iter().filter_map(|form| near.as_in(form)) {
            self.type_query(picker.target, *field, &text).await?;
            self.open_menu(picker).await?;
            if self.calendar(picker.target).await?.is_some_and(|now| !is_far(&now, date)) {
                break;
            }
        }
        let outcome = self.pick_days(picker, &[date]).await;
        if matches!(outcome, Err(Error::Failed(_))) {
            self.type_query(picker.target, *field, earlier).await?;
        }
        outcome
    }

    async fn pick_days(&mut self, picker: &Dropdown<'_>, dates: &[Date]) -> Result<()> {
        for date in dates {
            let calendar = self.turn_to(picker.target, *date).await?;
            match calendar.days.get(date.day as usize - 1) {
                Some((day, false)) => self.click_part(picker.target, *day).await?,
                _ => fail!("{} does not offer {date}: that day is disabled", picker.target.name()),
            }
        }
        self.settle_input().await?;
        if let Some(button) = self.menu(picker).await?.confirm {
            self.click_part(picker.target, button).await?;
            self.settle_input().await?;
        }
        Ok(())
    }

    /// What each arrow does is learnt by clicking it.
    async fn turn_to(&mut self, target: &Target, date: Date) -> Result<Calendar> {
        let mut calendar = self.settled_calendar(target).await?;
        if let Some(field) = calendar.year_field.filter(|_| calendar.year != date.year) {
            let (field, year) = (self.fresh(target, field).await?, date.year.to_string());
            let outcome = match field.ask(&OfferedOptions).await? {
                Some(offered) => Box::pin(self.select_native(&field, &offered, &[year])).await,
                None => Box::pin(self.type_into_field(&field, &year, TextMode::Fill)).await,
            };
            // Judged by the calendar, since the field may have been drawn anew.
            outcome.or_else(|error| if matches!(error, Error::Failed(_)) { Ok(()) } else { Err(error) })?;
            // A calendar that refuses the year may go on showing it, until its page is turned.
            if let Some(arrow) = self.settled_calendar(target).await?.arrows.first() {
                self.click_part(target, *arrow).await?;
            }
            calendar = self.settled_calendar(target).await?;
            if (calendar.year - date.year).abs() > 1 {
                fail!("{} does not offer {date}: its calendar refuses that year", target.name());
            }
        }
        // In months, by the number of arrows and the place among them, since an arrow may be drawn anew or left out.
        let mut strides = HashMap::new();
        for _ in 0..MAX_TURNS {
            let (at, count) = (months_of(calendar.year, calendar.month), calendar.arrows.len());
            let way = months_of(date.year, date.month) - at;
            if way == 0 {
                return self.settled_calendar(target).await;
            }
            let outermost_first = (0..count).map(|place| if way > 0 { count - 1 - place } else { place });
            let left_after = |place: &usize| strides.get(&(count, *place)).map(|stride: &i32| (way - stride).abs());
            let untried = outermost_first.clone().find(|place| left_after(place).is_none());
            let best = outermost_first
                .filter(|place| left_after(place).is_some_and(|left| left < way.abs()))
                .min_by_key(left_after);
            let Some((place, arrow)) = best.or(untried).and_then(|place| Some((place, *calendar.arrows.get(place)?)))
            else {
                break;
            };
            self.click_part(target, arrow).await?;
            let expected = strides.get(&(count, place)).map(|stride| at + stride);
            // To wait for each turn's animation would take seconds for every year.
            let quick = self.calendar(target).await?.filter(|now| Some(months_of(now.year, now.month)) == expected);
            calendar = match quick {
                Some(calendar) => calendar,
                None => self.settled_calendar(target).await?,
            };
            strides.insert((count, place), months_of(calendar.year, calendar.month) - at);
        }
        fail!(
            "{} does not offer {date}: its calendar goes no further than {:04}-{:02}",
            target.name(),
            calendar.year,
            calendar.month
        )
    }
}

/// A range may show its end in a field of its own.
fn shown(menu: &Menu, is_range: bool) -> String {
    let Some(trigger) = &menu.trigger else { return String::new() };
    let fields = trigger.field.iter().map(|(_, text)| text).chain(trigger.next_field.iter().filter(|_| is_range));
    fields.chain(&trigger.shown).cloned().collect::<Vec<_>>().join(" ")
}
