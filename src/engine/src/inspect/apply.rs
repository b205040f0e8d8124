//! Brings a tab's debugger sessions in line with the rules that hold in it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use futures::future::join_all;
use futures::lock::Mutex;
use serde_json::{Value, json};

use super::rules::{Effect, Rule};
use super::script_guard::guarded;
use super::{emulation, text};
use crate::Engine;
use crate::browser::{DebuggerHold, Tab, TabId};
use crate::error::{Result, fail};

const ANSWER_LIMIT: Duration = Duration::from_secs(5);
const GIVE_BACK_GEOLOCATION: &str = "globalThis.domshellGeo?.(null)";

#[derive(Default)]
struct Applied {
    rules: RefCell<Vec<Rc<Rule>>>,
    hold: RefCell<Option<DebuggerHold>>,
    scripts: RefCell<HashMap<Option<String>, Vec<AddedScript>>>,
    changing: Mutex<()>,
}

struct AddedScript {
    rule: Rc<Rule>,
    identifier: String,
}

pub(super) fn rules_in(tab: &Tab) -> Vec<Rc<Rule>> {
    tab.state::<Applied>().rules.borrow().clone()
}

/// Notes the rules that the tab's next session starts with.
pub(super) fn assume(engine: &Rc<Engine>, id: TabId, rules: Vec<Rc<Rule>>) {
    let tab = engine.tab(id);
    let applied = tab.state::<Applied>();
    applied.hold.replace((!rules.is_empty()).then(|| tab.hold_debugger()));
    applied.rules.replace(rules);
}

pub(super) async fn change(tab: &Tab, rules: Vec<Rc<Rule>>) -> Result<()> {
    let applied = tab.state::<Applied>();
    let _turn = applied.changing.lock().await;
    if !rules.is_empty() && !tab.is_attached() {
        // A session that is just starting has been sent the rules as they stand.
        tab.attach().await?;
    }
    let before = rules_in(tab);
    assume(&tab.engine, tab.id, rules);
    if !tab.is_attached() {
        return Ok(());
    }
    let sessions = tab.sessions();
    let sending = join_all(sessions.iter().map(|session| send_changes(tab, session.as_deref(), &before)));
    match tab.engine.within(ANSWER_LIMIT, sending).await {
        // A frame may go away at any time, so only the page's own answer counts.
        Some(outcomes) => outcomes.into_iter().next().unwrap_or(Ok(())),
        None => fail!("the page did not answer: a script or a dialog holds it; `dialog status` tells which"),
    }
}

pub(super) async fn start_session(tab: &Tab, session: Option<&str>) {
    if session.is_none() {
        tab.state::<Applied>().scripts.take();
    }
    drop(send_changes(tab, session, &[]).await);
}

pub(super) fn end_session(tab: &Tab, session: Option<&str>) {
    tab.state::<Applied>().scripts.borrow_mut().remove(&session.map(str::to_owned));
}

async fn send_changes(tab: &Tab, session: Option<&str>, before: &[Rc<Rule>]) -> Result<()> {
    let rules = rules_in(tab);
    let lacks = |rules: &[Rc<Rule>], rule: &Rc<Rule>| !rules.iter().any(|other| Rc::ptr_eq(other, rule));
    let (applied, key) = (tab.state::<Applied>(), session.map(str::to_owned));
    let mut scripts = applied.scripts.borrow_mut().remove(&key).unwrap_or_default();
    let ended: Vec<_> = scripts.extract_if(.., |script| lacks(&rules, &script.rule)).collect();
    applied.scripts.borrow_mut().insert(key, scripts);

    let standing = commands(before, session.is_none());
    let changed = commands(&rules, session.is_none()).into_iter().filter(|command| !standing.contains(command));
    let (sent, _, added) = futures::join!(
        join_all(changed.map(|(method, params)| tab.send(session, method, params))),
        join_all(ended.iter().map(|script| remove_script(tab, session, script))),
        join_all(rules.iter().filter(|rule| lacks(before, rule)).map(|rule| add_script(tab, session, rule))),
    );
    sent.into_iter().try_for_each(|answer| answer.map(drop))?;
    added.into_iter().collect()
}

/// One command for each thing that rules can change, which gives it the value that `rules` ask for.
fn commands(rules: &[Rc<Rule>], is_page: bool) -> Vec<(&'static str, Value)> {
    let effects = || rules.iter().rev().map(|rule| &rule.effect);
    let has_route = effects().any(|effect| matches!(effect, Effect::Route(_)));
    let signs_in = effects().any(|effect| effect.kind() == "credentials");
    let intercepts = has_route || signs_in || effects().any(|effect| matches!(effect, Effect::Headers { .. }));
    let offline = effects().any(|effect| matches!(effect, Effect::Offline));
    let screen = effects().find_map(|effect| if let Effect::Screen(screen) = effect { Some(screen) } else { None });
    let media = effects().find_map(|effect| if let Effect::Media(media) = effect { Some(media) } else { None });
    let conditions = json!({ "offline": offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1 });
    let mut commands = vec![
        if intercepts {
            ("Fetch.enable", json!({ "handleAuthRequests": signs_in }))
        } else {
            ("Fetch.disable", json!({}))
        },
        // What a cache or a service worker answers is never paused.
        ("Network.setCacheDisabled", json!({ "cacheDisabled": intercepts })),
        ("Network.setBypassServiceWorker", json!({ "bypass": intercepts })),
        ("Network.emulateNetworkConditions", conditions),
    ];
    commands.extend(emulation::commands(screen, media, is_page));
    commands
}

async fn add_script(tab: &Tab, session: Option<&str>, rule: &Rc<Rule>) -> Result<()> {
    let identifier = match &rule.effect {
        Effect::Script { source, .. } => register(tab, session, &guarded(&tab.engine, rule, source), false).await?,
        Effect::Geo { script, .. } => register(tab, session, script, true).await?,
        _ => return Ok(()),
    };
    if let Some(scripts) = tab.state::<Applied>().scripts.borrow_mut().get_mut(&session.map(str::to_owned)) {
        scripts.push(AddedScript { rule: rule.clone(), identifier });
    }
    Ok(())
}

async fn remove_script(tab: &Tab, session: Option<&str>, script: &AddedScript) -> Result<()> {
    if matches!(script.rule.effect, Effect::Geo { .. }) {
        // Registering is the one way to reach every frame of a session.
        unregister(tab, session, &register(tab, session, GIVE_BACK_GEOLOCATION, true).await?).await?;
    }
    unregister(tab, session, &script.identifier).await
}

async fn register(tab: &Tab, session: Option<&str>, source: &str, also_now: bool) -> Result<String> {
    let params = json!({ "source": source, "runImmediately": also_now });
    // A frame's session runs no scripts until its Page domain is on.
    let (_, added) = futures::join!(
        tab.send(session, "Page.enable", json!({})),
        tab.send(session, "Page.addScriptToEvaluateOnNewDocument", params),
    );
    Ok(text(&added?["identifier"]).to_owned())
}

async fn unregister(tab: &Tab, session: Option<&str>, identifier: &str) -> Result<()> {
    tab.send(session, "Page.removeScriptToEvaluateOnNewDocument", json!({ "identifier": identifier })).await.map(drop)
}
