//! The methods that only this crate sends: they read a page, run code in it, picture it or move it.

use domshell_tree::oracle::ChromeNode;
use serde::Serialize;

use super::{Exception, Property, RemoteObject};
use crate::{Area, ImageFormat};

super::declare_methods! {
    EnableInspector = "Inspector.enable" {};
    EnableNetwork = "Network.enable" {};
    EnableWebMcp = "WebMCP.enable" {};
    EmulateFocus = "Emulation.setFocusEmulationEnabled" { enabled: bool };
    AutoAttach = "Target.setAutoAttach" {
        auto_attach: bool,
        flatten: bool,
        wait_for_debugger_on_start: bool,
        filter: [TargetFilter; 3],
    };
    LetRun = "Runtime.runIfWaitingForDebugger" {};

    GetTopFrame = "Page.getFrameTree" {} -> Frame, "/frameTree/frame";
    /// The page and all that it has loaded, as MHTML.
    GetArchive = "Page.captureSnapshot" {} -> String, "/data";
    GetHistory = "Page.getNavigationHistory" {} -> History, "";
    GoToHistoryEntry = "Page.navigateToHistoryEntry" { entry_id: i64 };
    /// It sends a form again without asking.
    Reload = "Page.reload" {};
    AnswerDialog<'a> = "Page.handleJavaScriptDialog" { accept: bool, prompt_text: &'a str };
    NoticeChoosers = "Page.enable" { enable_file_chooser_opened_event: bool };
    InterceptChoosers = "Page.setInterceptFileChooserDialog" { enabled: bool };

    CreateWorld<'a> = "Page.createIsolatedWorld" { frame_id: &'a str, world_name: &'a str }
        -> i64, "/executionContextId";
    #[derive(Default)]
    Evaluate<'a> = "Runtime.evaluate" {
        expression: &'a str,
        context_id: Option<i64>,
        unique_context_id: Option<&'a str>,
        object_group: Option<&'a str>,
        await_promise: bool,
        repl_mode: bool,
        throw_on_side_effect: bool,
        /// In milliseconds.
        timeout: Option<u64>,
    } -> Evaluated, "";
    #[derive(Default)]
    CallOn<'a> = "Runtime.callFunctionOn" {
        object_id: &'a str,
        function_declaration: &'a str,
        arguments: Vec<Argument<'a>>,
        await_promise: bool,
        return_by_value: bool,
        generate_preview: bool,
    } -> Evaluated, "";
    GetProperties<'a> = "Runtime.getProperties" { object_id: &'a str, own_properties: bool, generate_preview: bool }
        -> Vec<Property>, "/result";
    Release<'a> = "Runtime.releaseObject" { object_id: &'a str };
    ReleaseGroup<'a> = "Runtime.releaseObjectGroup" { object_group: &'a str };

    DescribeNode<'a> = "DOM.describeNode" { object_id: &'a str, depth: i8 } -> i64, "/node/backendNodeId";
    #[derive(Default)]
    ResolveNode<'a> = "DOM.resolveNode" {
        backend_node_id: i64,
        execution_context_id: Option<i64>,
        object_group: Option<&'a str>,
    } -> String, "/object/objectId";
    GetListeners<'a> = "DOMDebugger.getEventListeners" { object_id: &'a str, depth: i8 }
        -> Vec<EventListener>, "/listeners";
    GetAxTree<'a> = "Accessibility.getFullAXTree" { frame_id: &'a str } -> Vec<ChromeNode>, "/nodes";
    GetAxNode<'a> = "Accessibility.getPartialAXTree" { object_id: &'a str, fetch_relatives: bool }
        -> ChromeNode, "/nodes/0";

    GetLayout = "Page.getLayoutMetrics" {} -> Layout, "";
    Screenshot = "Page.captureScreenshot" {
        format: ImageFormat,
        quality: Option<u8>,
        clip: Option<Clip>,
        capture_beyond_viewport: Option<bool>,
    } -> String, "/data";
    StartScreencast = "Page.startScreencast" { format: ImageFormat, quality: u8, max_width: u32, max_height: u32 };
    AcknowledgeFrame = "Page.screencastFrameAck" { session_id: i64 };
    StopScreencast = "Page.stopScreencast" {};
    /// Sizes are in inches.
    PrintToPdf = "Page.printToPDF" {
        paper_width: f64,
        paper_height: f64,
        landscape: bool,
        print_background: bool,
        #[serde(rename = "preferCSSPageSize")] prefer_css_page_size: bool,
    } -> Option<String>, "/data";

    StartTrace<'a> = "Tracing.start" { transfer_mode: &'a str, trace_config: TraceConfig<'a> };
    EndTrace = "Tracing.end" {};
    ReadStream<'a> = "IO.read" { handle: &'a str, size: usize } -> Piece, "";
    CloseStream<'a> = "IO.close" { handle: &'a str };
}

super::declare_shapes! {
    Frame { id: String, url: String }
    History { current_index: i64, entries: Vec<Visit> }
    Visit { id: i64, url: String, transition_type: String }
    Evaluated { result: RemoteObject, exception_details: Option<Exception> }
    EventListener { #[serde(rename = "type")] kind: String, backend_node_id: Option<i64> }
    Layout { css_layout_viewport: Viewport, css_visual_viewport: Viewport, css_content_size: Area }
    Viewport { page_x: f64, page_y: f64, client_width: f64, client_height: f64, zoom: Option<f64> }
    Piece { data: String, eof: Option<bool> }
}

#[derive(Serialize)]
pub struct TargetFilter {
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub kind: Option<&'static str>,
    pub exclude: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Argument<'a> {
    pub object_id: &'a str,
}

#[derive(Serialize)]
pub struct Clip {
    #[serde(flatten)]
    pub area: Area,
    pub scale: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TraceConfig<'a> {
    pub record_mode: &'a str,
    pub trace_buffer_size_in_kb: usize,
    pub included_categories: &'a [&'a str],
    pub excluded_categories: &'a [&'a str],
}
