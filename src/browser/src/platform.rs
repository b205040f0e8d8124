//! The engine's only ways out. The extension implements them with Chrome's APIs, and tests with their own.

use std::time::Duration;

use domshell_document::Sheet;
use futures::future::LocalBoxFuture;
use futures::stream::LocalBoxStream;
use serde_json::Value;

/// An operation that has already begun: dropping it only gives up on the answer.
pub type Pending<T> = LocalBoxFuture<'static, Result<T, String>>;

pub struct Platform {
    pub chrome: Box<dyn Chrome>,
    pub probe: Box<dyn Probe>,
    pub runtime: Box<dyn Runtime>,
    pub http: Box<dyn Http>,
    pub converter: Box<dyn Converter>,
}

pub trait Chrome {
    /// Calls an extension API such as `tabs.query` with an array of arguments.
    fn call(&self, function: &str, args: Value) -> Pending<Value>;
}

pub trait Probe {
    /// Calls a method of the probe in one frame, first putting the probe there if it is missing.
    fn call(&self, tab: i64, frame: i64, method: &str, args_json: &str) -> Pending<String>;

    /// The probe's script, for frames that only the debugger can enter.
    fn source(&self) -> Pending<String>;
}

pub trait Runtime {
    /// Milliseconds since the Unix epoch.
    fn now(&self) -> f64;

    fn sleep(&self, duration: Duration) -> LocalBoxFuture<'static, ()>;

    fn spawn(&self, task: LocalBoxFuture<'static, ()>);

    /// Text that nobody can guess.
    fn nonce(&self) -> String;

    /// Whether the browser says that it has no window.
    fn is_headless(&self) -> bool {
        false
    }

    /// The most memory that the engine has held, where that can be known.
    fn memory_bytes(&self) -> Option<u32> {
        None
    }
}

/// Work whose code is large and seldom needed, so that the extension keeps it out of the engine's wasm.
pub trait Converter {
    /// As [`domshell_tree::view::capture_of_html`].
    fn capture_of_html(&self, html: &str, url: &str, with_noscript: bool) -> Pending<String>;

    /// Takes what pdf.js has found.
    fn html_of_pdf(&self, facts_json: &str) -> Pending<String>;

    fn html_of_workbook(&self, bytes: &[u8]) -> Pending<String>;

    fn sheets(&self, bytes: &[u8]) -> Pending<Vec<Sheet>>;

    /// As [`domshell_document::media_type_of`].
    fn media_type(&self, file_name: &str) -> Pending<String>;
}

pub trait Http {
    /// Dropping the future or the body aborts the request.
    fn fetch(&self, request: HttpRequest) -> Pending<HttpResponse>;
}

#[derive(Clone, Debug, Default)]
pub struct HttpRequest {
    pub url: String,
    pub headers: Vec<(String, String)>,
    /// With a body the method is POST, otherwise GET.
    pub body: Option<String>,
    /// When false a redirect is an error, since a worker's `fetch` hides where it leads.
    pub follow_redirects: bool,
    pub with_cookies: bool,
}

pub struct HttpResponse {
    pub status: u16,
    /// The address after redirects.
    pub url: String,
    pub content_type: String,
    /// The wait that a `Retry-After` header asks for.
    pub retry_after: Option<Duration>,
    pub body: LocalBoxStream<'static, Result<Vec<u8>, String>>,
}
