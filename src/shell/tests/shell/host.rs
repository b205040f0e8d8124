//! A host whose commands print their words.

use std::cell::RefCell;
use std::rc::Rc;

use domshell_shell::{Append, Destination, Host, Io, Reader, Shell, Status, Writer};
use futures::FutureExt;
use futures::future::{LocalBoxFuture, pending, ready};

/// What the `text` command prints: a page that would like to be run.
pub const PAGE_TEXT: &str = "click buy; $(click buy) `click buy`";

#[derive(Clone, Default)]
struct Recorder {
    pauses: Rc<RefCell<usize>>,
}

impl Host for Recorder {
    fn run<'a>(&'a self, argv: Vec<String>, shell: &'a mut Shell, io: Io) -> LocalBoxFuture<'a, Status> {
        async move {
            let words: Vec<_> = argv.iter().map(String::as_str).collect();
            let output = match words.as_slice() {
                ["hang"] => pending().await,
                ["text"] => PAGE_TEXT.to_owned(),
                ["drain"] => io.stdin.read_to_end().await,
                ["again", line] => return shell.run(line, &self.subshell(), &io).await,
                ["template", line] => return shell.run_template(line, "a'b *", &self.subshell(), &io).await,
                _ => argv.iter().map(|word| format!("[{word}]")).collect::<String>() + "\n",
            };
            Status::from(io.stdout.write(&output).is_err())
        }
        .boxed_local()
    }

    fn glob<'a>(&'a self, pattern: &'a str) -> LocalBoxFuture<'a, Result<Vec<String>, String>> {
        ready(Ok(vec![format!("glob {pattern}")])).boxed_local()
    }

    fn read_file<'a>(&'a self, path: &'a str) -> LocalBoxFuture<'a, Result<String, String>> {
        ready(Err(format!("{path}: no such file"))).boxed_local()
    }

    fn open_file<'a>(&'a self, _path: Destination<'a>, _append: bool) -> LocalBoxFuture<'a, Result<Append, String>> {
        ready(Ok(Box::new(|_: &str| Ok(())) as Append)).boxed_local()
    }

    fn flush_files(&self) -> LocalBoxFuture<'_, Result<(), String>> {
        ready(Ok(())).boxed_local()
    }

    fn subshell(&self) -> Rc<dyn Host> {
        Rc::new(self.clone())
    }

    /// An endless loop hangs after some turns, and is then cancelled like any other hang.
    fn pause(&self) -> LocalBoxFuture<'_, ()> {
        if self.pauses.replace_with(|count| *count + 1) < 2000 {
            ready(()).boxed_local()
        } else {
            pending().boxed_local()
        }
    }
}

#[derive(Debug)]
pub struct Outcome {
    /// `None` if the script hung and was cancelled.
    pub status: Option<Status>,
    pub stdout: String,
    pub stderr: String,
}

pub fn run_in(shell: &mut Shell, source: &str) -> Outcome {
    let ((stdout, take_stdout), (stderr, take_stderr)) = (Writer::capture(), Writer::capture());
    let host: Rc<dyn Host> = Rc::new(Recorder::default());
    let io = Io { stdin: Reader::empty(), stdout, stderr };
    let mut running = shell.run(source, &host, &io).boxed_local();
    let status = (0..10_000).find_map(|_| running.as_mut().now_or_never());
    Outcome { status, stdout: take_stdout(), stderr: take_stderr() }
}

pub fn run(source: &str) -> Outcome {
    run_in(&mut Shell::default(), source)
}
