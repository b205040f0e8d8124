//! The MCP server's flags.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::PossibleValuesParser;
use domshell_protocol::tools::PROFILES;

use super::{BrowserArgs, CallArgs, GrantArgs};
use crate::system::variable;

pub const DEFAULT_PORT: u16 = 3001;

/// All that a client of the engine can be told, whether it is the command line or a server.
#[derive(Args, Clone)]
pub struct ClientArgs {
    #[command(flatten)]
    pub call: CallArgs,
    #[command(flatten)]
    pub grant: GrantArgs,
    #[command(flatten)]
    pub browser: BrowserArgs,
    #[command(flatten)]
    pub server: ServerArgs,
}

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "MCP server")]
pub struct ServerArgs {
    /// Also list DOMShell's tool for each command
    #[arg(long)]
    pub granular: bool,
    /// Also list the tools of these profiles
    #[arg(long, value_name = "PROFILES", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(PROFILES.map(|(name, _)| name)))]
    pub tools: Vec<String>,
    /// Stop a call after this long, and reply with what has run. Most clients give up at 60 [default: 55]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..=86_400))]
    call_limit: Option<u32>,
    /// Serve HTTP on this port; 0 picks a free one [default: DOMSHELL_MCP_PORT, MCP_PORT or 3001]
    #[arg(long, value_name = "PORT")]
    pub mcp_port: Option<u16>,
    /// The address to serve HTTP on [default: DOMSHELL_MCP_HOST or 127.0.0.1]
    #[arg(long, value_name = "ADDRESS")]
    host: Option<String>,
    /// What HTTP clients must present [default: DOMSHELL_TOKEN or a random one]
    #[arg(long, value_name = "TOKEN", allow_hyphen_values = true)]
    token: Option<String>,
    /// The audit log [default: audit.log in domshell's home folder]
    #[arg(long, value_name = "FILE")]
    pub log_file: Option<PathBuf>,
    /// On stdio: pass calls to the HTTP server on this port, if there is one
    #[arg(long, value_name = "PORT")]
    pub port: Option<u16>,
    #[arg(long, hide = true)]
    allow_duplicate: bool,
}

impl ServerArgs {
    pub fn call_limit(&self) -> Duration {
        Duration::from_secs(self.call_limit.unwrap_or(55).into())
    }

    pub fn http_port(&self) -> Result<u16> {
        match (self.mcp_port, Self::port_variable()) {
            (Some(port), _) => Ok(port),
            (None, Some((name, text))) => {
                text.trim().parse().ok().with_context(|| format!("{name}={text} is not a port"))
            }
            (None, None) => Ok(DEFAULT_PORT),
        }
    }

    /// The name and the value of the variable that gives the HTTP port.
    pub fn port_variable() -> Option<(&'static str, String)> {
        ["DOMSHELL_MCP_PORT", "MCP_PORT"].into_iter().find_map(|name| Some((name, variable(name)?)))
    }

    pub fn host(&self) -> String {
        self.host.clone().or_else(|| variable("DOMSHELL_MCP_HOST")).unwrap_or_else(|| "127.0.0.1".to_owned())
    }

    pub fn token(&self) -> Option<String> {
        self.token.clone().filter(|token| !token.is_empty()).or_else(|| variable("DOMSHELL_TOKEN"))
    }
}
