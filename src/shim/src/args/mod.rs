//! The program's own command line. A command for the engine passes through as words.

mod agent_browser;
mod groups;
mod server;

use std::path::{Path, PathBuf};

use clap::{CommandFactory, Parser, Subcommand};
pub use groups::*;
pub use server::*;

pub use self::agent_browser::AgentBrowserArgs;
use crate::setup::init::InitArgs;

/// Flags that may also follow a command for the engine, and whether each takes a value.
const TRAILING_FLAGS: [(&str, bool); 5] =
    [("--json", false), ("--session", true), ("--launch", false), ("--headed", false), ("--headless", false)];

/// The browser as a filesystem, for AI agents and for people
#[derive(Parser)]
#[command(
    name = "domshell",
    args_override_self = true,
    override_usage = "\
domshell [FLAGS] COMMAND [ARG]...   run one command in the browser (`domshell help` lists them)
       domshell [FLAGS] -c LINE            run a line of shell
       domshell [FLAGS] ./SCRIPT [ARG]...  run a script; - is standard input
       domshell                            a prompt"
)]
pub struct Cli {
    /// Run this shell text; as in sh, further words are $0, $1 and on
    #[arg(short = 'c', value_name = "LINE", allow_hyphen_values = true)]
    pub line: Option<String>,
    /// Print JSON where a command can
    #[arg(long)]
    pub json: bool,
    /// When a script or command fails, save a screenshot and a snapshot of its page in a new folder in DIR
    #[arg(long, value_name = "DIR", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub on_failure: Option<String>,
    /// Give a prompt, whatever the other flags
    #[arg(short = 'i', long, conflicts_with_all = ["line", "words"])]
    pub interactive: bool,
    /// Print the version
    #[arg(short = 'v', short_alias = 'V', long)]
    pub version: bool,
    #[arg(trailing_var_arg = true, hide = true)]
    pub words: Vec<String>,
    #[command(flatten)]
    pub client: ClientArgs,
    #[command(flatten)]
    pub agent_browser: AgentBrowserArgs,
}

/// The commands that this program runs itself.
#[derive(Parser)]
#[command(name = "domshell", args_override_self = true, disable_help_subcommand = true)]
pub enum Native {
    /// Start a browser on a profile of its own, with the extension
    Launch {
        /// Passed to the browser
        #[arg(last = true, value_name = "CHROME_ARG")]
        chrome_args: Vec<String>,
        #[command(flatten)]
        options: LaunchOptions,
    },
    /// End the launched browser
    #[command(alias = "exit")]
    Quit,
    /// Serve MCP on standard input and output
    Mcp(ClientArgs),
    /// Serve MCP on streamable HTTP
    Serve(ClientArgs),
    /// Pass MCP on standard input and output to a running `domshell serve`
    Proxy(ClientArgs),
    /// Set up your own browser and your MCP clients
    Init(InitArgs),
    /// Check the set-up, and say how to mend it
    Doctor,
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
    #[command(hide = true)]
    Host { browser: String },
    #[command(hide = true)]
    Supervise {
        #[arg(long)]
        extension: Vec<PathBuf>,
        #[arg(last = true)]
        command: Vec<String>,
    },
}

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Invocation {
    Native(Native),
    Engine(Cli),
}

pub fn parse(mut argv: Vec<String>) -> Result<Invocation, clap::Error> {
    if let [_, help, command] = argv.as_slice()
        && help == "help"
        && Native::has_subcommand(command)
    {
        argv.remove(1);
        argv.push("--help".to_owned());
    }
    let program = argv.first().and_then(|program| Path::new(program).file_stem());
    let asks_version = argv.iter().any(|word| matches!(word.as_str(), "--version" | "-v" | "-V"));
    if program.is_some_and(|program| program == "domshell-proxy") && !asks_version {
        argv.insert(1, "proxy".to_owned());
    }
    if asks_version && argv.get(1).is_some_and(|word| matches!(word.as_str(), "mcp" | "serve" | "proxy")) {
        argv.remove(1);
    }
    if argv.get(1).is_some_and(|word| Native::has_subcommand(word)) {
        return Native::try_parse_from(argv).map(Invocation::Native);
    }
    let cli = Cli::try_parse_from(&argv).map_err(with_native_commands)?;
    let start = argv.len() - cli.words.len();
    let Some(command) = cli.words.first().filter(|_| cli.line.is_none() && !is_script(&cli.words)) else {
        return Ok(Invocation::Engine(cli));
    };
    if Native::has_subcommand(command) {
        argv[1..=start].rotate_right(1);
        return Native::try_parse_from(argv).map(Invocation::Native);
    }
    match count_trailing_flags(&cli.words) {
        0 => Ok(Invocation::Engine(cli)),
        count => {
            argv[1..].rotate_right(count);
            Cli::try_parse_from(argv).map(Invocation::Engine)
        }
    }
}

/// No command has a dot, a slash or a space in its name.
pub fn is_script(words: &[String]) -> bool {
    words.first().is_some_and(|word| word == "-" || word.contains(['.', '/', '\\', ' ']))
}

/// How many of the last words are flags of this program. After `--`, none is.
fn count_trailing_flags(words: &[String]) -> usize {
    let is_flag = |word: &str, with_value| TRAILING_FLAGS.contains(&(word, with_value));
    let mut rest = words;
    while !words.iter().any(|word| word == "--") {
        let count = match rest {
            [_, .., flag, _] if is_flag(flag, true) => 2,
            [_, .., flag] if flag.split_once('=').map_or(is_flag(flag, false), |(name, _)| is_flag(name, true)) => 1,
            _ => break,
        };
        rest = &rest[..rest.len() - count];
    }
    words.len() - rest.len()
}

/// Every flag and native command, for help and completion.
pub fn whole_command() -> clap::Command {
    Native::augment_subcommands(Cli::command())
        .about(Cli::command().get_about().cloned().unwrap_or_default())
        .disable_help_subcommand(true)
}

fn with_native_commands(error: clap::Error) -> clap::Error {
    match error.kind() {
        clap::error::ErrorKind::DisplayHelp => {
            whole_command().try_get_matches_from(["domshell", "--help"]).err().unwrap_or(error)
        }
        _ => error,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(line: &str) -> Invocation {
        parse(line.split(' ').map(str::to_owned).collect()).unwrap()
    }

    fn engine_call(line: &str) -> (String, bool, Option<String>) {
        let Invocation::Engine(cli) = parsed(line) else { panic!("{line} is native") };
        (cli.words.join(" "), cli.json, cli.client.call.session)
    }

    #[test]
    fn our_flags_come_before_a_command_or_last() {
        let session = Some("a".to_owned());
        assert_eq!(engine_call("domshell --json --session a ls -l"), ("ls -l".into(), true, session.clone()));
        assert_eq!(engine_call("domshell ls -l --session a --json"), ("ls -l".into(), true, session.clone()));
        assert_eq!(engine_call("domshell ls --session=a"), ("ls".into(), false, session));
        assert_eq!(engine_call("domshell grep -c -v --help"), ("grep -c -v --help".into(), false, None));
        assert_eq!(engine_call("domshell type -- --json"), ("type -- --json".into(), false, None));
        assert_eq!(engine_call("domshell ./script --json"), ("./script --json".into(), false, None));
        assert_eq!(engine_call("domshell -c pwd launch"), ("launch".into(), false, None));
    }

    #[test]
    fn help_and_the_version_also_go_with_native_commands() {
        let help = parse(["domshell", "help", "launch"].map(str::to_owned).to_vec()).err().unwrap();
        assert!(help.to_string().contains("Usage: domshell launch"));
        assert!(matches!(parsed("domshell mcp --allow-write --version"), Invocation::Engine(cli) if cli.version));
    }

    #[test]
    fn a_native_commands_flags_may_come_before_it() {
        let Invocation::Native(Native::Launch { options, chrome_args }) = parsed("domshell --headless launch -- -x")
        else {
            panic!("not a launch")
        };
        assert!(options.headless && chrome_args == ["-x"]);
    }
}
