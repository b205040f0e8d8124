//! The interpreter: its entry points, lists and the ways a run can stop.

mod compound;
mod pipeline;
mod redirect;
mod simple;

use std::fmt::Display;
use std::rc::Rc;

use futures::FutureExt;
use futures::future::LocalBoxFuture;

use crate::ast::{List, Pipeline, RunIf};
use crate::limits::{MAX_DEPTH, MAX_SUBSHELLS};
use crate::parse::{normalize, parse};
use crate::place::Text;
use crate::state::{Activation, Progress};
use crate::value::Value;
use crate::{Host, Io, Place, Script, Shell, Status};

/// The status of a syntax error or of a builtin used wrongly.
pub(crate) const MISUSE: Status = 2;
/// The status of a command whose name is refused.
pub(crate) const NOT_RUN: Status = 126;
/// A run that a command starts uses the stack of that command too, so it counts as several levels.
const ENTRY_DEPTH: usize = 8;

/// Why the commands that follow do not run.
pub(crate) enum Stop {
    Break(usize),
    Continue(usize),
    Return(Status),
    /// A failure ends the script or subshell.
    Exit(Status),
    /// The same with no command to blame: by `exit`, or because the reader has gone.
    Quit(Status),
    /// A limit was passed: ends the subshells around it as well.
    Abort,
}

pub(crate) type Flow<T = Status> = Result<T, Stop>;

/// Where a command runs.
#[derive(Clone)]
pub(crate) struct Scope {
    pub host: Rc<dyn Host>,
    pub io: Io,
    /// Something looks at the status, so `set -e` does not.
    pub is_tested: bool,
    /// Something looks at the status of the whole script, which `set -e` still ends.
    is_script_tested: bool,
    /// How many loops `break` can leave.
    pub loops: usize,
    /// `None` for text with no lines of its own, whose commands all have the `place` of the one around them.
    pub text: Option<Rc<Text>>,
    pub place: Option<Place>,
}

impl Scope {
    fn new(shell: &Shell, host: &Rc<dyn Host>, io: &Io) -> Self {
        let Progress { is_tested, is_script_tested, ref place, .. } = shell.progress;
        let (host, io, place) = (host.clone(), io.clone(), place.clone());
        Self { host, io, is_tested, is_script_tested, loops: 0, text: None, place }
    }

    /// On the heap, since each level of a recursion has one.
    fn at(&self, pipeline: &Pipeline, is_tested: bool) -> Box<Self> {
        let place = self.text.as_ref().map(|text| text.place_of(pipeline)).or_else(|| self.place.clone());
        Box::new(Self { is_tested, place, ..self.clone() })
    }

    fn tested(&self) -> Self {
        Self { is_tested: true, ..self.clone() }
    }

    pub fn subshell(&self) -> Self {
        Self { host: self.host.subshell(), ..self.clone() }
    }

    /// Reports why a command does not run.
    pub fn refuse(&self, message: impl Display) {
        self.io.complain(message);
        if !self.is_tested && !self.is_script_tested {
            self.host.note_refusal(self.place.as_ref());
        }
    }

    /// Reports an error that ends the script.
    pub fn fail(&self, message: impl Display) -> Stop {
        self.refuse(message);
        Stop::Exit(1)
    }

    /// Reports that a limit was passed.
    pub fn abort(&self, message: impl Display) -> Stop {
        Io { stderr: self.io.stderr.lasting(), ..self.io.clone() }.complain(message);
        Stop::Abort
    }

    fn refuse_data(&self, text: &str) -> Stop {
        let start: String = text.chars().take(40).collect();
        self.refuse(format!(
            "{start:?} came from a command's output, which is data and is never run; \
             write the command out, with any $variable in single quotes"
        ));
        Stop::Exit(NOT_RUN)
    }
}

/// Builds a large future in a frame that ends at once, so that recursion does not keep a copy on the stack.
fn boxed<'a, F: Future + 'a>(make: impl FnOnce() -> F) -> LocalBoxFuture<'a, F::Output> {
    make().boxed_local()
}

/// The status of a subshell, which only an abort outlives.
pub(crate) fn leave_subshell(flow: Flow) -> Flow {
    match flow {
        Ok(status) | Err(Stop::Exit(status) | Stop::Quit(status) | Stop::Return(status)) => Ok(status),
        Err(Stop::Break(_) | Stop::Continue(_)) => Ok(0),
        Err(Stop::Abort) => Err(Stop::Abort),
    }
}

impl Shell {
    /// Runs shell text. Nothing runs if it has a syntax error.
    pub async fn run(&mut self, source: &str, host: &Rc<dyn Host>, io: &Io) -> Status {
        self.run_part(None, source, host, io).await
    }

    /// Like [`Shell::run`]. Given a script and the line of it on which `source` starts, its commands have a [`Place`].
    pub async fn run_part(
        &mut self,
        start: Option<(&Rc<Script>, usize)>,
        source: &str,
        host: &Rc<dyn Host>,
        io: &Io,
    ) -> Status {
        let plain = normalize(source);
        let text = start.map(|(script, _)| Text::of_script(script, &plain));
        let scope = Scope { text, ..Scope::new(self, host, io) };
        self.progress.culprit = None;
        let flow = async {
            let mut shell = self.descend(ENTRY_DEPTH, &scope)?;
            if shell.is_data(source) {
                return Err(scope.refuse_data(source));
            }
            match parse(&plain, start.map_or(1, |(_, line)| line)) {
                Ok(program) => shell.run_list(&program, &scope).await,
                Err(error) => {
                    scope.refuse(error);
                    Err(Stop::Exit(MISUSE))
                }
            }
        };
        let flow = flow.await;
        self.finish(flow)
    }

    /// Runs one command, builtin or function. The words are never parsed or expanded.
    pub async fn run_words(&mut self, argv: Vec<String>, host: &Rc<dyn Host>, io: &Io) -> Status {
        self.run_with_data(argv, Vec::new(), host, io).await
    }

    /// Like [`Shell::run_words`], with `data` after the words: arguments that a function cannot run in turn.
    /// Each comes with how many bytes at its start the user wrote.
    pub async fn run_with_data(
        &mut self,
        argv: Vec<String>,
        data: Vec<(String, usize)>,
        host: &Rc<dyn Host>,
        io: &Io,
    ) -> Status {
        let scope = Scope::new(self, host, io);
        let mut words: Vec<_> = argv.iter().map(|word| self.value_of_word(word)).collect();
        words.extend(data.iter().map(|(word, written)| Value { written: *written, ..Value::new(word, true) }));
        let flow = async { self.descend(ENTRY_DEPTH, &scope)?.dispatch(words, &scope).await }.await;
        self.finish(flow)
    }

    /// Runs a script in which `{}` stands for `item`. The item is data: it is never parsed, split or globbed.
    pub async fn run_template(&mut self, template: &str, item: &str, host: &Rc<dyn Host>, io: &Io) -> Status {
        let call = Activation { item: Some(item.into()), locals: None, ..self.call.clone() };
        self.calling(call).run(template, host, io).await
    }

    /// Runs a script with its own `$0` and `$1…`. It shares the variables and functions, but not the options.
    pub async fn run_script(&mut self, source: &str, argv: &[String], host: &Rc<dyn Host>, io: &Io) -> Status {
        let arguments = argv.iter().skip(1).map(|word| self.value_of_word(word)).collect();
        let options = std::mem::take(&mut self.options);
        // As in a process of its own, its `set -e` holds even after `if` or before `&&`.
        let outer = (self.progress.is_tested, self.progress.is_script_tested);
        (self.progress.is_tested, self.progress.is_script_tested) = (false, self.is_status_tested());
        let mut shell = self.undoing(|shell| {
            shell.options = options;
            (shell.progress.is_tested, shell.progress.is_script_tested) = outer;
        });
        let script = Rc::new(Script { name: argv.first().cloned() });
        shell
            .calling(Activation { name: script.name.clone(), arguments, ..Activation::default() })
            .run_part(script.name.is_some().then_some((&script, 1)), source, host, io)
            .await
    }

    fn finish(&mut self, flow: Flow) -> Status {
        self.progress.exited = flow.is_err();
        self.progress.aborted = matches!(flow, Err(Stop::Abort)) && self.progress.depth > 0;
        self.status = leave_subshell(flow).unwrap_or(1);
        self.status
    }

    pub(crate) fn descend(
        &mut self,
        levels: usize,
        scope: &Scope,
    ) -> Flow<impl std::ops::DerefMut<Target = Shell> + use<'_>> {
        if self.progress.aborted {
            return Err(Stop::Abort);
        }
        if self.progress.depth + levels > MAX_DEPTH {
            return Err(scope.abort(format!("nested more than {MAX_DEPTH} levels deep; is there endless recursion?")));
        }
        self.progress.depth += levels;
        Ok(self.undoing(move |shell| {
            shell.progress.depth -= levels;
            shell.progress.aborted &= shell.progress.depth > 0;
        }))
    }

    /// A copy whose changes are thrown away.
    pub(crate) fn fork(&self, scope: &Scope) -> Flow<Box<Shell>> {
        if Rc::strong_count(&self.progress.subshells) > MAX_SUBSHELLS {
            return Err(scope.abort(format!("more than {MAX_SUBSHELLS} subshells; is there endless recursion?")));
        }
        Ok(Box::new(self.clone()))
    }

    /// The innermost command that has failed stays the culprit.
    fn blame(&mut self, flow: &Flow, scope: &Scope) {
        let has_failed = matches!(flow, Ok(1..) | Err(Stop::Exit(_) | Stop::Abort));
        self.progress.culprit = self.take_culprit().or_else(|| scope.place.clone()).filter(|_| has_failed);
    }

    pub(crate) fn run_list<'a>(&'a mut self, list: &'a List, scope: &'a Scope) -> LocalBoxFuture<'a, Flow> {
        async move {
            let mut shell = self.descend(1, scope)?;
            let mut status = 0;
            for chain in list {
                for (index, (condition, pipeline)) in chain.iter().enumerate() {
                    if matches!((condition, status), (RunIf::Succeeded, 1..) | (RunIf::Failed, 0)) {
                        continue;
                    }
                    let is_tested = scope.is_tested || pipeline.negated || index + 1 < chain.len();
                    let scope = scope.at(pipeline, is_tested);
                    shell.progress.culprit = None;
                    let flow = shell.run_pipeline(pipeline, &scope).await;
                    shell.blame(&flow, &scope);
                    status = flow?;
                    shell.status = status;
                    if status != 0 && shell.options.errexit && !is_tested && pipeline.fails_by_itself() {
                        return Err(Stop::Exit(status));
                    }
                }
            }
            Ok(status)
        }
        .boxed_local()
    }
}
