//! The extension's storage. Local storage outlives the browser, and holds versioned records. Session storage outlives
//! only the worker, and never reaches the disk.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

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
pub struct Storage(pub(crate) Api);

impl Storage {
    pub async fn keys(&self) -> Result<Vec<String>> {
        self.0.ask("storage.local.getKeys", json!([])).await
    }

    /// A record that cannot be read is an error, so that nobody writes a fresh one over it.
    pub async fn load<T: Record>(&self, key: &str) -> Result<Option<T>> {
        let mut found: Value = self.0.ask("storage.local.get", json!([key])).await?;
        let Some(stored) = found.get_mut(key) else { return Ok(None) };
        let data = stored.get_mut("data").map(Value::take).unwrap_or_default();
        let data = match stored["version"].as_u64() {
            Some(version) if version == T::VERSION => data,
            Some(version) if version < T::VERSION => T::upgrade(version, data),
            _ => return Err(Fault::StoredByNewerVersion { key: key.into() }),
        };
        serde_json::from_value(data)
            .map(Some)
            .map_err(|problem| Fault::StoredDamaged { key: key.into(), problem: problem.to_string() })
    }

    pub async fn save<T: Record>(&self, key: &str, record: &T) -> Result<()> {
        self.0.order("storage.local.set", envelope(key, record)).await
    }

    /// The write is with Chrome when this returns, so it survives the worker being stopped.
    pub fn save_in_background<T: Record>(&self, key: &str, record: &T) {
        self.0.tell("storage.local.set", envelope(key, record));
    }

    pub fn remove(&self, key: &str) {
        self.0.tell("storage.local.remove", json!([key]));
    }

    pub async fn load_from_session<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let stored: Value = self.0.ask("storage.session.get", json!([key])).await.ok()?;
        T::deserialize(stored.get(key)?).ok()
    }

    /// Those whose keys start with `prefix`, each with the rest of its key.
    pub async fn load_all_from_session<T: DeserializeOwned>(&self, prefix: &str) -> Vec<(String, T)> {
        let stored: Map<String, Value> = self.0.ask("storage.session.get", json!([null])).await.unwrap_or_default();
        let read =
            |(key, value): (&String, &Value)| Some((key.strip_prefix(prefix)?.into(), T::deserialize(value).ok()?));
        stored.iter().filter_map(read).collect()
    }

    pub async fn save_in_session(&self, key: &str, value: &impl Serialize) -> Result<()> {
        self.0.order("storage.session.set", json!([{ key: value }])).await
    }

    pub fn save_in_session_in_background(&self, key: &str, value: &impl Serialize) {
        self.0.tell("storage.session.set", json!([{ key: value }]));
    }

    pub fn remove_from_session(&self, key: &str) {
        self.0.tell("storage.session.remove", json!([key]));
    }
}

fn envelope<T: Record>(key: &str, record: &T) -> Value {
    json!([{ key: { "version": T::VERSION, "data": record } }])
}
