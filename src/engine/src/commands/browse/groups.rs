use std::rc::Rc;

use serde_json::json;

use crate::browser::TabInfo;
use crate::commands::prelude::*;
use crate::lanes::Lane;
use domshell_filters::wording::{counted, quoted};

/// List the lanes
#[derive(Parser)]
#[command(name = "groups")]
pub struct Groups {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Command for Groups {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["groups"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        list_lanes(cx, self.json).await
    }
}

pub async fn list_lanes(cx: &Context<'_>, json: bool) -> Result<()> {
    let (lanes, tabs) = (cx.engine.lanes.groups(), cx.engine.all_tabs().await?);
    let is_current = |lane: &Rc<Lane>| Rc::ptr_eq(lane, &cx.lane());
    if cx.wants_json(json) {
        let row = |lane: &Rc<Lane>| json!({ "id": lane.id(), "name": lane.name(), "tabs": count(lane, &tabs), "current": is_current(lane) });
        return cx.print_json(&json!({ "groups": lanes.iter().map(row).collect::<Vec<_>>() }));
    }
    if lanes.is_empty() {
        return cx.println("(no lanes; `group new NAME` makes one)");
    }
    let mark = |lane| if is_current(lane) { "  *current" } else { "" };
    lanes.iter().try_for_each(|lane| cx.println(format_args!("{}{}", describe(lane, &tabs), mark(lane))))
}

pub fn describe(lane: &Lane, tabs: &[TabInfo]) -> String {
    let name = if lane.is_group() { quoted(&lane.name(), 60) } else { "(the user's own tabs)".into() };
    format!("{} {name}, {}", lane.id(), counted(count(lane, tabs), "tab"))
}

fn count(lane: &Lane, tabs: &[TabInfo]) -> usize {
    tabs.iter().filter(|tab| lane.holds(tab)).count()
}
