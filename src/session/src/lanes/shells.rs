//! A lane's variables and functions: one shell for each grant.

use std::rc::Rc;

use domshell_protocol::{ClientKind, Grant, Input};
use domshell_shell::Shell;

use super::{Lane, history, store};
use crate::Caller;
use crate::redact::holds_secret;

const PRESETS: [(&str, &str); 4] =
    [("HOME", "~"), ("PS1", "dom@shell:$PWD$ "), ("SHELL", "/bin/domshell"), ("TERM", "xterm-256color")];

pub fn new_shell() -> Shell {
    let mut shell = Shell::default();
    PRESETS.iter().for_each(|(name, value)| drop(shell.set_variable(name, value)));
    shell
}

/// Whether nothing has been defined in it.
pub(super) fn is_as_new(shell: &Shell) -> bool {
    !shell.has_definitions(|name| name == "PWD" || PRESETS.iter().any(|(preset, _)| *preset == name))
}

impl Lane {
    pub fn shell(&self, grant: &Grant) -> Shell {
        let state = self.state();
        let kept = state.shells.iter().find(|(owner, _)| owner == grant);
        kept.map_or_else(new_shell, |(_, shell)| shell.clone())
    }

    pub(super) fn keep_shell(&self, grant: &Grant, shell: Shell) {
        let shells = &mut self.state_mut().shells;
        match shells.iter_mut().find(|(owner, _)| owner == grant) {
            Some((_, kept)) => *kept = shell,
            None => shells.push((grant.clone(), shell)),
        }
    }
}

impl Caller {
    /// Keeps the shell and the lines of a call that has ended, however it ended. `lane` is the one it began in.
    pub fn keep_work(&self, lane: &Rc<Lane>, shell: Shell, input: &Input) {
        // Such a call may run beside a typed line, whose variables and status it must not undo.
        let mut shell = if self.is_panels_own(input) { lane.shell(&self.grant) } else { shell };
        let secrets = self.call.secrets();
        if !secrets.is_empty() {
            shell.keep_out_of_storage(|text| holds_secret(text, &secrets));
        }
        lane.keep_shell(&self.grant, shell);
        if !lane.is_guest(&self.call.client) {
            history::record(self, lane, input);
        }
        store::save(&self.session, lane);
    }

    /// The panel sends as words what nobody has typed: its questions, and a line that holds a secret.
    pub(super) fn is_panels_own(&self, input: &Input) -> bool {
        self.call.client.hello.kind == ClientKind::Panel && matches!(input, Input::Commands(_))
    }
}
