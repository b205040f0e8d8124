//! Running one command from within another.

use std::rc::Rc;

use domshell_protocol::Grant;
use domshell_session::Failure;
use domshell_shell::{Io, JS_COMMANDS, Shell, Status};

use crate::command::Scope;
use crate::commands::prelude::*;
use crate::interpreter::{host, stop};

const REFUSED: Status = 126;

/// Runs a command given as its words, or as one word that holds a whole line.
pub async fn run(shell: &mut Shell, scope: &Rc<Scope>, words: &[String], io: &Io) -> Status {
    io.stdout.ready().await;
    match words {
        [line] => shell.run(line, &host(scope), io).await,
        _ => shell.run_words(words.to_vec(), &host(scope), io).await,
    }
}

/// Runs stored text with no more permissions than its author had. `argv` is `$0` and on.
pub async fn run_as_author(cx: &mut Context<'_>, source: &str, argv: &[String], author: &Grant) -> Result<()> {
    if author.lanes_only && !cx.lane().is_group() {
        return Err(Error::Denied(
            "not allowed: this came from a client with fewer permissions, which may not reach the user's tabs; \
             run it in a lane, or read it and save it yourself"
                .into(),
        ));
    }
    let scope = cx.narrowed(author);
    if scope.grant() == cx.grant() {
        return Error::from_status(run_stored(cx.shell, &scope, source, argv, &cx.io).await);
    }
    // In a copy of the shell, or it could leave a function behind for the stronger client to call.
    let status = run_stored(&mut cx.shell.clone(), &scope, source, argv, &cx.io).await;
    if status == REFUSED {
        cx.warn("domshell: this came from a client with fewer permissions, and runs with only those");
    }
    Error::from_status(status)
}

async fn run_stored(shell: &mut Shell, scope: &Rc<Scope>, source: &str, argv: &[String], io: &Io) -> Status {
    let status = shell.run_script(source, argv, &host(scope), io).await;
    // A line from the history has no name, and no lines of its own.
    if let Some(place) = stop::culprit(scope, shell).filter(|_| !argv.is_empty()) {
        stop::report(scope, &place, None, io);
    }
    status
}

/// Whether a command that ended so would fail alike wherever it ran next.
pub fn cannot_run(cx: &Context<'_>, status: Status) -> bool {
    status >= REFUSED || status != 0 && cx.shell.has_exited()
}

/// Whether a loop should stop after `status`. It does after a failed action, since the page is not as was expected.
pub fn ends_repetition(cx: &Context<'_>, status: Status) -> bool {
    cannot_run(cx, status) || status != 0 && cx.call.last_failure.get() == Some(Failure::Acting)
}

/// The outcome of several runs, in which a search that found nothing only counts if every run was one.
#[derive(Default)]
pub struct Tally {
    has_success: bool,
    failure: Option<(Status, Option<Failure>)>,
}

impl Tally {
    pub fn add(&mut self, scope: &Scope, status: Status) {
        if status == 0 {
            self.has_success = true;
        } else if matches!(self.failure, None | Some((_, Some(Failure::NoMatch)))) {
            self.failure = Some((status, scope.call.last_failure.get()));
        }
    }

    pub fn outcome(self, scope: &Scope) -> Result<()> {
        match self.failure {
            Some((status, kind)) if kind != Some(Failure::NoMatch) || !self.has_success => {
                scope.call.last_failure.set(kind);
                Err(Error::Status(status))
            }
            _ => Ok(()),
        }
    }
}

/// A line that parts the runs, unless the output goes on as data.
pub fn print_heading(cx: &Context<'_>, heading: &str) -> Result<()> {
    if cx.io.stdout.is_sink() && !cx.wants_json() {
        cx.println(format_args!("--- {heading} ---"))?;
    }
    Ok(())
}

/// Moves the outer command's options before the inner command, since DOMShell also takes them after it.
/// `options` holds each name and whether a value follows.
pub fn hoist_options(args: Vec<String>, options: &[(&str, bool)]) -> Vec<String> {
    let (mut own, mut inner) = (Vec::new(), Vec::<String>::new());
    let mut args = args.into_iter();
    while let Some(word) = args.next() {
        match options.iter().find(|(name, _)| word.split('=').next() == Some(name)) {
            Some((name, takes_value)) => {
                let value = if *takes_value && word == *name { args.next() } else { None };
                own.extend(std::iter::once(word).chain(value));
            }
            None => inner.push(word),
        }
    }
    // Unquoted JavaScript has taken the rest of the line, options and all.
    let ends_in_code = inner.iter().rev().nth(1).is_some_and(|word| JS_COMMANDS.contains(&word.as_str()));
    while let Some(code) = inner.last_mut().filter(|_| ends_in_code)
        && let Some((before, option)) = code.rsplit_once(" --")
        && let words = format!("--{option}").split_whitespace().map(String::from).collect::<Vec<_>>()
        && options.iter().any(|(name, takes_value)| {
            words.first().is_some_and(|word| word == name) && words.len() == 1 + usize::from(*takes_value)
        })
    {
        *code = before.trim_end().to_owned();
        own.extend(words);
    }
    [own, inner].concat()
}
