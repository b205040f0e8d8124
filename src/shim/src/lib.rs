//! Native host, MCP server, command line and set-up.
//!
//! Nothing here interprets a command or a page: that is the engine's work, inside the browser.

mod args;
mod atomic;
mod bare;
mod brands;
mod cli;
mod client;
mod home;
mod host;
mod launch;
mod mcp;
mod platform;
mod processes;
mod setup;
mod system;
mod vault;
mod waiting;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, anyhow};
pub use include_dir;

use crate::args::{AgentBrowserArgs, Cli, Invocation, Native};
use crate::bare::Role;
use crate::client::browsers::NoBrowser;
use crate::home::Home;
use crate::mcp::Transport;
use crate::system::System;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Exit statuses of the program's own. A command's status is the engine's.
mod status {
    pub const FAILED: u8 = 1;
    pub const USAGE: u8 = 2;
    /// `EX_UNAVAILABLE` of sysexits.h.
    pub const NO_BROWSER: u8 = 69;
    pub const INTERRUPTED: u8 = 130;
    pub const CLOSED_PIPE: u8 = 141;
}

/// `extension` is the unpacked extension that `launch` and `init` install.
pub fn main(extension: &'static include_dir::Dir) -> ExitCode {
    let status = run(extension).unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return status::CLOSED_PIPE;
        }
        report(&error);
        if error.is::<NoBrowser>() { status::NO_BROWSER } else { status::FAILED }
    });
    status.into()
}

fn run(extension: &'static include_dir::Dir) -> Result<u8> {
    let as_text = |arg: std::ffi::OsString| arg.into_string().map_err(|arg| anyhow!("{arg:?} is not UTF-8 text"));
    let argv: Vec<_> = std::env::args_os().map(as_text).collect::<Result<_>>()?;
    let has_flags = argv.len() > 1;
    let invocation = args::parse(argv).unwrap_or_else(|error| error.exit());
    let home = Home::locate(System::current(), extension)?;
    match invocation {
        Invocation::Engine(cli) => run_client(&home, cli, has_flags),
        Invocation::Native(command) => run_native(&home, command),
    }
}

fn run_client(home: &Home, cli: Cli, has_flags: bool) -> Result<u8> {
    if cli.version {
        return Ok(say(VERSION).map(|()| 0)?);
    }
    cli.agent_browser.refuse_unsupported()?;
    if cli.line.is_some() || !cli.words.is_empty() {
        return cli::run(home, &cli);
    }
    match bare::role(&cli, has_flags)? {
        Role::Prompt => cli::prompt(home, &cli),
        Role::Script => cli::run(home, &cli),
        Role::Server(_) if cli.on_failure.is_some() => {
            note("--on-failure goes with a script or a command, as in `domshell --on-failure DIR ./job.sh`");
            Ok(status::USAGE)
        }
        Role::Server(transport) => mcp::run(home, cli.client, transport).map(|()| 0),
        Role::Help => Ok(args::whole_command().print_help().map(|()| status::USAGE)?),
    }
}

fn run_native(home: &Home, command: Native) -> Result<u8> {
    if matches!(command, Native::Mcp(_) | Native::Serve(_)) {
        // A server has none of agent-browser's options, but its variables reach it.
        AgentBrowserArgs::default().refuse_unsupported()?;
    }
    match command {
        Native::Launch { options, chrome_args } => {
            let state = match launch::start(home, &options, &chrome_args)? {
                true if launch::lacks_display(home, &options) => "is ready, with no window, since there is no display",
                true => "is ready",
                false => "is running already, with the options that it was started with",
            };
            say(format!("The browser {state}. `domshell quit` ends it."))?
        }
        Native::Quit => {
            say(if launch::stop(home)? { "The browser has ended." } else { "No launched browser is running." })?
        }
        Native::Mcp(args) => mcp::run(home, args, Transport::Stdio)?,
        Native::Serve(args) => mcp::run(home, args, Transport::Http)?,
        Native::Proxy(args) => mcp::run(home, args, Transport::Proxy)?,
        Native::Init(args) => return setup::init::run(home, &args),
        Native::Doctor => return setup::doctor::run(home),
        Native::Completions { shell } => {
            // The generator panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut args::whole_command(), "domshell", &mut script);
            io::stdout().write_all(&script)?;
        }
        Native::Host { browser } => host::run(home, &browser)?,
        Native::Supervise { extension, command } => launch::supervisor::run(home, &extension, &command)?,
    }
    Ok(0)
}

fn random_id() -> Result<String> {
    let mut bytes = [0; 24];
    getrandom::fill(&mut bytes)?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Prints a line. Unlike `println!`, this does not panic on a closed pipe.
fn say(line: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

fn note(text: impl std::fmt::Display) {
    // One write, so that a reader never sees half a line.
    io::stderr().write_all(format!("domshell: {text}\n").as_bytes()).ok();
}

fn report(error: &anyhow::Error) {
    note(format_args!("{error:#}"));
}
