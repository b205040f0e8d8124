//! Questions about the document that need no capture, and marks drawn over it.

use crate::ElementId;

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
}

shapes! {
    #[derive(Default)]
    pub struct DocumentFacts {
        pub status: u16,
        pub activated: bool,
        pub origin: String,
    }

    pub enum Readiness {
        Loading,
        Interactive,
        Complete,
    }
}
