//! Answers a client's requests.

use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use domshell_protocol::{Ask, ClientKind, Done, EngineMessage, Input, LaneChoice, Run, RunOptions, Stream};
use domshell_shell::{Io, Reader, Status};
use futures::channel::oneshot::Receiver;
use futures::future::{Either, select};

use super::{Call, Client};
use crate::error::{Error, Result};
use crate::interpreter::{self, Outcome};
use crate::policy::fence_lane;
use crate::scope::Scope;
use crate::{Engine, completion, lanes, oversight};

/// Nobody is there to press Ctrl-C in an MCP call.
const MCP_CALL_LIMIT: Duration = Duration::from_secs(150);
const TIMED_OUT: Status = 124;

pub fn run(engine: &Rc<Engine>, client: &Rc<Client>, run: Run) {
    let (call, stopped) = Call::new(engine, client, &run);
    client.calls.borrow_mut().insert(run.id, call.clone());
    let engine = engine.clone();
    engine.clone().spawn(async move {
        let (outcome, scope) = match scope_for(&engine, &call, &run.lane) {
            Ok(scope) => (run_until_stopped(&scope, run, stopped).await, Some(scope)),
            Err(error) => (refuse(&call, &error), None),
        };
        if let Some(scope) = &scope {
            scope.announce_page().await;
        }
        let lane = scope.as_ref().map(|scope| scope.lane()).filter(|lane| engine.lanes.is_open(lane));
        call.finish_output(lane.as_deref());
        call.flush_output();
        call.flush_audit();
        lane.iter().for_each(|lane| lanes::save(&engine, lane));
        call.client.calls.borrow_mut().remove(&call.id);
        call.client.send(&EngineMessage::Done(Done {
            id: call.id,
            status: outcome.status,
            failed: outcome.failed,
            lane: lane.map(|lane| lane.id()),
            cwd: scope.map_or_else(|| "~".into(), |scope| scope.position().cwd.to_string()),
        }));
    });
}

async fn run_until_stopped(scope: &Rc<Scope>, run: Run, stopped: Receiver<(Status, String)>) -> Outcome {
    let (engine, call, lane) = (&scope.engine, &scope.call, scope.lane());
    let client = call.client.clone();
    let io = Io {
        stdin: Reader::lazy(async move { client.ask(Ask::ReadStdin).await.unwrap_or_default() }),
        stdout: call.writer(engine, Stream::Stdout),
        stderr: call.writer(engine, Stream::Stderr),
    };
    let mut shell = lane.shell(&scope.grant);
    let ending = {
        let work = async {
            match prepare_lane(scope, &run.lane, &io).await {
                Ok(()) => interpreter::run(scope, &mut shell, &run.input, &io).await,
                Err(error) => refuse(call, &error),
            }
        };
        let limited = async {
            match call.client.hello.kind {
                ClientKind::Mcp => engine.within(MCP_CALL_LIMIT, work).await,
                ClientKind::Cli | ClientKind::Panel => Some(work.await),
            }
        };
        match select(stopped, pin!(limited)).await {
            Either::Right((Some(outcome), mut stopped)) => stopped.try_recv().ok().flatten().map_or(Ok(outcome), Err),
            Either::Right((None, _)) => {
                Err((TIMED_OUT, format!("stopped after {} s; split the work into calls", MCP_CALL_LIMIT.as_secs())))
            }
            Either::Left((stop, _)) => Err(stop.unwrap_or_default()),
        }
    };
    interpreter::finish(scope, &lane, shell, &run.input);
    lanes::save(engine, &lane);
    ending.unwrap_or_else(|(status, reason)| {
        if !reason.is_empty() {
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
        return fence_lane(&scope.engine, &scope.lane(), &scope.sites()).await;
    };
    let Err(error) = scope.open_first_tab(url.as_deref(), io).await else { return Ok(()) };
    scope.call.audit.note(format!("MINT-FAIL: {error}"));
    Err(Error::Failed(format!("lane mint failed: {error}")))
}

fn refuse(call: &Call, error: &Error) -> Outcome {
    call.remark(Stream::Stderr, &format!("Error: {error}"));
    Outcome { status: error.status(), failed: true }
}

fn scope_for(engine: &Rc<Engine>, call: &Rc<Call>, lane: &LaneChoice) -> Result<Rc<Scope>> {
    oversight::check_switch(engine, &call.client)?;
    engine.choose_lane(&call.client, lane).map(|lane| Scope::new(engine, call, lane))
}

/// For questions that run no command, and so make no lane.
fn scope_for_question(engine: &Rc<Engine>, client: &Rc<Client>, id: u64, lane: &LaneChoice) -> Option<Rc<Scope>> {
    let nothing = Run { id, input: Input::Commands(Vec::new()), lane: lane.clone(), options: RunOptions::default() };
    let (call, _) = Call::new(engine, client, &nothing);
    if matches!(lane, LaneChoice::New { .. }) { None } else { scope_for(engine, &call, lane).ok() }
}

pub fn complete(engine: &Rc<Engine>, client: &Rc<Client>, id: u64, line: String, lane: LaneChoice) {
    let (scope, client) = (scope_for_question(engine, client, id, &lane), client.clone());
    engine.spawn(async move {
        let (start, candidates) = match scope {
            Some(scope) => completion::complete(&scope, &line).await,
            None => (line.len(), Vec::new()),
        };
        client.send(&EngineMessage::Completions { id, start, candidates });
    });
}

pub fn history(engine: &Rc<Engine>, client: &Rc<Client>, id: u64, lane: LaneChoice) {
    let (scope, client) = (scope_for_question(engine, client, id, &lane), client.clone());
    engine.spawn(async move {
        let lines = match scope {
            Some(scope) => interpreter::history_lines(&scope).await,
            None => Vec::new(),
        };
        client.send(&EngineMessage::History { id, lines });
    });
}

pub fn outline(engine: &Rc<Engine>, client: &Rc<Client>, word: Option<String>, cwd: String, line: String) {
    if let Some(scope) = scope_for_question(engine, client, 0, &LaneChoice::Shared) {
        engine.spawn(async move { completion::outline(&scope, word, &cwd, &line).await });
    }
}
