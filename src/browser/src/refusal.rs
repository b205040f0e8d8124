//! Chrome says no in English. This is the one place that reads it.

use serde::Deserialize;

use crate::Fault;
use crate::fault::Unreadable;

#[derive(Deserialize)]
struct ProtocolError {
    message: String,
}

/// Of `debugger.attach` and `debugger.sendCommand`.
pub(crate) fn by_debugger(words: String) -> Fault {
    if let Ok(ProtocolError { message }) = serde_json::from_str(&words) {
        return by_devtools(message);
    }
    let says = |signs: &[&str]| signs.iter().any(|sign| words.contains(sign));
    if says(&["different extension"]) {
        Fault::DebuggerBesideOtherExtension
    } else if says(&["Detached while"]) {
        Fault::DebuggerEnded
    } else if says(&["not attached"]) {
        Fault::DebuggerGone
    } else if says(&["Cannot access", "Cannot attach"]) {
        Fault::DebuggerForbidden
    } else {
        Fault::Chrome(words)
    }
}

fn by_devtools(words: String) -> Fault {
    if words.to_lowercase().contains("context") || words.contains("navigated") {
        Fault::ContextGone(words)
    } else if words.contains("Tracing") && words.contains("already") {
        Fault::AlreadyTracing
    } else {
        Fault::Chrome(words)
    }
}

/// Of putting the probe into a frame.
pub(crate) fn by_scripting(words: String) -> Fault {
    let known = [
        ("error page", Unreadable::ErrorPage),
        ("gallery", Unreadable::ExtensionStore),
        ("file://", Unreadable::LocalFile),
        ("chrome-extension://", Unreadable::ExtensionPage),
        ("Cannot access contents of the page", Unreadable::CrashedOrLimited),
        ("Cannot access", Unreadable::BrowserPage),
    ];
    let why = known.into_iter().find(|(sign, _)| words.contains(sign));
    why.map_or(Fault::Chrome(words), |(_, why)| Fault::Unreadable(why))
}

/// By its description, since a bad selector throws a `DOMException` of this name.
pub(crate) fn is_syntax_error(thrown: &str) -> bool {
    thrown.starts_with("SyntaxError")
}

/// V8 refuses the whole script for it, so nothing has run.
pub(crate) fn is_top_level_return(syntax_error: &str) -> bool {
    syntax_error.starts_with("SyntaxError: Illegal return")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chromes_words_become_faults() {
        let protocol = |message: &str| serde_json::json!({ "code": -32000, "message": message }).to_string();
        let navigated = "Inspected target navigated or closed";
        for (words, fault) in [
            ("Cannot access a chrome:// URL".into(), Fault::DebuggerForbidden),
            (
                "Cannot access a chrome-extension:// URL of different extension".into(),
                Fault::DebuggerBesideOtherExtension,
            ),
            ("Detached while handling command.".into(), Fault::DebuggerEnded),
            (protocol(navigated), Fault::ContextGone(navigated.into())),
            (protocol("Tracing has already been started (possibly in another tab)."), Fault::AlreadyTracing),
            (protocol("Cannot access it"), Fault::Chrome("Cannot access it".into())),
        ] {
            assert_eq!(by_debugger(words), fault);
        }
        for (words, why) in [
            ("Frame with ID 0 is showing error page", Unreadable::ErrorPage),
            ("Cannot access contents of url \"file:///a\".", Unreadable::LocalFile),
            ("Cannot access a chrome:// URL", Unreadable::BrowserPage),
        ] {
            assert_eq!(by_scripting(words.into()), Fault::Unreadable(why));
        }
    }
}
