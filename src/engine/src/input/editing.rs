//! The editing command that goes with a chord.
//!
//! On a Mac most of them come from the menu bar or from Cocoa's key bindings, and the debugger's keys pass by both. So
//! each is named in the event, where it runs unless the page has taken the key. Elsewhere Chrome binds them itself.

use super::{Modifiers, System};

const NONE: Modifiers = Modifiers::NONE;
const CONTROL: Modifiers = Modifiers::CONTROL;
const ALT: Modifiers = Modifiers::ALT;
const META: Modifiers = Modifiers::META;

/// `code` is the key's place on the keyboard, such as `KeyA`.
pub fn command(code: &str, held: Modifiers, system: System) -> Option<String> {
    let (key, has_shift) = (code.trim_start_matches("Key").trim_start_matches("Arrow"), held.has(Modifiers::SHIFT));
    let held = held.without(Modifiers::SHIFT);
    let of_mac = || on_a_mac(key, held).or_else(|| as_elsewhere(key, held)).filter(|_| system == System::Mac);
    let command = of_edit_menu(key, held).or_else(of_mac)?;
    Some(match command {
        _ if !has_shift => command.into(),
        "undo" => "redo".into(),
        "paste" => "pasteAndMatchStyle".into(),
        _ if command.starts_with("move") => format!("{command}AndModifySelection"),
        _ => return None,
    })
}

pub fn is_in_edit_menu(code: &str) -> bool {
    code.strip_prefix("Key").is_some_and(|key| of_edit_menu(key, CONTROL).is_some())
}

fn of_edit_menu(key: &str, held: Modifiers) -> Option<&'static str> {
    Some(match (held, key) {
        (CONTROL | META, "A") => "selectAll",
        (CONTROL | META, "C") => "copy",
        (CONTROL | META, "X") => "cut",
        (CONTROL | META, "V") => "paste",
        (CONTROL | META, "Z") => "undo",
        _ => return None,
    })
}

/// A script that was written on Windows or Linux means the same on a Mac, where the keys have no other use.
fn as_elsewhere(key: &str, held: Modifiers) -> Option<&'static str> {
    Some(match (held, key) {
        (CONTROL | META, "Y") => "redo",
        (CONTROL | META, "Home") => "moveToBeginningOfDocument",
        (CONTROL | META, "End") => "moveToEndOfDocument",
        (CONTROL, "B") => "toggleBold",
        (CONTROL, "I") => "toggleItalic",
        (CONTROL, "U") => "toggleUnderline",
        (CONTROL, "Left") => "moveWordLeft",
        (CONTROL, "Right") => "moveWordRight",
        (CONTROL, "Up") => "moveParagraphBackward",
        (CONTROL, "Down") => "moveParagraphForward",
        (CONTROL, "Backspace") => "deleteWordBackward",
        (CONTROL, "Delete") => "deleteWordForward",
        (NONE, "PageUp") => "movePageUp",
        (NONE, "PageDown") => "movePageDown",
        _ => return None,
    })
}

fn on_a_mac(key: &str, held: Modifiers) -> Option<&'static str> {
    const CONTROL_ALT: Modifiers = CONTROL.with(ALT);
    Some(match (held, key) {
        (ALT, "Left" | "Right" | "Up" | "Down" | "Backspace" | "Delete") | (META, "B" | "I" | "U") => {
            return as_elsewhere(key, CONTROL);
        }
        (ALT, "PageUp" | "PageDown") => return as_elsewhere(key, NONE),
        (META, "Left") => "moveToLeftEndOfLine",
        (META, "Right") => "moveToRightEndOfLine",
        (META, "Up") => "moveToBeginningOfDocument",
        (META, "Down") => "moveToEndOfDocument",
        (META, "Backspace") => "deleteToBeginningOfLine",
        // The keys of Emacs, but for A, V and Y, which scripts mean as they are meant elsewhere.
        (CONTROL, "B") => "moveBackward",
        (CONTROL, "F") => "moveForward",
        (CONTROL, "P") => "moveUp",
        (CONTROL, "N") => "moveDown",
        (CONTROL, "E") => "moveToEndOfParagraph",
        (CONTROL, "H") => "deleteBackward",
        (CONTROL, "D") => "deleteForward",
        (CONTROL, "K") => "deleteToEndOfParagraph",
        (CONTROL, "T") => "transpose",
        (CONTROL_ALT, "B") => "moveWordBackward",
        (CONTROL_ALT, "F") => "moveWordForward",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::super::Chord;
    use super::*;

    #[test]
    fn each_chord_has_its_systems_command() {
        for (typed, on_mac, elsewhere) in [
            ("ControlOrMeta+a", "selectAll", "selectAll"),
            ("Control+a", "selectAll", "selectAll"),
            ("Meta+x", "cut", "cut"),
            ("ControlOrMeta+Shift+z", "redo", "redo"),
            ("ControlOrMeta+Shift+v", "pasteAndMatchStyle", "pasteAndMatchStyle"),
            ("ControlOrMeta+b", "toggleBold", ""),
            ("ControlOrMeta+End", "moveToEndOfDocument", ""),
            ("Control+Shift+Left", "moveWordLeftAndModifySelection", ""),
            ("PageDown", "movePageDown", ""),
            ("ControlOrMeta+Left", "moveToLeftEndOfLine", ""),
            ("ControlOrMeta+Backspace", "deleteToBeginningOfLine", ""),
            ("Meta+Shift+Down", "moveToEndOfDocumentAndModifySelection", ""),
            ("Alt+Shift+Up", "moveParagraphBackwardAndModifySelection", ""),
            ("Alt+Backspace", "deleteWordBackward", ""),
            ("Control+b", "moveBackward", ""),
            ("Control+k", "deleteToEndOfParagraph", ""),
            ("Control+Alt+f", "moveWordForward", ""),
            ("Control+Shift+a", "", ""),
            ("Control+Meta+a", "", ""),
            ("Alt+a", "", ""),
            ("Shift+End", "", ""),
            ("a", "", ""),
        ] {
            for (system, expected) in [(System::Mac, on_mac), (System::Other, elsewhere)] {
                let Chord { modifiers, key } = typed.parse::<Chord>().unwrap().on(system);
                let [sent] = key.down(modifiers, system).commands.unwrap_or_default();
                assert_eq!(sent, expected, "{typed} on {system:?}");
            }
        }
    }
}
