use std::time::Duration;

use crate::commands::prelude::*;

/// Print a run of numbers
#[derive(Parser)]
#[command(name = "seq", allow_negative_numbers = true)]
pub struct Seq {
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

impl Command for Seq {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["seq 3", "seq 0 10 30"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        super::keep_equals_sign(args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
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
        let mut batch = String::new();
        for index in 0..count {
            let after = self.separator.as_deref().filter(|_| index + 1 < count).unwrap_or("\n");
            let number = format!("{:0width$.decimals$}", first + index as f64 * step);
            batch += &match &self.format {
                // Unlike printf, seq reads no escapes.
                Some(format) => super::printf::formatted(&format.replace('\\', r"\\"), &number)?,
                None => number,
            };
            batch += after;
            if batch.len() > BATCH_BYTES {
                cx.print(&std::mem::take(&mut batch))?;
                cx.io.stdout.ready().await;
                cx.engine.pause().await;
            }
        }
        cx.print(&batch)
    }
}

const BATCH_BYTES: usize = 4096;

fn number(text: &str) -> Result<f64> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| Error::Failed(format!("'{text}' is not a number")))
}
