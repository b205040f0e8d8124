//! The extension's own id, which depends on where it was installed from.

use std::sync::OnceLock;

use domshell_protocol::EXTENSION_ID;

static GIVEN: OnceLock<String> = OnceLock::new();

/// To be called before the engine starts.
pub fn set_extension_id(id: String) {
    GIVEN.set(id).ok();
}

pub fn extension_id() -> &'static str {
    GIVEN.get().map_or(EXTENSION_ID, String::as_str)
}
