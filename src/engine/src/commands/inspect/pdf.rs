use std::time::Duration;

use clap::ValueEnum;
use serde_json::json;

use super::saving::{Content, save};
use crate::commands::prelude::*;

const PRINT_LIMIT: Duration = Duration::from_secs(120);

/// Print the page to a PDF file
#[derive(Parser)]
#[command(name = "pdf")]
pub struct Pdf {
    /// A temporary file if none
    path: Option<String>,
    /// For a page that sets no size of its own
    #[arg(long, value_enum, default_value_t = Paper::Letter, ignore_case = true)]
    paper: Paper,
    /// Turn the paper sideways
    #[arg(long)]
    landscape: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Paper {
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
            Paper::Letter => (8.5, 11.0),
            Paper::A4 => (8.27, 11.69),
        };
        let options = json!({
            "paperWidth": width, "paperHeight": height, "landscape": self.landscape,
            "printBackground": true, "preferCSSPageSize": true,
        });
        let tab = cx.tab_to_picture(cx.here().await?).await?;
        let printed = tab.devtools_within(PRINT_LIMIT, None, "Page.printToPDF", options).await?;
        let Some(data) = printed["data"].as_str() else { fail!("Chrome printed nothing; try `screenshot --full`") };
        save(cx, "page.pdf", self.path, &Content::Base64(data.to_owned())).await
    }
}
