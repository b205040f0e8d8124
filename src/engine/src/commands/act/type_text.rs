use domshell_filters::wording::counted;

use crate::act::text::TextMode;
use crate::act::{Action, keyboard};
use crate::commands::prelude::*;
use crate::fs::{Ref, Resolver, Target};

/// Type into the focused field, key by key, keeping what it holds
#[derive(Parser)]
#[command(name = "type", override_usage = "type [FIELD] <TEXT>...")]
pub struct Type {
    /// The first of several words is the field if it is a ref, a selector, the name or path of a field, or the first of two and its label
    #[arg(required = true, value_name = "TEXT")]
    words: Vec<String>,
}

impl Command for Type {
    const NEEDS: Needs = Needs::WRITE;
    const TAKES_SECRETS: bool = true;
    const SUBJECT: Subject = Subject::Found;
    const PURPOSE: Option<Use> = Some(Use::Text);
    const EXAMPLES: &[&str] = &["focus name_input; type Ada Lovelace", "type email_input ada@example.com"];

    fn secrets(&self) -> Vec<String> {
        let names_field = self.words.len() > 1 && self.words.first().is_some_and(|first| is_surely_target(first));
        self.words.iter().skip(usize::from(names_field)).cloned().collect()
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        super::text_after(0, args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let (field, words) = match self.named_field(cx).await? {
            Some(field) => (field, self.words.get(1..).unwrap_or_default()),
            None => (keyboard::focused(cx).await?, self.words.as_slice()),
        };
        let is_page = field.dom().is_none_or(|dom| matches!(dom.tag(), "body" | "html"));
        if is_page && !field.node().states().editable && field.dom().is_none_or(|dom| dom.frame() == 0) {
            fail!("no field has the focus; `focus` one first, or use `fill FIELD TEXT`");
        }
        let text = words.join(" ");
        let mut action = Action::begin(cx, &field).await?;
        let outcome = action.enter_text(&field, &text, TextMode::Type).await;
        action
            .finish(&format!("Typed {} into {}", counted(text.chars().count(), "character"), field.name()), outcome)
            .await
    }
}

impl Type {
    async fn named_field(&self, cx: &Context<'_>) -> Result<Option<Target>> {
        let [first, _, ..] = self.words.as_slice() else { return Ok(None) };
        if is_surely_target(first) || cx.place.is_some() {
            return cx.target(first).await.map(Some);
        }
        let found = Resolver { patient_until: 0.0, ..cx.resolver() }.target(first).await;
        let field = found.ok().filter(|field| field.own_node().is_some_and(|node| node.states().editable));
        // A plain word such as "search" or "input" is text, although it could name a field. Its very label is not.
        let is_label =
            |field: &Target| self.words.len() == 2 && field.node().title().trim_end_matches([' ', '*', ':']) == first;
        let is_like_path = first.trim_end_matches('.').contains(['_', '/', '#', '.', '[']);
        Ok(field.filter(|field| is_like_path || is_label(field)))
    }
}

fn is_surely_target(word: &str) -> bool {
    let is_field_name = !word.contains(' ') && ["_input", "_search"].iter().any(|suffix| word.ends_with(suffix));
    Ref::parse(word).is_some() || word.starts_with("css=") || is_field_name
}
