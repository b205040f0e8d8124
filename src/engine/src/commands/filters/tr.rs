use std::time::Duration;

use domshell_filters::tr::{Options, Translator};

use super::input;
use crate::commands::prelude::*;

/// Replace, delete or squeeze characters
#[derive(Parser)]
#[command(name = "tr")]
pub struct Tr {
    #[command(flatten)]
    options: Options,
}

impl Command for Tr {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["ls | tr a-z A-Z", r"text | tr -s ' ' '\n'"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let mut translator = Translator::new(self.options)?;
        let source = input::open(cx, &[]).await?;
        while let Some(line) = source.next_line(cx).await {
            cx.print(&translator.translate(&line))?;
        }
        Ok(())
    }
}
