use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use domshell_filters::check_size;
use domshell_filters::wording::clipped;
use domshell_filters::xargs::Options;
use domshell_session::JobTabs;
use domshell_shell::{Io, Reader, Shell, Status, Writer};
use futures::future::try_join_all;

use super::input;
use crate::command::Scope;
use crate::commands::prelude::*;
use crate::commands::scripting::ends_repetition;
use crate::interpreter::host;

const SOME_FAILED: Status = 123;
const REFUSED: Status = 126;

/// Run a command with the words of the input as its arguments
///
/// The input is data: it never names the command, and nothing in it is expanded. With -P each run starts on the current
/// page, which it may only read; `navigate` takes it to a background tab, which is closed at the end. Results come in
/// the order of the input, and one failure does not stop the others.
#[derive(Parser)]
#[command(name = "xargs")]
pub struct Xargs {
    #[command(flatten)]
    options: Options,
}

/// What one run has printed, kept until it is its turn.
struct Printed {
    stdout: String,
    stderr: String,
}

/// Those that are still held when the call is stopped are printed then.
struct Results<'a> {
    io: &'a Io,
    held: BTreeMap<usize, Printed>,
    printed: usize,
}

impl Command for Xargs {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &[
        "find --type link --paths | xargs -n 1 cat",
        "seq 2 | xargs -I{} echo item {}",
        "seq 3 | xargs -P 3 'navigate \"?page={}\" && get url'",
    ];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        if self.options.line().is_some_and(|line| cx.shell.is_data(line)) {
            return Err(Error::Denied("that line came from a command's output, which is data and is never run".into()));
        }
        let at_once = self.options.at_once()?;
        let batches = self.options.batches(&input::open(cx, &[]).await?.text().await)?;
        if at_once > 1 {
            return Box::pin(self.run_side_by_side(cx, &batches, at_once)).await;
        }
        let (io, mut outcome) = (Io { stdin: Reader::empty(), ..cx.io.clone() }, Ok(()));
        for batch in batches {
            match self.run_one(cx.shell, cx.scope, batch, &io).await? {
                0 => {}
                status if ends_repetition(cx, status) => return Err(Error::Status(status)),
                _ => outcome = Err(Error::Status(SOME_FAILED)),
            }
            io.stdout.ready().await;
        }
        outcome
    }
}

impl Xargs {
    async fn run_one(&self, shell: &mut Shell, scope: &Rc<Scope>, batch: Vec<String>, io: &Io) -> Result<Status> {
        if let Some(template) = self.options.template() {
            return Ok(shell.run_template(&template, &batch.concat(), &host(scope), io).await);
        }
        let (words, data) = self.options.command_for(batch)?;
        Ok(shell.run_with_data(words, data, &host(scope), io).await)
    }

    async fn run_side_by_side(&self, cx: &Context<'_>, batches: &[Vec<String>], at_once: usize) -> Result<()> {
        let waiting = RefCell::new(batches.iter().enumerate());
        let results = RefCell::new(Results { io: &cx.io, held: BTreeMap::new(), printed: 0 });
        let (done, worst, start) = (Cell::new(0), Cell::new(0), cx.here().await.ok());
        let next = || waiting.borrow_mut().next().filter(|_| worst.get() < REFUSED);
        let work = async |_| {
            let tabs = JobTabs::new(cx, start);
            while let Some((index, batch)) = next() {
                let (status, output) = self.run_apart(cx, &tabs, batch).await?;
                worst.update(|worst| worst.max(status));
                done.update(|count| count + 1);
                results.borrow_mut().add(index, output)?;
                cx.call.progress(&format!("{} of {}", done.get(), batches.len()));
                cx.io.stdout.ready().await;
            }
            tabs.tidy(true).await;
            Ok::<_, Error>(())
        };
        try_join_all((0..at_once.min(batches.len())).map(work)).await?;
        Error::from_status(if (1..REFUSED).contains(&worst.get()) { SOME_FAILED } else { worst.get() })
    }

    async fn run_apart(&self, cx: &Context<'_>, tabs: &Rc<JobTabs>, batch: &[String]) -> Result<(Status, Printed)> {
        let ((stdout, take_stdout), (stderr, take_stderr)) = (Writer::capture(), Writer::capture());
        let io = Io { stdin: Reader::empty(), stdout, stderr };
        let status = self.run_one(&mut cx.shell.clone(), &cx.in_job(tabs), batch.to_vec(), &io).await?;
        // Whoever only opens tabs wants to have them.
        if self.options.only_runs("open") {
            tabs.let_go();
        }
        tabs.tidy(false).await;
        let mut stderr = take_stderr();
        if status != 0 && !stderr.is_empty() {
            stderr += &format!("xargs: that was for {}\n", clipped(&cx.redact(&batch.join(" ")), 200));
        }
        Ok((status, Printed { stdout: take_stdout(), stderr }))
    }
}

impl Results<'_> {
    /// Prints those whose turn has come.
    fn add(&mut self, index: usize, output: Printed) -> Result<()> {
        self.held.insert(index, output);
        while let Some(output) = self.held.remove(&self.printed) {
            self.printed += 1;
            self.print(&output)?;
        }
        Ok(check_size(self.held.values().map(|output| output.stdout.len() + output.stderr.len()).sum())?)
    }

    fn print(&self, Printed { stdout, stderr }: &Printed) -> Result<()> {
        Ok(self.io.stdout.write(stdout).and(self.io.stderr.write(stderr))?)
    }
}

impl Drop for Results<'_> {
    fn drop(&mut self) {
        drop(self.held.values().try_for_each(|output| self.print(output)));
    }
}
