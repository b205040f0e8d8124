use std::time::Duration;

use domshell_filters::sort::{Options, Sorter};

use super::input;
use crate::commands::prelude::*;

/// Sort lines, by code point unless told otherwise
#[derive(Parser)]
#[command(name = "sort", disable_help_flag = true)]
pub struct Sort {
    #[command(flatten)]
    options: Options,
    /// Write to a file, which may be one of those read
    #[arg(short, long, value_name = "FILE")]
    output: Option<String>,
    /// Only see whether the lines are in order
    #[arg(short, long, conflicts_with = "output")]
    check: bool,
    /// Print help
    #[arg(long, action = clap::ArgAction::Help)]
    help: Option<bool>,
    /// Files; otherwise the input
    files: Vec<String>,
}

impl Command for Sort {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["ls | sort -r", r"printf 'a,10\nb,9\n' | sort -t, -k2n"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        super::keep_equals_sign(args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let text = input::open(cx, &self.files).await.map_err(input::as_trouble)?.text().await;
        let mut sorter = Sorter::new(self.options);
        for line in text.split_terminator('\n') {
            sorter.push(line)?;
            cx.clock().pause().await;
        }
        if self.check {
            let complain = |number| Err(Error::NoMatch(format!("sort: line {number} is out of order")));
            return sorter.first_out_of_order().map_or(Ok(()), complain);
        }
        let output = match &self.output {
            Some(path) => input::open_output(cx, path, false).await.map_err(input::as_trouble)?,
            None => cx.io.stdout.clone(),
        };
        output.write(&sorter.sorted())?;
        cx.flush_files().await
    }
}
