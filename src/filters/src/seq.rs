//! `seq`: a run of numbers.

use crate::error::{Error, Result, fail};
use crate::printf::formatted;

#[derive(clap::Args)]
pub struct Options {
    /// What goes between the numbers [default: a line break]
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    separator: Option<String>,
    /// Pad with zeros to one width
    #[arg(short = 'w', long)]
    equal_width: bool,
    /// A format as for printf, such as page%03g
    #[arg(short, long, allow_hyphen_values = true, conflicts_with = "equal_width")]
    format: Option<String>,
    /// LAST, FIRST LAST, or FIRST STEP LAST
    #[arg(required = true, num_args = 1..=3)]
    numbers: Vec<String>,
}

impl Options {
    /// Each number, with what follows it.
    pub fn items(&self) -> Result<impl Iterator<Item = Result<String>>> {
        let [first, step, last] = match self.numbers.as_slice() {
            [first, step, last] => [first.as_str(), step, last],
            [first, last] => [first, "1", last],
            numbers => ["1", "1", numbers.first().map_or("0", String::as_str)],
        };
        let decimals = [first, step].map(|text| text.split_once('.').map_or(0, |(_, digits)| digits.len().min(15)));
        let decimals = decimals.into_iter().max().unwrap_or(0);
        let (first, step, last) = (number(first)?, number(step)?, number(last)?);
        if step == 0.0 {
            fail!("the step cannot be 0");
        }
        let width = if self.equal_width {
            format!("{first:.decimals$}").len().max(format!("{last:.decimals$}").len())
        } else {
            0
        };
        // The allowance keeps the last number of `seq 0.1 0.1 0.3`.
        let count = (((last - first) / step + 1e-9).floor() + 1.0) as u64;
        Ok((0..count).map(move |index| {
            let after = self.separator.as_deref().filter(|_| index + 1 < count).unwrap_or("\n");
            let number = format!("{:0width$.decimals$}", first + index as f64 * step);
            let number = match &self.format {
                // Unlike printf, seq reads no escapes.
                Some(format) => formatted(&format.replace('\\', r"\\"), number)?,
                None => number,
            };
            Ok(number + after)
        }))
    }
}

fn number(text: &str) -> Result<f64> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| Error::Failed(format!("'{text}' is not a number")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::options;

    fn seq(line: &str) -> Result<String> {
        options::<Options>(line).items()?.collect()
    }

    #[test]
    fn counts_up_or_down_as_far_as_the_last() {
        assert_eq!(seq("-s, 0.1 0.1 0.3").unwrap(), "0.1,0.2,0.3\n");
        assert_eq!(seq("-w -- 10 -2 7").unwrap(), "10\n08\n");
        assert_eq!(seq("2 1").unwrap(), "");
    }

    #[test]
    fn a_format_has_no_escapes() {
        assert_eq!(seq(r"-f p%03g\t 1").unwrap(), "p001\\t\n");
    }

    #[test]
    fn a_run_without_end_is_refused() {
        assert!(seq("1 0 2").is_err() && seq("inf").is_err());
    }
}
