use crate::act;
use crate::act::pointer;
use crate::commands::prelude::*;
use crate::input::{Button, Modifiers};

/// Click an element and report what changed
#[derive(Parser)]
#[command(name = "click")]
pub struct Click {
    /// Its words, or a path, name, ref, css=SELECTOR or text=WORDS
    target: String,
    /// Open a link in a new tab
    #[arg(long, conflicts_with = "button")]
    new_tab: bool,
    /// The mouse button
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    button: Button,
    /// Keys to hold, such as ctrl,shift. On a Mac, ctrl with the left button is Command
    #[arg(long, value_name = "KEYS")]
    modifiers: Option<Modifiers>,
}

impl Command for Click {
    const NEEDS: Needs = Needs::WRITE;
    const SUBJECT: Subject = Subject::Found;
    const PURPOSE: Option<Use> = Some(Use::Click);
    const EXAMPLES: &[&str] = &[
        "click Send",
        "click send_btn --in Order",
        "click 'text=Brewing guide' --new-tab",
        "click sample_btn --modifiers shift",
    ];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let button = if self.new_tab { Button::Middle } else { self.button };
        let click = pointer::Click { button, modifiers: self.modifiers.unwrap_or_default(), double: false };
        act::on(cx, &self.target, "Clicked", async |action, target| {
            // The list of a native select is drawn by the browser, outside the page.
            if let Some(option) = target.dom().filter(|dom| dom.tag() == "option") {
                return action.select(target, &[option.value().unwrap_or(target.node().label()).to_owned()]).await;
            }
            let is_link = |dom: domshell_tree::DomNode| dom.attr("href").is_some();
            if self.new_tab
                && !target.dom().is_some_and(|dom| dom.ancestors().chain(dom.descendants()).chain([dom]).any(is_link))
            {
                fail!("{} is not a link, so it has nothing to open in a new tab", target.name());
            }
            action.press_button(target, click).await?;
            if self.new_tab && !action.await_popup().await {
                fail!("{} was clicked, but no tab opened", target.name());
            }
            Ok(())
        })
        .await
    }
}
