//! The extension's icon in the toolbar.

use serde_json::json;

use crate::Browser;

impl Browser {
    pub fn show_badge(&self, text: &str, color: &str, title: &str) {
        self.api.tell("action.setBadgeText", json!([{ "text": text }]));
        self.api.tell("action.setBadgeBackgroundColor", json!([{ "color": color }]));
        self.api.tell("action.setTitle", json!([{ "title": title }]));
    }
}
