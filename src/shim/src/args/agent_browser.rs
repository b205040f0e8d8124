//! agent-browser's global options and variables that have no flag of ours. Each works or says what to use.

use anyhow::{Result, bail};
use clap::Args;

use super::list_variable;
use crate::system::variable;

const NO_CDP: &str = "domshell works through an extension, not a DevTools port. \
    Run `domshell init` to use your own browser, or `domshell launch` for a fresh one";
const NO_PROVIDER: &str = "a remote browser cannot reach domshell's native host. Use `domshell launch`";
const NO_CONFIG: &str = "domshell has no configuration file. Pass flags, or set the variables in `domshell --help`";
const NO_STREAM: &str = "domshell streams no picture. Use --headed, `screenshot` or `record`";
const NO_PROFILE: &str = "set DOMSHELL_HOME to keep another profile, or run `domshell launch -- --user-data-dir=DIR`";
const CHROME_ARGS: &str = "give Chrome its own flags with `domshell launch -- FLAG...`";

/// The commands that take the options which prepare a page.
const NAVIGATING: [&str; 3] = ["open", "navigate", "goto"];

#[derive(Args, Default)]
pub struct AgentBrowserArgs {
    #[arg(long, hide = true)]
    headers: Option<String>,
    #[arg(long, hide = true)]
    init_script: Vec<String>,
    #[arg(long, hide = true)]
    enable: Vec<String>,
    #[arg(long, hide = true)]
    no_auto_dialog: bool,
    #[arg(long, alias = "auto-connect", hide = true, num_args = 0..=1, default_missing_value = "")]
    cdp: Option<String>,
    #[arg(short = 'p', long, hide = true)]
    provider: Option<String>,
    #[arg(long, hide = true)]
    config: Option<String>,
    #[arg(long, hide = true)]
    profile: Option<String>,
    #[arg(long, alias = "user-agent", hide = true, allow_hyphen_values = true)]
    args: Option<String>,
    #[arg(long, hide = true)]
    state: Option<String>,
    #[arg(long, hide = true)]
    confirm_actions: Option<String>,
}

impl AgentBrowserArgs {
    /// Going on without one of these would act in another browser, or another way, than the user means.
    pub fn refuse_unsupported(&self) -> Result<()> {
        let refusals = [
            ("--cdp", self.cdp.is_some(), NO_CDP),
            ("AGENT_BROWSER_CDP", variable("AGENT_BROWSER_CDP").is_some(), NO_CDP),
            ("--provider", self.provider.is_some(), NO_PROVIDER),
            ("AGENT_BROWSER_PROVIDER", variable("AGENT_BROWSER_PROVIDER").is_some(), NO_PROVIDER),
            ("--config", self.config.is_some(), NO_CONFIG),
            ("--profile", self.profile.is_some(), NO_PROFILE),
            ("--args or --user-agent", self.args.is_some(), CHROME_ARGS),
            ("--state", self.state.is_some(), "run `domshell --allow-sensitive state load FILE` first"),
            (
                "--confirm-actions",
                self.confirm_actions.is_some(),
                "--confirm asks before every write or sensitive command",
            ),
            (
                "--no-auto-dialog",
                self.no_auto_dialog,
                "a confirm or prompt already waits for `dialog accept` or `dialog dismiss`",
            ),
        ];
        if let Some((name, _, advice)) = refusals.into_iter().find(|(_, given, _)| *given) {
            bail!("{name} is not supported: {advice}");
        }
        for (name, advice) in [("AGENT_BROWSER_CONFIG", NO_CONFIG), ("AGENT_BROWSER_STREAM_PORT", NO_STREAM)] {
            if variable(name).is_some() {
                crate::note(format!("{name} is ignored: {advice}"));
            }
        }
        Ok(())
    }

    /// The options that prepare a page, as flags for `command`.
    pub fn page_flags(&self, command: Option<&str>) -> Result<Vec<String>> {
        let mut scripts = self.init_script.clone();
        let mut features = self.enable.clone();
        if command.is_some_and(|command| NAVIGATING.contains(&command)) {
            scripts.extend(list_variable("AGENT_BROWSER_INIT_SCRIPTS"));
            features.extend(list_variable("AGENT_BROWSER_ENABLE"));
        } else if self.headers.is_some() || !scripts.is_empty() || !features.is_empty() {
            bail!("--headers, --init-script and --enable belong to `open` or `navigate`; put them on that command");
        }
        let flags =
            [("--headers", Vec::from_iter(self.headers.clone())), ("--init-script", scripts), ("--enable", features)];
        Ok(flags.iter().flat_map(|(flag, values)| values.iter().map(move |value| format!("{flag}={value}"))).collect())
    }
}
