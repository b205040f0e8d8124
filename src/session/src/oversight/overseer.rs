//! The conversation with the extension's own pages. Nothing that comes through the native host reaches it.

use std::cell::RefCell;
use std::rc::Rc;

use domshell_protocol::Tier;
use serde::Deserialize;
use serde_json::{Value, json};

use super::consent::{self, Answer, Consent};
use super::question::{self, Question};
use super::{describe, outside_clients, settings, switch, window};
use crate::client::Link;
use crate::error::Result;
use crate::{Listener, Session};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Order {
    /// The page shows questions from now on.
    Attend {
        is_panel: bool,
    },
    Answer {
        id: u64,
        answer: Answer,
    },
    AllowAllSites {
        on: bool,
    },
    Revoke {
        consent: Consent,
        client: Option<String>,
    },
    Report,
    Switch {
        off: bool,
    },
    Limit {
        ceiling: Tier,
    },
    Block {
        sites: String,
    },
}

/// The pages that show questions, and whether each is a side panel.
#[derive(Default)]
pub struct Pages(RefCell<Vec<(Rc<dyn Link>, bool)>>);

impl Pages {
    pub fn has_panel(&self) -> bool {
        self.0.borrow().iter().any(|(_, is_panel)| *is_panel)
    }

    pub fn show(&self, question: Option<&Question>) {
        let message = json!({ "question": question }).to_string();
        self.0.borrow().iter().for_each(|(page, _)| page.send(&message));
    }
}

/// The options page, the confirmation window or a side panel. Drop it when the page closes.
pub struct Overseer {
    session: Rc<Session>,
    link: Rc<dyn Link>,
}

impl Overseer {
    pub fn new(session: &Rc<Session>, link: impl Link + 'static) -> Self {
        Self { session: session.clone(), link: Rc::new(link) }
    }

    /// Takes an order as JSON.
    pub fn receive(&self, message: &str) {
        let Ok(order) = serde_json::from_str(message) else { return self.link.close() };
        let (session, link) = (self.session.clone(), self.link.clone());
        self.session.clock.spawn(async move {
            if let Err(error) = obey(&session, &link, order).await {
                link.send(&json!({ "problem": error.to_string() }).to_string());
            }
        });
    }
}

impl Drop for Overseer {
    fn drop(&mut self) {
        let oversight = &self.session.oversight;
        let had_panel = oversight.pages.has_panel();
        oversight.pages.0.borrow_mut().retain(|(page, _)| !Rc::ptr_eq(page, &self.link));
        if had_panel && !oversight.pages.has_panel() {
            window::last_panel_closed(&self.session);
        }
    }
}

async fn obey(session: &Rc<Session>, page: &Rc<dyn Link>, order: Order) -> Result<()> {
    let oversight = &session.oversight;
    match order {
        Order::Attend { is_panel } => {
            oversight.pages.0.borrow_mut().push((page.clone(), is_panel));
            oversight.pages.show(oversight.questions.shown().as_ref());
        }
        Order::Answer { id, answer } => question::answer(session, id, answer).await?,
        Order::AllowAllSites { on } => {
            settings::change(session, |settings| settings.all_sites = on).await?;
            session.tell(Listener::consents_changed).await;
            question::end_moot(session).await;
        }
        Order::Revoke { consent, client } => consent::revoke(session, &consent, client.as_deref()).await?,
        Order::Report => page.send(&json!({ "report": report(session) }).to_string()),
        Order::Switch { off } => switch(session, off, None).await?,
        Order::Limit { ceiling } => settings::change(session, |settings| settings.ceiling = ceiling).await?,
        Order::Block { sites } => {
            let sites = settings::parse_sites(&sites, &oversight.settings.borrow().blocked)?;
            settings::change(session, |settings| settings.blocked = sites.as_slice().into()).await?;
            page.send(&json!({ "saved": sites }).to_string());
        }
    }
    Ok(())
}

fn report(session: &Session) -> Value {
    let oversight = &session.oversight;
    let clients = outside_clients(session).into_iter();
    let clients = clients
        .map(|client| json!({ "name": describe(&client), "grant": client.hello.grant, "busy": client.is_busy() }));
    json!({
        "settings": *oversight.settings.borrow(),
        "consents": consent::listing(session),
        "is_launched": consent::is_launched(session),
        "clients": clients.collect::<Vec<_>>(),
        "activity": oversight.activity.entries(),
    })
}
