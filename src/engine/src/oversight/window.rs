//! Puts the open question where the user sees it: in the side panel in front of them, or else in a small window.

use std::cell::Cell;
use std::rc::Rc;

use domshell_protocol::ClientKind;
use futures::lock::Mutex;
use serde_json::{Value, json};

use super::consent::Answer;
use super::question::{self, Topic};
use super::toolbar;
use crate::Engine;
use crate::browser::{TabId, WindowId};

const PAGE: &str = "confirm.html";

#[derive(Default)]
pub struct QuestionWindow {
    updating: Mutex<()>,
    open: Cell<Option<(WindowId, TabId)>>,
}

/// With `insist`, a call has begun to wait, so a window that is open already comes to the front again.
pub async fn update(engine: &Engine, insist: bool) {
    let oversight = engine.oversight();
    let _turn = oversight.window.updating.lock().await;
    let shown = oversight.questions.shown();
    let unneeded = if shown.is_none() { oversight.window.open.take() } else { None };
    oversight.pages.show(shown.as_ref());
    toolbar::refresh(engine);
    if let Some((_, tab)) = unneeded {
        drop(engine.chrome::<Value>("tabs.remove", json!([tab])).await);
    }
    if shown.is_none() || is_panel_in_front(engine).await {
        return;
    }
    match oversight.window.open.get() {
        Some((window, _)) if insist => {
            engine.tell_chrome("windows.update", json!([window, { "state": "normal", "focused": true }]));
        }
        Some(_) => {}
        None => {
            let options = json!([{ "url": PAGE, "type": "popup", "focused": true, "width": 480, "height": 480 }]);
            let window: Value = engine.chrome("windows.create", options).await.unwrap_or_default();
            oversight.window.open.set(window["id"].as_i64().zip(window["tabs"][0]["id"].as_i64()));
        }
    }
}

async fn is_panel_in_front(engine: &Engine) -> bool {
    if !engine.oversight().pages.has_panel() {
        return false;
    }
    let panels = engine.clients.all().into_iter().filter(|client| client.hello.kind == ClientKind::Panel);
    let with_panel: Vec<_> = panels.filter_map(|panel| panel.hello.window).collect();
    let windows = engine.all_windows().await.unwrap_or_default();
    windows.iter().any(|window| window.focused && window.state != "minimized" && with_panel.contains(&window.id))
}

pub fn is_question_tab(engine: &Engine, tab: TabId) -> bool {
    engine.oversight().window.open.get().is_some_and(|(_, own)| own == tab)
}

/// Closing the window says no to the question in it.
pub fn tab_closed(engine: &Rc<Engine>, tab: TabId) {
    if is_question_tab(engine, tab) {
        engine.oversight().window.open.take();
        dismiss(engine, |_| true);
    }
}

/// A question about a site moves to a window.
pub fn last_panel_closed(engine: &Rc<Engine>) {
    if engine.oversight().window.open.get().is_none() {
        dismiss(engine, |topic| matches!(topic, Topic::Command { .. }));
    }
}

fn dismiss(engine: &Rc<Engine>, is_refused: impl Fn(&Topic) -> bool) {
    let (engine, refused) = (engine.clone(), engine.oversight().questions.shown().filter(|it| is_refused(&it.topic)));
    engine.clone().spawn(async move {
        match refused {
            Some(shown) => drop(question::answer(&engine, shown.id, Answer::No).await),
            None => update(&engine, false).await,
        }
    });
}
