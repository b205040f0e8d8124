//! Following the person in a tab. Only while it attends does the probe speak unasked, in [`Report`]s.

use crate::{DateSection, ElementId, Item};

methods! {
    /// It lapses unless it is renewed every few seconds.
    Method attend: Attend { duty: Duty, banner: Banner } -> ();
    /// Reports what it has held back, and takes the banner away.
    Method stopAttending: StopAttending -> ();
}

shapes! {
    #[derive(Copy)]
    pub enum Duty {
        Record,
        /// A press is reported, and kept from the page.
        Pick,
        /// Only the banner's buttons are reported.
        Wait,
    }

    /// What the top frame shows meanwhile.
    pub struct Banner {
        pub title: String,
        pub text: String,
        /// The first goes on or ends well; a second gives up.
        pub buttons: Vec<String>,
    }

    pub struct Report {
        /// The frame's capture from just before the deed. `None` if it is that of the last report.
        pub capture: Option<String>,
        /// Equal for the deeds that work one widget.
        pub group: u32,
        /// It stands for all of its group so far.
        pub is_summary: bool,
        pub deed: Deed,
    }

    pub enum Deed {
        Click(Press),
        Drag(Carry),
        Key(Stroke),
        Fill(ElementId, Entered),
        /// A slider's thumb and its value, then the whole slider and all of its values.
        Slide((ElementId, f64), (ElementId, Vec<f64>)),
        /// A drop-down, and each option that was chosen with those that were on offer.
        Choose(ElementId, Vec<(Item, Vec<Item>)>),
        /// A native select, and the words for its options.
        Select(ElementId, Vec<String>),
        /// What could take the files, the best first, and their names.
        Upload(Vec<ElementId>, Vec<String>),
        /// Back or Forward is about to be taken: by the person, or else by the page. Only within one origin.
        Turn(bool),
        /// As a summary, it takes its group back.
        Nothing,
        /// By the number of the banner's button.
        Answer(usize),
    }

    pub struct Press {
        pub id: ElementId,
        pub button: u8,
        pub modifiers: Vec<String>,
        pub is_second: bool,
        /// It fills the window, as a backdrop does.
        pub is_blank: bool,
        /// Each has brought up the next under the pointer, and the last the element itself.
        pub hovers: Vec<ElementId>,
        /// The last of them shows it within its own bounds, as a row does its buttons.
        pub is_within_hover: bool,
    }

    pub struct Carry {
        pub id: ElementId,
        /// What was at the place of the drop when the drag began, from the inside out.
        pub onto: Vec<ElementId>,
        /// The drop was on no words.
        pub is_onto_area: bool,
    }

    pub struct Stroke {
        pub chord: String,
        pub focus: Option<ElementId>,
    }

    pub enum Entered {
        Text(String),
        Sections(Vec<DateSection>),
        /// A password or a card's number, which stays in the page.
        Secret,
        /// More of the secret that the field held already.
        MoreSecret,
        /// A one-time code, which stays there too.
        Code,
        /// An editor does not give its text away.
        Unknown,
    }
}
