use domshell_session::oversight;

use crate::commands::prelude::*;

/// Let MCP clients and the command line in again after `disconnect`, and list those connected
#[derive(Parser)]
#[command(name = "connect")]
pub struct Connect {
    /// DOMShell's token and port, which are not needed here
    #[arg(hide = true)]
    token: Option<String>,
    #[arg(long, hide = true)]
    port: Option<u16>,
}

impl Command for Connect {
    const NEEDS: Needs = Needs::READ;
    const TAKES_SECRETS: bool = true;
    const EXAMPLES: &[&str] = &["connect"];
    const GUARDS_WHAT_FOLLOWS: bool = true;

    fn secrets(&self) -> Vec<String> {
        self.token.iter().cloned().collect()
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        // To agent-browser, a port or an address names another browser.
        if self.token.as_ref().is_some_and(|word| word.parse::<u16>().is_ok() || word.contains("://")) {
            fail!(
                "an extension drives only the browser that it is in, not one behind a DevTools port; `domshell init` \
                 adds it to that browser, and `domshell launch` starts a fresh one"
            );
        }
        // While the switch is off, only the panel gets this far.
        if oversight::is_switched_off(&cx.session) {
            oversight::switch(&cx.session, false, None).await?;
        }
        self.token.iter().for_each(|token| cx.call.mark_secret(token));
        let needless = if self.token.is_some() || self.port.is_some() { " No token or port is needed." } else { "" };
        cx.println(format_args!("✓ Outside clients may connect.{needless}"))?;
        let clients = oversight::outside_clients(&cx.session);
        if clients.is_empty() {
            return cx.println("None is connected; `domshell init` sets one up.");
        }
        clients.iter().try_for_each(|client| cx.println(format_args!("  {}", oversight::describe(client))))
    }
}
