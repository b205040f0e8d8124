//! The extension's storage. Local storage outlives the browser, and holds versioned records. Session storage outlives
//! only the worker, and never reaches the disk.

mod batch;

use std::cell::RefCell;
use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

pub use self::batch::Batch;
use self::batch::Unconfirmed;
use crate::Fault;
use crate::extension::Api;
use crate::fault::Result;

/// A stored format. Raising `VERSION` needs a migration in [`Record::upgrade`].
pub trait Record: Serialize + DeserializeOwned {
    const VERSION: u64;

    /// Turns data of an earlier version into today's.
    fn upgrade(_version: u64, data: Value) -> Value {
        data
    }
}

#[derive(Clone)]
pub struct Storage {
    pub(crate) api: Api,
    unconfirmed: Rc<RefCell<Unconfirmed>>,
}

impl Storage {
    pub(crate) fn new(api: Api) -> Self {
        Self { api, unconfirmed: Rc::default() }
    }

    /// Chrome reads through all that is stored to answer this.
    pub async fn keys(&self) -> Result<Vec<String>> {
        self.api.ask("storage.local.getKeys", json!([])).await
    }

    /// A record that cannot be read is an error, so that nobody writes a fresh one over it.
    pub async fn load<T: Record>(&self, key: &str) -> Result<Option<T>> {
        let mut found: Value = self.api.ask("storage.local.get", json!([key])).await?;
        found.get_mut(key).map(|stored| unpack(key, stored)).transpose()
    }

    /// In the order of `keys`, each of which must be there.
    pub async fn load_all<T: Record>(&self, keys: &[impl AsRef<str>]) -> Result<Vec<T>> {
        let keys: Vec<_> = keys.iter().map(AsRef::as_ref).collect();
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        let mut found: Value = self.api.ask("storage.local.get", json!([keys])).await?;
        let read = |key: &str| match found.get_mut(key) {
            Some(stored) => unpack(key, stored),
            None => Err(Fault::StoredDamaged { key: key.into(), problem: "it is missing".into() }),
        };
        keys.into_iter().map(read).collect()
    }

    pub async fn save<T: Record>(&self, key: &str, record: &T) -> Result<()> {
        self.api.order("storage.local.set", json!([{ key: envelope(record) }])).await
    }

    /// The write is with Chrome when this returns, so it survives the worker being stopped.
    pub fn save_in_background<T: Record>(&self, key: &str, record: &T) {
        self.api.tell("storage.local.set", json!([{ key: envelope(record) }]));
    }

    pub fn remove(&self, key: &str) {
        self.api.tell("storage.local.remove", json!([key]));
    }

    pub async fn load_from_session<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let stored: Value = self.api.ask("storage.session.get", json!([key])).await.ok()?;
        T::deserialize(stored.get(key)?).ok()
    }

    /// Those whose keys start with `prefix`, each with the rest of its key.
    pub async fn load_all_from_session<T: DeserializeOwned>(&self, prefix: &str) -> Vec<(String, T)> {
        let stored: Map<String, Value> = self.api.ask("storage.session.get", json!([null])).await.unwrap_or_default();
        let read =
            |(key, value): (&String, &Value)| Some((key.strip_prefix(prefix)?.into(), T::deserialize(value).ok()?));
        stored.iter().filter_map(read).collect()
    }

    pub async fn save_in_session(&self, key: &str, value: &impl Serialize) -> Result<()> {
        self.api.order("storage.session.set", json!([{ key: value }])).await
    }

    pub fn save_in_session_in_background(&self, key: &str, value: &impl Serialize) {
        self.api.tell("storage.session.set", json!([{ key: value }]));
    }

    pub fn remove_from_session(&self, key: &str) {
        self.api.tell("storage.session.remove", json!([key]));
    }
}

fn envelope<T: Record>(record: &T) -> Value {
    json!({ "version": T::VERSION, "data": record })
}

fn unpack<T: Record>(key: &str, stored: &mut Value) -> Result<T> {
    let data = stored.get_mut("data").map(Value::take).unwrap_or_default();
    let data = match stored["version"].as_u64() {
        Some(version) if version == T::VERSION => data,
        Some(version) if version < T::VERSION => T::upgrade(version, data),
        _ => return Err(Fault::StoredByNewerVersion { key: key.into() }),
    };
    serde_json::from_value(data)
        .map_err(|problem| Fault::StoredDamaged { key: key.into(), problem: problem.to_string() })
}
