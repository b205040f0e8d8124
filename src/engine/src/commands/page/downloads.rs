use domshell_browser::Download;
use domshell_filters::wording::clipped;
use serde_json::json;

use crate::commands::prelude::*;

/// List the downloads that began in this lane's tabs, oldest first
#[derive(Parser)]
#[command(name = "downloads")]
pub struct Downloads {
    /// First wait until there is one and none is still running
    #[arg(long)]
    wait: bool,
}

impl Command for Downloads {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &["downloads"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let downloads = cx.downloads(self.wait).await?;
        if cx.wants_json() {
            let row = |Download { filename, final_url, state, bytes_received, error, .. }| json!({ "path": filename, "url": final_url, "state": state, "bytes": bytes_received, "error": error });
            return cx.print_json(&json!({ "downloads": downloads.into_iter().map(row).collect::<Vec<_>>() }));
        }
        if downloads.is_empty() {
            return cx.println("(no downloads)");
        }
        downloads.iter().try_for_each(|download| {
            let state = download.error.as_ref().map_or(download.state.clone(), |error| format!("failed ({error})"));
            let (bytes, url) = (download.bytes_received, clipped(&download.final_url, 120));
            cx.println(format_args!("{state}  {}  {bytes} bytes  {url}", download.filename))
        })
    }
}
