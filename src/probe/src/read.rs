//! Single facts about an element that a capture does not hold.

methods! {
    ElementMethod attributeOf: AttributeOf { name: String } -> Option<String>;
    /// `limit` is in UTF-16 units.
    ElementMethod htmlOf: HtmlOf { outer: bool, limit: Option<usize> } -> String;
    /// What the page keeps for browsers without scripts, as HTML of at most `limit` UTF-16 units.
    Method noscriptHtml: NoscriptHtml { limit: usize } -> String;
    /// Fails for a secret, unless `may_be_secret`.
    ElementMethod fieldValue: FieldValue { may_be_secret: bool } -> Option<String>;
    /// Names with their values; the usual ones if no `properties` are given.
    ElementMethod stylesOf: StylesOf { properties: Vec<String> } -> Vec<(String, String)>;
    ElementMethod matchesState: MatchesState { selector: String } -> bool;
    /// Left, top, width and height.
    ElementMethod boxOf: BoxOf -> Option<[f64; 4]>;
    /// Where a frame's own viewport starts in that of the page around it.
    ElementMethod contentOrigin: ContentOrigin -> [f64; 2];
    /// Whether it is drawn where nobody sees it: folded away, faded out, turned away or parked beside the window.
    ElementMethod isOutOfSight: IsOutOfSight -> bool;
    /// Whether it is in the window and has no opacity, even if it still takes the pointer.
    ElementMethod isTransparent: IsTransparent -> bool;
    ElementMethod standingOf: StandingOf -> Standing;
}

shapes! {
    /// The nearer to the person comes first.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Standing {
        /// In an open menu or dialog.
        Raised,
        /// In a drawer, a bar or a sidebar.
        Docked,
        Level,
        /// Folded away, faded out or parked off the page.
        Away,
    }
}
