//! The badge on the toolbar icon.

use serde_json::json;

use super::is_switched_off;
use crate::Engine;

pub fn refresh(engine: &Engine) {
    let oversight = engine.oversight();
    let (text, color, title) = if is_switched_off(engine) {
        ("off", "#636a76", "domshell: outside clients are switched off")
    } else if oversight.questions.shown().is_some() {
        ("?", "#c0282d", "domshell: a client is waiting for your answer")
    } else if oversight.activity.is_acting.get() {
        ("run", "#ffd875", "domshell: a client is using the browser")
    } else {
        ("", "#636a76", "Open domshell")
    };
    engine.tell_chrome("action.setBadgeText", json!([{ "text": text }]));
    engine.tell_chrome("action.setBadgeBackgroundColor", json!([{ "color": color }]));
    engine.tell_chrome("action.setTitle", json!([{ "title": title }]));
}
