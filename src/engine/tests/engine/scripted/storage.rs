//! The extension's storage.

use serde_json::{Map, Value, json};

use super::{Browser, Outcome, one_or_many, text};

pub type Records = Map<String, Value>;

#[derive(Default)]
pub struct Area {
    pub records: Records,
    /// Of keys and values, as JSON.
    pub bytes_written: usize,
    /// How often all the keys were asked for.
    pub listings: usize,
    /// If it is there, it gets what is stored after each write: all that a stopped worker could leave.
    pub moments: Option<Vec<Records>>,
    pub is_full: bool,
}

impl Area {
    pub fn call(&mut self, method: &str, argument: &Value) -> Outcome {
        let keys = || one_or_many(argument).iter().map(text);
        match method {
            "get" => return Ok(keys().filter_map(|key| Some((key, self.records.get(key)?.clone()))).collect()),
            "getKeys" => {
                self.listings += 1;
                return Ok(self.records.keys().cloned().collect());
            }
            "set" if self.is_full => return Err("IO error: FILE_ERROR_NO_SPACE".into()),
            "set" => self.records.extend(argument.as_object().cloned().unwrap()),
            "remove" => keys().for_each(|key| drop(self.records.remove(key))),
            _ => panic!("the scripted browser's storage has no {method}"),
        }
        self.bytes_written += argument.to_string().len();
        self.moments.iter_mut().for_each(|moments| moments.push(self.records.clone()));
        Ok(Value::Null)
    }
}

impl Browser {
    /// All that has reached the disk, as JSON.
    pub fn stored(&self) -> String {
        json!(self.local_storage.records).to_string()
    }
}
