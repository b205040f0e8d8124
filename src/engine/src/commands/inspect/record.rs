use std::time::Duration;

use clap::{Args, Subcommand};
use domshell_inspect::{Content, video};

use super::saving::save_capture;
use super::settings::confirm;
use crate::commands::prelude::*;

/// Film the lane's current tab to a WebM file
#[derive(Parser)]
#[command(name = "record", disable_help_subcommand = true, arg_required_else_help = false)]
pub struct Record {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Begin; the video follows the lane from tab to tab
    Start(Take),
    /// End and save
    Stop {
        /// Instead of the path given to `start`
        #[arg(value_parser = webm_path)]
        path: Option<String>,
    },
    /// Save this video and begin another
    Restart(Take),
}

#[derive(Args)]
struct Take {
    /// A temporary file if none
    #[arg(value_parser = webm_path)]
    path: Option<String>,
}

impl Command for Record {
    const NEEDS: Needs = Needs::WRITE;
    const EXAMPLES: &[&str] = &["record start order.webm && click send_btn && record stop"];

    fn deadline(&self) -> Option<Duration> {
        Some(Duration::from_secs(120))
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let is_recording = video::is_recording(cx.inspector(), &cx.lane());
        let take = match self.action {
            Action::Stop { path } => return stop(cx, path).await,
            Action::Start(_) if is_recording => {
                fail!("this lane is recording already; use `record stop` or `record restart`")
            }
            Action::Start(take) | Action::Restart(take) => take,
        };
        if is_recording {
            stop(cx, None).await?;
        }
        video::start(cx.inspector(), cx, take.path).await?;
        confirm(cx, "Recording; `record stop` saves the video")
    }
}

async fn stop(cx: &Context<'_>, path: Option<String>) -> Result<()> {
    let video = video::stop(cx.inspector(), &cx.lane()).await?;
    if video.as_ref().is_some_and(|video| video.reached_limit) {
        cx.warn(format_args!("The video ends after its first {} minutes", video::MAX_MINUTES));
    }
    let (data, destination) = video.map(|video| (Content::Base64(video.data), video.destination)).unzip();
    save_capture(cx, "record", "video.webm", path.or(destination.flatten()), data).await
}

fn webm_path(path: &str) -> Result<String, &'static str> {
    if path.to_lowercase().ends_with(".webm") {
        Ok(path.to_owned())
    } else {
        Err("the video is WebM; end its name in .webm")
    }
}
