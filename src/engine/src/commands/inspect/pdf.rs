use std::time::Duration;

use clap::ValueEnum;
use domshell_browser::Paper;
use domshell_inspect::Content;

use super::saving::{save, take_redirect, text_only_warning};
use crate::commands::prelude::*;

/// Print the page to a PDF file
#[derive(Parser)]
#[command(name = "pdf")]
pub struct Pdf {
    /// Also as `> NAME.pdf`; a temporary file if none
    path: Option<String>,
    /// For a page that sets no size of its own
    #[arg(long, value_enum, default_value_t = Size::Letter, ignore_case = true)]
    paper: Size,
    /// Turn the paper sideways
    #[arg(long)]
    landscape: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Size {
    Letter,
    A4,
}

impl Command for Pdf {
    const NEEDS: Needs = Needs::WRITE;
    const EXAMPLES: &[&str] = &["pdf", "pdf prices.pdf --paper a4 --landscape"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let (width, height) = match self.paper {
            Size::Letter => (8.5, 11.0),
            Size::A4 => (8.27, 11.69),
        };
        let path = match self.path {
            None => take_redirect(cx, |path| path.to_ascii_lowercase().ends_with(".pdf"))?,
            path => path,
        };
        if let Some(warning) = text_only_warning(cx, "PDF", "pdf page.pdf").filter(|_| path.is_none()) {
            cx.warn(format_args!("pdf: {warning}"));
        }
        let tab = cx.tab_to_picture(cx.here().await?).await?;
        let printed = tab.print(Paper { width, height, landscape: self.landscape }).await?;
        save(cx, "page.pdf", path, &Content::Base64(printed)).await
    }
}
