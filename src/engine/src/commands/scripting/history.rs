use std::time::Duration;

use domshell_session::lanes::history;

use super::inner;
use crate::commands::prelude::*;

/// List the lines run in this lane; `!N` runs one again, and `!!` the last
///
/// Lines that handled a password, cookie or token are not kept, and addresses lose their credentials.
#[derive(Parser)]
#[command(name = "history")]
pub struct History {
    /// How many to list
    #[arg(short = 'n', value_name = "N", default_value_t = 20)]
    count: usize,
    #[command(subcommand)]
    action: Option<Action>,
}

impl Command for History {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["history -n 5"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        // bash's `history 5` and `history -c`.
        match args.as_slice() {
            [count] if count.parse::<usize>().is_ok() => vec!["-n".into(), count.clone()],
            [option] if option == "-c" => vec!["clear".into()],
            _ => args,
        }
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let entries = history::entries(cx).await;
        match self.action {
            None => {
                let mut shown = entries.iter().skip(entries.len().saturating_sub(self.count));
                shown.try_for_each(|entry| cx.println(format_args!("{:5}  {}", entry.number, entry.line)))
            }
            Some(Action::Clear) => {
                history::clear(cx).await?;
                cx.println("✓ History cleared")
            }
            Some(Action::Run { number }) => {
                let entry = match u64::try_from(number) {
                    Ok(number) => entries.iter().find(|entry| entry.number == number),
                    Err(_) => entries
                        .iter()
                        .rev()
                        .zip(1..)
                        .find(|(_, back)| *back == number.unsigned_abs())
                        .map(|(entry, _)| entry),
                };
                let entry =
                    entry.ok_or_else(|| Error::NotFound(format!("!{number}: No such entry; `history` lists them")))?;
                if entry.is_masked {
                    fail!("!{number} held a credential, which was not kept; type the line again");
                }
                cx.warn(&entry.line);
                inner::run_as_author(cx, &entry.line, &[], &entry.author).await
            }
        }
    }
}

#[derive(clap::Subcommand)]
enum Action {
    /// Forget them all
    Clear,
    /// Run an entry again; -1 is the last
    Run {
        #[arg(allow_negative_numbers = true)]
        number: i64,
    },
}
