//! The sites that the user has let outside clients use.

use std::cell::RefCell;
use std::rc::Rc;

use domshell_protocol::ClientKind;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{describe, settings};
use crate::client::Client;
use crate::error::Result;
use crate::{Engine, inspect, storage};

const KEY: &str = "consents/1";
const HOUR_MS: f64 = 3_600_000.0;
/// Long enough that a client which tries again at once does not put the question again.
const REFUSAL_MS: f64 = 60_000.0;
const MOST_STANDING: usize = 5000;

/// Stands for every site.
pub const ANY_SITE: &str = "*";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Permit {
    /// Reading and acting.
    Visit,
    /// Running the client's own code, which holds the session.
    Script,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    No,
    ForNow,
    Always,
    AnySite,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Consent {
    pub site: String,
    pub permit: Permit,
}

/// Whom a consent is for. Every run of the command line is the same holder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Holder {
    pub name: String,
    /// One MCP session. Without it, any client of that name.
    pub instance: Option<String>,
}

/// An answer that runs out.
#[derive(Clone, Serialize, Deserialize)]
struct Passing {
    #[serde(flatten)]
    consent: Consent,
    holder: Holder,
    /// Milliseconds since the Unix epoch.
    until: f64,
    is_refusal: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Consents {
    passing: Vec<Passing>,
    /// This is the browser of `domshell launch`, which holds none of the user's own sign-ins.
    is_launched: bool,
}

impl Holder {
    pub fn of(client: &Client) -> Self {
        let instance = client.hello.instance.clone().filter(|_| client.hello.kind == ClientKind::Mcp);
        Self { name: describe(client), instance }
    }

    fn covers(&self, other: &Self) -> bool {
        self.name == other.name && (self.instance.is_none() || self.instance == other.instance)
    }
}

fn passing(engine: &Engine) -> Vec<Passing> {
    let all = engine.oversight().consents.borrow().passing.clone();
    all.into_iter().filter(|answer| answer.until > engine.now()).collect()
}

/// The sites where `holder` has `permit`, each with the time when that ends. `None` where nobody is asked.
pub fn granted(engine: &Engine, holder: &Holder, permit: Permit) -> Option<Vec<(String, Option<f64>)>> {
    let oversight = engine.oversight();
    let settings = oversight.settings.borrow();
    if settings.all_sites || oversight.consents.borrow().is_launched {
        return None;
    }
    let own = passing(engine).into_iter().filter(|answer| !answer.is_refusal && answer.holder.covers(holder));
    let all = own.map(|answer| (answer.consent, Some(answer.until)));
    let all = all.chain(settings.consents.iter().map(|consent| (consent.clone(), None)));
    Some(all.filter(|(consent, _)| consent.permit == permit).map(|(consent, until)| (consent.site, until)).collect())
}

/// `None` is every site.
pub fn consented(engine: &Engine, holder: &Holder, permit: Permit) -> Option<Vec<String>> {
    let sites: Vec<_> = granted(engine, holder, permit)?.into_iter().map(|(site, _)| site).collect();
    Some(sites).filter(|sites| !sites.iter().any(|site| site == ANY_SITE))
}

pub fn is_refused(engine: &Engine, holder: &Holder, consent: &Consent) -> bool {
    passing(engine).iter().any(|answer| answer.is_refusal && answer.holder.covers(holder) && answer.consent == *consent)
}

pub async fn record(engine: &Rc<Engine>, holders: &[Holder], asked: Vec<Consent>, answer: Answer) -> Result<()> {
    let stored = match answer {
        Answer::Always => {
            let add = |settings: &mut settings::Settings| {
                settings.consents.retain(|old| !asked.contains(old));
                let room = MOST_STANDING.saturating_sub(settings.consents.len());
                settings.consents.extend(asked.iter().filter(|new| new.site != ANY_SITE).take(room).cloned());
            };
            settings::change(engine, add).await
        }
        Answer::No | Answer::ForNow | Answer::AnySite => {
            let is_refusal = answer == Answer::No;
            let until = engine.now() + if is_refusal { REFUSAL_MS } else { HOUR_MS };
            let mut given = asked;
            if answer == Answer::AnySite {
                given.truncate(1);
                given.iter_mut().for_each(|consent| consent.site = ANY_SITE.into());
            }
            let each = holders.iter().flat_map(|holder| given.iter().map(move |consent| (holder, consent)));
            let answers = each.map(|(holder, consent)| Passing {
                consent: consent.clone(),
                holder: holder.clone(),
                until,
                is_refusal,
            });
            change(engine, |consents| consents.passing.extend(answers));
            Ok(())
        }
    };
    inspect::setup::renew_scripts(engine).await;
    stored
}

/// `client` is a holder's name, or `None` for a consent that holds always.
pub async fn revoke(engine: &Rc<Engine>, consent: &Consent, client: Option<&str>) -> Result<()> {
    let is_it = |answer: &Passing| answer.consent == *consent && Some(answer.holder.name.as_str()) == client;
    change(engine, |consents| consents.passing.retain(|answer| !is_it(answer)));
    let stored =
        settings::change(engine, |settings| settings.consents.retain(|old| client.is_some() || old != consent));
    futures::join!(stored, inspect::setup::renew_scripts(engine)).0
}

/// What an MCP client was allowed for now ends with it.
pub fn client_left(engine: &Rc<Engine>, client: &Client) {
    let holder = Holder::of(client);
    if holder.instance.is_some() && passing(engine).iter().any(|answer| answer.holder == holder) {
        change(engine, |consents| consents.passing.retain(|answer| answer.holder != holder));
        let engine = engine.clone();
        engine.clone().spawn(async move { inspect::setup::renew_scripts(&engine).await });
    }
}

/// Only the native host says so, before it carries any client's message.
pub fn note_launched(engine: &Engine, is_launched: bool) {
    change(engine, |consents| consents.is_launched = is_launched);
}

/// For the options page, the latest first.
pub fn listing(engine: &Engine) -> Vec<Value> {
    let standing = engine.oversight().settings.borrow().consents.clone();
    let passing = passing(engine).into_iter().rev().map(|Passing { consent, holder, until, is_refusal }| {
        json!({ "consent": consent, "client": holder.name, "until": until, "is_refusal": is_refusal })
    });
    passing.chain(standing.iter().rev().map(|consent| json!({ "consent": consent }))).collect()
}

pub fn is_launched(engine: &Engine) -> bool {
    engine.oversight().consents.borrow().is_launched
}

fn change(engine: &Engine, edit: impl FnOnce(&mut Consents)) {
    let consents: &RefCell<Consents> = &engine.oversight().consents;
    consents.borrow_mut().passing.retain(|answer| answer.until > engine.now());
    edit(&mut consents.borrow_mut());
    storage::save_in_session(engine, KEY, consents);
}

pub async fn load(engine: &Engine) -> Consents {
    storage::load_from_session(engine, KEY).await.unwrap_or_default()
}
