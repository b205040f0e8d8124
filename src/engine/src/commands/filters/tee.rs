use std::time::Duration;

use domshell_shell::WriteError;

use super::input;
use crate::commands::prelude::*;

/// Copy the input to files, and pass it on
#[derive(Parser)]
#[command(name = "tee")]
pub struct Tee {
    /// Add to the files
    #[arg(short, long)]
    append: bool,
    files: Vec<String>,
}

impl Command for Tee {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["ls | tee ~/tmp/names | wc -l"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let source = input::open(cx, &[]).await?;
        let mut copies = vec![cx.io.stdout.clone()];
        for path in &self.files {
            copies.push(input::open_output(cx, path, self.append).await?);
        }
        // The files get all of the input even when the next command, such as `head`, has read enough.
        while let Some(line) = source.next_line(cx).await {
            for copy in &copies {
                match copy.write(&line) {
                    Err(WriteError::Closed) if copies.len() > 1 => {}
                    written => written?,
                }
            }
        }
        cx.flush_files().await
    }
}
