//! Sign-in forms and web storage. A method with an `origin` fails, and touches nothing, on any other.

methods! {
    Method signInState: SignInState { selectors: Selectors } -> SignInForm;
    /// Fills what the frame asks for and sends it. Without `password`, that is the first of two steps.
    Method submitSignIn: SubmitSignIn {
        selectors: Selectors, origin: String, username: String, password: Option<String>,
    } -> ();
    Method forgetPassword: ForgetPassword { selectors: Selectors } -> ();
    Method readStorage: ReadStorage { area: StorageArea, origin: String } -> Vec<StorageItem>;
    Method writeStorage: WriteStorage {
        area: StorageArea, origin: String, set: Vec<StorageItem>, remove: Vec<String>,
    } -> ();
}

shapes! {
    /// CSS for the parts of an unusual form.
    pub struct Selectors {
        pub username_selector: Option<String>,
        pub password_selector: Option<String>,
        pub submit_selector: Option<String>,
    }

    pub struct SignInForm {
        pub asks: Asks,
        /// Tells this document from the next one in its frame.
        pub document: String,
    }

    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Asks {
        Nothing,
        Username,
        Password,
    }

    pub enum StorageArea {
        Local,
        Session,
    }

    pub struct StorageItem {
        pub name: String,
        pub value: String,
    }
}
