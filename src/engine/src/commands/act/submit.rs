use domshell_filters::wording::quoted;
use domshell_tree::pick::confirming;
use domshell_tree::{Node, Role};

use crate::act::pointer::Click;
use crate::act::text::TextMode;
use crate::act::{self, Action};
use crate::commands::prelude::*;
use crate::fs::{Entry, Resolver};

/// Fill a field, then press Enter or click a button; with no field, send the open dialog or form
#[derive(Parser)]
#[command(name = "submit")]
pub struct Submit {
    /// The field or its label
    target: Option<String>,
    /// With none, the field keeps its text
    #[arg(allow_negative_numbers = true)]
    text: Vec<String>,
    /// Click this in place of pressing Enter
    #[arg(long = "submit", value_name = "BUTTON", requires = "target")]
    button: Option<String>,
}

impl Command for Submit {
    const NEEDS: Needs = Needs::WRITE;
    const TAKES_SECRETS: bool = true;
    const SUBJECT: Subject = Subject::Found;
    const PURPOSE: Option<Use> = Some(Use::Text);
    const EXAMPLES: &[&str] =
        &["submit name_input Ada", "submit name_input Ada --submit send", "fill Name Ada && submit"];

    fn secrets(&self) -> Vec<String> {
        self.text.clone()
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let Some(target) = &self.target else { return confirm(cx).await };
        let field = or_nearest(cx.resolver(), target, |node| node.states().editable).await;
        act::on(cx, &field, "Submitted", async |action, field| {
            if !self.text.is_empty() {
                action.enter_text(field, &self.text.join(" "), TextMode::Fill).await?;
            } else if self.button.is_none() {
                action.focus(field).await?;
            }
            action.mark_verified(false);
            match &self.button {
                // Looked up only now, since typing may bring the button up.
                Some(button) => {
                    let resolver = cx.resolver_for(Use::Click);
                    let button = or_nearest(resolver, button, |node| node.role() == Role::Button).await;
                    action.press_button(&resolver.target(&button).await?, Click::default()).await
                }
                None => action.submit_by_enter().await,
            }
        })
        .await
    }
}

/// Clicks the one button that sends the open dialog or form, whatever it says.
async fn confirm(cx: &Context<'_>) -> Result<()> {
    let place = cx.target_or_here(None).await?;
    let buttons = confirming(&place.page.tree, place.extent());
    let [button] = buttons[..] else {
        if buttons.is_empty() {
            return Err(Error::NotFound("no dialog or form with a button to send it is open; `click` one".into()));
        }
        return Err(cx
            .resolver()
            .several("Its button", buttons.into_iter().map(|it| Entry::Element(place.at(it))).collect()));
    };
    let button = place.at(button);
    let mut action = Action::begin(cx, &button).await?;
    let outcome = action.press_button(&button, Click::default()).await;
    action.finish(&format!("Clicked: {}", quoted(button.node().label(), 50)), outcome).await
}

/// For a word that names nothing, the ref of the one fitting element whose name holds it, less any suffix.
async fn or_nearest(resolver: Resolver<'_>, word: &str, fits: fn(Node<'_>) -> bool) -> String {
    let Err(Error::NotFound(_)) = (Resolver { patient_until: 0.0, ..resolver }).target(word).await else {
        return word.to_owned();
    };
    let Ok(place) = resolver.target_or_here(None).await else { return word.to_owned() };
    let lower = word.to_lowercase();
    let stem = ["_btn", "_input", "_search"].iter().find_map(|suffix| lower.strip_suffix(suffix)).unwrap_or(&lower);
    let found: Vec<_> = place.descendants().filter(|node| fits(*node) && node.name().contains(stem)).collect();
    match found[..] {
        [only] if !stem.is_empty() => place.at(only).reference().to_string(),
        _ => word.to_owned(),
    }
}
