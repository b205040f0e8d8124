use std::time::Duration;

use domshell_shell::{Io, Writer, join_quoted};

use super::inner::{self, Tally};
use crate::commands::prelude::*;
use crate::interpreter::host;

/// Run a command for each line that another prints
///
/// {} in the template is the line, or its path if the line is from a listing. It is always one piece of data, never
/// code. A failed action stops the loop. The shell's own `for NAME in WORDS; do …; done` works too.
#[derive(Parser)]
#[command(name = "for", override_usage = "for SOURCE : TEMPLATE")]
pub struct For {
    /// Two commands with a colon between them; either may be a whole line in quotes
    #[arg(required = true, trailing_var_arg = true, value_name = "SOURCE : TEMPLATE")]
    words: Vec<String>,
}

impl Command for For {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["for find --type link -n 3 : cat {}", "for 'ls | head -n 2' : 'echo {} | tr a-z A-Z'"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let mut sides = self.words.rsplitn(2, |word| word == ":");
        let (Some(template @ [first, ..]), Some(source @ [_, ..])) = (sides.next(), sides.next()) else {
            return Err(Error::Usage("write `for SOURCE : TEMPLATE`, with a space on each side of the colon".into()));
        };
        // Data in place of the command's name is left bare, so that the shell refuses it.
        let template =
            if template.len() == 1 || cx.shell.is_data(first) { first.clone() } else { join_quoted(template) };
        let (stdout, listing) = Writer::capture();
        let status = inner::run(cx.shell, cx.scope, source, &Io { stdout, ..cx.io.clone() }).await;
        Error::from_status(status)?;
        let mut tally = Tally::default();
        for item in listing().lines().filter_map(item) {
            let status = cx.shell.run_template(&template, item, &host(cx), &cx.io).await;
            tally.add(cx, status);
            if inner::ends_repetition(cx, status) {
                break;
            }
            cx.clock().pause().await;
        }
        tally.outcome(cx)
    }
}

/// What `{}` stands for: the path in `[x] path (role)` or `[x] role name`, or else the whole line.
fn item(line: &str) -> Option<&str> {
    let line = line.trim();
    let item = match line.split_whitespace().take(3).collect::<Vec<_>>().as_slice() {
        [] => return None,
        ["[x]" | "[d]" | "[-]", path, role] if role.starts_with('(') => path,
        ["[x]" | "[d]" | "[-]", .., name] => name,
        _ => line,
    };
    Some(item.strip_suffix('/').filter(|path| !path.is_empty() && !path.contains(':')).unwrap_or(item))
}
