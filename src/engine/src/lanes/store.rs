//! Keeps lanes across restarts of the worker and of the browser.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::lane::LaneState;
use super::{Lane, groups, panels};
use crate::Engine;
use crate::storage::{self, Record};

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
pub async fn restore(engine: &Rc<Engine>) {
    engine.run.recognize(engine).await;
    if let Ok(Some(LastNumber(number))) = storage::load(engine, LAST_NUMBER_KEY).await {
        engine.lanes.last_number.set(number);
    }
    let keys: Vec<String> = engine.chrome("storage.local.getKeys", json!([])).await.unwrap_or_default();
    let open_tabs = engine.all_tabs().await.unwrap_or_default();
    for key in &keys {
        let Some(number) = key.strip_prefix("lane/").and_then(|number| number.parse().ok()) else { continue };
        let Ok(Some(mut state)) = storage::load::<LaneState>(engine, key).await else { continue };
        state.opened.retain(|id| open_tabs.iter().any(|tab| tab.id == *id));
        let is_earlier = !engine.run.is(state.run.as_ref());
        if is_earlier {
            state.forget_ids(engine.run.id());
        }
        let lane = Lane::new(number, state);
        panels::vacate_if(&lane, |window| is_earlier || !open_tabs.iter().any(|tab| tab.window_id == window));
        let folder = file_key(&lane, "");
        for (key, name) in keys.iter().filter_map(|key| Some((key, key.strip_prefix(&folder)?))) {
            if let Ok(Some(FileText(text))) = storage::load(engine, key).await {
                drop(lane.files.write(name, &text, false));
            }
        }
        lane.files.take_changed();
        if lane.state().fence.is_some() {
            crate::policy::end_popup_guard(engine, &lane);
        }
        engine.lanes.all.borrow_mut().push(lane);
    }
    groups::find_groups_again(engine).await;
    panels::gather(engine).await;
}

/// Stores what has changed.
pub fn save(engine: &Rc<Engine>, lane: &Rc<Lane>) {
    if !engine.lanes.is_open(lane) {
        return;
    }
    let state = lane.state();
    state.position.page().iter().chain(state.opened.last()).for_each(|tab| engine.run.witness(engine, *tab));
    let text = serde_json::to_string(&*state).unwrap_or_default();
    if *lane.stored.borrow() != text {
        storage::save_in_background(engine, &lane_key(lane), &*state);
        lane.stored.replace(text);
    }
    for name in lane.files.take_changed() {
        match lane.files.get(&name) {
            Some(text) => storage::save_in_background(engine, &file_key(lane, &name), &FileText(text)),
            None => storage::remove(engine, &file_key(lane, &name)),
        }
    }
}

pub(super) fn erase(engine: &Engine, lane: &Lane) {
    storage::remove(engine, &lane_key(lane));
    storage::remove(engine, &crate::interpreter::history::key(lane));
    for name in lane.files.list().into_iter().map(|(name, _)| name).chain(lane.files.take_changed()) {
        storage::remove(engine, &file_key(lane, &name));
    }
}

pub(super) fn next_number(engine: &Engine) -> u64 {
    let number = engine.lanes.last_number.get() + 1;
    engine.lanes.last_number.set(number);
    storage::save_in_background(engine, LAST_NUMBER_KEY, &LastNumber(number));
    number
}
