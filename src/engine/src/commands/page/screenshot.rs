use domshell_browser::{Area, ImageFormat, MAX_SIDE};
use domshell_inspect::Content;
use domshell_probe::{Annotate, ClearAnnotations};
use domshell_protocol::ClientKind;
use domshell_session::reach::TabToPicture;
use domshell_tree::{Node, view};

use super::model_picture;
use crate::act::framing::Framing;
use crate::commands::inspect::saving::{save, take_redirect, text_only_warning};
use crate::commands::prelude::*;
use crate::fs::Target;

/// Take a picture of the page: an image over MCP and in the panel, a file from the command line
///
/// `screenshot > FILE.png` is the same as `screenshot FILE.png`.
#[derive(Parser)]
#[command(name = "screenshot")]
pub struct Screenshot {
    /// An element to show alone, and a .png, .jpg or .webp file to write; either may be left out
    #[arg(value_name = "TARGET|FILE", num_args = 0..=2)]
    words: Vec<String>,
    /// The whole page or element, with all that its main pane scrolls through
    #[arg(short, long)]
    full: bool,
    /// Draw each control's ref on it, and list them
    #[arg(long)]
    annotate: bool,
}

impl Command for Screenshot {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["screenshot", "screenshot table", "screenshot --full --annotate"];

    async fn run(mut self, cx: &mut Context<'_>) -> Result<()> {
        let file = self.words.pop_if(|word| format_of(word).is_some());
        if self.words.len() > 1 {
            return Err(Error::Usage("the file's name must end in .png, .jpg or .webp".into()));
        }
        let file = if file.is_some() { file } else { self.redirect(cx)? };
        let framing = Framing::of(cx, self.words.first().map(String::as_str), self.full).await?;
        let lines = self.take(cx, &framing, file).await;
        framing.fold().await;
        lines?.iter().filter(|_| !cx.wants_json()).try_for_each(|line| cx.println(line))
    }
}

impl Screenshot {
    /// The picture file that the output is sent to, if it is.
    fn redirect(&self, cx: &mut Context<'_>) -> Result<Option<String>> {
        let file = take_redirect(cx, |path| format_of(path).is_some())?;
        match text_only_warning(cx, "picture", "screenshot page.png").filter(|_| file.is_none() && !self.annotate) {
            // Other clients are told in words where the picture is, but here nothing at all would arrive.
            Some(warning) if cx.call.client.hello.kind == ClientKind::Panel => return Err(Error::Usage(warning)),
            Some(warning) => cx.warn(format_args!("screenshot: {warning}")),
            None => {}
        }
        Ok(file)
    }

    /// Gives the lines to print after the picture.
    async fn take(&self, cx: &Context<'_>, framing: &Framing, file: Option<String>) -> Result<Vec<String>> {
        let (tab, part, (area, _tall_window)) = (&framing.tab, framing.part.as_ref(), framing.unfold().await?);
        let root = if self.annotate { Some(cx.read_page(tab).await?) } else { None };
        let legend = match &root {
            Some(root) => annotate(part.filter(|part| !part.is_root()).unwrap_or(root), area.is_some()).await?,
            None => Vec::new(),
        };
        let remarks = deliver(cx, tab, area, file).await;
        for frame in root.iter().flat_map(|root| &root.page.frames).flatten() {
            drop(tab.probe(*frame, &ClearAnnotations).await);
        }
        Ok([remarks?, legend].concat())
    }
}

async fn deliver(
    cx: &Context<'_>,
    tab: &TabToPicture,
    area: Option<Area>,
    file: Option<String>,
) -> Result<Vec<String>> {
    let client = cx.call.client.hello.kind;
    if file.is_none() && client == ClientKind::Mcp {
        return model_picture::show(cx, tab, area).await;
    }
    let picture = tab.picture(file.as_deref().and_then(format_of).unwrap_or(ImageFormat::Png).into(), area).await?;
    if file.is_some() || client == ClientKind::Cli {
        save(cx, "screenshot.png", file, &Content::Base64(picture)).await?;
    } else {
        cx.call.show_image("image/png", picture);
    }
    if let Some(Area { height, .. }) = area.filter(|area| area.height > MAX_SIDE) {
        cx.warn(format_args!("screenshot: only the first {MAX_SIDE} of {height} px; name an element for the rest"));
    }
    Ok(Vec::new())
}

fn format_of(word: &str) -> Option<ImageFormat> {
    match word.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "png" => Some(ImageFormat::Png),
        "jpg" | "jpeg" => Some(ImageFormat::Jpeg),
        "webp" => Some(ImageFormat::Webp),
        _ => None,
    }
}

/// Labels the controls in `directory`, and gives a line for each that the picture shows.
async fn annotate(directory: &Target, whole_page: bool) -> Result<Vec<String>> {
    let labelled = |node: Node<'_>| directory.at(node).reference().to_string();
    let mut legend = Vec::new();
    for (index, frame) in directory.page.frames.iter().enumerate() {
        let is_wanted = |node: &Node| node.is_interactive() && node.element().frame == index;
        let controls: Vec<_> = directory.descendants().filter(is_wanted).map(|node| (node, labelled(node))).collect();
        let Some(frame) = frame.filter(|_| !controls.is_empty()) else { continue };
        let labels = controls.iter().map(|(node, label)| (node.element().id, label.clone())).collect();
        let drawn = directory.tab.probe(frame, &Annotate { labels, whole_page }).await?;
        let drawn: std::collections::HashSet<_> = drawn.into_iter().collect();
        legend.extend(
            controls.iter().filter(|(_, label)| drawn.contains(label)).map(|(node, label)| view::line(*node, label)),
        );
    }
    Ok(legend)
}
