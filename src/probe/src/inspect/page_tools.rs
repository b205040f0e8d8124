//! The tools that a document offers through WebMCP.

use crate::ElementId;

methods! {
    /// Those of its frames of the same origin too. 0 where there is no WebMCP.
    Method countTools: CountTools -> usize;
    Method listTools: ListTools -> ToolList;
    /// Starts the tool with `input`, a JSON object.
    Method invokeTool: InvokeTool { name: String, input: String } -> Invocation;
    /// Waits for the end for at most `patience` milliseconds. `None` if this document knows no such invocation.
    Method awaitTool: AwaitTool { key: String, patience: u32 } -> Option<Invocation>;
    /// False if it was not running.
    Method cancelTool: CancelTool { key: String } -> bool;
}

shapes! {
    pub enum ToolList {
        Tools(Vec<PageTool>),
        /// The browser has no WebMCP, or has it switched off.
        Unsupported,
        /// The page is served in a way that rules WebMCP out.
        Insecure,
    }

    pub struct PageTool {
        pub name: String,
        pub description: String,
        /// As JSON.
        pub input_schema: String,
        pub origin: String,
        /// What the page claims, such as `readOnly`.
        pub hints: Vec<(String, bool)>,
        /// Its form, or for a script's tool the document's root.
        pub element: ElementId,
        pub is_form: bool,
    }

    pub struct Invocation {
        pub key: String,
        pub tool: String,
        pub origin: String,
        pub duration_ms: u32,
        pub state: ToolState,
    }

    pub enum ToolState {
        Running,
        /// The form is filled in, and the page wants somebody to send it: with this button, or else the form itself.
        Unsent(ElementId),
        Answered(String),
        /// It loads another page in place of an answer.
        Navigated,
        Failed(String),
        Canceled,
    }
}
