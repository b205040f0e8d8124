//! Keys by name, as a US keyboard sends them.

use std::str::FromStr;

use domshell_browser::devtools::{KeyEvent, KeyKind};
use domshell_filters::wording::{clipped, suggestion};

use super::{System, editing};

/// Each key's name, legacy code and other spellings.
const NAMED: &[(&str, u8, &[&str])] = &[
    ("Enter", 13, &["return"]),
    ("Tab", 9, &[]),
    ("Escape", 27, &["esc"]),
    ("Backspace", 8, &[]),
    ("Delete", 46, &["del"]),
    ("Insert", 45, &[]),
    ("ArrowLeft", 37, &["left"]),
    ("ArrowUp", 38, &["up"]),
    ("ArrowRight", 39, &["right"]),
    ("ArrowDown", 40, &["down"]),
    ("Home", 36, &[]),
    ("End", 35, &[]),
    ("PageUp", 33, &["pgup"]),
    ("PageDown", 34, &["pgdn"]),
    ("CapsLock", 20, &[]),
    ("ContextMenu", 93, &[]),
    ("Shift", 16, &["shiftleft"]),
    ("Control", 17, &["ctrl", "controlleft"]),
    ("Alt", 18, &["option", "altleft"]),
    ("Meta", 91, &["cmd", "command", "metaleft"]),
    ("ControlOrMeta", 0, &[]),
];

/// Each key's plain and shifted character, code and legacy code.
const PUNCTUATION: &[(char, char, &str, u8)] = &[
    (' ', ' ', "Space", 32),
    (';', ':', "Semicolon", 186),
    ('=', '+', "Equal", 187),
    (',', '<', "Comma", 188),
    ('-', '_', "Minus", 189),
    ('.', '>', "Period", 190),
    ('/', '?', "Slash", 191),
    ('`', '~', "Backquote", 192),
    ('[', '{', "BracketLeft", 219),
    ('\\', '|', "Backslash", 220),
    (']', '}', "BracketRight", 221),
    ('\'', '"', "Quote", 222),
];
const SHIFTED_DIGITS: &str = ")!@#$%^&*(";
const MODIFIERS: [(&str, u8); 5] = [("ControlOrMeta", 16), ("Control", 2), ("Alt", 1), ("Meta", 4), ("Shift", 8)];

/// The debugger's bits for Alt, Control, Meta and Shift, and one of our own until the system is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Modifiers(u8);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Key {
    pub name: String,
    code: String,
    legacy_code: u8,
    needs_shift: bool,
}

/// A key with the modifiers held for it, as in `Control+Shift+k`.
#[derive(Clone, Debug, PartialEq)]
pub struct Chord {
    pub modifiers: Modifiers,
    pub key: Key,
}

impl Modifiers {
    pub const NONE: Self = Self(0);
    pub const ALT: Self = Self(1);
    pub const CONTROL: Self = Self(2);
    pub const META: Self = Self(4);
    pub const SHIFT: Self = Self(8);
    const CONTROL_OR_META: Self = Self(16);

    pub(super) fn bits(self) -> u8 {
        self.0
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(super) fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether they mean the same on every system.
    pub fn are_plain(self) -> bool {
        self.without(Self::SHIFT) == Self::NONE
    }

    fn replace(self, old: Self, new: Self) -> Self {
        if self.has(old) { self.without(old).with(new) } else { self }
    }

    /// With `ControlOrMeta` decided.
    pub fn on(self, system: System) -> Self {
        self.replace(Self::CONTROL_OR_META, if system == System::Mac { Self::META } else { Self::CONTROL })
    }

    /// For the left button. With Control, Chrome on a Mac opens the context menu and sends no click.
    pub fn for_click(self, system: System) -> Self {
        self.replace(Self::CONTROL, Self::CONTROL_OR_META).on(system)
    }

    pub fn keys(self) -> impl DoubleEndedIterator<Item = Key> {
        MODIFIERS.into_iter().filter(move |(_, bit)| self.has(Self(*bit))).filter_map(|(name, _)| name.parse().ok())
    }
}

impl FromStr for Modifiers {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        list.split([',', '+']).map(str::trim).filter(|word| !word.is_empty()).try_fold(Self(0), |all, word| {
            let own = word.parse().map(|key: Key| key.modifier()).ok().filter(|own| own.0 != 0);
            own.map(|own| all.with(own))
                .ok_or_else(|| "the modifiers are Control, Shift, Alt, Meta and ControlOrMeta".into())
        })
    }
}

impl Key {
    pub fn of(char: char) -> Self {
        let upper = char.to_ascii_uppercase();
        let digit = char.to_digit(10).map(|digit| digit as usize).or(SHIFTED_DIGITS.find(char));
        let (code, legacy_code, needs_shift) = if char.is_ascii_alphabetic() {
            (format!("Key{upper}"), upper as u8, char == upper)
        } else if let Some(digit) = digit {
            (format!("Digit{digit}"), b'0' + digit as u8, !char.is_ascii_digit())
        } else {
            let found = PUNCTUATION.iter().find(|(plain, shifted, ..)| [*plain, *shifted].contains(&char));
            found.map(|(plain, _, code, legacy)| (code.to_string(), *legacy, char != *plain)).unwrap_or_default()
        };
        Self { name: char.into(), code, legacy_code, needs_shift }
    }

    /// What an on-screen keyboard sends around the text that it inserts.
    pub fn unidentified() -> Self {
        Self { name: "Unidentified".into(), ..Self::default() }
    }

    pub fn modifier(&self) -> Modifiers {
        Modifiers(MODIFIERS.iter().find(|(name, _)| *name == self.name).map_or(0, |(_, bit)| *bit))
    }

    pub fn is_character(&self) -> bool {
        self.name.chars().count() == 1
    }

    pub fn down(&self, held: Modifiers, system: System) -> KeyEvent {
        let mut event = self.event(KeyKind::RawKeyDown, held.with(self.modifier()));
        if held.are_plain() && (self.is_character() || self.name == "Enter") {
            event.kind = KeyKind::KeyDown;
            event.text = if self.is_character() { event.key.clone() } else { Some("\r".into()) };
        }
        event.commands = editing::command(&self.code, held, system).map(|command| [command]);
        event
    }

    pub fn up(&self, held: Modifiers) -> KeyEvent {
        self.event(KeyKind::KeyUp, held.without(self.modifier()))
    }

    fn event(&self, kind: KeyKind, held: Modifiers) -> KeyEvent {
        let shifted = || (' '..='~').map(Self::of).find(|key| key.code == self.code && key.needs_shift);
        let name = held.has(Modifiers::SHIFT).then(shifted).flatten().map(|key| key.name);
        let is_shortcut = !held.are_plain() && self.code.starts_with("Key");
        let name = name.unwrap_or_else(|| if is_shortcut { self.name.to_lowercase() } else { self.name.clone() });
        let held = if self.needs_shift && !is_shortcut { held.with(Modifiers::SHIFT) } else { held };
        KeyEvent {
            kind,
            key: Some(name),
            code: Some(self.code.clone()),
            windows_virtual_key_code: self.legacy_code,
            modifiers: held.0,
            location: u8::from(self.modifier().0 != 0),
            ..KeyEvent::default()
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let mut chars = word.chars();
        if let (Some(char), None) = (chars.next(), chars.next()) {
            return Ok(Self::of(char));
        }
        let lower = word.to_lowercase();
        let named = NAMED.iter().find(|(name, _, others)| name.eq_ignore_ascii_case(word) || others.contains(&&*lower));
        let function =
            lower.strip_prefix('f').and_then(|number| number.parse::<u8>().ok()).filter(|n| (1..=24).contains(n));
        let found = named.map(|(name, legacy, _)| (name.to_string(), *legacy));
        if let Some((name, legacy_code)) = found.or(function.map(|number| (format!("F{number}"), 111 + number))) {
            let side = if MODIFIERS.iter().any(|(modifier, _)| *modifier == name) { "Left" } else { "" };
            return Ok(Self { code: format!("{name}{side}"), name, legacy_code, needs_shift: false });
        }
        (' '..='~').map(Self::of).find(|key| !key.needs_shift && key.code.eq_ignore_ascii_case(word)).ok_or_else(|| {
            let names: Vec<_> = NAMED.iter().map(|(name, ..)| name.to_lowercase()).collect();
            let hint =
                suggestion(word, names.iter().map(String::as_str), "give one such as Enter or a; `type` types text");
            format!("no key is called {}{hint}", clipped(word, 40))
        })
    }
}

impl Chord {
    /// The key itself may be one.
    pub fn all_modifiers(&self) -> Modifiers {
        self.modifiers.with(self.key.modifier())
    }

    /// With `ControlOrMeta` decided, which `keydown` may give as the key itself.
    pub fn on(&self, system: System) -> Self {
        let key = self.key.modifier().on(system).keys().next().unwrap_or_else(|| self.key.clone());
        Self { modifiers: self.modifiers.on(system), key }
    }

    /// The same with `ControlOrMeta`, if it is Control or that with A, C, X, V or Z.
    pub fn of_edit_menu(&self) -> Option<Self> {
        let modifiers = self.modifiers.replace(Modifiers::CONTROL, Modifiers::CONTROL_OR_META);
        let is_menus = editing::is_in_edit_menu(&self.key.code);
        (is_menus && modifiers.without(Modifiers::SHIFT) == Modifiers::CONTROL_OR_META)
            .then(|| Self { modifiers, key: self.key.clone() })
    }

    /// For a chord of the Edit menu.
    pub fn selects_all(&self) -> bool {
        self.key.code == "KeyA" && !self.modifiers.has(Modifiers::SHIFT)
    }
}

impl FromStr for Chord {
    type Err = String;

    fn from_str(chord: &str) -> Result<Self, String> {
        // The key itself may be a plus.
        let split = chord.strip_suffix('+').unwrap_or(chord).rfind('+').and_then(|at| chord.split_at_checked(at + 1));
        let (modifiers, key) = split.unwrap_or(("", chord));
        Ok(Self { modifiers: modifiers.parse()?, key: key.parse()? })
    }
}

impl std::fmt::Display for Chord {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.modifiers.keys().try_for_each(|key| write!(out, "{}+", key.name))?;
        out.write_str(if self.key.name == " " { "Space" } else { &self.key.name })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chords_are_read_as_people_write_them() {
        for (typed, meant) in [
            ("enter", "Enter"),
            ("ctrl+shift+Left", "Control+Shift+ArrowLeft"),
            ("+", "+"),
            ("Control++", "Control++"),
            ("Space", "Space"),
            ("KeyQ", "q"),
            ("f12", "F12"),
            ("é", "é"),
        ] {
            assert_eq!(typed.parse::<Chord>().unwrap().to_string(), meant);
        }
        for typed in ["", "Entr", "F99", "a+b", "Control+", "hello"] {
            assert!(typed.parse::<Chord>().is_err(), "{typed}");
        }
    }

    #[test]
    fn control_or_meta_follows_the_platform() {
        for (platform, meant) in [("MacIntel", "Meta"), ("iPad", "Meta"), ("Win32", "Control"), ("", "Control")] {
            let system = System::of(platform);
            let on = |typed: &str| typed.parse::<Chord>().unwrap().on(system).to_string();
            assert_eq!(on("controlormeta+shift+k"), format!("{meant}+Shift+k"));
            assert_eq!(on("ControlOrMeta"), meant);
            assert_eq!([on("Control+k"), on("Meta+k"), on("Control")], ["Control+k", "Meta+k", "Control"]);
            let clicking = "ctrl,shift".parse::<Modifiers>().unwrap().for_click(system);
            assert_eq!(Ok(clicking), format!("{meant},Shift").parse());
        }
    }

    #[test]
    fn only_the_edit_menus_keys_are_adapted() {
        let changed = |typed: &str| typed.parse::<Chord>().unwrap().of_edit_menu().map(|chord| chord.to_string());
        assert_eq!(changed("Control+Shift+z").as_deref(), Some("ControlOrMeta+Shift+z"));
        assert_eq!(["Control+k", "Control+Alt+a", "Meta+a", "a"].map(changed), [None, None, None, None]);
    }

    #[test]
    fn shift_changes_the_character_and_control_types_none() {
        assert_eq!(Key::of('1').down(Modifiers::SHIFT, System::Other).text.as_deref(), Some("!"));
        assert_eq!(Key::of('.').down(Modifiers::NONE, System::Other).windows_virtual_key_code, 190);
        assert_eq!(Key::of('a').down(Modifiers::CONTROL, System::Other).text, None);
    }
}
