//! Where the rows of a list are drawn, and the panes that scroll them. Lengths are CSS pixels.

use crate::ElementId;

methods! {
    /// `cells` has some rows' cells, those of the fullest row first. `since` is the revision of the capture that they
    /// were found in. `None` if one of them has left the page.
    Method surveyList: SurveyList { rows: Vec<ElementId>, cells: Vec<Vec<ElementId>>, since: String } -> Option<Survey>;
    /// Returns once the page has drawn what is there.
    Method movePanes: MovePanes { offsets: Vec<Offset> } -> ();
    /// Makes panes larger, with all around them up to the element, so that more is drawn at once.
    ElementMethod widenPanes: WidenPanes { by: Vec<Offset> } -> ();
    /// Ends that, and then moves.
    Method restorePanes: RestorePanes { offsets: Vec<Offset> } -> ();
    /// An attribute of each element. A secret is refused.
    Method attributeOfEach: AttributeOfEach { ids: Vec<ElementId>, name: String } -> Vec<Option<String>>;
}

shapes! {
    #[derive(Default)]
    pub struct Survey {
        /// Nothing has changed since the capture.
        pub is_current: bool,
        pub places: Vec<Place>,
        /// Where each cell starts. That of a pinned cell does not depend on the scroll position.
        pub lefts: Vec<Vec<f64>>,
        pub down: Option<Pane>,
        pub across: Option<Pane>,
        /// The rows are placed one by one, so their order in the document says nothing.
        pub is_positioned: bool,
        /// From where to where the list has room for rows.
        pub start: f64,
        pub end: f64,
        /// There is room for cells that are not drawn.
        pub lacks_columns: bool,
        /// Cells are drawn from one side of the pane to the other.
        pub fills_width: bool,
        /// The offset that shows the columns after these.
        pub next_left: f64,
    }

    /// Measured from the start of all that the pane scrolls.
    #[derive(Copy, Default)]
    pub struct Place {
        pub top: f64,
        pub left: f64,
        pub height: f64,
    }

    #[derive(Copy)]
    pub struct Pane {
        pub id: ElementId,
        pub is_page: bool,
        pub at: f64,
        /// The last offset.
        pub most: f64,
        /// How much it shows at once.
        pub screen: f64,
    }

    #[derive(Copy)]
    pub struct Offset {
        pub id: ElementId,
        pub sideways: bool,
        pub pixels: f64,
    }
}
