//! `printf`: values in a format.

mod conversion;
mod values;

use std::ops::ControlFlow;

use domshell_shell::{Escapes, Writer, unescape};

use crate::error::{Error, Result};
use conversion::Conversion;
use values::Values;

pub struct Printer<'a> {
    format: &'a str,
    values: Values<'a>,
}

impl<'a> Printer<'a> {
    /// `words` are the format, perhaps after `--`, and the values.
    pub fn new(words: &'a [String]) -> Result<Self> {
        let words = words.split_first().filter(|(first, _)| *first == "--").map_or(words, |(_, rest)| rest);
        let (format, values) =
            words.split_first().ok_or_else(|| Error::Usage("give a format, as in printf '%s\\n' TEXT".into()))?;
        Ok(Self { format, values: Values::new(values) })
    }

    /// Goes through the format once, and tells whether values are left for another time.
    pub fn print_once(&mut self, output: &Writer) -> Result<ControlFlow<()>> {
        let (mut rest, before) = (self.format, self.values.left());
        while let Some((text, after)) = rest.split_once('%') {
            output.write(&unescape(text, Escapes::String).text)?;
            rest = after;
            output.write(&Conversion::read(&mut rest, &mut self.values)?.apply(&mut self.values)?)?;
        }
        output.write(&unescape(rest, Escapes::String).text)?;
        Ok(if (1..before).contains(&self.values.left()) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    /// Fails if a value was not the number that the format wanted.
    pub fn finish(self) -> Result<()> {
        self.values.complaint.map_or(Ok(()), Err)
    }
}

/// `format` with one value in it.
pub(crate) fn formatted(format: &str, value: String) -> Result<String> {
    let ((output, text), values) = (Writer::capture(), [value]);
    let mut printer = Printer { format, values: Values::new(&values) };
    let _ = printer.print_once(&output)?;
    printer.finish().map(|()| text())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::words;

    fn printf(line: &str) -> (String, Result<()>) {
        let (words, (output, text)) = (words(line), Writer::capture());
        let mut printer = Printer::new(&words).unwrap();
        while printer.print_once(&output).unwrap().is_continue() {}
        (text(), printer.finish())
    }

    #[test]
    fn the_format_repeats_while_it_uses_up_values() {
        assert_eq!(printf(r"-- %s=%s\n a 1 b"), ("a=1\nb=\n".into(), Ok(())));
        assert_eq!(printf("plain a b"), ("plain".into(), Ok(())));
    }

    #[test]
    fn numbers_take_flags_width_and_precision() {
        assert_eq!(printf("%+05d|%#x|%-6.2f|%e|%g 7 255 3.14159 1500 0.5").0, "+0007|0xff|3.14  |1.500000e+03|0.5");
    }

    #[test]
    fn a_bad_number_counts_as_zero_and_fails_at_the_end() {
        assert!(matches!(printf("%d, x 2"), (text, Err(Error::Failed(_))) if text == "0,2,"));
    }

    #[test]
    fn a_bad_format_is_refused() {
        assert!(matches!(Printer::new(&words("--")), Err(Error::Usage(_))));
        for format in ["%", "%y", "%10001s"] {
            assert!(matches!(formatted(format, "1".into()), Err(Error::Failed(_))), "{format}");
        }
    }
}
