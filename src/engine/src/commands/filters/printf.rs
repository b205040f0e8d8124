use std::time::Duration;

use domshell_filters::printf::Printer;
use domshell_shell::Writer;

use crate::commands::prelude::*;

/// Print values in a format; after -v NAME, set that variable instead
#[derive(Parser)]
#[command(name = "printf")]
pub struct Printf {
    /// A format with %s, %d, %f, %x, %b, %q and the like, then the values. The format repeats until they are used up
    #[arg(required = true)]
    words: Vec<String>,
}

impl Command for Printf {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &[r"printf '%-10s %5.1f\n' total 12.34"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        super::as_operands(args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let (variable, words) = match self.words.as_slice() {
            [option, variable, words @ ..] if option == "-v" => (variable.as_str(), words),
            [option] if option == "-v" => ("", &[][..]),
            words => return print(cx, words, &cx.io.stdout).await,
        };
        let (output, text) = Writer::capture();
        let outcome = print(cx, words, &output).await;
        cx.shell.set_data(variable, &text()).map_err(Error::Usage)?;
        outcome
    }
}

async fn print(cx: &Context<'_>, words: &[String], output: &Writer) -> Result<()> {
    let mut printer = Printer::new(words)?;
    while printer.print_once(output)?.is_continue() {
        cx.clock().pause().await;
    }
    Ok(printer.finish()?)
}
