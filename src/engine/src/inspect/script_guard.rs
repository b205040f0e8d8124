//! Keeps an init script to the sites where the user has allowed its author's scripts.

use serde_json::json;

use super::rules::Rule;
use crate::Engine;
use crate::browser::function_in;
use crate::oversight::{Permit, consent};

const RUN_IF_ALLOWED: &str = include_str!("../../../../extension/evaluated/runIfAllowed.js");

/// A tab can reach any site by a redirect, a link or a frame, so the script itself must look where it is.
pub(super) fn guarded(engine: &Engine, rule: &Rule, source: &str) -> String {
    match consent::granted(engine, &rule.holder, Permit::Script).filter(|_| rule.is_outside()) {
        Some(sites) => format!("({})({}, {})", function_in(RUN_IF_ALLOWED), json!(sites), json!(source)),
        None => source.to_owned(),
    }
}
