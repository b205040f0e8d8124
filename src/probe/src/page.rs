//! Questions about the document that need no capture, and marks drawn over it.

use crate::{ElementId, Point};

methods! {
    Method documentFacts: DescribeDocument -> DocumentFacts;
    Method pageTitle: PageTitle -> String;
    Method readyState: ReadyState -> Readiness;
    /// Whether the page would warn of unsaved work if it were left now.
    Method wouldWarn: WouldWarn -> bool;
    /// The elements that match, in the document and in every shadow root.
    Method select: Select { selector: String } -> Vec<ElementId>;
    /// With no `id`, the outline is only taken away.
    Method outline: Outline { id: Option<ElementId> } -> ();
    /// Labels the elements that a screenshot will show, and gives the labels that it drew.
    Method annotate: Annotate { labels: Vec<(ElementId, String)>, whole_page: bool } -> Vec<String>;
    Method clearAnnotations: ClearAnnotations -> ();
    /// Takes other extensions' frames out of the document, until a moment after the last call. False if it has none.
    Method liftForeignFrames: LiftForeignFrames -> bool;
    /// Stretches the panes that hide a part of the element, or with `whole` of what it holds; until `foldPanes`.
    /// Gives how much wider and taller the frame would have to be to show it.
    ElementMethod unfoldPanes: UnfoldPanes { whole: bool, by: Option<Point> } -> Point;
    /// Until `foldPanes`. Chrome takes them away for a picture beyond the viewport, which would move what was measured.
    Method hideScrollbars: HideScrollbars -> ();
    Method foldPanes: FoldPanes -> ();
    Method pixelRatio: PixelRatio -> f64;
}

shapes! {
    #[derive(Default)]
    pub struct DocumentFacts {
        pub status: u16,
        pub activated: bool,
        pub origin: String,
        pub was_redirected: bool,
        /// For a page that only leads on to another: within how many milliseconds it should.
        pub moves_on_within: Option<u32>,
    }

    pub enum Readiness {
        Loading,
        Interactive,
        Complete,
    }
}
