//! Values on their way between JavaScript and Rust.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::{JsCast, JsValue};

pub fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&Serializer::json_compatible()).unwrap_or_default()
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, String> {
    serde_wasm_bindgen::from_value(value).map_err(|error| error.to_string())
}

/// For plain data of any size, which crosses much sooner as one text than value by value.
pub fn from_json(value: JsValue) -> Result<Value, String> {
    let text = js_sys::JSON::stringify(&value).ok().and_then(|text| text.as_string());
    // JSON has no `undefined`, and Rust's strings no lone surrogates.
    text.and_then(|text| serde_json::from_str(&text).ok()).map_or_else(|| from_js(value), Ok)
}

/// The message of whatever a promise was rejected with.
pub fn message_of(error: JsValue) -> String {
    let message = error.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    message.or_else(|| error.as_string()).unwrap_or_else(|| format!("{error:?}"))
}
