//! `diff screenshot`.

use base64::prelude::{BASE64_STANDARD, Engine};
use domshell_browser::{Bounds, Comparison, ImageFormat, MAX_SIDE, PictureJob, Size};
use domshell_protocol::{Ask, ClientKind};
use domshell_session::files::FilePath;
use serde_json::{Value, json};

use crate::act::framing::Framing;
use crate::commands::prelude::*;

/// Both pictures travel in one of Chrome's messages, which holds 64 MiB.
const MAX_BYTES: usize = 20 << 20;
/// Of a picture that a model is shown, in pixels.
const MODEL_SIDE: u32 = 2000;

#[derive(clap::Args)]
pub struct PixelDiff {
    /// The earlier picture, from `screenshot FILE`
    #[arg(short, long, value_name = "FILE")]
    baseline: String,
    /// A .png file for the page with its changed pixels in red; without it they are shown as a screenshot is
    #[arg(short, long, value_name = "FILE")]
    output: Option<String>,
    /// How far a pixel's colour may be off: from 0, not at all, to 1, as black from white
    #[arg(short, long, default_value = "0.1", value_name = "N", value_parser = parse_threshold)]
    threshold: f64,
    /// Only this element
    #[arg(short, long, value_name = "TARGET")]
    selector: Option<String>,
    /// The whole page or element
    #[arg(short, long)]
    full: bool,
}

fn parse_threshold(word: &str) -> Result<f64, &'static str> {
    word.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("give a number from 0 to 1")
}

impl PixelDiff {
    pub async fn run(self, cx: &Context<'_>) -> Result<()> {
        let (output, baseline) = (self.output_file()?, self.read_baseline(cx).await?);
        let is_for_model = output.is_none() && cx.call.client.hello.kind == ClientKind::Mcp;
        let (current, longest_side) = (self.picture(cx).await?, is_for_model.then_some(MODEL_SIDE));
        let job = PictureJob { baseline, current, threshold: self.threshold, longest_side };
        match cx.session.offscreen.compare_pictures(job).await? {
            Comparison::Pixels { size, changed, bounds, picture } => {
                let path = deliver(cx, output, picture, changed > 0).await?;
                if cx.wants_json() {
                    return cx.print_json(&summary(size, changed, bounds, path, None));
                }
                cx.println(verdict(size, changed, bounds))?;
                path.map_or(Ok(()), |path| cx.println(format_args!("Saved {path}")))
            }
            Comparison::Sizes { expected, actual } => {
                if cx.wants_json() {
                    let sizes = json!({ "expected": expected, "actual": actual });
                    cx.print_json(&summary(expected, pixels(expected), None, None, Some(sizes)))?;
                }
                fail!(
                    "{} is {}×{} pixels, and the page {}×{}; compare with the same `set viewport`, --full and \
                     --selector as it was taken with, or take a new baseline",
                    self.baseline,
                    expected.width,
                    expected.height,
                    actual.width,
                    actual.height
                )
            }
            Comparison::Unreadable => {
                fail!(
                    "{} is no PNG, JPEG or WebP, or is damaged; `screenshot FILE.png` makes a baseline",
                    self.baseline
                )
            }
            Comparison::TooLarge => Err(too_large()),
        }
    }

    fn output_file(&self) -> Result<Option<FilePath>> {
        let Some(path) = &self.output else { return Ok(None) };
        let plain = |path: &str| path.trim_start_matches("~/files/").trim_start_matches("./").to_owned();
        if plain(path) == plain(&self.baseline) {
            return Err(Error::Usage("--output would overwrite the baseline; name another file".into()));
        }
        if !path.to_lowercase().ends_with(".png") {
            return Err(Error::Usage("the name after --output must end in .png".into()));
        }
        FilePath::of_argument(path).map(Some)
    }

    /// In base64.
    async fn read_baseline(&self, cx: &Context<'_>) -> Result<String> {
        let (name, file) = (&self.baseline, cx.as_download(FilePath::of_argument(&self.baseline)?).await?);
        match cx.describe_file(&file).await? {
            None => fail!("{name}: no such file; `screenshot FILE.png` makes a baseline"),
            Some(info) if info.size > MAX_BYTES as u64 => {
                fail!("{name} is larger than {} MiB; take one of a single element", MAX_BYTES >> 20)
            }
            Some(_) => Ok(BASE64_STANDARD.encode(cx.read_bytes(&file).await?)),
        }
    }

    /// Just as `screenshot` takes it.
    async fn picture(&self, cx: &Context<'_>) -> Result<String> {
        let framing = Framing::of(cx, self.selector.as_deref(), self.full).await?;
        let taking = async {
            let (area, _tall_window) = framing.unfold().await?;
            if let Some(area) = area.filter(|area| area.height > MAX_SIDE) {
                cx.warn(format_args!(
                    "diff: only the first {MAX_SIDE} of {} px; --selector names the rest",
                    area.height
                ));
            }
            framing.tab.picture(ImageFormat::Png.into(), area).await
        };
        let picture = taking.await;
        framing.fold().await;
        picture.and_then(|picture| if picture.len() / 4 * 3 > MAX_BYTES { Err(too_large()) } else { Ok(picture) })
    }
}

fn too_large() -> Error {
    Error::Failed("the page's picture is too large to compare; name one element with --selector".into())
}

/// Gives the path, if it has gone to a file. One that was asked for is always written, so that no older one misleads.
async fn deliver(cx: &Context<'_>, file: Option<FilePath>, picture: String, differs: bool) -> Result<Option<String>> {
    match file {
        Some(file) => {
            let bytes = BASE64_STANDARD.decode(picture).map_err(|error| Error::Failed(error.to_string()))?;
            cx.write_bytes(&file, &bytes, false).await.map(Some)
        }
        None if !differs => Ok(None),
        None if cx.call.client.hello.kind == ClientKind::Cli => {
            cx.call.client.ask(Ask::WriteTemporaryFile { name: "diff.png".into(), data: picture }).await.map(Some)
        }
        None => {
            cx.call.show_image("image/png", picture);
            Ok(None)
        }
    }
}

fn pixels(size: Size) -> u64 {
    size.width.saturating_mul(size.height)
}

fn percentage(size: Size, changed: u64) -> f64 {
    100.0 * changed as f64 / pixels(size).max(1) as f64
}

fn verdict(size: Size, changed: u64, bounds: Option<Bounds>) -> String {
    let Some(Bounds { x, y, width, height }) = bounds else {
        return format!("0% of the pixels differ: all {} match", pixels(size));
    };
    // A single pixel must not read as none.
    let share = percentage(size, changed).max(0.01);
    format!("{share:.2}% of the pixels differ: {changed} of {}, within {width}×{height} at {x},{y}", pixels(size))
}

/// With agent-browser's keys.
fn summary(size: Size, changed: u64, bounds: Option<Bounds>, path: Option<String>, sizes: Option<Value>) -> Value {
    json!({
        "match": changed == 0,
        "mismatchPercentage": percentage(size, changed),
        "totalPixels": pixels(size),
        "differentPixels": changed,
        "diffPath": path,
        "dimensionMismatch": sizes,
        "bounds": bounds,
    })
}
