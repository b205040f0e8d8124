//! A code that is split over boxes of one character.

use domshell_probe::{CodeBoxes, EnterField, ReadBoxes, ReadLanding};
use domshell_session::error::{Result, fail};

use crate::act::{Action, Need};
use crate::fs::Target;

impl Action<'_> {
    pub(super) async fn fill_code(&mut self, target: &Target, boxes: &CodeBoxes, text: &str) -> Result<()> {
        let (name, count) = (target.name(), boxes.ids.len());
        let code: String = text.chars().filter(|char| text.chars().count() == count || !" -".contains(*char)).collect();
        if boxes.is_secret && !code.is_empty() {
            for secret in [text, &code] {
                self.cx.mark_typed_secret(target.page.tree.url(), secret);
            }
        }
        if !code.is_empty() && code.chars().count() != count {
            fail!("{name} takes a code of {count} characters, not {}", code.chars().count());
        }
        self.typed = Some(code.clone());
        let question = ReadBoxes { ids: boxes.ids.clone(), code };
        let fields: Vec<_> = boxes.ids.iter().map(|id| target.beside(*id)).collect();
        Box::pin(self.aim(fields.first().unwrap_or(target), Need::Keys)).await?;
        // Emptied first, or a page that checks each full code would be sent mixtures of the old and the new.
        let filled = self.tab.probe(target.frame(), &question).await?.filled;
        for (field, _) in fields.iter().zip(filled).rev().filter(|(_, is_filled)| *is_filled) {
            self.enter_box(field, None).await?;
        }
        for (field, char) in fields.iter().zip(question.code.chars()) {
            self.enter_box(field, Some(char)).await?;
        }
        self.will_act();
        self.settle_input().await?;
        // A page may move on as soon as the code is whole.
        if self.ask_after(target, &question).await?.is_some_and(|contents| !contents.holds_code) {
            fail!("{name} does not hold the code: the page refused or cleared it");
        }
        Ok(())
    }

    async fn enter_box(&mut self, field: &Target, char: Option<char>) -> Result<()> {
        if !field.ask(&EnterField { replace: true }).await? {
            fail!("{} does not keep the focus, so the code was not all typed", field.name());
        }
        match char {
            Some(char) => self.type_keys(&char.to_string()).await?,
            None => self.press_named("Backspace").await?,
        }
        self.ask_after(field, &ReadLanding { keep: false }).await?;
        self.settle_input().await
    }
}
