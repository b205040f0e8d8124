//! What can be set up in a tab: logs, paused requests, scripts, and the device that it seems to be on.

use serde::Serialize;

super::declare_methods! {
    EnablePage: Setup = "Page.enable" {};
    /// Chrome replays the current page's worlds and console messages.
    EnableRuntime: Setup = "Runtime.enable" {};
    EnableLog: Setup = "Log.enable" {};
    GetResponseBody<'a>: Setup = "Network.getResponseBody" { request_id: &'a str } -> Body, "";

    AddScript<'a>: Setup = "Page.addScriptToEvaluateOnNewDocument" { source: &'a str, run_immediately: bool }
        -> String, "/identifier";
    RemoveScript<'a>: Setup = "Page.removeScriptToEvaluateOnNewDocument" { identifier: &'a str };
    /// Parses without running.
    CompileScript<'a>: Setup = "Runtime.compileScript" {
        expression: &'a str,
        #[serde(rename = "sourceURL")] source_url: &'a str,
        persist_script: bool,
    } -> Option<super::Exception>, "/exceptionDetails";

    PauseRequests: Setup = "Fetch.enable" { handle_auth_requests: bool };
    StopPausingRequests: Setup = "Fetch.disable" {};
    ContinueRequest<'a>: Setup = "Fetch.continueRequest" { request_id: &'a str, headers: Option<Vec<Header>> };
    ContinueWithAuth<'a>: Setup = "Fetch.continueWithAuth" {
        request_id: &'a str,
        auth_challenge_response: AuthAnswer<'a>,
    };
    FailRequest<'a>: Setup = "Fetch.failRequest" { request_id: &'a str, error_reason: ErrorReason };
    FulfillRequest<'a>: Setup = "Fetch.fulfillRequest" {
        request_id: &'a str,
        response_code: u16,
        response_phrase: &'a str,
        response_headers: Vec<Header>,
        /// In base64.
        body: String,
    };
    SetCacheDisabled: Setup = "Network.setCacheDisabled" { cache_disabled: bool };
    BypassServiceWorker: Setup = "Network.setBypassServiceWorker" { bypass: bool };
    /// A throughput of -1 is no limit.
    EmulateNetwork: Setup = "Network.emulateNetworkConditions" {
        offline: bool,
        latency: u32,
        download_throughput: i32,
        upload_throughput: i32,
    };

    /// An empty value is the browser's own.
    EmulateMedia<'a>: Setup = "Emulation.setEmulatedMedia" { media: &'a str, features: Vec<MediaFeature<'a>> };
    EmulateUserAgent<'a>: Setup = "Emulation.setUserAgentOverride" { user_agent: &'a str };
    EmulateTouch: Setup = "Emulation.setTouchEmulationEnabled" { enabled: bool, max_touch_points: u8 };
    EmulateScreen: Setup = "Emulation.setDeviceMetricsOverride" {
        width: u32,
        height: u32,
        device_scale_factor: f64,
        mobile: bool,
    };
    StopEmulatingScreen: Setup = "Emulation.clearDeviceMetricsOverride" {};
}

super::declare_shapes! {
    Body { body: String, base64_encoded: bool }
}

#[derive(Serialize)]
pub struct Header {
    pub name: String,
    pub value: String,
}

#[derive(Serialize)]
pub struct MediaFeature<'a> {
    pub name: &'a str,
    pub value: &'a str,
}

#[derive(Serialize)]
#[serde(tag = "response")]
pub enum AuthAnswer<'a> {
    Default,
    CancelAuth,
    ProvideCredentials { username: &'a str, password: &'a str },
}

#[derive(Serialize)]
pub enum ErrorReason {
    Failed,
}
