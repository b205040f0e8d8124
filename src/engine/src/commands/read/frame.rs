use domshell_filters::wording::clipped;
use domshell_tree::{Node, Role};

use crate::commands::prelude::*;
use crate::fs::{Entry, Target};

/// Enter a frame, which is a directory like any other
#[derive(Parser)]
#[command(name = "frame")]
pub struct Frame {
    /// A target, the frame's name attribute or a part of its address; main for the page itself
    frame: String,
}

impl Command for Frame {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["frame map", "frame main"];
    const GUARDS_WHAT_FOLLOWS: bool = true;

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let page = cx.target("%here%").await?;
        if self.frame == "main" {
            cx.change_position(|position| position.enter(page.tab.id));
            return Ok(());
        }
        let frame = match cx.target(&self.frame).await {
            Ok(target) if target.own_node().is_some_and(|node| node.role() == Role::Iframe) => target,
            Ok(_) | Err(Error::NotFound(_)) => {
                cx.target(&self.by_name_or_address(cx, &page)?.reference().to_string()).await?
            }
            Err(error) => return Err(error),
        };
        if let Some(reason) = frame.node().frame_error() {
            fail!("{} is not readable: {reason}", frame.name());
        }
        let dir = Entry::Element(frame).as_dir().unwrap_or_default();
        cx.change_position(|position| position.go(dir));
        Ok(())
    }
}

impl Frame {
    fn by_name_or_address(&self, cx: &Context<'_>, page: &Target) -> Result<Target> {
        let frames = || page.descendants().filter(|node| node.role() == Role::Iframe);
        let is_named = |frame: &Node| frame.attr("name") == Some(&self.frame) || frame.is_named(&self.frame);
        let has_address = |frame: &Node| {
            let loaded = frame.dom().and_then(|holder| holder.children().last()).map(|root| root.document().url());
            loaded.into_iter().chain(frame.attr("src")).any(|address| address.contains(&self.frame))
        };
        let mut found: Vec<_> = frames().filter(is_named).collect();
        if found.is_empty() {
            found.extend(frames().filter(has_address));
        }
        match found.as_slice() {
            [frame] => Ok(page.at(*frame)),
            [] => Err(Error::NotFound(format!(
                "{}: No such frame; `find --type iframe` lists them",
                clipped(&self.frame, 80)
            ))),
            several => {
                Err(cx.resolver().several(&self.frame, several.iter().map(|it| Entry::Element(page.at(*it))).collect()))
            }
        }
    }
}
