//! Fields that take text or files.

use crate::ElementId;

methods! {
    /// The field that the element is, labels or holds, and what the browser would make of `text` there.
    ElementMethod describeField: DescribeField { text: String } -> Option<Field>;
    /// Focuses the field, selects what is to be replaced, and guards the keys. False if the focus went elsewhere.
    ElementMethod enterField: EnterField { replace: bool } -> bool;
    /// Sets a picker's value, and gives it as the browser writes it.
    ElementMethod setFieldValue: SetFieldValue { text: String } -> String;
    /// What came of typing into the field that was last entered or set; `None` in a document that has had none.
    /// A secret is compared with `text`, and searched for the characters of `essentials`.
    /// With `remembers`, the field is kept for `reviewEntered`.
    Method readTyped: ReadTyped { text: String, essentials: String, remembers: bool } -> Option<Typed>;
    /// The remembered fields that have changed since the last call: `all`, or those that the focus has left since.
    /// With `guards_enter`, a submit by Enter is stopped if one changes on the way.
    Method reviewEntered: ReviewEntered { all: bool, guards_enter: bool } -> Review;
    Method forgetEntered: ForgetEntered -> ();
    ElementMethod fileInputFor: FileInputFor -> Option<ElementId>;
    /// Listens for the input that the debugger will pass over.
    Method awaitChooser: AwaitChooser -> ();
    /// With no `id`, the files go to the input whose chooser has just opened.
    Method giveFiles: GiveFiles { id: Option<ElementId>, files: Vec<GivenFile> } -> ();
    ElementMethod dropFiles: DropFiles { files: Vec<GivenFile> } -> Dropped;
}

shapes! {
    #[derive(Default)]
    pub struct Field {
        pub id: ElementId,
        /// The `type` of an input, textarea or select. `None` for an editor.
        pub control: Option<String>,
        pub secret: bool,
        pub disabled: bool,
        pub read_only: bool,
        /// In UTF-16 units.
        pub max_length: Option<usize>,
        /// For an input whose value the browser parses, such as a date.
        pub trial: Option<Trial>,
    }

    /// What a copy of the input made of the text. The limits are its attributes, which may be empty.
    #[derive(Default)]
    pub struct Trial {
        pub is_taken: bool,
        pub is_out_of_range: bool,
        pub min: String,
        pub max: String,
        pub step: String,
    }

    pub struct Typed {
        /// The focus left, and the guard stopped the keys.
        pub has_strayed: bool,
        pub contents: Contents,
    }

    pub enum Contents {
        Open(OpenText),
        /// A secret stays in the page.
        Secret(Likeness),
    }

    #[derive(Default)]
    pub struct OpenText {
        pub before: String,
        pub now: String,
        /// `now` up to a selection that reaches its end, as an inline completion does.
        pub unselected: Option<String>,
        pub is_editor: bool,
    }

    /// How what a field holds compares with the text. "Letters" are letters and digits in any case, and nothing else.
    #[derive(Copy, Default)]
    pub struct Likeness {
        pub is_equal: bool,
        pub has_text: bool,
        pub is_unchanged: bool,
        pub has_same_letters: bool,
        /// The rest leave out an inline completion.
        pub has_essentials: bool,
        pub has_letters: bool,
        pub adds_letters: bool,
        /// It adds some, and they are a dialling code or decimals that are zero.
        pub is_padded: bool,
        /// One of the two ends in more decimals than the other.
        pub moves_point: bool,
    }

    #[derive(Default)]
    pub struct Review {
        pub changed: Vec<ChangedField>,
        pub stopped_submit: bool,
    }

    pub struct ChangedField {
        pub id: ElementId,
        pub is_focused: bool,
        /// `None` for a secret, which is told of only when it has been emptied.
        pub texts: Option<FieldTexts>,
    }

    pub struct FieldTexts {
        /// Before anything was typed.
        pub before: String,
        pub typed: String,
        /// When it was last looked at.
        pub held: String,
        pub now: String,
    }

    #[derive(Copy)]
    pub enum Dropped {
        Taken,
        /// By the page as a whole, which may only keep the browser from opening the file.
        TakenByPage,
        Refused,
    }

    pub struct GivenFile {
        pub name: String,
        pub mime_type: String,
        pub base64: String,
    }
}
