//! Trusted key input, which goes wherever the focus is.

use domshell_browser::devtools::{InsertText, KeyEvent, KeyKind};
use domshell_probe::{FocusedId, TakeFocus};
use domshell_session::error::{Error, Result, fail};
use domshell_tree::ElementRef;

use super::Action;
use super::aim::hindered;
use crate::command::Context;
use crate::fs::Target;
use crate::input::{Chord, Key, Modifiers};

/// The element that keys would reach in the current tab, through any frames.
pub async fn focused(cx: &Context<'_>) -> Result<Target> {
    let tab = cx.current_tab().await?;
    // Until then a page in the background does not count as focused.
    tab.attach().await?;
    let mut place = cx.read_page(&tab).await?;
    let (page, mut frame) = (place.page.clone(), 0);
    loop {
        let id = page.frames.get(frame).copied().flatten().unwrap_or_default();
        let Some(id) = tab.probe(id, &FocusedId).await? else { return Ok(place) };
        let element = ElementRef { frame, id };
        place = place.at_element(element);
        let inner = page.tree.dom().frames().iter().enumerate().find(|(_, inner)| inner.owner == Some(element));
        match inner.map(|(index, inner)| (index, &inner.content)) {
            Some((index, Ok(_))) => frame = index,
            Some((_, Err(reason))) => {
                return Err(Error::Denied(format!("the focus is in a frame that cannot be used: {reason}")));
            }
            None if place.dom().is_none_or(|dom| dom.tag() == "iframe") && cx.sites().is_restricted() => {
                fail!("the focus is in a part of the page that cannot be read; `focus` an element first")
            }
            None => return Ok(place),
        }
    }
}

impl Action<'_> {
    pub async fn focus(&mut self, target: &Target) -> Result<()> {
        self.confirm(target).await?;
        self.will_act();
        let hindrance = target.ask(&TakeFocus).await?;
        self.mark_verified(true);
        hindrance.map_or(Ok(()), |hindrance| Err(hindered(target, hindrance)))
    }

    pub async fn press(&mut self, chord: &Chord) -> Result<()> {
        let mut down = self.devices.modifiers.get();
        let keys: Vec<_> = chord.modifiers.without(down).keys().chain([chord.key.clone()]).collect();
        let mut events = Vec::new();
        for key in &keys {
            events.push(key.down(down));
            down = down.with(key.modifier());
        }
        for key in keys.iter().rev() {
            events.push(key.up(down));
            down = down.without(key.modifier());
        }
        self.send_keys(events).await
    }

    pub(super) async fn press_named(&mut self, chord: &str) -> Result<()> {
        self.press(&chord.parse().map_err(Error::Failed)?).await
    }

    /// Presses or releases without the other half.
    pub async fn hold(&mut self, chord: &Chord, is_down: bool) -> Result<()> {
        for key in chord.modifiers.keys().chain([chord.key.clone()]) {
            let before = self.devices.modifiers.get();
            self.devices.modifiers.set(if is_down {
                before.with(key.modifier())
            } else {
                before.without(key.modifier())
            });
            self.send_keys([if is_down { key.down(before) } else { key.up(before) }]).await?;
        }
        Ok(())
    }

    /// One key for each character, or where there is no such key, as an input method would.
    pub(super) async fn type_keys(&mut self, line: &str) -> Result<()> {
        for char in line.chars() {
            if char.is_control() || char.len_utf16() > 1 {
                self.insert(&char.to_string()).await?;
            } else {
                let (key, none) = (Key::of(char), Modifiers::default());
                self.send_keys([key.down(none), key.up(none)]).await?;
            }
        }
        Ok(())
    }

    /// All at once, between key events for the pages that listen to nothing else.
    pub(super) async fn insert(&mut self, text: &str) -> Result<()> {
        let (key, none) = (Key::unidentified(), Modifiers::default());
        self.will_act();
        futures::try_join!(self.tab.input(key.down(none)), self.tab.input(InsertText { text }),)?;
        self.send_keys([key.up(none)]).await
    }

    /// A new line with no `keydown`, which a chat's message box would take for "send".
    pub(super) async fn break_line(&mut self) -> Result<()> {
        self.send_keys([KeyEvent { kind: KeyKind::Char, text: Some("\r".into()), ..KeyEvent::default() }]).await
    }

    async fn send_keys(&mut self, events: impl IntoIterator<Item = KeyEvent>) -> Result<()> {
        self.will_act();
        let sent = events.into_iter().map(|event| self.tab.input(event));
        futures::future::try_join_all(sent).await.map(drop)
    }
}
