//! Versioned records in the extension's storage, which outlives the worker and the browser.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::Engine;
use crate::error::{Error, Result, fail};

/// A stored format. Raising `VERSION` needs a migration in [`Record::upgrade`].
pub trait Record: Serialize + DeserializeOwned {
    const VERSION: u64;

    /// Turns data of an earlier version into today's.
    fn upgrade(_version: u64, data: Value) -> Value {
        data
    }
}

/// A record that cannot be read is an error, so that nobody writes a fresh one over it.
pub async fn load<T: Record>(engine: &Engine, key: &str) -> Result<Option<T>> {
    let mut found: Value = engine.chrome("storage.local.get", json!([key])).await?;
    let Some(stored) = found.get_mut(key) else { return Ok(None) };
    let data = stored.get_mut("data").map(Value::take).unwrap_or_default();
    let data = match stored["version"].as_u64() {
        Some(version) if version == T::VERSION => data,
        Some(version) if version < T::VERSION => T::upgrade(version, data),
        _ => fail!("the stored '{key}' comes from a newer domshell; update the extension"),
    };
    serde_json::from_value(data)
        .map(Some)
        .map_err(|error| Error::Failed(format!("the stored '{key}' is damaged: {error}")))
}

pub async fn save<T: Record>(engine: &Engine, key: &str, record: &T) -> Result<()> {
    engine.chrome("storage.local.set", envelope(key, record)).await
}

/// The write is with Chrome when this returns, so it survives the worker being stopped.
pub fn save_in_background<T: Record>(engine: &Engine, key: &str, record: &T) {
    engine.tell_chrome("storage.local.set", envelope(key, record));
}

pub fn remove(engine: &Engine, key: &str) {
    engine.tell_chrome("storage.local.remove", json!([key]));
}

/// From session storage, which outlives the worker but not the browser, and never reaches the disk.
pub async fn load_from_session<T: DeserializeOwned>(engine: &Engine, key: &str) -> Option<T> {
    let stored: Value = engine.chrome("storage.session.get", json!([key])).await.ok()?;
    T::deserialize(stored.get(key)?).ok()
}

pub fn save_in_session(engine: &Engine, key: &str, value: &impl Serialize) {
    engine.tell_chrome("storage.session.set", json!([{ key: value }]));
}

fn envelope<T: Record>(key: &str, record: &T) -> Value {
    json!([{ key: { "version": T::VERSION, "data": record } }])
}
