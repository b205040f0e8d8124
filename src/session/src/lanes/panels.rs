//! A side panel's place belongs to its window. When the window is gone, the next new panel inherits the place.

use std::rc::Rc;

use domshell_browser::{Batch, WindowId};

use super::{Lane, Owner, history, store};
use crate::{Position, Session};

/// The name of a place that waits for a panel.
pub(super) const VACANT: &str = "panel";

pub(super) fn seat_name(window: WindowId) -> String {
    format!("{VACANT} {window}")
}

fn window_of(lane: &Lane) -> Option<WindowId> {
    let Owner::Seat { client, .. } = &lane.state().owner else { return None };
    client.strip_prefix(VACANT)?.trim_start().parse().ok()
}

fn is_vacant(lane: &Lane) -> bool {
    matches!(&lane.state().owner, Owner::Seat { client, .. } if client == VACANT)
}

pub(super) fn is_panels(lane: &Lane) -> bool {
    is_vacant(lane) || window_of(lane).is_some()
}

pub(super) fn vacate_if(lane: &Lane, is_gone: impl Fn(WindowId) -> bool) {
    if window_of(lane).is_some_and(is_gone) {
        let mut state = lane.state_mut();
        state.owner = Owner::Seat { client: VACANT.into(), instance: None, attached: None };
        state.position = Position::default();
    }
}

/// Makes one place of all the vacant ones. One that does not fit stays, for a later panel.
pub(super) async fn gather(session: &Rc<Session>) {
    let mut vacant: Vec<_> = session.lanes.everyone().into_iter().filter(|lane| is_vacant(lane)).collect();
    vacant.sort_by_key(|lane| lane.number);
    let Some(heir) = vacant.pop() else { return };
    for older in vacant.iter().rev() {
        let mut batch = Batch::default();
        if !heir.files.has_room_for(&older.files) || history::inherit(session, &heir, older, &mut batch).await.is_err()
        {
            continue;
        }
        heir.files.inherit(&older.files);
        for (grant, shell) in &older.state().shells {
            let mut merged = heir.shell(grant);
            merged.inherit(shell);
            heir.keep_shell(grant, merged);
        }
        // In one step, so that nothing is lost, or inherited twice.
        store::stage(session, &heir, &mut batch);
        store::stage_erasure(older, &mut batch);
        store::commit(session, &heir, batch);
        session.forget_lane(older);
    }
}
