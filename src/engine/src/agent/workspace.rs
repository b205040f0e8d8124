//! The agent's own lane, in which the model's commands run.

use std::rc::Rc;

use domshell_protocol::Grant;
use domshell_session::error::{Error, Result};
use domshell_session::lanes::new_shell;
use domshell_shell::{Io, Reader, Shell, Writer};

use super::calls::ModelCall;
use crate::command::Scope;
use crate::interpreter;

/// The lane ends with this, and so also on Ctrl-C, unless it is kept.
pub struct Workspace {
    scope: Rc<Scope>,
    shell: Shell,
    keep: bool,
    /// The address of the page that the model was last shown.
    shown: Option<String>,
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
        Ok(Self { scope: caller.in_lane(lane).narrowed(&grant), shell: new_shell(), keep, shown: None })
    }

    pub fn may_write(&self) -> bool {
        self.scope.grant().write
    }

    pub fn lane_id(&self) -> String {
        self.scope.lane().id()
    }

    /// Opens a page, and gives what the model should see of it.
    pub(super) async fn start_at(&mut self, url: &str) -> Result<String> {
        match self.output_of(&ModelCall::line(&format!("open {}", domshell_shell::quote(url)))).await {
            Ok(opened) => Ok(opened + &self.new_page().await),
            Err(complaint) => Err(Error::Failed(complaint)),
        }
    }

    /// What the call printed. A page that it led to comes along, which spares the model a turn and any guess at names.
    pub(super) async fn run(&mut self, call: &ModelCall) -> String {
        match self.output_of(call).await {
            Ok(output) if output.is_empty() => "(no output)".to_owned() + &self.new_page().await,
            Ok(output) => output + &self.new_page().await,
            Err(complaint) => format!("Error: {complaint}"),
        }
    }

    async fn new_page(&mut self) -> String {
        let address = async { self.scope.current_tab().await?.info().await }.await.ok().map(|info| info.url);
        if address.is_none() || std::mem::replace(&mut self.shown, address.clone()) == address {
            return String::new();
        }
        self.output_of(&ModelCall::line("snapshot -c")).await.map(|page| format!("\n{page}")).unwrap_or_default()
    }

    async fn output_of(&mut self, call: &ModelCall) -> Result<String, String> {
        let (writer, written) = Writer::capture();
        let io = Io { stdin: Reader::empty(), stdout: writer.clone(), stderr: writer };
        let outcome = interpreter::run_apart(&self.scope, &mut self.shell, &call.input(), &io).await;
        let output = written().trim_end().to_owned();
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
