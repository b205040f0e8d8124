//! Puts the open question where the user sees it: in the side panel in front of them, or else in a small window.

use std::cell::Cell;
use std::rc::Rc;

use domshell_browser::{TabId, WindowId};
use domshell_protocol::ClientKind;
use futures::lock::Mutex;

use super::consent::Answer;
use super::question::{self, Topic};
use super::toolbar;
use crate::Session;

const PAGE: &str = "confirm.html";
const SIDE: u32 = 480;

#[derive(Default)]
pub struct QuestionWindow {
    updating: Mutex<()>,
    open: Cell<Option<(WindowId, TabId)>>,
}

/// With `insist`, a call has begun to wait, so a window that is open already comes to the front again.
pub async fn update(session: &Session, insist: bool) {
    let oversight = &session.oversight;
    let _turn = oversight.window.updating.lock().await;
    let shown = oversight.questions.shown();
    let needs_no_window = shown.as_ref().is_none_or(|it| matches!(it.topic, Topic::Request { is_in_page: true, .. }));
    let unneeded = if needs_no_window { oversight.window.open.take() } else { None };
    oversight.pages.show(shown.as_ref());
    toolbar::refresh(session);
    if let Some((_, tab)) = unneeded {
        drop(session.browser.remove_tab(tab).await);
    }
    if needs_no_window || is_panel_in_front(session).await {
        return;
    }
    match oversight.window.open.get() {
        Some((window, _)) if insist => session.browser.bring_to_front(window),
        Some(_) => {}
        None => oversight.window.open.set(session.browser.create_popup(PAGE, SIDE).await.ok()),
    }
}

async fn is_panel_in_front(session: &Session) -> bool {
    if !session.oversight.pages.has_panel() {
        return false;
    }
    let panels = session.clients.all().into_iter().filter(|client| client.hello.kind == ClientKind::Panel);
    let with_panel: Vec<_> = panels.filter_map(|panel| panel.hello.window).collect();
    let windows = session.browser.all_windows().await.unwrap_or_default();
    windows.iter().any(|window| window.focused && window.state != "minimized" && with_panel.contains(&window.id))
}

pub fn is_question_tab(session: &Session, tab: TabId) -> bool {
    session.oversight.window.open.get().is_some_and(|(_, own)| own == tab)
}

/// Closing the window says no to the question in it.
pub fn tab_closed(session: &Rc<Session>, tab: TabId) {
    if is_question_tab(session, tab) {
        session.oversight.window.open.take();
        dismiss(session, |_| true);
    }
}

/// A question about a site moves to a window.
pub fn last_panel_closed(session: &Rc<Session>) {
    if session.oversight.window.open.get().is_none() {
        dismiss(session, |topic| matches!(topic, Topic::Command { .. }));
    }
}

fn dismiss(session: &Rc<Session>, is_refused: impl Fn(&Topic) -> bool) {
    let (session, refused) = (session.clone(), session.oversight.questions.shown().filter(|it| is_refused(&it.topic)));
    session.clock.clone().spawn(async move {
        match refused {
            Some(shown) => drop(question::answer(&session, shown.id, Answer::No).await),
            None => update(&session, false).await,
        }
    });
}
