//! What `head` and `tail` share.

use domshell_filters::excerpt::{Amount, Excerpt};

use super::input::{self, Source};
use crate::commands::prelude::*;

#[derive(clap::Args)]
pub struct Excerpts {
    #[command(flatten)]
    amount: Amount,
    /// No heading above each of several files
    #[arg(short, long)]
    quiet: bool,
    /// Files; otherwise the input
    files: Vec<String>,
}

impl Excerpts {
    pub fn respell(args: Vec<String>) -> Vec<String> {
        super::expand_bare_count(args, "--lines", &["-n", "-c", "--lines", "--bytes"])
    }

    /// Prints the same end of each source.
    pub async fn print_each(&self, cx: &Context<'_>, end: fn(&Amount) -> Excerpt) -> Result<()> {
        for (index, source) in input::open_each(cx, &self.files).await?.iter().enumerate() {
            if self.files.len() > 1 && !self.quiet {
                cx.println(format_args!("{}==> {} <==", if index > 0 { "\n" } else { "" }, source.name))?;
            }
            print(cx, source, end(&self.amount)).await?;
        }
        Ok(())
    }
}

async fn print(cx: &Context<'_>, source: &Source, mut excerpt: Excerpt) -> Result<()> {
    if excerpt.needs_whole_text() {
        return cx.print(excerpt.take(&source.text().await));
    }
    while !excerpt.is_complete()
        && let Some(line) = source.next_line(cx).await
    {
        cx.print(excerpt.take(&line))?;
    }
    Ok(())
}
