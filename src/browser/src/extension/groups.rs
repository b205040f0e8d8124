//! Chrome's tab groups.

use serde::Deserialize;
use serde_json::json;

use crate::fault::Result;
use crate::{Browser, GroupId, TabId, WindowId};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Group {
    id: GroupId,
    window_id: WindowId,
    title: String,
}

impl Browser {
    /// Chrome drops a group with its last tab.
    pub async fn window_of_group(&self, group: GroupId) -> Option<WindowId> {
        self.api.ask("tabGroups.get", json!([group])).await.ok().map(|group: Group| group.window_id)
    }

    pub async fn group_titles(&self) -> Result<Vec<(GroupId, String)>> {
        let groups: Vec<Group> = self.api.ask("tabGroups.query", json!([{}])).await?;
        Ok(groups.into_iter().map(|group| (group.id, group.title)).collect())
    }

    pub async fn found_group(&self, tab: TabId, window: WindowId) -> Result<GroupId> {
        self.api.ask("tabs.group", json!([{ "tabIds": tab, "createProperties": { "windowId": window } }])).await
    }

    pub fn name_group(&self, group: GroupId, title: &str) {
        self.api.tell("tabGroups.update", json!([group, { "title": title, "color": "cyan" }]));
    }

    pub async fn join_group(&self, tab: TabId, group: GroupId) -> Result<()> {
        self.api.order("tabs.group", json!([{ "tabIds": tab, "groupId": group }])).await
    }

    pub fn leave_group(&self, tab: TabId) {
        self.api.tell("tabs.ungroup", json!([tab]));
    }
}
