//! A cell's value as text that both a person and a program can read.

use calamine::{DataRef, ExcelDateTime, ExcelDateTimeType, Style};

const SECONDS_A_DAY: f64 = 86_400.0;
/// The day after 9999-12-31.
const END_OF_DATES: f64 = 2_958_466.0;

/// The number formats that change what a number means. The others only round it or dress it up.
#[derive(Clone, Copy, Default)]
pub enum Format {
    #[default]
    Plain,
    Percent,
    /// With zeros in front, as in a postal code.
    Padded(usize),
}

impl Format {
    pub fn of(style: &Style) -> Self {
        let code = style.number_format.as_ref().map_or("", |format| format.format_code.as_str());
        let mut unquoted = code.split('"').step_by(2);
        if unquoted.any(|part| ["0%", "#%", "0 %", "0\\ %"].iter().any(|sign| part.contains(sign))) {
            Self::Percent
        } else if (2..=20).contains(&code.len()) && code.bytes().all(|sign| sign == b'0') {
            Self::Padded(code.len())
        } else {
            Self::Plain
        }
    }
}

pub fn text(value: &DataRef<'_>, format: Format) -> String {
    match value {
        DataRef::Int(whole) => whole.to_string(),
        DataRef::Float(value) => match format {
            Format::Percent => number(value * 100.0) + "%",
            Format::Padded(width) if value.fract() == 0.0 && *value >= 0.0 => format!("{:0>width$}", number(*value)),
            _ => number(*value),
        },
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Bool(is_true) => if *is_true { "TRUE" } else { "FALSE" }.to_owned(),
        DataRef::DateTime(moment) => date_or_time(moment),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}

/// To the 15 digits that a spreadsheet shows, which hides the noise of binary fractions.
fn number(value: f64) -> String {
    if value.fract() == 0.0 && value.abs() < 9e15 {
        return (value as i64).to_string();
    }
    let rounded: f64 = format!("{value:.14e}").parse().unwrap_or(value);
    if (1e-10..1e21).contains(&rounded.abs()) { rounded.to_string() } else { format!("{rounded:e}") }
}

fn date_or_time(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if !(-END_OF_DATES..END_OF_DATES).contains(&days) || days < 0.0 && !moment.is_duration() {
        return number(days);
    }
    let clock = |seconds: u64| format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    let seconds = (days.abs() * SECONDS_A_DAY).round();
    if moment.is_duration() || days < 1.0 {
        return format!("{}{}", if days < 0.0 { "-" } else { "" }, clock(seconds as u64));
    }
    // calamine does not tell which year the workbook counts from, but it compares it.
    let counts_from_1904 = *moment == ExcelDateTime::new(days, ExcelDateTimeType::DateTime, true);
    let midnight = ExcelDateTime::new((seconds / SECONDS_A_DAY).floor(), ExcelDateTimeType::DateTime, counts_from_1904);
    let (year, month, day, ..) = midnight.to_ymd_hms_milli();
    match (seconds % SECONDS_A_DAY) as u64 {
        0 => format!("{year:04}-{month:02}-{day:02}"),
        time => format!("{year:04}-{month:02}-{day:02}T{}", clock(time)),
    }
}
