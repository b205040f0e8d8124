//! Code editors, which indent and close brackets after keys but take a paste as it is.

use domshell_probe::{DescribeEditor, EditorText, PasteText};
use domshell_session::error::{Result, fail};

use crate::act::text::TextMode;
use crate::act::{Action, Need};
use crate::fs::Target;

impl Action<'_> {
    pub(super) async fn write_code(&mut self, target: &Target, input: u32, text: &str, mode: TextMode) -> Result<()> {
        let (name, input, text) = (target.name(), &target.beside(input), &text.replace("\r\n", "\n"));
        let before = input.ask(&DescribeEditor).await?;
        if before.is_locked {
            fail!("{name} is read-only");
        }
        self.typed = Some(text.clone());
        if mode == TextMode::Fill || !before.has_focus {
            Box::pin(self.aim(&input.beside(before.surface), Need::Keys)).await?;
            Box::pin(self.focus(input)).await?;
            Box::pin(self.select_all(input)).await?;
            if mode == TextMode::Type {
                self.press_named("ArrowRight").await?;
            }
            self.settle_input().await?;
            if !input.ask(&DescribeEditor).await?.has_focus {
                fail!("{name} does not keep the focus, so nothing was typed");
            }
            // Over a selection, a quote or a bracket would wrap it.
            if mode == TextMode::Fill {
                self.press_named("Backspace").await?;
            }
        }
        self.will_act();
        if !text.is_empty() && !input.ask(&PasteText { text: text.clone() }).await? {
            self.insert(text).await?;
        }
        self.settle_input().await?;
        if mode == TextMode::Type {
            // To read it all would move the caret, and the end of what was typed is in view.
            let tight = |text: &str| text.split_whitespace().collect::<String>();
            let last = text.lines().map(tight).rfind(|line| !line.is_empty()).unwrap_or_default();
            let end: String = last.chars().skip(last.chars().count().saturating_sub(20)).collect();
            let now = input.ask(&DescribeEditor).await?.drawn;
            if !end.is_empty() && (now == before.drawn || !tight(&now).contains(&end)) {
                fail!("{name} does not show the text; `get value {name}` shows what it holds");
            }
            return Ok(());
        }
        match input.ask(&EditorText).await? {
            Some(held)
                if held == *text || held.strip_suffix('\n') == Some(text) || text.strip_suffix('\n') == Some(&held) =>
            {
                Ok(())
            }
            Some(_) => {
                fail!("{name} does not hold the text: the editor refused or changed it; `get value {name}` shows it")
            }
            None => fail!("the text was sent, but {name} does not tell all that it holds"),
        }
    }
}
