//! Answers a client's requests.

use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use domshell_protocol::{Ask, ClientKind, EngineMessage, LaneChoice, Run, Stream};
use domshell_session::error::{Error, Result};
use domshell_session::{Call, Caller, Client, INTERRUPTED, Stop, lanes};
use domshell_shell::{Io, Reader, Status};
use futures::channel::oneshot::Receiver;
use futures::future::{Either, select};

use super::Engine;
use crate::command::Scope;
use crate::interpreter::{self, Outcome};
use crate::{completion, dispatch};

const TIMED_OUT: Status = 124;

pub fn run(engine: &Rc<Engine>, client: &Rc<Client>, run: Run) {
    let ((call, stopped), engine) = (Call::begin(&engine.session, client, &run), engine.clone());
    engine.session.clock.clone().spawn(async move {
        let (Outcome { status, failed }, scope) = match scope_for(&engine, &call, &run.lane) {
            Ok(scope) => (run_until_stopped(&scope, run, stopped).await, Some(scope)),
            Err(error) => (refuse(&call, &error), None),
        };
        call.end(scope.as_deref().map(Scope::caller), status, failed).await;
    });
}

async fn run_until_stopped(scope: &Rc<Scope>, run: Run, stopped: Receiver<Stop>) -> Outcome {
    let (session, call, lane) = (&scope.session, &scope.call, scope.lane());
    let (asker, is_panel) = (call.clone(), call.client.hello.kind == ClientKind::Panel);
    let stdin = async move {
        match asker.client.ask(Ask::ReadStdin).await {
            // A person has left out the input, and an answer for none would mislead.
            Err(refusal) if is_panel => {
                asker.stop(1, &refusal.to_string());
                std::future::pending().await
            }
            answer => answer.unwrap_or_default(),
        }
    };
    let io = Io {
        stdin: Reader::lazy(stdin),
        stdout: call.writer(session, Stream::Stdout),
        stderr: call.writer(session, Stream::Stderr),
    };
    let mut shell = lane.shell(scope.grant());
    let ending = {
        let mut work = pin!(async {
            match prepare_lane(scope, &run.lane, &io).await {
                Ok(()) => interpreter::run(scope, &mut shell, &run.input, &io).await,
                Err(error) => refuse(call, &error),
            }
        });
        let limited = async {
            match call.options.time_limit_ms {
                Some(limit) => session.clock.within(Duration::from_millis(limit.into()), work.as_mut()).await,
                None => Some(work.as_mut().await),
            }
        };
        match select(stopped, pin!(limited)).await {
            Either::Right((Some(outcome), mut stopped)) => stopped.try_recv().ok().flatten().map_or(Ok(outcome), Err),
            Either::Right((None, _)) => {
                Err((TIMED_OUT, format!("out of time {}. Go on in another call", call.where_stopped())))
            }
            // A person who presses Ctrl-C has seen how far it got.
            Either::Left((Ok((INTERRUPTED, _)), _)) if call.client.hello.kind == ClientKind::Mcp => {
                Err((INTERRUPTED, format!("cancelled {}", call.where_stopped())))
            }
            Either::Left((stop, _)) => Err(stop.unwrap_or_default()),
        }
    };
    scope.keep_work(&lane, shell, &run.input);
    let closed = scope.close_files().await.map_err(|error| (error.status(), error.to_string()));
    closed.and(ending).unwrap_or_else(|(status, reason)| {
        if !reason.is_empty() {
            if call.is_audited() {
                call.audit.note(format!("STOPPED: {reason}"));
            }
            call.remark(Stream::Stderr, &format!("domshell: {reason}"));
        }
        Outcome { status, failed: true }
    })
}

/// A lane made for this call gets its first tab, and is ended again if it cannot.
async fn prepare_lane(scope: &Rc<Scope>, choice: &LaneChoice, io: &Io) -> Result<()> {
    let LaneChoice::New { url, .. } = choice else {
        if scope.lane().is_guest(&scope.call.client) {
            return Ok(());
        }
        return scope.fence_lane().await;
    };
    let Err(error) = dispatch::open_first_tab(scope, url.as_deref(), io).await else { return Ok(()) };
    scope.call.audit.note(format!("MINT-FAIL: {error}"));
    Err(Error::Failed(format!("lane mint failed: {error}")))
}

fn refuse(call: &Call, error: &Error) -> Outcome {
    call.remark(Stream::Stderr, &format!("Error: {error}"));
    Outcome { status: error.status(), failed: true }
}

fn scope_for(engine: &Rc<Engine>, call: &Rc<Call>, lane: &LaneChoice) -> Result<Rc<Scope>> {
    Caller::new(&engine.session, call, lane).map(|caller| Scope::new(caller, &engine.toolkit))
}

/// For questions that run no command, and so make no lane.
fn scope_for_question(engine: &Rc<Engine>, client: &Rc<Client>, id: u64, lane: &LaneChoice) -> Option<Rc<Scope>> {
    let call = Call::aside(&engine.session, client, id, lane.clone());
    if matches!(lane, LaneChoice::New { .. }) { None } else { scope_for(engine, &call, lane).ok() }
}

pub fn complete(engine: &Rc<Engine>, client: &Rc<Client>, id: u64, line: String, lane: LaneChoice) {
    let (scope, client) = (scope_for_question(engine, client, id, &lane), client.clone());
    engine.session.clock.spawn(async move {
        let (start, candidates) = match scope {
            Some(scope) => completion::complete(&scope, &line).await,
            None => (line.len(), Vec::new()),
        };
        client.send(&EngineMessage::Completions { id, start, candidates });
    });
}

pub fn history(engine: &Rc<Engine>, client: &Rc<Client>, id: u64, lane: LaneChoice) {
    let (scope, client) = (scope_for_question(engine, client, id, &lane), client.clone());
    engine.session.clock.spawn(async move {
        let lines = match scope {
            Some(scope) => lanes::history::lines(&scope).await,
            None => Vec::new(),
        };
        client.send(&EngineMessage::History { id, lines });
    });
}

pub fn outline(engine: &Rc<Engine>, client: &Rc<Client>, word: Option<String>, cwd: String, line: String) {
    if let Some(scope) = scope_for_question(engine, client, 0, &LaneChoice::Shared) {
        let engine = engine.clone();
        scope.clock().clone().spawn(async move { engine.outlines.show(&scope, word, &cwd, &line).await });
    }
}
