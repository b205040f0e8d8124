use std::time::Duration;

use serde_json::json;

use crate::browser::Download;
use crate::commands::prelude::*;
use crate::oversight::Permit;
use domshell_filters::wording::clipped;

const POLL: Duration = Duration::from_millis(50);

/// List the downloads that began in this lane's tabs, oldest first
#[derive(Parser)]
#[command(name = "downloads")]
pub struct Downloads {
    /// First wait until there is one and none is still running
    #[arg(long)]
    wait: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Command for Downloads {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["downloads"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let mut downloads = cx.engine.downloads_of(&cx.lane()).await?;
        while self.wait && (downloads.is_empty() || downloads.iter().any(|download| download.state == "in_progress")) {
            cx.engine.sleep(POLL).await;
            downloads = cx.engine.downloads_of(&cx.lane()).await?;
        }
        let sites = cx.sites();
        downloads.retain(|Download { url, final_url, referrer, page, .. }| {
            // A site may keep its files on another host, or make them itself.
            let is_allowed =
                |source: &&String| source.contains("://") && !source.starts_with("data:") && sites.allows(source);
            let is_consented =
                cx.consented(Permit::Visit).is_none() || [final_url, url, referrer, page].iter().any(is_allowed);
            is_consented && sites.without_consent().allows_frame(final_url)
        });
        downloads.iter_mut().for_each(|download| download.final_url = cx.redact(&download.final_url));
        if cx.wants_json(self.json) {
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
