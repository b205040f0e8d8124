use std::time::Duration;

use domshell_shell::{Escapes, Writer, parse_integer, quote, unescape};

use crate::commands::prelude::*;

/// Print values in a format; after -v NAME, set that variable instead
#[derive(Parser)]
#[command(name = "printf")]
pub struct Printf {
    /// A format with %s, %d, %f, %x, %b, %q and the like, then the values. The format repeats until they are used up
    #[arg(required = true)]
    words: Vec<String>,
}

impl Command for Printf {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &[r"printf '%-10s %5.1f\n' total 12.34"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        super::as_operands(args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let mut words = self.words.iter().map(String::as_str).peekable();
        if words.next_if_eq(&"-v").is_none() {
            return print(cx, words, &cx.io.stdout).await;
        }
        let (variable, (output, text)) = (words.next().unwrap_or_default(), Writer::capture());
        let outcome = print(cx, words, &output).await;
        cx.shell.set_data(variable, &text()).map_err(Error::Usage)?;
        outcome
    }
}

async fn print<'a>(cx: &Context<'_>, words: impl ExactSizeIterator<Item = &'a str>, output: &Writer) -> Result<()> {
    let mut words = words.peekable();
    words.next_if_eq(&"--");
    let format = words.next().ok_or_else(|| Error::Usage("give a format, as in printf '%s\\n' TEXT".into()))?;
    let mut values = Values { words, complaint: None };
    loop {
        let before = values.words.len();
        values.fill(format, output)?;
        if values.words.len() == 0 || values.words.len() == before {
            return values.complaint.map_or(Ok(()), Err);
        }
        cx.engine.pause().await;
    }
}

/// `format` with one value in it.
pub(super) fn formatted(format: &str, value: &str) -> Result<String> {
    let (output, text) = Writer::capture();
    let mut values = Values { words: std::iter::once(value), complaint: None };
    values.fill(format, &output)?;
    values.complaint.map_or_else(|| Ok(text()), Err)
}

/// The widest field and the most decimals.
const MAX_WIDTH: usize = 10_000;

struct Values<I> {
    words: I,
    /// A value that was no number counts as 0, and fails the command at the end.
    complaint: Option<Error>,
}

impl<'a, I: Iterator<Item = &'a str>> Values<I> {
    /// Goes through `format` once.
    fn fill(&mut self, mut format: &str, output: &Writer) -> Result<()> {
        while let Some((text, after)) = format.split_once('%') {
            output.write(&unescape(text, Escapes::String).text)?;
            format = after;
            output.write(&Conversion::read(&mut format, self)?.apply(self)?)?;
        }
        Ok(output.write(&unescape(format, Escapes::String).text)?)
    }

    fn text(&mut self) -> &'a str {
        self.words.next().unwrap_or_default()
    }

    fn number<T: Default + From<u32>>(&mut self, parse: impl Fn(&str) -> Option<T>) -> T {
        let text = self.text().trim();
        let code = text.strip_prefix(['\'', '"']).and_then(|quoted| quoted.chars().next());
        let number = code.map(|c| u32::from(c).into()).or_else(|| parse(text));
        if number.is_none() && !text.is_empty() {
            self.complaint = Some(Error::Failed(format!("'{text}' is not a number of that kind")));
        }
        number.unwrap_or_default()
    }
}

/// One `%…`.
struct Conversion {
    flags: String,
    width: usize,
    precision: Option<usize>,
    letter: char,
}

impl Conversion {
    fn read<'a>(rest: &mut &str, values: &mut Values<impl Iterator<Item = &'a str>>) -> Result<Self> {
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

    fn apply<'a>(&self, values: &mut Values<impl Iterator<Item = &'a str>>) -> Result<String> {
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
