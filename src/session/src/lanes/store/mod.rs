//! Keeps lanes across restarts of the worker and of the browser.

mod definitions;
pub(super) mod keys;
mod pieces;

use std::rc::Rc;

use domshell_browser::{Batch, Record};
use serde::{Deserialize, Serialize};

use self::definitions::Definitions;
use self::keys::{Keys, LANE};
use self::pieces::Pieces;
use super::lane::LaneState;
use super::{Lane, groups, panels};
use crate::Session;

const LAST_NUMBER_KEY: &str = "lane-count";

#[derive(Serialize, Deserialize)]
struct LastNumber(u64);

impl Record for LastNumber {
    const VERSION: u64 = 1;
}

impl Record for LaneState {
    /// In version 1 its shells held their variables and functions, and no file had a second piece.
    const VERSION: u64 = 2;
}

/// What storage holds of a lane.
#[derive(Default)]
pub(super) struct Stored {
    pub keys: Keys,
    /// As JSON. Empty until this worker has saved it, so that nothing is stored beside a record of version 1.
    state: String,
    definitions: Definitions,
    pieces: Pieces,
}

/// `keys` are all that storage has. A lane that cannot be read stays there untouched.
pub async fn restore(session: &Rc<Session>, keys: &[String]) {
    let storage = &session.storage;
    session.browser.run.recognize().await;
    if let Ok(Some(LastNumber(number))) = storage.load(LAST_NUMBER_KEY).await {
        session.lanes.last_number.set(number);
    }
    let open_tabs = session.browser.all_tabs().await.unwrap_or_default();
    for (number, keys) in keys::by_lane(keys) {
        let key = keys::root(LANE, number);
        if !keys.0.contains(&key) {
            continue;
        }
        let Ok(Some(mut state)) = storage.load::<LaneState>(&key).await else { continue };
        let Some(definitions) = Definitions::load(storage, number, &keys, &mut state.shells).await else { continue };
        state.opened.retain(|id| open_tabs.iter().any(|tab| tab.id == *id));
        let is_earlier = !session.browser.run.is(state.run.as_ref());
        if is_earlier {
            state.forget_ids(session.browser.run.id());
        }
        let lane = Lane::new(number, state);
        panels::vacate_if(&lane, |window| is_earlier || !open_tabs.iter().any(|tab| tab.window_id == window));
        let pieces = Pieces::load(storage, number, &keys, &lane.files).await;
        lane.stored.replace(Stored { keys, state: String::new(), definitions, pieces });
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
    if session.lanes.is_open(lane) {
        let mut batch = Batch::default();
        stage(session, lane, &mut batch);
        commit(session, lane, batch);
    }
}

/// Adds to `batch` what has changed, but for the history.
pub(super) fn stage(session: &Session, lane: &Lane, batch: &mut Batch) {
    let (state, mut stored) = (lane.state(), lane.stored.borrow_mut());
    state.position.page().iter().chain(state.opened.last()).for_each(|tab| session.browser.run.witness(*tab));
    let text = serde_json::to_string(&*state).unwrap_or_default();
    if stored.state != text {
        batch.put(keys::root(LANE, lane.number), &*state);
        stored.state = text;
    }
    stored.definitions.stage(lane.number, &state.shells, batch);
    stored.pieces.stage(lane.number, &lane.files, batch);
}

pub(super) fn stage_erasure(lane: &Lane, batch: &mut Batch) {
    lane.stored.take().keys.0.into_iter().for_each(|key| batch.remove(key));
}

/// All that `batch` writes is of `lane`.
pub(super) fn commit(session: &Session, lane: &Lane, batch: Batch) {
    let Keys(keys) = &mut lane.stored.borrow_mut().keys;
    for (key, is_there) in batch.keys() {
        if is_there {
            keys.insert(key.to_owned());
        } else {
            keys.remove(key);
        }
    }
    session.storage.commit(batch);
}

pub(super) fn erase(session: &Session, lane: &Lane) {
    let mut batch = Batch::default();
    stage_erasure(lane, &mut batch);
    session.storage.commit(batch);
}

pub(super) fn next_number(session: &Session) -> u64 {
    let number = session.lanes.last_number.get() + 1;
    session.lanes.last_number.set(number);
    session.storage.save_in_background(LAST_NUMBER_KEY, &LastNumber(number));
    number
}
