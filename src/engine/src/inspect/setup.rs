//! A lane's rules, and the tabs in which they hold.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use domshell_protocol::ClientKind;
use futures::future::join_all;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use super::rules::{Effect, Rule};
use super::{apply, video};
use crate::browser::{Event, Stage, Step, TOP_FRAME, Tab, TabId, TabInfo, parse_address};
use crate::error::{Result, fail};
use crate::lanes::Lane;
use crate::oversight::Holder;
use crate::policy::is_blank;
use crate::scope::Scope;
use crate::{Engine, oversight};

/// Session storage outlives the worker but never reaches the disk, so it may hold credentials.
const STORAGE_PREFIX: &str = "setup/1/";
const MAX_RULES: usize = 200;
const MAX_BYTES: usize = 4 << 20;
/// Requests that were paused while no worker ran are answered in the old session, before it is replaced.
const RESTART_GRACE: Duration = Duration::from_millis(200);

#[derive(Default, Serialize, Deserialize)]
struct Setup {
    rules: RefCell<Vec<Rc<Rule>>>,
    /// The user's own tabs that `shared` was in when it set something, or has navigated since.
    borrowed: RefCell<BTreeSet<TabId>>,
    last_script: Cell<u64>,
}

/// The user dismissed Chrome's warning bar, so only a command attaches again.
#[derive(Default)]
struct Dismissed(Cell<bool>);

fn setup(lane: &Lane) -> Rc<Setup> {
    lane.slots.get()
}

pub fn rules(lane: &Lane) -> Vec<Rc<Rule>> {
    setup(lane).rules.borrow().clone()
}

pub fn next_script_id(lane: &Lane) -> String {
    let setup = setup(lane);
    setup.last_script.set(setup.last_script.get() + 1);
    setup.last_script.get().to_string()
}

/// The tab that a new setting is meant for. A client never changes one that the user merely has in front of them.
pub async fn own_tab(scope: &Scope) -> Result<Option<TabInfo>> {
    let Ok(info) = async { scope.listed_tab(scope.here().await?).await }.await else { return Ok(None) };
    let is_own = scope.position().page().is_some()
        || scope.lane().is_group()
        || scope.call.client.hello.kind == ClientKind::Panel
        || is_blank(info.address());
    if !is_own || !scope.limits().allows(info.address()) {
        return Ok(None);
    }
    scope.reach(info.address()).await.map(|()| Some(info))
}

/// Adds `effects` to the lane's rules. Nothing changes if `page`, the tab they are meant for, refuses them.
pub async fn add(scope: &Scope, page: Option<&TabInfo>, effects: Vec<Effect>) -> Result<()> {
    let (engine, lane) = (&scope.engine, scope.lane());
    let (setup, before) = (setup(&lane), rules(&lane));
    let mut after = before.clone();
    for effect in effects {
        after.retain(|rule| !effect.replaces(&rule.effect));
        let (client, holder) = (scope.call.client.hello.kind, Holder::of(&scope.call.client));
        after.push(Rc::new(Rule { effect, grant: scope.grant.clone(), client, holder }));
    }
    if after.len() > MAX_RULES || json!(after).to_string().len() > MAX_BYTES {
        fail!("a lane holds at most {MAX_RULES} routes, scripts and settings, of {} MiB in all", MAX_BYTES >> 20);
    }
    setup.rules.replace(after);
    setup.borrowed.borrow_mut().extend(page.map(|page| page.id));
    let outcome = async {
        store(engine, &lane).await?;
        match page {
            // Chrome allows no debugger on its new-tab page; the rules follow when the tab is navigated.
            Some(page) if page.address().starts_with("about:") || !is_blank(page.address()) => {
                update_tab(engine, page).await
            }
            _ => Ok(()),
        }
    };
    let outcome = outcome.await;
    if outcome.is_err() {
        setup.rules.replace(before);
        drop(store(engine, &lane).await);
    }
    update_all(engine).await;
    outcome
}

/// Returns how many rules it removed.
pub async fn remove(engine: &Rc<Engine>, lane: &Lane, unwanted: impl Fn(&Effect) -> bool) -> Result<usize> {
    let setup = setup(lane);
    let removed = setup.rules.borrow_mut().extract_if(.., |rule| unwanted(&rule.effect)).count();
    if !prepares_tabs(lane) {
        setup.borrowed.take();
    }
    store(engine, lane).await?;
    update_all(engine).await;
    Ok(removed)
}

/// Whether the lane's new tabs need [`prepare_tab`] before their first request.
pub fn prepares_tabs(lane: &Lane) -> bool {
    !setup(lane).rules.borrow().is_empty()
}

/// Puts the lane's rules in force in a tab that is about to load `url`.
pub async fn prepare_tab(lane: &Lane, tab: &Tab, url: Option<&Url>) -> Result<()> {
    if !prepares_tabs(lane) {
        return Ok(());
    }
    url.inspect(|url| rules(lane).iter().for_each(|rule| rule.settle_origin(url)));
    if !lane.state().opened.contains(&tab.id) {
        setup(lane).borrowed.borrow_mut().insert(tab.id);
    }
    store(&tab.engine, lane).await?;
    if update_tab(&tab.engine, &tab.info().await?).await.is_ok() {
        return Ok(());
    }
    // The page that is being left may allow no debugger, but a blank one does.
    tab.go(Step::To(&parse_address("about:blank")?)).await?;
    update_tab(&tab.engine, &tab.info().await?).await
}

/// For a lane that has left the roster.
pub async fn end_lane(engine: &Rc<Engine>, lane: &Lane) {
    video::end_lane(lane);
    if prepares_tabs(lane) {
        engine.tell_chrome("storage.session.remove", json!([storage_key(lane)]));
        update_all(engine).await;
    }
}

/// Takes up the rules that an earlier worker left.
pub async fn restore(engine: &Rc<Engine>) {
    let stored: Value = engine.chrome("storage.session.get", json!([null])).await.unwrap_or_default();
    for lane in engine.lanes.everyone() {
        if let Ok(Setup { rules, borrowed, last_script }) = Setup::deserialize(&stored[storage_key(&lane)]) {
            let setup = setup(&lane);
            setup.rules.swap(&rules);
            setup.borrowed.swap(&borrowed);
            setup.last_script.swap(&last_script);
        }
    }
    if is_anything_set(engine) {
        for info in engine.all_tabs().await.unwrap_or_default() {
            apply::assume(engine, info.id, rules_for(engine, &info));
        }
        let engine = engine.clone();
        engine.clone().spawn(async move {
            engine.sleep(RESTART_GRACE).await;
            update_all(&engine).await;
        });
    }
}

/// The lanes whose rules hold in a tab. There are two where `shared` has entered another lane's tab.
fn lanes_over(engine: &Engine, info: &TabInfo) -> Vec<Rc<Lane>> {
    let mut lanes = engine.lanes.everyone();
    lanes.retain(|lane| {
        let is_own = || lane.state().opened.contains(&info.id) || setup(lane).borrowed.borrow().contains(&info.id);
        lane.holds(info) && (lane.is_group() || is_own())
    });
    lanes.sort_by_key(|lane| lane.number);
    lanes
}

pub(super) fn observe(engine: &Rc<Engine>, event: &Event) {
    if !is_anything_set(engine) {
        return;
    }
    let inherit = |from: TabId, to: TabId| {
        for lane in engine.lanes.everyone().iter().filter(|lane| setup(lane).borrowed.borrow().contains(&from)) {
            setup(lane).borrowed.borrow_mut().insert(to);
        }
        to
    };
    let id = match *event {
        Event::Popup { opener, tab } => inherit(opener, tab),
        Event::TabReplaced { old, new } => inherit(old, new),
        // The tab may have joined or left a lane, or come back from a page that allows no debugger.
        Event::Navigation { tab, frame: TOP_FRAME, stage: Stage::Started | Stage::Committed, .. } => tab,
        Event::Detached { tab, ref reason } if reason == "canceled_by_user" => {
            return engine.tab(tab).state::<Dismissed>().0.set(true);
        }
        _ => return,
    };
    let engine = engine.clone();
    engine.clone().spawn(async move {
        if let Ok(info) = engine.tab_info(id).await {
            update_quietly(&engine, &info).await;
        }
    });
}

fn is_anything_set(engine: &Engine) -> bool {
    engine.lanes.everyone().iter().any(|lane| prepares_tabs(lane))
}

fn rules_for(engine: &Engine, info: &TabInfo) -> Vec<Rc<Rule>> {
    let is_heeded = |rule: &Rc<Rule>| !rule.is_outside() || !oversight::is_switched_off(engine);
    lanes_over(engine, info).iter().flat_map(|lane| rules(lane)).filter(is_heeded).collect()
}

async fn update_tab(engine: &Rc<Engine>, info: &TabInfo) -> Result<()> {
    let tab = engine.tab(info.id);
    tab.state::<Dismissed>().0.set(false);
    apply::change(&tab, rules_for(engine, info)).await
}

/// For a tab that no command is about. If it refuses the debugger, it is tried again when it next loads a page.
async fn update_quietly(engine: &Rc<Engine>, info: &TabInfo) {
    let (rules, known) = (rules_for(engine, info), engine.touched_tabs().into_iter().find(|tab| tab.id == info.id));
    match known {
        None if rules.is_empty() => {}
        Some(tab) if !tab.is_attached() && tab.state::<Dismissed>().0.get() => apply::assume(engine, tab.id, rules),
        _ if info.discarded => apply::assume(engine, info.id, rules),
        _ => drop(update_tab(engine, info).await),
    }
}

/// Registers the init scripts anew, since each carries the consents of its author.
pub async fn renew_scripts(engine: &Rc<Engine>) {
    if !is_anything_set(engine) {
        return;
    }
    for lane in engine.lanes.everyone() {
        for rule in setup(&lane).rules.borrow_mut().iter_mut() {
            if let Effect::Script { id, source } = &rule.effect {
                let effect = Effect::Script { id: id.clone(), source: source.clone() };
                *rule = Rc::new(Rule {
                    effect,
                    grant: rule.grant.clone(),
                    client: rule.client,
                    holder: rule.holder.clone(),
                });
            }
        }
    }
    update_all(engine).await;
}

/// Brings every tab in line with the rules that hold now.
pub async fn update_all(engine: &Rc<Engine>) {
    let tabs = engine.all_tabs().await.unwrap_or_default();
    join_all(tabs.iter().map(|info| update_quietly(engine, info))).await;
}

fn storage_key(lane: &Lane) -> String {
    format!("{STORAGE_PREFIX}{}", lane.number)
}

async fn store(engine: &Engine, lane: &Lane) -> Result<()> {
    engine.chrome("storage.session.set", json!([{ storage_key(lane): *setup(lane) }])).await
}
