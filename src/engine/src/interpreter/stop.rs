//! Says at which line a script has stopped.

use std::iter::successors;
use std::rc::Rc;

use domshell_filters::wording::clipped;
use domshell_session::Failure;
use domshell_shell::{Io, Place, Script, Shell};

use super::masking::masked_source;
use crate::command::Scope;

const COMMAND_LETTERS: usize = 160;
const NAME_LETTERS: usize = 60;
const MAX_CALLERS: usize = 5;

/// The command that ended the last run, or failed as its last. A test that is false there is only the script's answer.
pub fn culprit(scope: &Scope, shell: &mut Shell) -> Option<Place> {
    let has_failed = matches!(scope.call.last_failure.get(), Some(Failure::Acting | Failure::Reading));
    shell.take_culprit().filter(|_| shell.has_exited() || has_failed)
}

/// The lines of `sent`, the client's own text, need no name.
pub fn report(scope: &Scope, place: &Place, sent: Option<&Rc<Script>>, io: &Io) {
    let command = masked_source(scope, place.command());
    let mut text = format!("domshell: stopped at {}: {}\n", line_of(place, sent), clipped(&command, COMMAND_LETTERS));
    for inner in successors(Some(place), |inner| inner.caller()).take(MAX_CALLERS) {
        if let Some(((function, _), caller)) = inner.function().zip(inner.caller()) {
            text += &format!("  in {}, called at {}\n", clipped(function, NAME_LETTERS), line_of(caller, sent));
        }
    }
    let _ = io.stderr.write(&text);
    // What follows is reported at the line that ran this script.
    scope.mishaps.take_unhandled();
}

fn line_of(place: &Place, sent: Option<&Rc<Script>>) -> String {
    let is_sent = place.script().zip(sent).is_some_and(|(script, sent)| Rc::ptr_eq(script, sent));
    match (place.script().and_then(|script| script.name.as_deref()), place.function()) {
        (Some(name), _) => format!("line {} of script {}", place.line(), clipped(name, NAME_LETTERS)),
        // An earlier call defined it, whose text the reader no longer has.
        (None, Some((name, line))) if !is_sent => format!("line {line} of function {}", clipped(name, NAME_LETTERS)),
        (None, _) => format!("line {}", place.line()),
    }
}
