//! A page's JavaScript values, as the debugger describes them.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

super::declare_shapes! {
    RemoteObject {
        #[serde(rename = "type")] kind: String,
        subtype: String,
        /// `Some(Null)` for `null`, and `None` for `undefined`.
        #[serde(deserialize_with = "even_if_null")] value: Option<Value>,
        /// Such as `NaN`.
        unserializable_value: Option<String>,
        description: Option<String>,
        object_id: Option<String>,
        preview: Option<Preview>,
    }
    Preview {
        #[serde(rename = "type")] kind: String,
        subtype: String,
        description: String,
        overflow: bool,
        properties: Vec<PropertyPreview>,
        /// Of a map or a set.
        entries: Option<Vec<EntryPreview>>,
    }
    PropertyPreview {
        name: String,
        #[serde(rename = "type")] kind: String,
        subtype: String,
        value: String,
        value_preview: Option<Preview>,
    }
    EntryPreview { key: Preview, value: Preview }
    /// That of a getter has no value.
    Property { name: String, value: RemoteObject, enumerable: bool }
    Exception {
        text: String,
        url: String,
        /// From 0.
        line_number: Option<i64>,
        exception: Option<RemoteObject>,
        execution_context_id: Option<i64>,
    }
}

fn even_if_null<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(from).map(Some)
}
