//! Simple commands: assignments, then a function, a builtin or one of the host's commands.

use std::mem::replace;

use super::redirect::with_files_written;
use super::{Flow, Scope, Stop, boxed};
use crate::ast::{Function, Redirect, Simple, Word};
use crate::place::Text;
use crate::state::{Activation, Progress};
use crate::value::Value;
use crate::{Shell, Status, WriteError, builtins, quote};

/// The status of a command whose reader has gone, as after SIGPIPE.
const BROKEN_PIPE: Status = 141;

impl Shell {
    pub(super) async fn run_simple(&mut self, simple: &Simple, redirects: &[Redirect], outer: &Scope) -> Flow {
        self.progress.substitution_status = None;
        let mut words = boxed(|| self.expand_words(&simple.words, outer)).await?;
        // `echo --help` asks for help, and `echo "$x"` never does.
        if let [_, only] = words.as_mut_slice() {
            only.is_data |= &*only.text == "--help" && simple.words.last().and_then(Word::bare).is_none();
        }
        // Assignments before a command last as long as it runs.
        let temporary = simple.assignments.iter().filter(|_| !words.is_empty());
        let hidden = temporary.map(|set| (set.name.clone(), self.variables.get(&set.name).cloned())).collect();
        let mut shell = self.undoing(|shell| shell.restore(hidden));
        for assignment in &simple.assignments {
            let value = shell.expand_text(&assignment.value, outer).await?;
            let assigned = match assignment.appends {
                true => shell.variables.append(&assignment.name, &value),
                false => shell.assign(&assignment.name, value),
            };
            assigned.map_err(|message| outer.abort(message))?;
        }
        let Some(scope) = boxed(|| shell.redirect(redirects, outer)).await? else { return Ok(1) };
        if words.is_empty() {
            return with_files_written(Ok(shell.progress.substitution_status.unwrap_or(0)), redirects, outer).await;
        }
        if shell.options.xtrace {
            let line: Vec<_> = words.iter().map(|word| quote(&word.text)).collect();
            let _ = outer.io.stderr.write(&format!("+ {}\n", line.join(" ")));
        }
        let flow = boxed(|| shell.dispatch(words, &scope)).await;
        let status = with_files_written(flow, redirects, outer).await?;
        scope.io.stdout.ready().await;
        match scope.io.stdout.failure().or(scope.io.stderr.failure()) {
            None => Ok(status),
            Some(WriteError::Closed) => Err(Stop::Quit(BROKEN_PIPE)),
            Some(error @ WriteError::TooLarge) => Err(outer.abort(error)),
        }
    }

    pub(super) async fn dispatch(&mut self, words: Vec<Value>, scope: &Scope) -> Flow {
        let Some((first, arguments)) = words.split_first() else { return Ok(0) };
        if first.is_data {
            return Err(scope.refuse_data(&first.text));
        }
        if let Some(function) = self.functions.get(&first.text).cloned() {
            return self.call_function(&first.text, &function, arguments, scope).await;
        }
        let name = first.text.to_lowercase();
        match boxed(|| builtins::run(self, &name, arguments, scope)).await {
            Some(flow) => flow,
            None => self.call_host(name, arguments, scope).await,
        }
    }

    async fn call_function(&mut self, name: &str, function: &Function, arguments: &[Value], scope: &Scope) -> Flow {
        scope.host.pause().await;
        let call = Activation {
            name: self.call.name.clone(),
            arguments: arguments.to_vec(),
            locals: Some(Vec::new()),
            item: None,
        };
        let text = Some(Text::of_function(name, function, scope.place.clone()));
        match self.calling(call).run_command(&function.body, &Scope { loops: 0, text, ..scope.clone() }).await {
            Err(Stop::Return(status)) => Ok(status),
            flow => flow,
        }
    }

    pub(crate) async fn call_host(&mut self, name: String, arguments: &[Value], scope: &Scope) -> Flow {
        let data_words =
            arguments.iter().filter(|word| word.is_data).map(|word| (word.text.clone(), word.written)).collect();
        let Progress { data_words: words, is_tested, place, .. } = &mut self.progress;
        let outer =
            (replace(words, data_words), replace(is_tested, scope.is_tested), replace(place, scope.place.clone()));
        let mut shell =
            self.undoing(|Shell { progress, .. }| (progress.data_words, progress.is_tested, progress.place) = outer);
        let argv = std::iter::once(name).chain(arguments.iter().map(|word| word.text.to_string())).collect();
        let status = scope.host.run(argv, &mut shell, scope.io.clone()).await;
        if shell.progress.aborted { Err(Stop::Abort) } else { Ok(status) }
    }
}
