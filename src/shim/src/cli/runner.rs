//! Running calls in the engine and passing on what they print.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use domshell_protocol::{
    Ask, ClientKind, ClientMessage, Done, EngineMessage, Hello, Input, LaneChoice, Run, RunOptions, Stream, Terminal,
};

use super::input::read_text;
use super::progress::ProgressLine;
use crate::args::{BrowserArgs, Cli, ClientArgs};
use crate::client::browsers;
use crate::client::connection::{Connection, Sender};
use crate::client::files::Files;
use crate::home::Home;
use crate::processes;
use crate::status;
use crate::system::variable;
use crate::waiting::locked;

const OUT_OF_TURN: &str = "the extension answered out of turn; run `domshell doctor`";

/// Calls run one after another, so one id serves them all.
const CALL: u64 = 1;

/// How long an interrupted call may take to say that it has ended.
const CANCEL_PATIENCE: Duration = Duration::from_secs(2);

pub struct Runner {
    connection: Connection,
    /// The current connection, for the Ctrl-C handler.
    interruptible: Arc<Mutex<Sender>>,
    lane: LaneChoice,
    options: RunOptions,
    files: Files,
    home: Home,
}

impl Runner {
    pub fn connect(home: &Home, cli: &Cli) -> Result<Self> {
        let ClientArgs { call, grant, browser, .. } = &cli.client;
        let files = grant.files.as_deref().map_or(Ok(Files::Anywhere), Files::under)?;
        if let Some(folder) = &cli.on_failure {
            files.check_folder(folder).context("--on-failure")?;
        }
        let connection = browsers::connect(home, browser, hello(cli))?;
        let options = RunOptions {
            json: cli.json,
            max_output: call.max_output.filter(|limit| *limit > 0),
            content_boundaries: call.content_boundaries,
            on_failure: cli.on_failure.clone(),
            ..RunOptions::default()
        };
        let interruptible = Arc::new(Mutex::new(connection.sender.clone()));
        Ok(Self { connection, interruptible, lane: call.lane(), options, files, home: home.clone() })
    }

    /// Connects to the same browser again if it has restarted since the last call.
    pub fn reconnect_if_lost(&mut self, cli: &Cli) -> Result<()> {
        if self.history().is_err() {
            let same = BrowserArgs { browser: Some(self.connection.browser.clone()), ..cli.client.browser.clone() };
            self.connection = browsers::connect(&self.home, &same, hello(cli))?;
            *locked(&self.interruptible) = self.connection.sender.clone();
        }
        Ok(())
    }

    /// Ctrl-C cancels the call. With `then_exit`, it ends the program even if the engine does not answer.
    pub fn cancel_on_interrupt(&self, then_exit: bool) -> Result<()> {
        let sender = self.interruptible.clone();
        Ok(ctrlc::set_handler(move || {
            locked(&sender).send(&ClientMessage::Cancel { id: CALL }).ok();
            if then_exit {
                std::thread::sleep(CANCEL_PATIENCE);
                std::process::exit(status::INTERRUPTED.into());
            }
        })?)
    }

    pub fn run(&mut self, input: Input) -> Result<Done> {
        let options = RunOptions { terminal: terminal(), ..self.options.clone() };
        match self.exchange(&ClientMessage::Run(Run { id: CALL, input, lane: self.lane.clone(), options }))? {
            EngineMessage::Done(done) => Ok(done),
            _ => bail!(OUT_OF_TURN),
        }
    }

    pub fn history(&mut self) -> Result<Vec<String>> {
        match self.exchange(&ClientMessage::History { id: CALL, lane: self.lane.clone() })? {
            EngineMessage::History { lines, .. } => Ok(lines),
            _ => bail!(OUT_OF_TURN),
        }
    }

    /// What could replace `line` from which byte on.
    pub fn complete(&mut self, line: &str) -> Result<(usize, Vec<String>)> {
        match self.exchange(&ClientMessage::Complete { id: CALL, line: line.to_owned(), lane: self.lane.clone() })? {
            EngineMessage::Completions { start, candidates, .. } => Ok((start, candidates)),
            _ => bail!(OUT_OF_TURN),
        }
    }

    /// Sends a request and deals with all that comes before its reply.
    fn exchange(&mut self, request: &ClientMessage) -> Result<EngineMessage> {
        self.connection.sender.send(request)?;
        let mut progress = ProgressLine::default();
        loop {
            let message = self.connection.receive()?;
            if matches!(message, EngineMessage::Output { .. } | EngineMessage::Image { .. } | EngineMessage::Done(_)) {
                progress.clear();
            }
            match message {
                EngineMessage::Output { stream: Stream::Stdout, text, .. } => print(&text)?,
                EngineMessage::Output { stream: Stream::Stderr, text, .. } => {
                    io::stderr().write_all(text.as_bytes())?
                }
                EngineMessage::Image { mime, data, .. } => {
                    print(&(self.files.write_temporary(&mime.replace('/', "."), &data)? + "\n"))?;
                }
                EngineMessage::Ask { ask_id, ask: Ask::Vault { request } } => {
                    crate::vault::serve(&self.home, ClientKind::Cli, &self.connection.sender, ask_id, request);
                }
                EngineMessage::Ask { ask_id, ask: Ask::ReadStdin } => {
                    // The engine would take a refusal for empty input, so the call ends here.
                    let text = read_stdin().inspect_err(|_| self.connection.sender.hang_up())?;
                    self.connection.sender.answer(ask_id, Ok(text.into()))?;
                }
                EngineMessage::Ask { ask_id, ask: Ask::AnyRunning { processes } } => {
                    self.connection.sender.answer(ask_id, Ok(processes::any_running(&processes).into()))?;
                }
                EngineMessage::Ask { ask_id, ask } => self.connection.sender.answer(ask_id, self.files.answer(ask))?,
                EngineMessage::Progress { message, .. } => progress.show(&message),
                EngineMessage::Audit { .. } | EngineMessage::Draft { .. } | EngineMessage::Page { .. } => {}
                reply => return Ok(reply),
            }
        }
    }
}

fn read_stdin() -> Result<String> {
    if io::stdin().is_terminal() {
        crate::note("reading standard input from the terminal; Ctrl-D ends it");
    }
    read_text(io::stdin()).context("standard input")
}

fn hello(cli: &Cli) -> Hello {
    Hello {
        ancestry: processes::ancestry(cli.line.is_none() && cli.words.is_empty()),
        ..Hello::new(ClientKind::Cli, "command line", cli.client.grant.for_cli())
    }
}

fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}

fn terminal() -> Option<Terminal> {
    let stdout = Some(io::stdout()).filter(IsTerminal::is_terminal)?;
    let columns = terminal_size::terminal_size_of(stdout).map_or(80, |(width, _)| width.0.into());
    let color = variable("NO_COLOR").is_none() && variable("TERM").is_none_or(|term| term != "dumb");
    Some(Terminal { columns, color })
}
