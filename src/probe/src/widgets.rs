//! Controls that a page builds for itself.

use crate::ElementId;

methods! {
    ElementMethod widgetOf: WidgetOf -> Widget;
    ElementMethod readThumb: ReadThumb -> Thumb;
    /// The boxes are compared with `code` in the page, since it may be secret.
    Method readBoxes: ReadBoxes { ids: Vec<ElementId>, code: String } -> BoxContents;
    ElementMethod readSections: ReadSections -> Vec<DateSection>;
    ElementMethod describeEditor: DescribeEditor -> Editor;
    /// Offers the text as a paste. False if the editor took no notice.
    ElementMethod pasteText: PasteText { text: String } -> bool;
    /// All of a code editor's text, or `None` if it gives away only a part.
    ElementMethod editorText: EditorText -> Option<String>;
    /// Whether the focus is in rich text or code, and not in a terminal.
    Method isFocusInEditor: IsFocusInEditor -> bool;
    /// Whether the editor that has the focus selects all with Meta+a, if that can be told. A code editor is offered it.
    Method takesMeta: TakesMeta -> Option<bool>;
}

shapes! {
    /// What an element is, holds or stands for.
    pub enum Widget {
        /// A code editor, by the element that takes its keys.
        Editor(ElementId),
        /// A date or time with a spin button for each part.
        Sections,
        /// By its thumbs.
        Slider(Vec<ElementId>),
        Code(CodeBoxes),
        /// Options that are always in view.
        List(ElementId),
        Opener(Opener),
        Other,
    }

    /// Anything that might open a menu or a calendar, which includes text fields and plain buttons.
    pub struct Opener {
        pub id: ElementId,
        /// ARIA says that it opens something.
        pub is_declared: bool,
        /// It has an arrow, a hidden menu or the like.
        pub looks_like_one: bool,
        pub is_editable: bool,
        /// It is or has an input, which may be read-only.
        pub is_field: bool,
/// Its input, if any, holds no text.
pub is_empty: bool,
        pub is_secret: bool,
        /// The input's placeholder.
        pub hint: String,
        /// The pieces of text that it shows as its choice.
        pub shown: Vec<String>,
        /// Each piece is a choice of its own.
        pub has_chips: bool,
    }

    pub struct Thumb {
        pub now: Option<f64>,
        pub min: Option<f64>,
        pub max: Option<f64>,
        pub is_native: bool,
        pub is_locked: bool,
        pub is_upright: bool,
        /// The length of its track in pixels.
        pub track: f64,
    }

    /// A box for each character.
    pub struct CodeBoxes {
        pub ids: Vec<ElementId>,
        pub is_secret: bool,
    }

    pub struct BoxContents {
        pub filled: Vec<bool>,
        pub holds_code: bool,
    }

    #[derive(Default)]
    pub struct DateSection {
        pub id: ElementId,
        pub name: String,
        pub text: String,
        pub now: Option<f64>,
        pub max: Option<f64>,
        pub is_locked: bool,
    }

    pub struct Editor {
        /// Where it draws its lines.
        pub surface: ElementId,
        pub is_locked: bool,
        pub has_focus: bool,
        /// The text in view, run together.
        pub drawn: String,
    }
}
