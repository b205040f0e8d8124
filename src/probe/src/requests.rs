//! Requests that a page makes for the engine, with its own cookies.

methods! {
    /// Its id, which no later document of the frame has, and its address.
    Method whichDocument: WhichDocument -> (String, String);
    /// `None` if no answer reached the page, as when another origin does not share it.
    Method sendRequest: SendRequest { request: Request, limit_ms: u32 } -> Option<Answer>;
}

pub const MAX_ANSWER_BYTES: usize = 32 << 20;

shapes! {
    #[derive(Default)]
    pub struct Request {
        /// The address that was checked. A document of another origin sends nothing.
        pub page: String,
        pub url: String,
        /// GET if none.
        pub method: Option<String>,
        pub headers: Vec<(String, String)>,
        /// In base64.
        pub body: Option<String>,
        pub prefers_cache: bool,
    }

    pub struct Answer {
        pub status: u16,
        /// After redirects.
        pub url: String,
        pub content_type: String,
        /// In base64.
        pub body: String,
    }
}
