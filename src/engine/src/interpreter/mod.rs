//! Runs a call's input in the shell, with the engine as the shell's host.

mod evidence;
mod host;
mod masking;
pub mod stop;

use std::cell::Cell;
use std::rc::Rc;

use domshell_filters::wording::{clipped, counted};
use domshell_protocol::Input;
use domshell_session::Failure;
use domshell_session::lanes::history;
use domshell_shell::{Io, Script, Shell, Status, Writer, numbered_statements};
pub use host::host;

use crate::command::Scope;

const SKIPPED_LETTERS: usize = 200;

#[derive(Default)]
pub struct Outcome {
    pub status: Status,
    /// False when all went well, and also when the status only says that a search found nothing.
    pub failed: bool,
}

pub async fn run(scope: &Rc<Scope>, shell: &mut Shell, input: &Input, io: &Io) -> Outcome {
    let outcome = run_input(scope, shell, input, io).await;
    if let Some(folder) = scope.call.options.on_failure.as_deref().filter(|_| outcome.status != 0) {
        Box::pin(evidence::save(scope, input, folder)).await;
    }
    outcome
}

async fn run_input(scope: &Rc<Scope>, shell: &mut Shell, input: &Input, io: &Io) -> Outcome {
    history::load(scope).await;
    shell.reset_options();
    shell.set_arguments("domshell", if let Input::Script { args, .. } = input { args } else { &[] });
    host::update_pwd(scope, shell);
    if let Input::Lines(source) = input
        && let Ok(lines) = numbered_statements(source)
        && lines.len() > 1
    {
        return run_lines(scope, shell, &lines, io).await;
    }
    let (io, _chain) = &scope.chain.around(io);
    match input {
        Input::Lines(source) | Input::Script { source, .. } => {
            let script = Rc::default();
            let outcome = run_source(scope, shell, (&script, 1), source, io).await;
            if let Some(place) = stop::culprit(scope, shell).filter(|_| source.trim_end().contains('\n')) {
                stop::report(scope, &place, Some(&script), io);
            }
            outcome
        }
        Input::Commands(commands) => {
            for argv in commands {
                if shell.run_words(argv.clone(), &host(scope), io).await != 0 {
                    return outcome(scope, shell);
                }
            }
            Outcome::default()
        }
    }
}

/// Runs `input` within a call but judges it alone, so that its failure is neither the call's nor the next input's.
pub async fn run_apart(scope: &Rc<Scope>, shell: &mut Shell, input: &Input, io: &Io) -> Outcome {
    let call = &scope.call;
    let (failure, action) = (call.has_unhandled_failure.take(), call.has_unhandled_action.take());
    let outcome = run_input(scope, shell, input, io).await;
    scope.mishaps.take_unhandled();
    call.has_unhandled_failure.set(failure);
    call.has_unhandled_action.set(action);
    scope.call.last_failure.set(None);
    outcome
}

async fn run_source(
    scope: &Rc<Scope>,
    shell: &mut Shell,
    start: (&Rc<Script>, usize),
    source: &str,
    io: &Io,
) -> Outcome {
    scope.call.last_failure.set(None);
    shell.run_part(Some(start), source, &host(scope), io).await;
    outcome(scope, shell)
}

fn outcome(scope: &Scope, shell: &Shell) -> Outcome {
    let found_nothing = scope.call.last_failure.get() == Some(Failure::NoMatch) && !shell.has_exited();
    let status = shell.status();
    Outcome { status, failed: status != 0 && !found_nothing || scope.call.has_unhandled_failure.get() }
}

/// Each line's output follows `$ line`. After a failed action the rest would run on the wrong page, so it is skipped.
async fn run_lines(scope: &Rc<Scope>, shell: &mut Shell, lines: &[(usize, String)], io: &Io) -> Outcome {
    let inside_line = Rc::new(Cell::new(false));
    let (client, is_inside) = (io.stdout.clone(), inside_line.clone());
    let stdout = Writer::sink(move |text| client.write(text).inspect(|()| is_inside.set(!text.ends_with('\n'))));
    let (io, _chain) = &scope.chain.around(&Io { stdout, ..io.clone() });
    let (mut whole, script) = (Outcome::default(), Rc::default());
    let mut waiting = lines.iter();
    while let Some((number, line)) = waiting.next() {
        let _ = scope.chain.interject(&io.stdout, &format!("{}$ {line}\n", if inside_line.get() { "\n" } else { "" }));
        let Outcome { status, failed } = run_source(scope, shell, (&script, *number), line, io).await;
        whole = Outcome { status, failed: whole.failed || failed };
        let action_failed = status != 0 && scope.call.last_failure.get() == Some(Failure::Acting);
        if action_failed || shell.has_exited() || scope.call.has_unhandled_action.get() {
            let (culprit, action) = (stop::culprit(scope, shell), scope.mishaps.take_unhandled());
            let place = if shell.has_exited() { culprit.or(action) } else { action.or(culprit) };
            place.inspect(|place| stop::report(scope, place, Some(&script), io));
            if failed && waiting.len() > 0 {
                let shown = waiting.clone().take(SKIPPED_LETTERS).map(|(_, line)| masking::masked_source(scope, line));
                let skipped = clipped(&shown.collect::<Vec<_>>().join("; "), SKIPPED_LETTERS);
                let _ = io.stderr.write(&format!("domshell: skipped {}: {skipped}\n", counted(waiting.len(), "line")));
            }
            break;
        }
    }
    whole
}
