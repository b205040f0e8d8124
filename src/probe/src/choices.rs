//! Boxes that are ticked and options that are chosen.

use crate::ElementId;

methods! {
    /// `None` for what cannot be ticked.
    ElementMethod toggleState: ToggleState -> Option<Tick>;
    /// Whether a drawn switch has its knob at the far end.
    ElementMethod isKnobAtEnd: IsKnobAtEnd -> bool;
    /// `None` unless the element is a native select or stands for one.
    ElementMethod offeredOptions: OfferedOptions -> Option<OptionList>;
    /// The labels of what a native select has chosen. `None` for any other element.
    ElementMethod chosenOptions: ChosenOptions -> Option<Vec<String>>;
    /// Gives the labels of what is then chosen. `None`, with nothing done, if the select no longer has `count` options
    /// with each of `picks` at its index.
    ElementMethod chooseOptions: ChooseOptions { picks: Vec<(usize, Offer)>, count: usize } -> Option<Vec<String>>;
    /// The options of a field's `datalist`.
    ElementMethod suggestedOptions: SuggestedOptions -> Vec<Offer>;
}

shapes! {
    pub struct Tick {
        pub id: ElementId,
        pub on: bool,
        pub mixed: bool,
        pub radio: bool,
    }

    pub struct OptionList {
        pub id: ElementId,
        pub multiple: bool,
        pub options: Vec<Offer>,
    }

    /// An option's value, its label with single spaces, and whether it can be chosen. The parts have no names on the
    /// wire, since a select may have thousands.
    pub struct Offer(pub String, pub String, pub bool);
}
