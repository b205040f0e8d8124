//! The engine as the shell sees it: commands, globs and files.

use std::rc::Rc;

use domshell_protocol::Stream;
use domshell_session::Failure;
use domshell_shell::{Append, Destination, Host, Io, Place, Shell, Status};
use futures::future::LocalBoxFuture;

use crate::command::Scope;
use crate::dispatch;
use crate::fs::{self, Resolver};

/// For running shell text or words from within a command.
pub fn host(scope: &Rc<Scope>) -> Rc<dyn Host> {
    Rc::new(EngineHost(scope.clone()))
}

pub(super) fn update_pwd(scope: &Scope, shell: &mut Shell) {
    drop(shell.set_variable("PWD", &scope.position().cwd.to_string()));
}

struct EngineHost(Rc<Scope>);

impl EngineHost {
    /// Whether DOMShell could have had this command before `| grep`, whose users count on its looser matching.
    fn prints_browser_text(&self, argv: &[String], io: &Io) -> bool {
        let Some((name, args)) = argv.split_first() else { return false };
        match name.as_str() {
            "grep" | "head" if io.stdin.is_piped() => io.stdin.is_tagged(),
            "grep" | "cat" => !args.is_empty() && !args.iter().any(|path| fs::names_file(&self.0, path)),
            _ => self.0.toolkit.commands.find(name).is_some_and(|command| command.subject != "Filters"),
        }
    }

    fn note_failure(&self, argv: &[String], shell: &Shell, io: &Io) {
        let (call, Some((name, args))) = (&self.0.call, argv.split_first()) else { return };
        // Typing or parsing failed, so nobody knows which words were a password.
        let secrets = self.0.toolkit.commands.find(name).map(|command| command.secrets_among(args)).unwrap_or_default();
        let secrets = self.0.mishaps.without_plain(secrets);
        if !secrets.is_empty() {
            call.keep_out_of_history();
            self.0.mishaps.doubt(secrets);
        }
        let is_action = call.last_failure.get() == Some(Failure::Acting);
        let was_silenced = !io.stderr.is_sink() || name == "false";
        if !shell.is_status_tested() && io.stdout.failure().is_none() && (is_action || !was_silenced) {
            call.has_unhandled_failure.set(true);
            call.has_unhandled_action.update(|before| before || is_action);
            self.0.mishaps.note_unhandled(shell.place().filter(|_| is_action));
        }
    }

    /// A subshell's moves end with it, so the page of a failure is noted while it is known.
    fn note_page(&self, argv: &[String], status: Status) {
        let (scope, page) = (&self.0, &self.0.mishaps.page);
        let command = argv.first().and_then(|name| scope.toolkit.commands.find(name));
        if status != 0 {
            page.set(page.get().or(scope.position().page()));
        } else if command.is_some_and(|command| command.subject != "Filters") {
            page.set(None);
        }
    }
}

/// The large future is built in a frame that ends at once, so that nested commands keep no copy on the stack.
fn dispatched<'a>(scope: &'a Rc<Scope>, argv: Vec<String>, shell: &'a mut Shell, io: Io) -> LocalBoxFuture<'a, Status> {
    Box::pin(dispatch::run(scope, argv, shell, io))
}

impl Host for EngineHost {
    fn run<'a>(&'a self, mut argv: Vec<String>, shell: &'a mut Shell, io: Io) -> LocalBoxFuture<'a, Status> {
        if let Some(entry) = argv.first().and_then(|word| word.strip_prefix('!')).map(String::from) {
            argv.splice(..1, ["history".into(), "run".into(), if entry == "!" { "-1".into() } else { entry }]);
        }
        if self.prints_browser_text(&argv, &io) {
            io.stdout.tag();
        }
        self.0.mishaps.plain.take();
        Box::pin(async move {
            let mut status = dispatched(&self.0, argv.clone(), shell, io.clone()).await;
            if let Err(error) = Box::pin(self.0.flush_files_if_due()).await {
                self.0.call.remark(Stream::Stderr, &format!("domshell: {error}"));
                self.note_refusal(shell.place());
                status = error.status();
            }
            if status != 0 && self.0.call.last_failure.get() != Some(Failure::NoMatch) {
                self.note_failure(&argv, shell, &io);
            }
            self.note_page(&argv, status);
            update_pwd(&self.0, shell);
            status
        })
    }

    fn has_command(&self, name: &str) -> bool {
        self.0.toolkit.commands.find(name).is_some()
    }

    fn glob<'a>(&'a self, pattern: &'a str) -> LocalBoxFuture<'a, Result<Vec<String>, String>> {
        let resolver = Resolver { acting: true, ..self.0.resolver() };
        Box::pin(async move { fs::glob(resolver, pattern).await.map_err(|error| error.to_string()) })
    }

    fn read_file<'a>(&'a self, path: &'a str) -> LocalBoxFuture<'a, Result<String, String>> {
        let text = async move { self.0.read_text(&self.0.file_path(path)?).await };
        Box::pin(async move { text.await.map_err(|error| error.to_string()) })
    }

    fn open_file<'a>(&'a self, path: Destination<'a>, append: bool) -> LocalBoxFuture<'a, Result<Append, String>> {
        Box::pin(async move { self.0.open_file(path, append).await.map_err(|error| error.to_string()) })
    }

    fn flush_files(&self) -> LocalBoxFuture<'_, Result<(), String>> {
        Box::pin(async move { self.0.flush_files().await.map_err(|error| error.to_string()) })
    }

    /// The command that did not run may have been an action.
    fn note_refusal(&self, place: Option<&Place>) {
        let call = &self.0.call;
        self.0.mishaps.note_unhandled(place);
        call.has_unhandled_failure.set(true);
        call.has_unhandled_action.set(true);
        call.last_failure.set(Some(Failure::Acting));
    }

    fn subshell(&self) -> Rc<dyn Host> {
        host(&self.0.subshell())
    }

    fn pause(&self) -> LocalBoxFuture<'_, ()> {
        Box::pin(self.0.clock().pause())
    }
}
