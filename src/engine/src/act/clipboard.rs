//! Copying and pasting with the keys, as a person does.

use domshell_probe::{CountPastes, SelectedText};
use domshell_session::error::{Result, fail};

use super::Action;
use crate::fs::Target;

impl Action<'_> {
    /// `focus` is where the keys go.
    pub async fn copy(&mut self, focus: &Target) -> Result<()> {
        self.success_key = Some("copied");
        let offscreen = &self.cx.session.offscreen;
        let before = offscreen.read_clipboard().await?;
        let selected = self.tab.probe(focus.frame(), &SelectedText).await?;
        self.press_named("ControlOrMeta+c").await?;
        self.settle().await?;
        // A page may copy something in its own way, or forbid copying. The same text may have been there already.
        let after = offscreen.read_clipboard().await?;
        let is_selection = |text: &str| text.split_whitespace().eq(selected.split_whitespace());
        if after == before && (selected.is_empty() || !after.as_deref().is_some_and(is_selection)) {
            fail!("nothing was copied; select some text first, as with `focus FIELD; press Control+a`");
        }
        self.mark_verified(true);
        Ok(())
    }

    pub async fn paste(&mut self, focus: &Target) -> Result<()> {
        self.success_key = Some("pasted");
        let text = self.cx.session.offscreen.read_clipboard().await?;
        if text.as_deref() == Some("") {
            fail!("the clipboard is empty; `clipboard write TEXT` fills it");
        }
        if let Some(text) = text.as_ref().filter(|_| focus.dom().is_some_and(|field| field.is_secret())) {
            self.cx.mark_typed_secret(focus.page.tree.url(), text);
        }
        self.typed = text;
        let before = self.tab.probe(focus.frame(), &CountPastes).await?;
        self.press_named("ControlOrMeta+v").await?;
        self.settle().await?;
        // An editor puts the text in by itself.
        if self.ask_after(focus, &CountPastes).await? == Some(before) && !self.has_changed().await {
            fail!("nothing on the page took the paste; `focus` a field first");
        }
        self.mark_verified(true);
        Ok(())
    }
}
