//! Keeps an init script to the sites where the user has allowed its author's scripts.

use domshell_browser::function_in;
use domshell_session::Session;
use domshell_session::oversight::{Permit, granted};
use serde_json::json;

use crate::rules::Rule;

const RUN_IF_ALLOWED: &str = include_str!("../../../extension/evaluated/runIfAllowed.js");

/// A tab can reach any site by a redirect, a link or a frame, so the script itself must look where it is.
pub(crate) fn guarded(session: &Session, rule: &Rule, source: &str) -> String {
    match granted(session, &rule.holder, Permit::Script).filter(|_| rule.is_outside()) {
        Some(sites) => format!("({})({}, {})", function_in(RUN_IF_ALLOWED), json!(sites), json!(source)),
        None => source.to_owned(),
    }
}
