//! Blocks, loops and conditionals.

use futures::FutureExt;
use futures::future::LocalBoxFuture;

use super::redirect::with_files_written;
use super::{Flow, Scope, Stop, boxed, leave_subshell};
use crate::ast::{Command, CommandKind, List, Word, commands};
use crate::{Shell, Status};

/// What a loop does after one of its lists.
enum Turn {
    Next(Status),
    Leave,
}

impl Shell {
    pub(super) fn run_command<'a>(&'a mut self, command: &'a Command, scope: &'a Scope) -> LocalBoxFuture<'a, Flow> {
        match &command.kind {
            CommandKind::Simple(simple) => self.run_simple(simple, &command.redirects, scope).boxed_local(),
            kind => async move {
                match boxed(|| self.redirect(&command.redirects, scope)).await? {
                    Some(inner) => {
                        with_files_written(self.run_compound(kind, &inner).await, &command.redirects, scope).await
                    }
                    None if self.options.errexit && !scope.is_tested => Err(Stop::Exit(1)),
                    None => Ok(1),
                }
            }
            .boxed_local(),
        }
    }

    /// Each kind has a future of its own, which keeps the stack frames of deep recursion small.
    fn run_compound<'a>(&'a mut self, kind: &'a CommandKind, scope: &'a Scope) -> LocalBoxFuture<'a, Flow> {
        match kind {
            CommandKind::Simple(simple) => self.run_simple(simple, &[], scope).boxed_local(),
            CommandKind::Group(list) => self.run_list(list, scope),
            CommandKind::Subshell(list) => self.run_subshell(list, scope).boxed_local(),
            CommandKind::If { branches, otherwise } => self.run_if(branches, otherwise, scope).boxed_local(),
            CommandKind::For { variable, words, body } => self.run_for(variable, words, body, scope).boxed_local(),
            CommandKind::While { until, condition, body } => {
                self.run_while(*until, condition, body, scope).boxed_local()
            }
            CommandKind::Case { subject, arms } => self.run_case(subject, arms, scope).boxed_local(),
            CommandKind::Arithmetic(expression) => {
                async { Ok(Status::from(self.calculate(expression, scope).await? == 0)) }.boxed_local()
            }
            CommandKind::Define { name, function } => {
                if let Some(script) = scope.text.as_ref().and_then(|text| text.script.clone()) {
                    function.script.get_or_init(|| script);
                }
                self.functions.insert(name, function.clone());
                async { Ok(0) }.boxed_local()
            }
        }
    }

    async fn run_subshell(&mut self, list: &List, scope: &Scope) -> Flow {
        let mut shell = self.fork(scope)?;
        let flow = shell.run_list(list, &scope.subshell()).await;
        self.progress.culprit = shell.take_culprit();
        leave_subshell(flow)
    }

    async fn run_if(&mut self, branches: &[(List, List)], otherwise: &List, scope: &Scope) -> Flow {
        for (condition, body) in branches {
            if self.run_list(condition, &scope.tested()).await? == 0 {
                return self.run_list(body, scope).await;
            }
        }
        self.run_list(otherwise, scope).await
    }

    async fn run_for(&mut self, variable: &str, words: &[Word], body: &List, scope: &Scope) -> Flow {
        let mut status = 0;
        for value in self.expand_words(words, scope).await? {
            self.assign(variable, value).map_err(|message| scope.fail(message))?;
            match self.run_turn(body, scope).await? {
                Turn::Next(last) => status = last,
                Turn::Leave => return Ok(0),
            }
        }
        Ok(status)
    }

    async fn run_while(&mut self, until: bool, condition: &List, body: &List, scope: &Scope) -> Flow {
        let mut tested = scope.tested();
        // `while read line` means the client's input too, and never the host's `read`.
        if commands(condition).next().is_some_and(|first| first.calling(&["read"]).is_some()) {
            tested.io.stdin = scope.io.stdin.as_piped();
        }
        let mut status = 0;
        loop {
            match self.run_turn(condition, &tested).await? {
                Turn::Next(outcome) if (outcome == 0) != until => {}
                _ => return Ok(status),
            }
            match self.run_turn(body, scope).await? {
                Turn::Next(last) => status = last,
                Turn::Leave => return Ok(0),
            }
        }
    }

    async fn run_turn(&mut self, list: &List, scope: &Scope) -> Flow<Turn> {
        scope.host.pause().await;
        match self.run_list(list, &Scope { loops: scope.loops + 1, ..scope.clone() }).await {
            Ok(status) => Ok(Turn::Next(status)),
            Err(Stop::Continue(..=1)) => Ok(Turn::Next(0)),
            Err(Stop::Break(..=1)) => Ok(Turn::Leave),
            Err(Stop::Continue(levels)) => Err(Stop::Continue(levels - 1)),
            Err(Stop::Break(levels)) => Err(Stop::Break(levels - 1)),
            Err(stop) => Err(stop),
        }
    }

    async fn run_case(&mut self, subject: &Word, arms: &[(Vec<Word>, List)], scope: &Scope) -> Flow {
        let subject = self.expand_text(subject, scope).await?.text;
        for (patterns, body) in arms {
            for pattern in patterns {
                if self.expand_pattern(pattern, scope).await?.matches(&subject) {
                    return self.run_list(body, scope).await;
                }
            }
        }
        Ok(0)
    }
}
