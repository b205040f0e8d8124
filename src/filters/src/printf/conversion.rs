//! One `%…` of a format.

use domshell_shell::{Escapes, parse_integer, quote, unescape};

use super::values::Values;
use crate::error::{Result, fail};

/// The widest field and the most decimals.
const MAX_WIDTH: usize = 10_000;

pub struct Conversion {
    flags: String,
    width: usize,
    precision: Option<usize>,
    letter: char,
}

impl Conversion {
    pub fn read(rest: &mut &str, values: &mut Values<'_>) -> Result<Self> {
        let mut take = |wanted: &str| {
            let (taken, after) = rest.split_at(rest.find(|c| !wanted.contains(c)).unwrap_or(rest.len()));
            *rest = after;
            taken
        };
        let mut size = |text: &str| match text {
            "*" => values.number(parse_integer),
            "" => 0,
            digits => digits.parse().unwrap_or(i64::MAX),
        };
        let mut flags = take("-+ 0#'").to_owned();
        let width = size(take("0123456789*"));
        let precision = (!take(".").is_empty()).then(|| size(take("0123456789*")));
        take("lh");
        flags.extend((width < 0).then_some('-'));
        if width.unsigned_abs() > MAX_WIDTH as u64 || precision > Some(MAX_WIDTH as i64) {
            fail!("a width or precision may be {MAX_WIDTH} at most");
        }
        let mut characters = rest.chars();
        let Some(letter) = characters.next() else { fail!("the format ends in %; write %% for the character") };
        *rest = characters.as_str();
        let precision = precision.and_then(|precision| precision.try_into().ok());
        Ok(Self { flags, width: width.unsigned_abs() as usize, precision, letter })
    }

    pub fn apply(&self, values: &mut Values<'_>) -> Result<String> {
        let cut = |text: &str| text.chars().take(self.precision.unwrap_or(usize::MAX)).collect();
        let text = match self.letter {
            '%' => "%".into(),
            's' => cut(values.text()),
            'b' => cut(&unescape(values.text(), Escapes::Echo).text),
            'q' => quote(values.text()),
            'c' => values.text().chars().take(1).collect(),
            'd' | 'i' | 'u' | 'x' | 'X' | 'o' => self.integer(values.number(parse_integer)),
            'f' | 'F' | 'e' | 'E' | 'g' | 'G' => self.decimal(values.number(|text| text.parse().ok())),
            other => fail!("%{other} is not supported; write %% for the character"),
        };
        let text = if self.letter.is_ascii_uppercase() { text.to_uppercase() } else { text };
        let width = self.width;
        Ok(if self.flags.contains('-') { format!("{text:<width$}") } else { format!("{text:>width$}") })
    }

    fn integer(&self, value: i64) -> String {
        let marked = |mark| if self.flags.contains('#') { mark } else { "" };
        let (prefix, digits) = match self.letter {
            'x' | 'X' => (marked("0x"), format!("{value:x}")),
            'o' => (marked("0"), format!("{value:o}")),
            'u' => ("", (value as u64).to_string()),
            _ => (self.sign(value < 0), value.unsigned_abs().to_string()),
        };
        match self.precision {
            Some(width) => format!("{prefix}{digits:0>width$}"),
            None => self.zero_padded(prefix, &digits),
        }
    }

    fn decimal(&self, value: f64) -> String {
        let (magnitude, precision) = (value.abs(), self.precision.unwrap_or(6));
        let scientific = |precision: usize| {
            let text = format!("{magnitude:.precision$e}");
            let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
            (digits.to_owned(), exponent.parse::<isize>().unwrap_or(0))
        };
        let trimmed = |digits: String| {
            if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.').to_owned() } else { digits }
        };
        let digits = match (self.letter.to_ascii_lowercase(), precision.max(1) - 1) {
            ('f', _) => format!("{magnitude:.precision$}"),
            ('e', _) => {
                let (digits, exponent) = scientific(precision);
                format!("{digits}e{exponent:+03}")
            }
            (_, decimals) => {
                let (digits, exponent) = scientific(decimals);
                match decimals.checked_add_signed(-exponent).filter(|_| exponent >= -4) {
                    Some(decimals) => trimmed(format!("{magnitude:.decimals$}")),
                    None => format!("{}e{exponent:+03}", trimmed(digits)),
                }
            }
        };
        self.zero_padded(self.sign(value < 0.0), &digits)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        if is_negative { "-" } else { ["+", " "].into_iter().find(|sign| self.flags.contains(sign)).unwrap_or("") }
    }

    fn zero_padded(&self, prefix: &str, digits: &str) -> String {
        let pads = self.flags.contains('0') && !self.flags.contains('-');
        let width = if pads { self.width.saturating_sub(prefix.len()) } else { 0 };
        format!("{prefix}{digits:0>width$}")
    }
}
