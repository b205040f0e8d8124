//! The extension's storage.

use serde_json::{Map, Value, json};

use super::{Browser, one_or_many, text};

#[derive(Default)]
pub struct Area(Map<String, Value>);

impl Area {
    pub fn call(&mut self, method: &str, argument: &Value) -> Value {
        let keys = || one_or_many(argument).iter().map(text);
        match method {
            "get" => return keys().filter_map(|key| Some((key, self.0.get(key)?.clone()))).collect(),
            "getKeys" => return self.0.keys().cloned().collect(),
            "set" => self.0.extend(argument.as_object().cloned().unwrap()),
            "remove" => self.0.retain(|stored, _| keys().all(|key| key != stored)),
            _ => panic!("the scripted browser's storage has no {method}"),
        }
        Value::Null
    }
}

impl Browser {
    /// All that has reached the disk, as JSON.
    pub fn stored(&self) -> String {
        json!(self.local_storage.0).to_string()
    }
}
