use domshell_browser::{Area, ImageFormat, MAX_SIDE};
use domshell_inspect::Content;
use domshell_probe::{Annotate, ClearAnnotations};
use domshell_protocol::ClientKind;
use domshell_session::reach::Tab;
use domshell_tree::{Node, view};

use crate::act::box_in_view;
use crate::commands::inspect::saving::save;
use crate::commands::prelude::*;
use crate::fs::Target;

/// Take a picture of the page: an image over MCP and in the panel, a file from the command line
#[derive(Parser)]
#[command(name = "screenshot")]
pub struct Screenshot {
    /// An element to show alone, and a .png, .jpg or .webp file to write; either may be left out
    #[arg(value_name = "TARGET|FILE", num_args = 0..=2)]
    words: Vec<String>,
    /// The whole page, not only what is in view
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
        let target = match self.words.first() {
            Some(word) => Some(cx.target(word).await?),
            None => None,
        };
        let tab = match &target {
            Some(target) => cx.tab_to_picture(target.tab.id).await?,
            None => cx.tab_to_picture(cx.here().await?).await?,
        };
        tab.attach().await?;
        let area = self.area(&tab, target.as_ref()).await?;
        let root = if self.annotate { Some(cx.read_page(&tab).await?) } else { None };
        let legend = match &root {
            Some(root) => annotate(target.as_ref().unwrap_or(root), area.is_some()).await?,
            None => Vec::new(),
        };
        let format = file.as_deref().and_then(format_of).unwrap_or(ImageFormat::Png);
        let picture = tab.picture(format, area).await;
        for frame in root.iter().flat_map(|root| &root.page.frames).flatten() {
            drop(tab.probe(*frame, &ClearAnnotations).await);
        }
        if file.is_some() || cx.call.client.hello.kind == ClientKind::Cli {
            save(cx, "screenshot.png", file, &Content::Base64(picture?)).await?;
        } else {
            cx.call.show_image("image/png", picture?);
        }
        if let Some(area) = area.filter(|area| area.height > MAX_SIDE) {
            cx.warn(format_args!(
                "screenshot: only the first {MAX_SIDE} of {} px; name an element for the rest",
                area.height
            ));
        }
        legend.iter().filter(|_| !cx.wants_json()).try_for_each(|line| cx.println(line))
    }
}

impl Screenshot {
    /// `None` is the viewport.
    async fn area(&self, tab: &Tab, target: Option<&Target>) -> Result<Option<Area>> {
        Ok(match target.filter(|target| !target.is_root()) {
            Some(target) => {
                let (rect, (view, _)) = (box_in_view(target, false).await?, tab.areas().await?);
                Some(Area { x: rect.x + view.x, y: rect.y + view.y, width: rect.width, height: rect.height })
            }
            None if self.full => Some(tab.areas().await?.1),
            None => None,
        })
    }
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
