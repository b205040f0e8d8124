//! Adds to and lists a lane's rules, and says what was done.

use domshell_inspect::rules::Effect;
use domshell_inspect::setup::{self, OwnTab};
use serde_json::json;

use crate::commands::prelude::*;

/// Adds a rule to the lane, and says what it does.
pub async fn add(cx: &Context<'_>, page: Option<OwnTab>, effect: Effect) -> Result<()> {
    let done = format!("Set {effect}{}", if page.is_some() { "" } else { ", in the tabs that this lane opens" });
    setup::add(cx.inspector(), cx, page.as_ref(), vec![effect]).await?;
    confirm(cx, &done)
}

pub fn confirm(cx: &Context<'_>, done: &str) -> Result<()> {
    if cx.wants_json() { cx.print_json(&json!({ "done": done })) } else { cx.println(format_args!("✓ {done}")) }
}

pub fn list(cx: &Context<'_>, wanted: impl Fn(&Effect) -> bool) -> Result<()> {
    let rules = setup::rules(cx.inspector(), &cx.lane());
    let effects: Vec<_> = rules.iter().map(|rule| &rule.effect).filter(|effect| wanted(effect)).collect();
    if cx.wants_json() {
        let described = effects.iter().map(|effect| json!({ "name": effect.kind(), "value": effect.details() }));
        return cx.print_json(&json!({ "settings": described.collect::<Vec<_>>() }));
    }
    if effects.is_empty() {
        cx.warn("Nothing is set in this lane");
    }
    effects.iter().try_for_each(|effect| cx.println(effect))
}
