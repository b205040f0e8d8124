//! Adds to and lists a lane's rules, and says what was done.

use serde_json::json;

use crate::commands::prelude::*;
use crate::inspect::rules::Effect;
use crate::inspect::setup;

/// Adds a rule to the lane, and says what it does.
pub async fn add(cx: &Context<'_>, effect: Effect) -> Result<()> {
    let page = setup::own_tab(cx).await?;
    let done = format!("Set {effect}{}", if page.is_some() { "" } else { ", in the tabs that this lane opens" });
    setup::add(cx, page.as_ref(), vec![effect]).await?;
    confirm(cx, &done)
}

pub fn confirm(cx: &Context<'_>, done: &str) -> Result<()> {
    if cx.wants_json(false) { cx.print_json(&json!({ "done": done })) } else { cx.println(format_args!("✓ {done}")) }
}

pub fn list(cx: &Context<'_>, json: bool, wanted: impl Fn(&Effect) -> bool) -> Result<()> {
    let rules = setup::rules(&cx.lane());
    let effects: Vec<_> = rules.iter().map(|rule| &rule.effect).filter(|effect| wanted(effect)).collect();
    if cx.wants_json(json) {
        let described = effects.iter().map(|effect| json!({ "name": effect.kind(), "value": effect.details() }));
        return cx.print_json(&json!({ "settings": described.collect::<Vec<_>>() }));
    }
    if effects.is_empty() {
        cx.warn("Nothing is set in this lane");
    }
    effects.iter().try_for_each(|effect| cx.println(effect))
}
