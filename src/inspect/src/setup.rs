//! A lane's rules, and the tabs in which they hold.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ops::Deref;
use std::rc::Rc;
use std::time::Duration;

use domshell_browser::devtools::{CompileScript, EnableRuntime};
use domshell_browser::{Event, Stage, Step, TOP_FRAME, TabId, TabInfo};
use domshell_protocol::ClientKind;
use domshell_session::error::{Result, fail};
use domshell_session::lanes::Lane;
use domshell_session::oversight::Holder;
use domshell_session::policy::is_blank;
use domshell_session::reach::{Address, TabToLeave};
use domshell_session::{Caller, oversight};
use futures::future::join_all;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::rules::{Effect, Rule};
use crate::{Inspector, apply};

/// Session storage outlives the worker but never reaches the disk, so it may hold credentials.
const STORAGE_PREFIX: &str = "setup/1/";
const MAX_RULES: usize = 200;
const MAX_BYTES: usize = 4 << 20;
/// Requests that were paused while no worker ran are answered in the old session, before it is replaced.
const RESTART_GRACE: Duration = Duration::from_millis(200);

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Setup {
    rules: RefCell<Vec<Rc<Rule>>>,
    /// The user's own tabs that `shared` was in when it set something, or has navigated since.
    borrowed: RefCell<BTreeSet<TabId>>,
    last_script: Cell<u64>,
}

/// The tab that a new setting is meant for, where the caller may set things.
pub struct OwnTab(TabInfo);

impl OwnTab {
    /// One that is about to load a page.
    pub async fn of(tab: &TabToLeave) -> Result<Self> {
        tab.info().await.map(Self)
    }
}

impl Deref for OwnTab {
    type Target = TabInfo;

    fn deref(&self) -> &TabInfo {
        &self.0
    }
}

pub fn rules(inspector: &Inspector, lane: &Lane) -> Vec<Rc<Rule>> {
    inspector.lane(lane).setup.rules.borrow().clone()
}

pub fn next_script_id(inspector: &Inspector, lane: &Lane) -> String {
    let setup = &inspector.lane(lane).setup;
    setup.last_script.set(setup.last_script.get() + 1);
    setup.last_script.get().to_string()
}

/// A client never changes a tab that the user merely has in front of them.
pub async fn own_tab(caller: &Caller) -> Result<Option<OwnTab>> {
    let Ok(info) = async { caller.listed_tab(caller.here().await?).await }.await else { return Ok(None) };
    let is_own = caller.position().page().is_some()
        || caller.lane().is_group()
        || caller.call.client.hello.kind == ClientKind::Panel
        || is_blank(info.address());
    if !is_own || !caller.limits().allows(info.address()) {
        return Ok(None);
    }
    caller.reach(info.address()).await.map(|()| Some(OwnTab(info)))
}

/// The line and the reason, if the page cannot parse `source`. None of it runs.
pub async fn syntax_error(inspector: &Rc<Inspector>, page: &OwnTab, source: &str) -> Option<(i64, Option<String>)> {
    let tab = inspector.tab(page.id);
    drop(tab.devtools(EnableRuntime {}).await);
    let fault =
        tab.devtools(CompileScript { expression: source, source_url: "", persist_script: false }).await.ok()??;
    Some((fault.line_number.unwrap_or_default() + 1, fault.exception.and_then(|thrown| thrown.description)))
}

/// Adds `effects` to the lane's rules. Nothing changes if `page`, the tab they are meant for, refuses them.
pub async fn add(
    inspector: &Rc<Inspector>,
    caller: &Caller,
    page: Option<&OwnTab>,
    effects: Vec<Effect>,
) -> Result<()> {
    let lane = caller.lane();
    let setup = &inspector.lane(&lane).setup;
    let mut affected = setup.borrowed.borrow().clone();
    affected.extend(page.map(|page| page.id));
    if lane.is_group() {
        affected.extend(inspector.tap.all_tabs().await?.iter().filter(|tab| lane.holds(tab)).map(|tab| tab.id));
    }
    affected.into_iter().try_for_each(|tab| caller.check_not_with_person(tab))?;
    let before = rules(inspector, &lane);
    let mut after = before.clone();
    for effect in effects {
        after.retain(|rule| !effect.replaces(&rule.effect));
        let (client, holder) = (caller.call.client.hello.kind, Holder::of(&caller.call.client));
        after.push(Rc::new(Rule { effect, grant: caller.grant().clone(), client, holder }));
    }
    if after.len() > MAX_RULES || json!(after).to_string().len() > MAX_BYTES {
        fail!("a lane holds at most {MAX_RULES} routes, scripts and settings, of {} MiB in all", MAX_BYTES >> 20);
    }
    setup.rules.replace(after);
    setup.borrowed.borrow_mut().extend(page.map(|page| page.id));
    let outcome = async {
        store(inspector, &lane).await?;
        match page {
            // Chrome allows no debugger on its new-tab page; the rules follow when the tab is navigated.
            Some(page) if page.address().starts_with("about:") || !is_blank(page.address()) => {
                update_tab(inspector, page).await
            }
            _ => Ok(()),
        }
    };
    let outcome = outcome.await;
    if outcome.is_err() {
        setup.rules.replace(before);
        drop(store(inspector, &lane).await);
    }
    update_all(inspector).await;
    outcome
}

/// Returns how many rules it removed.
pub async fn remove(inspector: &Rc<Inspector>, lane: &Lane, unwanted: impl Fn(&Effect) -> bool) -> Result<usize> {
    let setup = &inspector.lane(lane).setup;
    let removed = setup.rules.borrow_mut().extract_if(.., |rule| unwanted(&rule.effect)).count();
    if !has_rules(inspector, lane) {
        setup.borrowed.take();
    }
    store(inspector, lane).await?;
    update_all(inspector).await;
    Ok(removed)
}

pub(crate) fn has_rules(inspector: &Inspector, lane: &Lane) -> bool {
    !inspector.lane(lane).setup.rules.borrow().is_empty()
}

/// Puts the lane's rules in force in a tab that is about to load `url`.
pub(crate) async fn prepare_tab(
    inspector: &Rc<Inspector>,
    lane: &Lane,
    tab: &TabToLeave,
    url: Option<&Address>,
) -> Result<()> {
    if !has_rules(inspector, lane) {
        return Ok(());
    }
    url.inspect(|url| rules(inspector, lane).iter().for_each(|rule| rule.settle_origin(url)));
    if !lane.state().opened.contains(&tab.id) {
        inspector.lane(lane).setup.borrowed.borrow_mut().insert(tab.id);
    }
    store(inspector, lane).await?;
    if update_tab(inspector, &tab.info().await?).await.is_ok() {
        return Ok(());
    }
    // The page that is being left may allow no debugger, but a blank one does.
    tab.go(Step::To(&Address::blank()?)).await?;
    update_tab(inspector, &tab.info().await?).await
}

/// Forgets a closing lane's rules. The future takes them out of its tabs, once it has left the roster.
pub(crate) fn end_lane(inspector: Rc<Inspector>, lane: &Lane) -> impl Future<Output = ()> + use<> {
    let had_rules = has_rules(&inspector, lane);
    if had_rules {
        inspector.session.storage.remove_from_session(&storage_key(lane));
    }
    async move {
        if had_rules {
            update_all(&inspector).await;
        }
    }
}

pub(crate) async fn restore(inspector: &Rc<Inspector>) {
    let (lanes, storage) = (inspector.session.lanes.everyone(), &inspector.session.storage);
    for (number, Setup { rules, borrowed, last_script }) in storage.load_all_from_session(STORAGE_PREFIX).await {
        let Some(lane) = lanes.iter().find(|lane| lane.number.to_string() == number) else { continue };
        let setup = &inspector.lane(lane).setup;
        setup.rules.swap(&rules);
        setup.borrowed.swap(&borrowed);
        setup.last_script.swap(&last_script);
    }
    if is_anything_set(inspector) {
        for info in inspector.tap.all_tabs().await.unwrap_or_default() {
            apply::assume(&inspector.tab(info.id), rules_for(inspector, &info));
        }
        let inspector = inspector.clone();
        inspector.session.clock.clone().spawn(async move {
            inspector.session.clock.sleep(RESTART_GRACE).await;
            update_all(&inspector).await;
        });
    }
}

/// The lanes whose rules hold in a tab. There are two where `shared` has entered another lane's tab.
fn lanes_over(inspector: &Inspector, info: &TabInfo) -> Vec<Rc<Lane>> {
    let mut lanes = inspector.session.lanes.everyone();
    lanes.retain(|lane| {
        let is_own = || {
            lane.state().opened.contains(&info.id) || inspector.lane(lane).setup.borrowed.borrow().contains(&info.id)
        };
        lane.holds(info) && (lane.is_group() || is_own())
    });
    lanes.sort_by_key(|lane| lane.number);
    lanes
}

pub(crate) fn observe(inspector: &Rc<Inspector>, event: &Event) {
    if !is_anything_set(inspector) {
        return;
    }
    let inherit = |from: TabId, to: TabId| {
        for lane in inspector
            .session
            .lanes
            .everyone()
            .iter()
            .filter(|lane| inspector.lane(lane).setup.borrowed.borrow().contains(&from))
        {
            inspector.lane(lane).setup.borrowed.borrow_mut().insert(to);
        }
        to
    };
    let id = match *event {
        Event::Popup { opener, tab } => inherit(opener, tab),
        Event::TabReplaced { old, new } => inherit(old, new),
        // The tab may have joined or left a lane, or come back from a page that allows no debugger.
        Event::Navigation { tab, frame: TOP_FRAME, stage: Stage::Started | Stage::Committed, .. } => tab,
        Event::Detached { tab, by_user: true } => return inspector.tab(tab).state.is_dismissed.set(true),
        _ => return,
    };
    let inspector = inspector.clone();
    inspector.session.clock.clone().spawn(async move {
        if let Ok(info) = inspector.tap.tab_info(id).await {
            update_quietly(&inspector, &info).await;
        }
    });
}

fn is_anything_set(inspector: &Inspector) -> bool {
    inspector.session.lanes.everyone().iter().any(|lane| has_rules(inspector, lane))
}

fn rules_for(inspector: &Inspector, info: &TabInfo) -> Vec<Rc<Rule>> {
    let is_heeded = |rule: &Rc<Rule>| !rule.is_outside() || !oversight::is_switched_off(&inspector.session);
    lanes_over(inspector, info).iter().flat_map(|lane| rules(inspector, lane)).filter(is_heeded).collect()
}

async fn update_tab(inspector: &Rc<Inspector>, info: &TabInfo) -> Result<()> {
    let tab = inspector.tab(info.id);
    tab.state.is_dismissed.set(false);
    apply::change(&tab, rules_for(inspector, info)).await
}

/// For a tab that no command is about. If it refuses the debugger, it is tried again when it next loads a page.
async fn update_quietly(inspector: &Rc<Inspector>, info: &TabInfo) {
    let (rules, known) = (rules_for(inspector, info), inspector.tap.touched_tab(info.id));
    let known = known.map(|tab| inspector.inspected(tab));
    match known {
        None if rules.is_empty() => {}
        Some(tab) if !tab.is_attached() && tab.state.is_dismissed.get() => apply::assume(&tab, rules),
        _ if info.discarded => apply::assume(&inspector.tab(info.id), rules),
        _ => drop(update_tab(inspector, info).await),
    }
}

/// Registers the init scripts anew, since each carries the consents of its author.
pub(crate) async fn renew_scripts(inspector: &Rc<Inspector>) {
    if !is_anything_set(inspector) {
        return;
    }
    for lane in inspector.session.lanes.everyone() {
        for rule in inspector.lane(&lane).setup.rules.borrow_mut().iter_mut() {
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
    update_all(inspector).await;
}

/// Brings every tab in line with the rules that hold now.
pub(crate) async fn update_all(inspector: &Rc<Inspector>) {
    let tabs = inspector.tap.all_tabs().await.unwrap_or_default();
    join_all(tabs.iter().map(|info| update_quietly(inspector, info))).await;
}

fn storage_key(lane: &Lane) -> String {
    format!("{STORAGE_PREFIX}{}", lane.number)
}

async fn store(inspector: &Inspector, lane: &Lane) -> Result<()> {
    Ok(inspector.session.storage.save_in_session(&storage_key(lane), &inspector.lane(lane).setup).await?)
}
