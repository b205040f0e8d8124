//! The command line as a client of the engine.

mod input;
mod progress;
mod prompt;
mod runner;

use anyhow::{Result, ensure};
pub use prompt::run as prompt;

use self::runner::Runner;
use crate::args::{self, Cli, ServerArgs};
use crate::client::browsers::NoBrowser;
use crate::home::Home;

/// Runs a command, a line or a script, and gives its status.
pub fn run(home: &Home, cli: &Cli) -> Result<u8> {
    ensure!(cli.client.server == ServerArgs::default(), "the flags of the MCP server do not go with a command");
    let input = input::from_arguments(cli)?;
    let mut runner = match Runner::connect(home, cli) {
        Err(error) if error.is::<NoBrowser>() && cli.words == ["help"] => {
            args::whole_command().print_help()?;
            crate::say("\nOnce a browser is connected, `domshell help` lists the commands that run in it.")?;
            return Ok(0);
        }
        runner => runner?,
    };
    runner.cancel_on_interrupt(true)?;
    Ok(runner.run(input)?.status)
}
