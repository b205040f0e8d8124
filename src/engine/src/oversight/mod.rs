//! The user's own say over outside clients: consent to sites, confirmations, a ceiling on tiers, blocked sites and the
//! stop switch.

mod activity;
mod ask_consent;
mod confirm;
pub mod consent;
mod overseer;
mod question;
mod settings;
mod toolbar;
mod window;

use std::cell::RefCell;
use std::rc::Rc;

pub use activity::record;
pub use confirm::{Place, Subject};
pub use consent::{Holder, Permit};
use domshell_protocol::ClientKind;
pub use overseer::Overseer;
pub use window::is_question_tab;

use crate::browser::Event;
use crate::client::Client;
use crate::error::{Error, Result};
use crate::mandate::Mandate;
use crate::policy::{Needs, check_needs};
use crate::scope::Scope;
use crate::{Engine, inspect};
use domshell_filters::wording::clipped;

const SWITCHED_OFF: &str = "the user has switched outside clients off; `connect` in the side panel, or the switch on \
                            domshell's options page, lets them back in";

#[derive(Default)]
struct Oversight {
    settings: RefCell<settings::Settings>,
    pages: overseer::Pages,
    questions: question::Questions,
    window: window::QuestionWindow,
    consents: RefCell<consent::Consents>,
    activity: activity::Activity,
}

impl Engine {
    fn oversight(&self) -> Rc<Oversight> {
        self.slots.get()
    }
}

pub async fn start(engine: &Rc<Engine>) {
    let (settings, consents) = futures::join!(settings::load(engine), consent::load(engine));
    engine.oversight().settings.replace(settings);
    engine.oversight().consents.replace(consents);
    toolbar::refresh(engine);
}

pub fn observe(engine: &Rc<Engine>, event: &Event) {
    if let Event::TabClosed { tab } = event {
        window::tab_closed(engine, *tab);
    }
}

/// Refuses every request of an outside client while the switch is off.
pub fn check_switch(engine: &Engine, client: &Client) -> Result<()> {
    if is_outside(client) && is_switched_off(engine) {
        return Err(Error::Denied(format!("not allowed: {SWITCHED_OFF}")));
    }
    Ok(())
}

/// Decides whether a command may start: by the client's grant, then by the user's settings and their confirmation.
pub async fn admit(scope: &Scope, subject: Subject) -> Result<()> {
    check_needs(&scope.grant, scope.mandate.needs, scope.call.client.hello.kind)?;
    check_settings(scope)?;
    match subject {
        Subject::CurrentPage => scope.confirm_current_page().await,
        Subject::NoPage => scope.confirm(Vec::new()).await,
        Subject::Found => Ok(()),
    }
}

fn check_settings(scope: &Scope) -> Result<()> {
    if !is_outside(&scope.call.client) {
        return Ok(());
    }
    check_switch(&scope.engine, &scope.call.client)?;
    scope.engine.oversight().settings.borrow().check_ceiling(scope.mandate.needs.highest())
}

impl Scope {
    /// For a command that masks secrets unless it may show them. That is a sensitive act, which `line` describes.
    pub async fn may_see_secrets(&self, line: &str) -> bool {
        if !self.grant.sensitive {
            return false;
        }
        let scope = self.under(Mandate::new(Needs::SENSITIVE, line.to_owned()));
        let (entry, verdict) = (record(&scope), admit(&scope, Subject::CurrentPage).await);
        entry.end(&verdict);
        verdict.is_ok()
    }
}

pub fn blocked_sites(engine: &Engine) -> Vec<String> {
    engine.oversight().settings.borrow().blocked.clone()
}

pub fn is_switched_off(engine: &Engine) -> bool {
    engine.oversight().settings.borrow().switched_off
}

/// Switching off also ends the calls in flight, but for those of `asker`, who should hear that it worked.
/// Their routes, headers and scripts rest meanwhile.
pub async fn switch(engine: &Rc<Engine>, off: bool, asker: Option<&Rc<Client>>) -> Result<()> {
    let saved = settings::change(engine, |settings| settings.switched_off = off);
    let is_stopped = |client: &&Rc<Client>| off && asker.is_none_or(|asker| !Rc::ptr_eq(asker, client));
    for client in outside_clients(engine).iter().filter(is_stopped) {
        client.stop_calls(Error::Denied(String::new()).status(), &format!("stopped: {SWITCHED_OFF}"));
    }
    if off {
        question::withdraw_all(engine).await;
    }
    toolbar::refresh(engine);
    futures::join!(saved, inspect::setup::update_all(engine)).0
}

pub fn outside_clients(engine: &Engine) -> Vec<Rc<Client>> {
    engine.clients.all().into_iter().filter(|client| is_outside(client)).collect()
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
fn legible(text: &str) -> String {
    let is_deceptive = |c: char| {
        (c.is_control() && c != '\n')
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|c| if is_deceptive(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}
