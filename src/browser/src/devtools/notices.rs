//! What the debugger tells unasked.

use serde_json::{Map, Value, from_value};

use super::{DragData, Exception, RemoteObject};
use crate::Dialog;

macro_rules! declare_notices {
    ($($(#[$meta:meta])* $variant:ident $(($shape:ty))? = $name:literal,)*) => {
        #[derive(Debug)]
        pub enum Notice {
            $($(#[$meta])* $variant $(($shape))?,)*
            /// Says only that the network is not quiet.
            OtherTraffic,
            Other,
        }

        impl Notice {
            fn read(name: &str, params: Value) -> Option<Self> {
                Some(match name {
                    $($name => Self::$variant $((from_value::<$shape>(params).ok()?))?,)*
                    _ => return None,
                })
            }

            /// Whether it tells of a request or a socket.
            pub fn is_traffic(&self) -> bool {
                match self {
                    $(Self::$variant { .. } => $name.starts_with(TRAFFIC),)*
                    Self::OtherTraffic => true,
                    Self::Other => false,
                }
            }
        }
    };
}

const TRAFFIC: &str = "Network.";

declare_notices! {
    Crashed = "Inspector.targetCrashed",
    DialogOpened(Dialog) = "Page.javascriptDialogOpening",
    DialogClosed(ClosedDialog) = "Page.javascriptDialogClosed",
    NavigationRequested(RequestedNavigation) = "Page.frameRequestedNavigation",
    FrameNavigated(NavigatedFrame) = "Page.frameNavigated",
    WindowOpening = "Page.windowOpen",
    DownloadBegins(NewDownload) = "Page.downloadWillBegin",
    ChooserOpened(OpenedChooser) = "Page.fileChooserOpened",
    DragIntercepted(InterceptedDrag) = "Input.dragIntercepted",
    FrameFilmed(FilmedFrame) = "Page.screencastFrame",
    TraceComplete(CompleteTrace) = "Tracing.tracingComplete",
    ToolResponded(Box<ToolResponse>) = "WebMCP.toolResponded",

    /// Of a cross-site frame or a worker.
    SessionBegan(TargetSession) = "Target.attachedToTarget",
    SessionEnded(TargetSession) = "Target.detachedFromTarget",
    ContextCreated(NewContext) = "Runtime.executionContextCreated",
    ContextDestroyed(EndedContext) = "Runtime.executionContextDestroyed",
    ContextsCleared = "Runtime.executionContextsCleared",

    ConsoleCalled(ConsoleCall) = "Runtime.consoleAPICalled",
    ExceptionThrown(Box<Thrown>) = "Runtime.exceptionThrown",
    Logged(Logged) = "Log.entryAdded",

    RequestSent(Box<SentRequest>) = "Network.requestWillBeSent",
    /// As they really travelled. They may come before their request is told of.
    RequestHeadersSent(WireHeaders) = "Network.requestWillBeSentExtraInfo",
    ResponseHeadersReceived(WireHeaders) = "Network.responseReceivedExtraInfo",
    ResponseReceived(ReceivedResponse) = "Network.responseReceived",
    LoadingFinished(EndedLoad) = "Network.loadingFinished",
    LoadingFailed(EndedLoad) = "Network.loadingFailed",
    SocketCreated(NewSocket) = "Network.webSocketCreated",
    SocketAnswered(ReceivedResponse) = "Network.webSocketHandshakeResponseReceived",
    RequestPaused(Box<PausedRequest>) = "Fetch.requestPaused",
    AuthRequired(Box<PausedRequest>) = "Fetch.authRequired",
}

impl Notice {
    pub(crate) fn parse(name: &str, params: Value) -> Self {
        Self::read(name, params).unwrap_or(if name.starts_with(TRAFFIC) { Self::OtherTraffic } else { Self::Other })
    }
}

/// Repeated ones are joined with line breaks.
pub type Headers = Map<String, Value>;

super::declare_shapes! {
    RequestedNavigation { url: String, disposition: Disposition }
    ClosedDialog { result: bool, user_input: String }
    NavigatedFrame { frame: LoadedFrame }
    LoadedFrame { parent_id: Option<String>, url: String, url_fragment: String, unreachable_url: Option<String> }
    NewDownload { url: String, suggested_filename: String }
    OpenedChooser { backend_node_id: Option<i64> }
    InterceptedDrag { data: DragData }
    FilmedFrame { data: String, session_id: i64 }
    CompleteTrace { stream: String, data_loss_occurred: bool }
    ToolResponse { exception: Option<RemoteObject> }

    TargetSession { session_id: String, target_info: TargetInfo }
    TargetInfo { #[serde(rename = "type")] kind: String }
    NewContext { context: Context }
    Context { id: i64, unique_id: Option<String>, origin: String, name: String, aux_data: ContextPlace }
    ContextPlace { frame_id: Option<String>, is_default: bool }
    EndedContext { execution_context_id: i64 }

    ConsoleCall {
        #[serde(rename = "type")] level: String,
        args: Vec<RemoteObject>,
        stack_trace: StackTrace,
        /// In milliseconds since the Unix epoch, like those of `Thrown` and `LogLine`.
        timestamp: f64,
        execution_context_id: Option<i64>,
    }
    StackTrace { call_frames: Vec<CallFrame> }
    CallFrame { url: String, line_number: Option<i64> }
    Thrown { timestamp: f64, exception_details: Exception }
    Logged { entry: LogLine }
    LogLine { level: String, text: String, url: String, line_number: Option<i64>, timestamp: f64 }

    SentRequest {
        request_id: String,
        request: Outgoing,
        /// Such as `Document` or `XHR`.
        #[serde(rename = "type")] kind: Option<String>,
        #[serde(rename = "documentURL")] document_url: String,
        /// In seconds on Chrome's monotonic clock, like those of `ReceivedResponse` and `EndedLoad`.
        timestamp: Option<f64>,
        /// In seconds since the Unix epoch.
        wall_time: Option<f64>,
        /// The answer to the step before, which has the same id.
        redirect_response: Option<Incoming>,
    }
    Outgoing { method: String, url: String, headers: Headers, post_data: Option<String>, has_post_data: bool }
    Incoming {
        status: Option<i64>,
        status_text: String,
        mime_type: Option<String>,
        protocol: String,
        headers: Headers,
        encoded_data_length: Option<f64>,
    }
    WireHeaders { request_id: String, headers: Headers }
    ReceivedResponse { request_id: String, timestamp: Option<f64>, response: Incoming }
    EndedLoad {
        request_id: String,
        timestamp: Option<f64>,
        encoded_data_length: Option<f64>,
        canceled: bool,
        error_text: Option<String>,
        blocked_reason: Option<String>,
        cors_error_status: CorsError,
    }
    CorsError { cors_error: Option<String> }
    NewSocket { request_id: String, url: String }
    PausedRequest { request_id: String, request: Outgoing, resource_type: String, auth_challenge: Challenge }
    Challenge { source: String, scheme: String }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Disposition {
    CurrentTab,
    #[default]
    #[serde(other)]
    Elsewhere,
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn null_is_a_value_and_undefined_is_none() {
        let args = json!([{ "type": "object", "subtype": "null", "value": null }, { "type": "undefined" }]);
        let Notice::ConsoleCalled(call) = Notice::parse("Runtime.consoleAPICalled", json!({ "args": args })) else {
            panic!("not read")
        };
        assert_eq!(call.args.iter().map(|arg| arg.value.clone()).collect::<Vec<_>>(), [Some(Value::Null), None]);
    }

    #[test]
    fn every_notice_of_the_network_is_traffic() {
        let is_traffic = |name| Notice::parse(name, json!({})).is_traffic();
        assert!(is_traffic("Network.loadingFinished") && is_traffic("Network.dataReceived"));
        assert!(!is_traffic("Fetch.requestPaused") && !is_traffic("Page.frameResized"));
    }
}
