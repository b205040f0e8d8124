//! Real input. A page cannot tell it from the user's.

use serde::{Deserialize, Serialize};
use serde_json::Value;

super::declare_methods! {
    MouseEvent: Input = "Input.dispatchMouseEvent" {
        #[serde(rename = "type")] kind: MouseKind,
        x: f64,
        y: f64,
        button: MouseButton,
        /// The bits of those that are held.
        buttons: u8,
        click_count: u8,
        delta_x: Option<f64>,
        delta_y: Option<f64>,
        force: f64,
        modifiers: u8,
    };
    #[derive(Default)]
    KeyEvent: Input = "Input.dispatchKeyEvent" {
        #[serde(rename = "type")] kind: KeyKind,
        key: Option<String>,
        code: Option<String>,
        windows_virtual_key_code: u8,
        modifiers: u8,
        location: u8,
        text: Option<String>,
        /// An editing command, such as `selectAll`.
        commands: Option<[String; 1]>,
    };
    InsertText<'a>: Input = "Input.insertText" { text: &'a str };
    /// While it is on, an HTML drag gives a [`Notice::DragIntercepted`](super::Notice) instead of starting.
    InterceptDrags: Input = "Input.setInterceptDrags" { enabled: bool };
    DragEvent<'a>: Input = "Input.dispatchDragEvent" {
        #[serde(rename = "type")] kind: DragKind,
        x: f64,
        y: f64,
        data: &'a DragData,
    };
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum MouseKind {
    MouseMoved,
    MousePressed,
    MouseReleased,
    MouseWheel,
}

/// Each is its bit in [`MouseEvent::buttons`].
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum MouseButton {
    #[default]
    None = 0,
    Left = 1,
    Right = 2,
    Middle = 4,
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum KeyKind {
    /// A key that types no text.
    RawKeyDown,
    KeyDown,
    KeyUp,
    /// Text with no key.
    #[default]
    Char,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum DragKind {
    DragEnter,
    DragOver,
    Drop,
    DragCancel,
}

/// What an HTML drag carries. It is only ever handed back.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DragData(Value);
