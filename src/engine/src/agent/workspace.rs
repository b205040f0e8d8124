//! The agent's own lane, in which the model's commands run.

use std::cell::RefCell;
use std::rc::Rc;

use domshell_protocol::Grant;
use domshell_session::error::{Error, Result};
use domshell_session::lanes::new_shell;
use domshell_shell::{Io, Reader, Shell, Writer};

use super::calls::ModelCall;
use crate::command::Scope;
use crate::interpreter;

/// Far more than the model is shown of one result.
const MAX_KEPT_BYTES: usize = 64 << 10;

/// The lane ends with this, and so also on Ctrl-C, unless it is kept.
pub struct Workspace {
    scope: Rc<Scope>,
    shell: Shell,
    keep: bool,
}

impl Workspace {
    /// Never sensitive: whatever the model reads goes to its server, and a page may talk it into anything.
    pub fn new(caller: &Scope, write: bool, keep: bool) -> Result<Self> {
        // Otherwise the model could choose an endpoint.
        if caller.lane().has_agent.get() {
            return Err(Error::Denied("not allowed: an agent cannot start another".into()));
        }
        let lane =
            caller.session.new_lane(&caller.call.client, Some("local agent"), caller.call.client.hello.window)?;
        lane.has_agent.set(true);
        let grant = Grant { navigate: true, write, lanes_only: true, ..Grant::default() };
        Ok(Self { scope: caller.in_lane(lane).narrowed(&grant), shell: new_shell(), keep })
    }

    pub fn may_write(&self) -> bool {
        self.scope.grant().write
    }

    pub fn lane_id(&self) -> String {
        self.scope.lane().id()
    }

    /// Opens a page, and gives the short view of it.
    pub(super) async fn start_at(&mut self, url: &str) -> Result<String> {
        self.output_of(&ModelCall::line(&format!("open {}", domshell_shell::quote(url)))).await.map_err(Error::Failed)
    }

    /// What the call printed, and whether it failed.
    pub(super) async fn run(&mut self, call: &ModelCall) -> (String, bool) {
        match self.output_of(call).await {
            Ok(output) if output.is_empty() => ("(no output)".to_owned(), false),
            Ok(output) => (output, false),
            Err(complaint) => (format!("Error: {complaint}"), true),
        }
    }

    async fn output_of(&mut self, call: &ModelCall) -> Result<String, String> {
        let written = Rc::new(RefCell::new(String::new()));
        let kept = written.clone();
        // Only a sink gets the view of a new page, and the screen after a miss.
        let writer = Writer::sink(move |text| {
            let mut kept = kept.borrow_mut();
            if kept.len() < MAX_KEPT_BYTES {
                kept.push_str(text);
            }
            Ok(())
        });
        let io = Io { stdin: Reader::empty(), stdout: writer.clone(), stderr: writer };
        let outcome = interpreter::run_apart(&self.scope.for_model(), &mut self.shell, &call.input(), &io).await;
        let output = written.take().trim_end().to_owned();
        if outcome.failed { Err(output) } else { Ok(output) }
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        let (session, lane) = (self.scope.session.clone(), self.scope.lane());
        lane.has_agent.set(false);
        if !self.keep {
            self.scope.clock().spawn(async move { drop(session.close_lane(&lane).await) });
        }
    }
}
