//! Brings a tab's debugger sessions in line with the rules that hold in it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use domshell_browser::DebuggerHold;
use domshell_browser::devtools::{
    AddScript, AnySetup, BypassServiceWorker, EmulateNetwork, EnablePage, PauseRequests, RemoveScript,
    SetCacheDisabled, StopPausingRequests,
};
use domshell_session::error::{Result, fail};
use futures::future::join_all;
use futures::lock::Mutex;

use crate::rules::{Effect, Rule};
use crate::script_guard::guarded;
use crate::{Inspected, emulation};

const ANSWER_LIMIT: Duration = Duration::from_secs(5);
const GIVE_BACK_GEOLOCATION: &str = "globalThis.domshellGeo?.(null)";

#[derive(Default)]
pub(crate) struct Applied {
    rules: RefCell<Vec<Rc<Rule>>>,
    hold: RefCell<Option<DebuggerHold>>,
    scripts: RefCell<HashMap<Option<String>, Vec<AddedScript>>>,
    changing: Mutex<()>,
}

struct AddedScript {
    rule: Rc<Rule>,
    identifier: String,
}

pub(crate) fn rules_in(tab: &Inspected) -> Vec<Rc<Rule>> {
    tab.state.applied.rules.borrow().clone()
}

/// Notes the rules that the tab's next session starts with.
pub(crate) fn assume(tab: &Inspected, rules: Vec<Rc<Rule>>) {
    let applied = &tab.state.applied;
    applied.hold.replace((!rules.is_empty()).then(|| tab.hold_debugger()));
    applied.rules.replace(rules);
}

pub(crate) async fn change(tab: &Inspected, rules: Vec<Rc<Rule>>) -> Result<()> {
    let applied = &tab.state.applied;
    let _turn = applied.changing.lock().await;
    if !rules.is_empty() && !tab.is_attached() {
        // A session that is just starting has been sent the rules as they stand.
        tab.attach().await?;
    }
    let before = rules_in(tab);
    assume(tab, rules);
    if !tab.is_attached() {
        return Ok(());
    }
    let sessions = tab.sessions();
    let sending = join_all(sessions.iter().map(|session| send_changes(tab, session.as_deref(), &before)));
    match tab.clock().within(ANSWER_LIMIT, sending).await {
        // A frame may go away at any time, so only the page's own answer counts.
        Some(outcomes) => outcomes.into_iter().next().unwrap_or(Ok(())),
        None => fail!("the page did not answer: a script or a dialog holds it; `dialog status` tells which"),
    }
}

pub(crate) async fn start_session(tab: &Inspected, session: Option<&str>) {
    if session.is_none() {
        tab.state.applied.scripts.take();
    }
    drop(send_changes(tab, session, &[]).await);
}

pub(crate) fn end_session(tab: &Inspected, session: Option<&str>) {
    tab.state.applied.scripts.borrow_mut().remove(&session.map(str::to_owned));
}

async fn send_changes(tab: &Inspected, session: Option<&str>, before: &[Rc<Rule>]) -> Result<()> {
    let rules = rules_in(tab);
    let lacks = |rules: &[Rc<Rule>], rule: &Rc<Rule>| !rules.iter().any(|other| Rc::ptr_eq(other, rule));
    let (applied, key) = (&tab.state.applied, session.map(str::to_owned));
    let mut scripts = applied.scripts.borrow_mut().remove(&key).unwrap_or_default();
    let ended: Vec<_> = scripts.extract_if(.., |script| lacks(&rules, &script.rule)).collect();
    applied.scripts.borrow_mut().insert(key, scripts);

    let standing = commands(before, session.is_none());
    let changed = commands(&rules, session.is_none()).into_iter().filter(|command| !standing.contains(command));
    let (sent, _, added) = futures::join!(
        join_all(changed.map(|setup| tab.send(session, setup))),
        join_all(ended.iter().map(|script| remove_script(tab, session, script))),
        join_all(rules.iter().filter(|rule| lacks(before, rule)).map(|rule| add_script(tab, session, rule))),
    );
    sent.into_iter().try_for_each(|answer| answer)?;
    added.into_iter().collect()
}

/// One command for each thing that rules can change, which gives it the value that `rules` ask for.
fn commands(rules: &[Rc<Rule>], is_page: bool) -> Vec<AnySetup> {
    let effects = || rules.iter().rev().map(|rule| &rule.effect);
    let has_route = effects().any(|effect| matches!(effect, Effect::Route(_)));
    let signs_in = effects().any(|effect| effect.kind() == "credentials");
    let intercepts = has_route || signs_in || effects().any(|effect| matches!(effect, Effect::Headers { .. }));
    let offline = effects().any(|effect| matches!(effect, Effect::Offline));
    let screen = effects().find_map(|effect| if let Effect::Screen(screen) = effect { Some(screen) } else { None });
    let media = effects().find_map(|effect| if let Effect::Media(media) = effect { Some(media) } else { None });
    let mut commands = vec![
        if intercepts {
            AnySetup::of(PauseRequests { handle_auth_requests: signs_in })
        } else {
            AnySetup::of(StopPausingRequests {})
        },
        // What a cache or a service worker answers is never paused.
        AnySetup::of(SetCacheDisabled { cache_disabled: intercepts }),
        AnySetup::of(BypassServiceWorker { bypass: intercepts }),
        AnySetup::of(EmulateNetwork { offline, latency: 0, download_throughput: -1, upload_throughput: -1 }),
    ];
    commands.extend(emulation::commands(screen, media, is_page));
    commands
}

async fn add_script(tab: &Inspected, session: Option<&str>, rule: &Rc<Rule>) -> Result<()> {
    let identifier = match &rule.effect {
        Effect::Script { source, .. } => register(tab, session, &guarded(tab.session(), rule, source), false).await?,
        Effect::Geo { script, .. } => register(tab, session, script, true).await?,
        _ => return Ok(()),
    };
    if let Some(scripts) = tab.state.applied.scripts.borrow_mut().get_mut(&session.map(str::to_owned)) {
        scripts.push(AddedScript { rule: rule.clone(), identifier });
    }
    Ok(())
}

async fn remove_script(tab: &Inspected, session: Option<&str>, script: &AddedScript) -> Result<()> {
    if matches!(script.rule.effect, Effect::Geo { .. }) {
        // Registering is the one way to reach every frame of a session.
        unregister(tab, session, &register(tab, session, GIVE_BACK_GEOLOCATION, true).await?).await?;
    }
    unregister(tab, session, &script.identifier).await
}

async fn register(tab: &Inspected, session: Option<&str>, source: &str, also_now: bool) -> Result<String> {
    let add = AddScript { source, run_immediately: also_now };
    // A frame's session runs no scripts until its Page domain is on.
    Ok(futures::join!(tab.send(session, EnablePage {}), tab.send(session, add)).1?)
}

async fn unregister(tab: &Inspected, session: Option<&str>, identifier: &str) -> Result<()> {
    Ok(tab.send(session, RemoveScript { identifier }).await?)
}
