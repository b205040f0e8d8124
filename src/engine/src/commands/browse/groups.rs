use std::rc::Rc;

use domshell_filters::wording::{counted, quoted};
use domshell_session::lanes::Lane;
use serde_json::json;

use crate::commands::prelude::*;

/// List the lanes
#[derive(Parser)]
#[command(name = "groups")]
pub struct Groups;

impl Command for Groups {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &["groups"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        list_lanes(cx).await
    }
}

pub async fn list_lanes(cx: &Context<'_>) -> Result<()> {
    let lanes = cx.session.lanes.groups();
    let with_counts = lanes.iter().zip(cx.session.count_tabs(&lanes).await?);
    let is_current = |lane: &Rc<Lane>| Rc::ptr_eq(lane, &cx.lane());
    if cx.wants_json() {
        let row = |(lane, tabs): (&Rc<Lane>, usize)| json!({ "id": lane.id(), "name": lane.name(), "tabs": tabs, "current": is_current(lane) });
        return cx.print_json(&json!({ "groups": with_counts.map(row).collect::<Vec<_>>() }));
    }
    if lanes.is_empty() {
        return cx.println("(no lanes; `group new NAME` makes one)");
    }
    let mark = |lane| if is_current(lane) { "  *current" } else { "" };
    with_counts
        .into_iter()
        .try_for_each(|(lane, tabs)| cx.println(format_args!("{}{}", describe(lane, tabs), mark(lane))))
}

pub fn describe(lane: &Lane, tabs: usize) -> String {
    let name = if lane.is_group() { quoted(&lane.name(), 60) } else { "(the user's own tabs)".into() };
    format!("{} {name}, {}", lane.id(), counted(tabs, "tab"))
}
