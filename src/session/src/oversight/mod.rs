//! The user's own say over outside clients: consent to sites, confirmations, a ceiling on tiers, blocked sites and the
//! stop switch.

mod activity;
mod ask_consent;
mod confirm;
pub(crate) mod consent;
mod overseer;
mod question;
mod settings;
mod toolbar;
mod window;

use std::cell::RefCell;
use std::rc::Rc;

pub use activity::record;
pub use ask_consent::WAITING;
pub use confirm::{Place, Subject};
pub use consent::{Holder, Permit, granted, note_launched};
use domshell_browser::Event;
use domshell_filters::wording::clipped;
use domshell_protocol::{ClientKind, Grant};
pub use overseer::Overseer;
pub(crate) use question::Notice;
pub use question::deadline as answer_deadline;
pub(crate) use window::is_question_tab;

use crate::client::Client;
use crate::error::{Error, Result};
use crate::policy::{Needs, Sites, check_needs};
use crate::{Caller, Listener, Mandate, Session};

const SWITCHED_OFF: &str = "the user has switched outside clients off; `connect` in the side panel, or the switch on \
                            domshell's options page, lets them back in";

#[derive(Default)]
pub(crate) struct Oversight {
    settings: RefCell<settings::Settings>,
    pages: overseer::Pages,
    questions: question::Questions,
    window: window::QuestionWindow,
    consents: RefCell<consent::Consents>,
    activity: activity::Activity,
}

pub(crate) async fn start(session: &Rc<Session>) {
    let (settings, consents) = futures::join!(settings::load(session), consent::load(session));
    session.oversight.settings.replace(settings);
    session.oversight.consents.replace(consents);
    toolbar::refresh(session);
}

pub(crate) fn observe(session: &Rc<Session>, event: &Event) {
    if let Event::TabClosed { tab } = event {
        window::tab_closed(session, *tab);
    }
}

/// Refuses every request of an outside client while the switch is off.
pub(crate) fn check_switch(session: &Session, client: &Client) -> Result<()> {
    if is_outside(client) && is_switched_off(session) {
        return Err(Error::Denied(format!("not allowed: {SWITCHED_OFF}")));
    }
    Ok(())
}

/// Decides whether a command may start: by the client's grant, then by the user's settings and their confirmation.
pub async fn admit(caller: &Caller, subject: Subject) -> Result<()> {
    check_needs(&caller.grant, caller.mandate.needs, caller.call.client.hello.kind)?;
    check_settings(caller)?;
    match subject {
        Subject::CurrentPage => caller.confirm_current_page().await,
        Subject::NoPage => caller.confirm(Vec::new()).await,
        Subject::Found => Ok(()),
    }
}

fn check_settings(caller: &Caller) -> Result<()> {
    if !is_outside(&caller.call.client) {
        return Ok(());
    }
    check_switch(&caller.session, &caller.call.client)?;
    caller.session.oversight.settings.borrow().check_ceiling(caller.mandate.needs.highest())
}

impl Caller {
    /// For a command that masks secrets unless it may show them. That is a sensitive act, which `line` describes.
    pub async fn may_see_secrets(&self, line: &str) -> bool {
        if !self.grant.sensitive {
            return false;
        }
        let caller = self.under(Mandate::new(Needs::SENSITIVE, line.to_owned()));
        let (entry, verdict) = (record(&caller), admit(&caller, Subject::CurrentPage).await);
        entry.end(&verdict);
        verdict.is_ok()
    }
}

impl Session {
    /// What a client's flags and the user's blocked sites leave, before any consent.
    pub fn limits_of(&self, grant: &Grant, client: ClientKind) -> Sites {
        Sites::new(grant, client, self.oversight.settings.borrow().blocked.clone())
    }

    /// Where a client has `permit`, for what it has left to hold after its call.
    pub fn sites_of(&self, grant: &Grant, client: ClientKind, holder: &Holder, permit: Permit) -> Sites {
        let consented = (client != ClientKind::Panel).then(|| consent::consented(self, holder, permit)).flatten();
        self.limits_of(grant, client).within(consented)
    }
}

pub fn is_switched_off(session: &Session) -> bool {
    session.oversight.settings.borrow().switched_off
}

/// Switching off also ends the calls in flight, but for those of `asker`, who should hear that it worked.
/// Their routes, headers and scripts rest meanwhile.
pub async fn switch(session: &Rc<Session>, off: bool, asker: Option<&Rc<Client>>) -> Result<()> {
    let saved = settings::change(session, |settings| settings.switched_off = off);
    let is_stopped = |client: &&Rc<Client>| off && asker.is_none_or(|asker| !Rc::ptr_eq(asker, client));
    for client in outside_clients(session).iter().filter(is_stopped) {
        client.stop_calls(Error::Denied(String::new()).status(), &format!("stopped: {SWITCHED_OFF}"));
    }
    if off {
        question::withdraw_all(session).await;
    }
    toolbar::refresh(session);
    futures::join!(saved, session.tell(Listener::switched)).0
}

pub fn outside_clients(session: &Session) -> Vec<Rc<Client>> {
    session.clients.all().into_iter().filter(|client| is_outside(client)).collect()
}

/// A client chooses its own name, so the kind comes first and the name stays short.
pub fn describe(client: &Client) -> String {
    match client.hello.kind {
        ClientKind::Mcp => format!("MCP client {}", legible(&clipped(&client.hello.name, 40))),
        ClientKind::Cli => "Command line".to_owned(),
        ClientKind::Panel => "Side panel".to_owned(),
    }
}

fn is_outside(client: &Client) -> bool {
    client.hello.kind != ClientKind::Panel
}

/// Spells out the characters that could hide text or turn it around.
pub(crate) fn legible(text: &str) -> String {
    let is_deceptive = |c: char| {
        (c.is_control() && c != '\n')
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|c| if is_deceptive(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}
