//! Tab groups, each of which ends with its last tab.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Browser, Outcome, TabId, number};

pub type GroupId = i64;

/// The title of every group that there has been.
pub type Groups = BTreeMap<GroupId, String>;

impl Browser {
    /// As when the user drags a tab, or Chrome restores a group. Joins the group of this title, or makes it.
    pub fn group_as_user(&mut self, tab: TabId, title: &str) {
        let known = self.run.groups.iter().find(|(_, known)| *known == title).map(|(id, _)| *id);
        let group = known.unwrap_or_else(|| self.add_group());
        self.set_group(tab, Some(group)).unwrap();
        self.name_group(group, title);
    }

    pub fn group_title(&self, tab: TabId) -> Option<String> {
        self.run.tabs[&tab].group.map(|group| self.run.groups[&group].clone())
    }

    pub fn set_group(&mut self, tab: TabId, group: Option<GroupId>) -> Outcome<()> {
        let home = group.and_then(|group| self.group_info(group).ok()).map(|info| number(&info["windowId"]));
        let tab = self.tab(tab)?;
        (tab.group, tab.window) = (group, home.unwrap_or(tab.window));
        Ok(())
    }

    pub(super) fn group_tabs(&mut self, options: &Value) -> Outcome {
        let group = match options["groupId"].as_i64() {
            Some(group) => self.group_info(group).map(|_| group)?,
            None => self.add_group(),
        };
        self.set_group(number(&options["tabIds"]), Some(group)).map(|()| json!(group))
    }

    pub(super) fn name_group(&mut self, group: GroupId, title: &str) {
        self.run.groups.insert(group, title.to_owned());
        self.emit("tabGroups.onUpdated", [json!({ "id": group, "title": title })]);
    }

    pub(super) fn group_info(&self, group: GroupId) -> Outcome {
        let member = self.run.tabs.values().find(|tab| tab.group == Some(group));
        let window = member.ok_or_else(|| format!("No group with id: {group}."))?.window;
        Ok(json!({ "id": group, "title": self.run.groups[&group], "windowId": window }))
    }

    pub(super) fn all_groups(&self) -> Value {
        self.run.groups.keys().filter_map(|group| self.group_info(*group).ok()).collect()
    }

    fn add_group(&mut self) -> GroupId {
        let group = self.run.groups.len() as GroupId + 1;
        self.run.groups.insert(group, String::new());
        group
    }
}
