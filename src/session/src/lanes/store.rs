//! Keeps lanes across restarts of the worker and of the browser.

use std::rc::Rc;

use domshell_browser::Record;
use serde::{Deserialize, Serialize};

use super::lane::LaneState;
use super::{Lane, groups, history, panels};
use crate::Session;

const LAST_NUMBER_KEY: &str = "lane-count";

#[derive(Serialize, Deserialize)]
struct LastNumber(u64);

#[derive(Serialize, Deserialize)]
struct FileText(Rc<String>);

impl Record for LastNumber {
    const VERSION: u64 = 1;
}

impl Record for FileText {
    const VERSION: u64 = 1;
}

impl Record for LaneState {
    const VERSION: u64 = 1;
}

fn lane_key(lane: &Lane) -> String {
    format!("lane/{}", lane.number)
}

fn file_key(lane: &Lane, name: &str) -> String {
    format!("lane/{}/{name}", lane.number)
}

/// A lane that cannot be read stays in storage untouched.
pub async fn restore(session: &Rc<Session>) {
    session.browser.run.recognize().await;
    if let Ok(Some(LastNumber(number))) = session.storage.load(LAST_NUMBER_KEY).await {
        session.lanes.last_number.set(number);
    }
    let keys = session.storage.keys().await.unwrap_or_default();
    let open_tabs = session.browser.all_tabs().await.unwrap_or_default();
    for key in &keys {
        let Some(number) = key.strip_prefix("lane/").and_then(|number| number.parse().ok()) else { continue };
        let Ok(Some(mut state)) = session.storage.load::<LaneState>(key).await else { continue };
        state.opened.retain(|id| open_tabs.iter().any(|tab| tab.id == *id));
        let is_earlier = !session.browser.run.is(state.run.as_ref());
        if is_earlier {
            state.forget_ids(session.browser.run.id());
        }
        let lane = Lane::new(number, state);
        panels::vacate_if(&lane, |window| is_earlier || !open_tabs.iter().any(|tab| tab.window_id == window));
        let folder = file_key(&lane, "");
        for (key, name) in keys.iter().filter_map(|key| Some((key, key.strip_prefix(&folder)?))) {
            if let Ok(Some(FileText(text))) = session.storage.load(key).await {
                drop(lane.files.write(name, &text, false));
            }
        }
        lane.files.take_changed();
        if lane.state().fence.is_some() {
            crate::policy::end_popup_guard(session, &lane);
        }
        session.lanes.add(lane);
    }
    groups::find_groups_again(session).await;
    panels::gather(session).await;
}

/// Stores what has changed.
pub fn save(session: &Session, lane: &Rc<Lane>) {
    if !session.lanes.is_open(lane) {
        return;
    }
    let state = lane.state();
    state.position.page().iter().chain(state.opened.last()).for_each(|tab| session.browser.run.witness(*tab));
    let text = serde_json::to_string(&*state).unwrap_or_default();
    if *lane.stored.borrow() != text {
        session.storage.save_in_background(&lane_key(lane), &*state);
        lane.stored.replace(text);
    }
    for name in lane.files.take_changed() {
        match lane.files.get(&name) {
            Some(text) => session.storage.save_in_background(&file_key(lane, &name), &FileText(text)),
            None => session.storage.remove(&file_key(lane, &name)),
        }
    }
}

pub(super) fn erase(session: &Session, lane: &Lane) {
    session.storage.remove(&lane_key(lane));
    session.storage.remove(&history::key(lane));
    for name in lane.files.list().into_iter().map(|(name, _)| name).chain(lane.files.take_changed()) {
        session.storage.remove(&file_key(lane, &name));
    }
}

pub(super) fn next_number(session: &Session) -> u64 {
    let number = session.lanes.last_number.get() + 1;
    session.lanes.last_number.set(number);
    session.storage.save_in_background(LAST_NUMBER_KEY, &LastNumber(number));
    number
}
