//! Trusted key input, which goes wherever the focus is.

use domshell_browser::TOP_FRAME;
use domshell_browser::devtools::{InsertText, KeyEvent, KeyKind};
use domshell_probe::{FocusedId, IsFocusInEditor, TakeFocus, TakesMeta};
use domshell_session::error::{Error, Result, fail};
use domshell_tree::ElementRef;

use super::Action;
use super::aim::hindered;
use crate::command::Context;
use crate::fs::Target;
use crate::input::{Chord, Key, Modifiers, System};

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

    /// The system that the page believes it is on. It is asked only if that matters to these modifiers or the held ones.
    pub(super) async fn system_for(&self, modifiers: Modifiers) -> System {
        if modifiers.with(self.devices.modifiers.get()).are_plain() {
            return System::Other;
        }
        let frame = self.subject.as_ref().map_or(TOP_FRAME, Target::frame);
        match Box::pin(self.tab.platform(frame)).await {
            Some(platform) => System::of(&platform),
            None => self.browsers_system().await,
        }
    }

    pub(super) async fn browsers_system(&self) -> System {
        if Box::pin(self.tab.is_on_mac()).await { System::Mac } else { System::Other }
    }

    /// The chord with the page's `ControlOrMeta`, and whose editing commands go with it: a Mac's, if the page or the
    /// browser is on one.
    async fn resolve(&self, chord: &Chord) -> (Chord, System) {
        let pages = self.system_for(chord.all_modifiers()).await;
        let is_plain = chord.modifiers.with(self.devices.modifiers.get()).are_plain();
        let is_settled = pages == System::Mac || (is_plain && !chord.key.name.starts_with("Page"));
        (chord.on(pages), if is_settled { pages } else { self.browsers_system().await })
    }

    /// The chord that does at `focus` what was asked for. A Mac's editors take Control+a for "start of line", and
    /// ignore Control+z.
    pub async fn adapt(&self, chord: &Chord, focus: &Target) -> Chord {
        let (frame, system) = (focus.frame(), self.system_for(chord.all_modifiers()).await);
        let Some(portable) = chord.of_edit_menu() else { return chord.on(system) };
        if !self.tab.probe(frame, &IsFocusInEditor).await.unwrap_or_default() {
            return chord.on(system);
        }
        let takes_meta =
            if chord.selects_all() { self.tab.probe(frame, &TakesMeta).await.ok().flatten() } else { None };
        portable.on(takes_meta.map_or(system, |takes_meta| if takes_meta { System::Mac } else { System::Other }))
    }

    pub async fn press(&mut self, chord: &Chord) -> Result<()> {
        let (chord, system) = self.resolve(chord).await;
        let mut down = self.devices.modifiers.get();
        let keys: Vec<_> = chord.modifiers.without(down).keys().chain([chord.key]).collect();
        let mut events = Vec::new();
        for key in &keys {
            events.push(key.down(down, system));
            down = down.with(key.modifier());
        }
        for key in keys.iter().rev() {
            events.push(key.up(down));
            down = down.without(key.modifier());
        }
        self.send_keys(events).await
    }

    pub(super) async fn select_all(&mut self, editor: &Target) -> Result<()> {
        let chord = self.adapt(&"ControlOrMeta+a".parse().map_err(Error::Failed)?, editor).await;
        self.press(&chord).await
    }

    pub(super) async fn press_named(&mut self, chord: &str) -> Result<()> {
        self.press(&chord.parse().map_err(Error::Failed)?).await
    }

    /// Presses or releases without the other half.
    pub async fn hold(&mut self, chord: &Chord, is_down: bool) -> Result<()> {
        let (chord, system) = self.resolve(chord).await;
        for key in chord.modifiers.keys().chain([chord.key]) {
            let before = self.devices.modifiers.get();
            self.devices.modifiers.set(if is_down {
                before.with(key.modifier())
            } else {
                before.without(key.modifier())
            });
            self.send_keys([if is_down { key.down(before, system) } else { key.up(before) }]).await?;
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
                self.send_keys([key.down(none, System::Other), key.up(none)]).await?;
            }
        }
        Ok(())
    }

    /// All at once, between key events for the pages that listen to nothing else.
    pub(super) async fn insert(&mut self, text: &str) -> Result<()> {
        let (key, none) = (Key::unidentified(), Modifiers::default());
        self.will_act();
        futures::try_join!(self.tab.input(key.down(none, System::Other)), self.tab.input(InsertText { text }),)?;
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
