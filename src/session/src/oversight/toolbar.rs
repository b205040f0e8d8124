//! The badge on the toolbar icon.

use super::is_switched_off;
use crate::Session;

pub fn refresh(session: &Session) {
    let oversight = &session.oversight;
    let (text, color, title) = if is_switched_off(session) {
        ("off", "#636a76", "domshell: outside clients are switched off")
    } else if oversight.questions.shown().is_some() {
        ("?", "#c0282d", "domshell: a client is waiting for your answer")
    } else if oversight.activity.is_acting.get() {
        ("run", "#ffd875", "domshell: a client is using the browser")
    } else {
        ("", "#636a76", "Open domshell")
    };
    session.browser.show_badge(text, color, title);
}
