//! The sites that the user has let outside clients use.

use std::cell::RefCell;
use std::rc::Rc;

use domshell_protocol::ClientKind;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{describe, settings};
use crate::client::Client;
use crate::error::Result;
use crate::{Listener, Session};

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

fn passing(session: &Session) -> Vec<Passing> {
    let all = session.oversight.consents.borrow().passing.clone();
    all.into_iter().filter(|answer| answer.until > session.clock.now()).collect()
}

/// The sites where `holder` has `permit`, each with the time when that ends. `None` where nobody is asked.
pub fn granted(session: &Session, holder: &Holder, permit: Permit) -> Option<Vec<(String, Option<f64>)>> {
    let oversight = &session.oversight;
    let settings = oversight.settings.borrow();
    if settings.all_sites || oversight.consents.borrow().is_launched {
        return None;
    }
    let own = passing(session).into_iter().filter(|answer| !answer.is_refusal && answer.holder.covers(holder));
    let all = own.map(|answer| (answer.consent, Some(answer.until)));
    let all = all.chain(settings.consents.iter().map(|consent| (consent.clone(), None)));
    Some(all.filter(|(consent, _)| consent.permit == permit).map(|(consent, until)| (consent.site, until)).collect())
}

/// `None` is every site.
pub fn consented(session: &Session, holder: &Holder, permit: Permit) -> Option<Vec<String>> {
    let sites: Vec<_> = granted(session, holder, permit)?.into_iter().map(|(site, _)| site).collect();
    Some(sites).filter(|sites| !sites.iter().any(|site| site == ANY_SITE))
}

pub fn is_refused(session: &Session, holder: &Holder, consent: &Consent) -> bool {
    passing(session)
        .iter()
        .any(|answer| answer.is_refusal && answer.holder.covers(holder) && answer.consent == *consent)
}

pub async fn record(session: &Rc<Session>, holders: &[Holder], asked: Vec<Consent>, answer: Answer) -> Result<()> {
    let stored = match answer {
        Answer::Always => {
            let add = |settings: &mut settings::Settings| {
                settings.consents.retain(|old| !asked.contains(old));
                let room = MOST_STANDING.saturating_sub(settings.consents.len());
                settings.consents.extend(asked.iter().filter(|new| new.site != ANY_SITE).take(room).cloned());
            };
            settings::change(session, add).await
        }
        Answer::No | Answer::ForNow | Answer::AnySite => {
            let is_refusal = answer == Answer::No;
            let until = session.clock.now() + if is_refusal { REFUSAL_MS } else { HOUR_MS };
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
            change(session, |consents| consents.passing.extend(answers));
            Ok(())
        }
    };
    session.tell(Listener::consents_changed).await;
    stored
}

/// `client` is a holder's name, or `None` for a consent that holds always.
pub async fn revoke(session: &Rc<Session>, consent: &Consent, client: Option<&str>) -> Result<()> {
    let is_it = |answer: &Passing| answer.consent == *consent && Some(answer.holder.name.as_str()) == client;
    change(session, |consents| consents.passing.retain(|answer| !is_it(answer)));
    let stored =
        settings::change(session, |settings| settings.consents.retain(|old| client.is_some() || old != consent));
    futures::join!(stored, session.tell(Listener::consents_changed)).0
}

/// What an MCP client was allowed for now ends with it.
pub fn client_left(session: &Rc<Session>, client: &Client) {
    let holder = Holder::of(client);
    if holder.instance.is_some() && passing(session).iter().any(|answer| answer.holder == holder) {
        change(session, |consents| consents.passing.retain(|answer| answer.holder != holder));
        session.clock.spawn(session.tell(Listener::consents_changed));
    }
}

/// Only the native host says so, before it carries any client's message.
pub fn note_launched(session: &Session, is_launched: bool) {
    change(session, |consents| consents.is_launched = is_launched);
}

/// For the options page, the latest first.
pub fn listing(session: &Session) -> Vec<Value> {
    let standing = session.oversight.settings.borrow().consents.clone();
    let passing = passing(session).into_iter().rev().map(|Passing { consent, holder, until, is_refusal }| {
        json!({ "consent": consent, "client": holder.name, "until": until, "is_refusal": is_refusal })
    });
    passing.chain(standing.iter().rev().map(|consent| json!({ "consent": consent }))).collect()
}

pub fn is_launched(session: &Session) -> bool {
    session.oversight.consents.borrow().is_launched
}

fn change(session: &Session, edit: impl FnOnce(&mut Consents)) {
    let consents: &RefCell<Consents> = &session.oversight.consents;
    consents.borrow_mut().passing.retain(|answer| answer.until > session.clock.now());
    edit(&mut consents.borrow_mut());
    session.storage.save_in_session_in_background(KEY, consents);
}

pub async fn load(session: &Session) -> Consents {
    session.storage.load_from_session(KEY).await.unwrap_or_default()
}
