use std::num::NonZeroU32;
use std::time::Duration;

use domshell_shell::{Io, Writer};

use super::inner;
use crate::commands::prelude::*;

/// Repeat a command
#[derive(Parser)]
#[command(name = "watch")]
pub struct Watch {
    /// Seconds between runs
    #[arg(short = 'n', long, value_name = "SECONDS", default_value = "2", value_parser = domshell_filters::sleep::duration)]
    interval: Duration,
    /// How many runs [default: 5, or 20 with --until-change]
    #[arg(long, value_name = "N")]
    times: Option<NonZeroU32>,
    /// Print the first output and the first that differs, then stop; fail if none does
    #[arg(long)]
    until_change: bool,
    /// A command, or a whole line in quotes
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<String>,
}

impl Command for Watch {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["watch --interval 0.1 --times 2 pwd"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        inner::hoist_options(args, &[("--interval", true), ("--times", true), ("--until-change", false)])
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let times = self.times.map_or(if self.until_change { 20 } else { 5 }, u32::from);
        let (mut first, mut status) = (None, 0);
        for run in 1..=times {
            if run > 1 {
                cx.call.progress(&format!("watch: run {run} of {times}"));
                cx.clock().sleep(self.interval).await;
            }
            let heading = format!("Run {run} of {times}");
            if self.until_change {
                let ((stdout, output), (stderr, errors)) = (Writer::capture(), Writer::capture());
                status = inner::run(cx.shell, cx.scope, &self.command, &Io { stdout, stderr, ..cx.io.clone() }).await;
                let seen = (output(), errors());
                let has_changed = first.as_ref().is_some_and(|first| *first != seen);
                if run == 1 || has_changed {
                    inner::print_heading(cx, &if has_changed { heading + ": changed" } else { heading })?;
                    cx.print(&seen.0)?;
                    cx.io.stderr.write(&seen.1)?;
                }
                if has_changed {
                    return Error::from_status(status);
                }
                first = Some(seen);
            } else {
                inner::print_heading(cx, &heading)?;
                status = inner::run(cx.shell, cx.scope, &self.command, &cx.io).await;
            }
            if inner::ends_repetition(cx, status) {
                return Err(Error::Status(status));
            }
        }
        if self.until_change {
            Err(Error::NoMatch(format!("No change in {times} runs")))
        } else {
            Error::from_status(status)
        }
    }
}
