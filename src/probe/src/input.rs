//! Where the pointer and the keys would go, where they went, and when the page has come to rest.

use crate::ElementId;

methods! {
    /// Finds a point that reaches the element, and guards it. `words` narrows it to one run of its text. A later
    /// `attempt` means that an earlier one met trouble. `since` is the revision of the capture that it was found in.
    ElementMethod aim: Aim { need: Need, words: Option<String>, attempt: u32, since: Option<String> } -> Aimed;
    /// Takes a point of the frame that the element holds to the element's own frame.
    ElementMethod aimOutward: AimOutward { point: Point, attempt: u32 } -> Aimed;
    /// Scrolls the element into view, and gives the corners of its boxes.
    ElementMethod boxInView: BoxInView { centre: bool } -> Option<Vec<Point>>;
    ElementMethod boxOutward: BoxOutward { corners: Vec<Point> } -> Vec<Point>;
    Method elementAtPoint: ElementAtPoint { point: Point } -> Option<ElementId>;
    /// For the frames around the target's, which no press should reach.
    Method guardFrame: GuardFrame -> ();
    /// `None` in a document that has had no guard. Without `keep`, the guard ends.
    Method landing: ReadLanding { keep: bool } -> Option<Landing>;
    /// Swallows the rest of a press that has begun.
    Method stopPress: StopPress -> ();
    Method focusedId: FocusedId -> Option<ElementId>;
    ElementMethod takeFocus: TakeFocus -> Option<Hindrance>;
    /// Moves the nearest scroller by pixels or by screens. `None` if nothing there scrolls.
    ElementMethod scrollAround: ScrollAround {
        amount: f64, in_pixels: bool, sideways: bool, whole_page: bool, nearby: bool,
    } -> Option<Scrolled>;
    /// A pane at the element that has no scrollbar and may answer to the wheel. Until the next call, the wheel scrolls
    /// nothing else.
    ElementMethod wheelPane: FindWheelPane { sideways: bool } -> Option<WheelPane>;
    /// What has come of the wheel since that pane was found, or since the last call. Without `keep`, that ends.
    Method wheelResult: ReadWheel { keep: bool } -> Wheeled;
    ElementMethod beginWatch: BeginWatch -> ();
    Method endWatch: EndWatch -> ();
    /// When a person last pressed a key or a button in the frame, in milliseconds since the Unix epoch; or 0.
    Method lastInputOfUser: LastInputOfUser -> f64;
    /// Returns after the first frame in which nothing changed and nothing was due.
    /// With `hurries`, short transitions are taken to their end and not waited for.
    Method untilQuiet: UntilQuiet { hurries: bool } -> Quiet;
}

shapes! {
    /// In CSS pixels from the top left of a viewport.
    #[derive(Copy, Default)]
    pub struct Point {
        pub x: f64,
        pub y: f64,
    }

    /// What the element is about to get.
    #[derive(Copy)]
    pub enum Need {
        Press,
        Hover,
        Keys,
    }

    pub enum Aimed {
        Clear {
            point: Point,
            /// Nothing was scrolled, waited for or changed since the element was read.
            undisturbed: bool,
        },
        Blocked {
            by: Obstacle,
            /// An animation may yet clear the way.
            changing: bool,
        },
    }

    #[derive(Copy)]
    pub enum Obstacle {
        Cover(ElementId),
        Own(Hindrance),
    }

    /// Why an element takes no pointer or no focus.
    #[derive(Copy)]
    pub enum Hindrance {
        Disabled,
        Invisible,
        Inert,
        NoPointerEvents,
        OutOfView,
        LosesFocus,
        Unfocusable,
    }

    /// What the guard saw.
    pub struct Landing {
        pub hovered: bool,
        pub landed: bool,
        pub blocked: bool,
        /// The element moved away between press and release.
        pub slipped: bool,
        pub replaced: bool,
        /// Something came over it between press and release, as a menu's backdrop does.
        pub covered: bool,
        pub dropped: bool,
    }

    pub struct Scrolled {
        pub moved: u64,
        pub at: u64,
        pub end: u64,
    }

    pub struct WheelPane {
        pub id: ElementId,
        /// Its height or width.
        pub screen: f64,
    }

    #[derive(Copy)]
    pub enum Wheeled {
        Moved,
        /// It took the wheel, and shows the same.
        AtEnd,
        Ignored,
    }

    /// Words that the page showed during an action.
    pub struct Passed {
        pub text: String,
        /// It looks like a toast or an alert.
        pub is_notice: bool,
        /// It was added or written, and not only restyled.
        pub is_new: bool,
    }

    #[derive(Default)]
    pub struct Quiet {
        pub submitted: bool,
        pub passed: Vec<Passed>,
        pub complaints: Vec<Complaint>,
        /// A link with `download` was clicked.
        pub downloads: bool,
        pub ignores_enter: bool,
    }

    /// A field that stopped a submit.
    pub struct Complaint {
        pub id: ElementId,
        pub message: String,
    }
}
