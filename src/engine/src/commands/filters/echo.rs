use std::time::Duration;

use domshell_shell::{Escapes, Unescaped, unescape};

use crate::commands::prelude::*;

/// Print words
#[derive(Parser)]
#[command(name = "echo")]
pub struct Echo {
    /// After -n (no line break at the end) or -e (read escapes such as \n)
    words: Vec<String>,
}

impl Command for Echo {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["echo hello", r"echo -e 'a\tb'"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        super::as_operands(args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let is_options = |word: &&String| {
            word.strip_prefix('-')
                .is_some_and(|letters| !letters.is_empty() && letters.chars().all(|c| "neE".contains(c)))
        };
        let (options, words) = self.words.split_at(self.words.iter().take_while(is_options).count());
        let options = options.concat();
        let line = words.join(" ");
        let Unescaped { text, stopped } = if options.rfind('e') > options.rfind('E') {
            unescape(&line, Escapes::Echo)
        } else {
            Unescaped { text: line, stopped: false }
        };
        if stopped || options.contains('n') { cx.print(&text) } else { cx.println(text) }
    }
}
