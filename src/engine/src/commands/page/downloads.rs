use std::pin::pin;
use std::time::Duration;

use domshell_browser::Download;
use domshell_filters::wording::clipped;
use futures::future::{Either, select};
use serde_json::json;

use crate::commands::prelude::*;

const POLL: Duration = Duration::from_millis(50);
const START_LIMIT: Duration = Duration::from_secs(25);
/// After so long a silence, the last step is taken to have brought no download.
const SILENCE: Duration = Duration::from_secs(5);

/// List what your own steps have downloaded, oldest first; the files are in ~/downloads
#[derive(Parser)]
#[command(name = "downloads")]
pub struct Downloads {
    /// First wait until one has begun since the last click, key, script or navigation, and none is still running
    #[arg(long)]
    wait: bool,
}

impl Command for Downloads {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &["downloads"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let since = if self.wait { Some(await_start(cx).await?) } else { None };
        let mut downloads = cx.downloads().await?;
        while self.wait && downloads.iter().any(|download| download.state == "in_progress") {
            cx.clock().sleep(POLL).await;
            downloads = cx.downloads().await?;
        }
        cx.chain.downloads_listed_at.set(cx.clock().now());
        let awaited = downloads.iter().filter(|download| since.is_some_and(|since| download.started() >= since));
        let broken = awaited.filter_map(|download| download.error.clone()).next_back();
        print(cx, downloads)?;
        broken.map_or(Ok(()), |error| fail!("the download failed ({error}); start it again"))
    }
}

/// Waits until the download that the last step has asked for begins, and gives the time after which it did.
async fn await_start(cx: &Context<'_>) -> Result<f64> {
    let any_since = async |time: f64| Ok::<_, Error>(cx.downloads().await?.iter().any(|it| it.started() >= time));
    let answer = async {
        while !any_since(cx.download_expected_since()).await? {
            cx.clock().sleep(POLL).await;
        }
        Ok(cx.download_expected_since())
    };
    // As in `click Export && click Close && downloads --wait`.
    let earlier_step = async {
        let since = cx.call.started.max(cx.chain.downloads_listed_at.get());
        cx.clock().sleep(POLL).await;
        if !any_since(since).await.unwrap_or_default() {
            return std::future::pending().await;
        }
        cx.current_tab().await?.until_network_idle(SILENCE).await.map(|()| since)
    };
    match cx.within(START_LIMIT, select(pin!(answer), pin!(earlier_step))).await {
        Some(Either::Left((since, _)) | Either::Right((since, _))) => since,
        None => fail!(
            "no download has begun since the last action, in {} s of waiting; `downloads` lists the earlier ones",
            START_LIMIT.as_secs()
        ),
    }
}

fn print(cx: &Context<'_>, downloads: Vec<Download>) -> Result<()> {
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
