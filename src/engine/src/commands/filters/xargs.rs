use std::time::Duration;

use domshell_filters::xargs::Options;
use domshell_shell::{Io, Reader, Status};

use super::input;
use crate::commands::prelude::*;
use crate::commands::scripting::ends_repetition;

/// Run a command with the words of the input as its arguments
///
/// The input is data: it never names the command, and nothing in it is expanded.
#[derive(Parser)]
#[command(name = "xargs")]
pub struct Xargs {
    #[command(flatten)]
    options: Options,
}

impl Command for Xargs {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["find --type link --paths | xargs -n 1 cat", "seq 2 | xargs -I{} echo item {}"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let text = input::open(cx, &[]).await?.text().await;
        let (host, io) = (crate::interpreter::host(cx), Io { stdin: Reader::empty(), ..cx.io.clone() });
        let mut outcome = Ok(());
        for batch in self.options.batches(&text)? {
            let (words, data) = self.options.command_for(batch)?;
            match cx.shell.run_with_data(words, data, &host, &io).await {
                0 => {}
                status if ends_repetition(cx, status) => return Err(Error::Status(status)),
                _ => outcome = Err(Error::Status(SOME_FAILED)),
            }
            io.stdout.ready().await;
        }
        outcome
    }
}

const SOME_FAILED: Status = 123;
