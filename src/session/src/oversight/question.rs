//! The questions that wait for the user. One is shown at a time.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use domshell_protocol::Grant;
use futures::channel::oneshot;
use serde::Serialize;

use super::confirm::Place;
use super::consent::{self, Answer, Consent, Holder, Permit};
use super::{outside_clients, window};
use crate::error::{Result, fail};
use crate::{Caller, Session};

const PATIENCE_MS: f64 = 45_000.0;
/// How long before a call's time limit the wait ends, so that the reply can say what it was for.
const MARGIN_MS: f64 = 2_000.0;
const MOST_OPEN: usize = 50;

#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Topic {
    /// It ends with the call that asked. `expires` is in milliseconds since the Unix epoch.
    Command { command: String, places: Vec<Place>, expires: f64 },
    /// It stays open when that call has ended.
    Sites { permit: Permit, sites: Vec<String>, grant: Grant },
    /// Something for the user to do in a tab, whose page may show the request too.
    Request { message: String, is_in_page: bool },
}

#[derive(Clone, Serialize)]
pub struct Question {
    pub id: u64,
    client: String,
    #[serde(flatten)]
    pub topic: Topic,
}

struct Open {
    question: Question,
    askers: Vec<Holder>,
    waiting: Vec<oneshot::Sender<Answer>>,
}

#[derive(Default)]
pub struct Questions {
    last_id: Cell<u64>,
    /// Oldest first.
    open: RefCell<Vec<Open>>,
}

impl Questions {
    /// The oldest that a call is waiting for, or else the oldest.
    pub fn shown(&self) -> Option<Question> {
        let open = self.open.borrow();
        let is_awaited = |open: &&Open| open.waiting.iter().any(|waiter| !waiter.is_canceled());
        // A request may stand for long, and must not hide a question.
        let questions = || open.iter().filter(|open| !matches!(open.question.topic, Topic::Request { .. }));
        questions().find(is_awaited).or(questions().next()).or(open.first()).map(|open| open.question.clone())
    }

    /// A client that asks for the same sites again joins the question that is open.
    fn add(&self, asker: Holder, topic: Topic) -> Result<(u64, oneshot::Receiver<Answer>)> {
        let (mut all, (waiter, answer)) = (self.open.borrow_mut(), oneshot::channel());
        let is_same = |open: &&mut Open| open.question.client == asker.name && open.question.topic == topic;
        if let Some(open) = all.iter_mut().filter(|_| matches!(topic, Topic::Sites { .. })).find(is_same) {
            open.askers.retain(|earlier| *earlier != asker);
            open.askers.push(asker);
            open.waiting.retain(|earlier| !earlier.is_canceled());
            open.waiting.push(waiter);
            return Ok((open.question.id, answer));
        }
        if all.len() >= MOST_OPEN {
            fail!("{MOST_OPEN} questions are waiting for the user in their browser; try again when they have answered");
        }
        self.last_id.update(|id| id + 1);
        let question = Question { id: self.last_id.get(), client: asker.name.clone(), topic };
        all.push(Open { question, askers: vec![asker], waiting: vec![waiter] });
        Ok((self.last_id.get(), answer))
    }

    fn take(&self, is_it: impl Fn(&Open) -> bool) -> Vec<Open> {
        self.open.borrow_mut().extract_if(.., |open| is_it(open)).collect()
    }
}

/// However the wait ends, a cancelled call included, a question about a command ends with it.
struct Wait<'a>(&'a Caller, u64);

impl Drop for Wait<'_> {
    fn drop(&mut self) {
        let (Self(caller, id), session) = (&*self, self.0.session.clone());
        let is_over = |open: &Open| open.question.id == *id && matches!(open.question.topic, Topic::Command { .. });
        session.oversight.questions.take(is_over);
        caller.call.end_asking(session.clock.now());
        show_soon(&session, false);
    }
}

/// A request among the questions, until this is dropped.
pub struct Notice {
    session: Rc<Session>,
    id: u64,
    answer: oneshot::Receiver<Answer>,
}

impl Notice {
    pub fn post(caller: &Caller, message: String, is_in_page: bool) -> Result<Self> {
        let (session, topic) = (caller.session.clone(), Topic::Request { message, is_in_page });
        let (id, answer) = session.oversight.questions.add(Holder::of(&caller.call.client), topic)?;
        show_soon(&session, true);
        Ok(Self { session, id, answer })
    }

    /// Whether they have done it, once they have answered.
    pub fn answer(&mut self) -> Option<bool> {
        self.answer.try_recv().unwrap_or(Some(Answer::No)).map(|answer| answer != Answer::No)
    }
}

impl Drop for Notice {
    fn drop(&mut self) {
        self.session.oversight.questions.take(|open| open.question.id == self.id);
        show_soon(&self.session, false);
    }
}

fn show_soon(session: &Rc<Session>, insist: bool) {
    let owned = session.clone();
    session.clock.spawn(async move { window::update(&owned, insist).await });
}

/// Until when a call waits for an answer.
pub fn deadline(caller: &Caller) -> f64 {
    let call = &caller.call;
    let end = call.options.time_limit_ms.map_or(f64::INFINITY, |limit| call.started + f64::from(limit));
    (caller.session.clock.now() + PATIENCE_MS).min(end - MARGIN_MS)
}

/// `None` if no answer has come by the time `until`.
pub async fn put(caller: &Caller, topic: Topic, until: f64) -> Result<Option<Answer>> {
    let session = caller.session.clone();
    let (id, answer) = session.oversight.questions.add(Holder::of(&caller.call.client), topic)?;
    caller.call.begin_asking();
    let _wait = Wait(caller, id);
    let left = Duration::from_millis((until - session.clock.now()) as u64);
    show_soon(&session, true);
    Ok(caller.session.clock.within(left, answer).await.map(|answer| answer.unwrap_or(Answer::No)))
}

pub async fn answer(session: &Rc<Session>, id: u64, answer: Answer) -> Result<()> {
    let Some(open) = session.oversight.questions.take(|open| open.question.id == id).pop() else { return Ok(()) };
    let mut outcome = Ok(());
    if let Topic::Sites { permit, sites, .. } = open.question.topic {
        let present: Vec<_> = outside_clients(session).iter().map(|client| Holder::of(client)).collect();
        let mut holders: Vec<_> = open.askers.into_iter().filter(|asker| present.contains(asker)).collect();
        // Some clients connect anew for each call.
        if holders.is_empty() {
            holders.push(Holder { name: open.question.client, instance: None });
        }
        let asked = sites.into_iter().map(|site| Consent { site, permit }).collect();
        outcome = consent::record(session, &holders, asked, answer).await;
    }
    end_moot(session).await;
    tell(open.waiting, answer);
    outcome
}

/// Ends the questions that the consents now answer. The focus is back with the user's tab before any call goes on.
pub async fn end_moot(session: &Rc<Session>) {
    let moot = session.oversight.questions.take(|open| {
        let Topic::Sites { permit, sites, .. } = &open.question.topic else { return false };
        let has_all = |consented: Vec<String>| sites.iter().all(|site| consented.contains(site));
        open.askers.iter().all(|asker| consent::consented(session, asker, *permit).is_none_or(has_all))
    });
    window::update(session, false).await;
    moot.into_iter().for_each(|open| tell(open.waiting, Answer::ForNow));
}

pub async fn withdraw_all(session: &Rc<Session>) {
    session.oversight.questions.open.take();
    window::update(session, false).await;
}

fn tell(waiting: Vec<oneshot::Sender<Answer>>, answer: Answer) {
    for waiter in waiting {
        let _ = waiter.send(answer);
    }
}
