//! What a drop-down or a date field opens. One is watched at a time in each frame.

use crate::ElementId;

methods! {
    /// Notes what the page shows, so that the menu can be told from it. With `is_list`, the element is its own menu.
    /// Tells whether something that floats is about to fade in.
    ElementMethod watchMenu: WatchMenu { is_list: bool } -> bool;
    /// `None` in a document where none is watched.
    Method readMenu: ReadMenu -> Option<Menu>;
    /// From now on, only what appears in the place of the open menu counts as the menu.
    Method keepMenu: KeepMenu -> ();
    /// To the start, or on past the options that are drawn. False if it did not move.
    Method scrollMenu: ScrollMenu { to_start: bool } -> bool;
    /// `None` unless the menu shows the days of a month that it names.
    Method readCalendar: ReadCalendar -> Option<Calendar>;
    /// The options that are marked in a list that is always in view.
    ElementMethod readChosen: ReadChosen -> Vec<Item>;
    Method dropFocus: DropFocus -> ();
}

shapes! {
    #[derive(Default)]
    pub struct Menu {
        /// `None` once nothing stands in its place.
        pub trigger: Option<Trigger>,
        pub is_open: bool,
        /// It is drawn over the page.
        pub is_floating: bool,
        /// Something that the page showed at first has gone.
        pub has_lost: bool,
        /// The page lays out more elements than at first, or something fades, so a menu may be about to show.
        pub is_stirring: bool,
        /// It is not open, but something that floats is transparent, and is about to fade in.
        pub is_popup_due: bool,
        pub items: Vec<Item>,
        /// The items have roles or invite clicks, and are not just lines of text.
        pub is_sure: bool,
        pub has_roles: bool,
        pub is_multiple: bool,
        pub scrolls: bool,
        /// It has room for more items than it draws.
        pub is_partial: bool,
        /// The field that filters the items, in the menu or in the trigger.
        pub search: Option<ElementId>,
        /// A button such as "Apply".
        pub confirm: Option<ElementId>,
        /// A button such as "Close".
        pub dismiss: Option<ElementId>,
        /// The texts outside the menu that the page shows more often, and less often, than at first.
        pub gained: Vec<String>,
        pub lost: Vec<String>,
    }

    #[derive(Default)]
    pub struct Trigger {
        pub id: ElementId,
        /// Where a click opens the menu.
        pub face: ElementId,
        /// The pieces of text that it shows as its choice.
        pub shown: Vec<String>,
        /// Its own text field, with what that holds.
        pub field: Option<(ElementId, String)>,
        /// What a second field in the same box holds, as at the end of a range.
        pub next_field: Option<String>,
        pub has_caret: bool,
        /// The pieces of text in and around it.
        pub nearby: Vec<String>,
        pub is_covered: bool,
        pub is_in_dialog: bool,
        /// A backdrop or a caption, where a click does nothing but close the menu.
        pub outside: Option<ElementId>,
    }

    /// An option as it is drawn.
    #[derive(Default)]
    pub struct Item {
        pub id: ElementId,
        /// Its lines and badges, without icons.
        pub parts: Vec<String>,
        /// Its ARIA label or title.
        pub name: Option<String>,
        pub value: Option<String>,
        /// How many elements draw it. A mark that is only a picture adds to them.
        pub size: usize,
        pub is_ticked: bool,
        /// In some lists this and `is_active` mean only that the pointer or the arrow keys are on it.
        pub is_selected: bool,
        pub is_active: bool,
        pub is_disabled: bool,
    }

    pub struct Calendar {
        pub year: i32,
        /// From 1.
        pub month: i32,
        /// From the first, each with whether it is disabled.
        pub days: Vec<(ElementId, bool)>,
        /// The buttons that may lead to other months, from left to right.
        pub arrows: Vec<ElementId>,
        pub year_field: Option<ElementId>,
    }
}
