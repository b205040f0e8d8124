//! The capture: one frame's flat DOM as a string, which `extension/probe/capture/format.js` describes.

methods! {
    /// `since` is the revision that the engine has. With `fresh`, nothing remembered is used.
    Method capture: Capture { since: Option<String>, fresh: bool } -> Captured;
    /// The addresses of the style sheets that are closed to scripts, once not knowing their rules has cost enough.
    /// Each is named once.
    Method closedSheets: ClosedSheets -> Vec<String>;
    /// The rules at each of those addresses, with all that they import.
    Method learnSheets: LearnSheets { addresses: Vec<String>, texts: Vec<Option<String>> } -> ();
    /// What a parent of the same origin knows this frame's document by.
    Method frameKey: FrameKey -> String;
    /// Those of `tags` whose classes use `ElementInternals`.
    Method tagsWithInternals: TagsWithInternals { tags: Vec<String> } -> Vec<String>;
}

shapes! {
    #[serde(untagged)]
    pub enum Captured {
        Whole(String),
        /// None if nothing has changed.
        Edits(Vec<Edit>),
        /// It has no elements to capture.
        Pdf,
    }
}

/// Passes over so much of the old text, keeps so much, then adds a string. Lengths are in UTF-16 units.
pub type Edit = (usize, usize, String);

pub const CAPTURE_VERSION: &str = "1";
pub const FIELD_END: char = '\x7f';

macro_rules! facts {
    ($($fact:ident = $letter:literal,)*) => {
        /// What the probe found true of an element. Each is one letter on the wire.
        #[derive(Clone, Copy, Debug)]
        #[repr(u8)]
        pub enum Fact {
            $($fact = $letter,)*
        }

        #[cfg(test)]
        pub(crate) const FACTS: &[Fact] = &[$(Fact::$fact),*];
    };
}

facts! {
    Unrendered = b'n',
    Boxless = b'c',
    Block = b'b',
    InlineBlock = b'a',
    ListItem = b'l',
    TableCell = b't',
    Invisible = b'v',
    SkipsContents = b'k',
    KeepsSpaces = b'w',
    KeepsLines = b'x',
    Pointer = b'p',
    Inert = b'i',
    Custom = b'u',
    Modal = b'm',
    Focused = b'f',
    Checked = b'h',
    Mixed = b'y',
    Disabled = b'd',
    Invalid = b'q',
    Editable = b'e',
    Secret = b's',
    Bordered = b'r',
    ShadowHost = b'o',
    IconFont = b'g',
    InFront = b'j',
    Backdrop = b'z',
    HoldsContent = b'H',
    Struck = b'S',
    SpacedBefore = b'B',
    SpacedAfter = b'A',
    LoneDigit = b'D',
    InPlainSight = b'P',
}
