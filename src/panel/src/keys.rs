//! What the terminal sends for each key, as the edit that readline binds to it.

/// Where the cursor goes, or how far a deletion reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Left,
    Right,
    WordLeft,
    WordRight,
    /// Back over a whole argument, up to white space.
    ArgumentLeft,
    LineStart,
    LineEnd,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    /// Typed or pasted. It may hold line breaks, which never run anything.
    Text(String),
    Move(Motion),
    Delete(Motion),
    /// A deletion that `Yank` brings back.
    Kill(Motion),
    Yank,
    Transpose,
    Undo,
    LastArgument,
    Up,
    Down,
    Search,
    Escape,
    Complete,
    ClearScreen,
    Interrupt,
    Enter,
}

impl Key {
    /// `data` is one input event of xterm.js: a key, composed text or a whole paste.
    pub fn decode(data: &str) -> Option<Self> {
        if let Some(pasted) = data.strip_prefix("\x1b[200~") {
            let pasted = pasted.strip_suffix("\x1b[201~").unwrap_or(pasted);
            return Some(Self::Text(plain_text(pasted).trim_end_matches('\n').to_owned()));
        }
        Some(match data {
            "\r" | "\n" => Self::Enter,
            "\x1b\r" => Self::Text("\n".to_owned()),
            "\t" => Self::Complete,
            "\x02" | "\x1b[D" => Self::Move(Motion::Left),
            "\x06" | "\x1b[C" => Self::Move(Motion::Right),
            "\x1bb" | "\x1b[1;5D" | "\x1b[1;3D" => Self::Move(Motion::WordLeft),
            "\x1bf" | "\x1b[1;5C" | "\x1b[1;3C" => Self::Move(Motion::WordRight),
            "\x01" | "\x1b[H" => Self::Move(Motion::LineStart),
            "\x05" | "\x1b[F" => Self::Move(Motion::LineEnd),
            "\x7f" | "\x08" => Self::Delete(Motion::Left),
            "\x04" | "\x1b[3~" => Self::Delete(Motion::Right),
            "\x1b\x7f" => Self::Kill(Motion::WordLeft),
            "\x1bd" | "\x1b[3;5~" | "\x1b[3;3~" => Self::Kill(Motion::WordRight),
            "\x17" => Self::Kill(Motion::ArgumentLeft),
            "\x15" => Self::Kill(Motion::LineStart),
            "\x0b" => Self::Kill(Motion::LineEnd),
            "\x19" => Self::Yank,
            "\x14" => Self::Transpose,
            "\x1f" | "\x1a" => Self::Undo,
            "\x1b." => Self::LastArgument,
            "\x10" | "\x1b[A" => Self::Up,
            "\x0e" | "\x1b[B" => Self::Down,
            "\x12" => Self::Search,
            "\x1b" | "\x07" => Self::Escape,
            "\x0c" => Self::ClearScreen,
            "\x03" => Self::Interrupt,
            _ if data.starts_with(char::is_control) => return None,
            _ => Self::Text(plain_text(data)),
        })
    }
}

/// Text with Unix line ends, and without the invisible characters that would make it run differently than it reads.
pub fn plain_text(text: &str) -> String {
    let is_kept = |c: &char| matches!(c, '\n' | '\t') || !(c.is_control() || *c == '\u{feff}');
    text.replace("\r\n", "\n").replace('\r', "\n").chars().filter(is_kept).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paste_is_text_whatever_it_holds() {
        let pasted = |text: &str| Key::decode(&format!("\x1b[200~{text}\x1b[201~"));
        assert_eq!(pasted("\u{feff}ls\r\npwd\r\r"), Some(Key::Text("ls\npwd".into())));
        assert_eq!(pasted("\r"), Some(Key::Text(String::new())));
        assert_eq!(pasted("a\x1b[201~\rclose\x03"), Some(Key::Text("a[201~\nclose".into())));
    }

    #[test]
    fn an_unbound_key_types_nothing() {
        assert_eq!(Key::decode("\x1b[15~"), None);
        assert_eq!(Key::decode("\x0f"), None);
    }
}
