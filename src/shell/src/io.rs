//! Standard streams and the pipes between commands.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Context, Poll, Waker, ready};

use futures::FutureExt;
use futures::future::LocalBoxFuture;

use crate::limits::MAX_TEXT;

/// A writer that is this many bytes ahead of its reader waits in [`Writer::ready`].
const PIPE_CAPACITY: usize = 64 << 10;

/// The three streams of a command.
#[derive(Clone)]
pub struct Io {
    pub stdin: Reader,
    pub stdout: Writer,
    pub stderr: Writer,
}

impl Io {
    /// Prints one of the shell's own errors.
    pub(crate) fn complain(&self, message: impl fmt::Display) {
        // There is nowhere left to report a failure of stderr.
        let _ = self.stderr.write(&format!("domshell: {message}\n"));
    }
}

/// Why text could not be written. The command should end; the shell then stops the script or the pipeline stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteError {
    /// Nobody reads any more.
    Closed,
    /// The destination is full.
    TooLarge,
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Closed => "the output is closed",
            Self::TooLarge => "too much output; narrow it, for example with head",
        })
    }
}

impl std::error::Error for WriteError {}

#[derive(Default)]
struct Pipe {
    buffer: String,
    /// How much of `buffer` has been read.
    consumed: usize,
    /// Text that is fetched only if somebody reads.
    pending: Option<LocalBoxFuture<'static, String>>,
    writer_done: bool,
    reader_done: bool,
    /// The reader needs more than the buffer holds, so the writer must not wait.
    starved: bool,
    is_tagged: bool,
    reader: Option<Waker>,
    writer: Option<Waker>,
}

fn wake(waker: &mut Option<Waker>) {
    if let Some(waker) = waker.take() {
        waker.wake();
    }
}

impl Pipe {
    fn unread(&self) -> &str {
        self.buffer.get(self.consumed..).unwrap_or_default()
    }

    fn push(&mut self, text: &str) -> Result<(), WriteError> {
        if self.reader_done {
            return Err(WriteError::Closed);
        }
        if self.unread().len() + text.len() > MAX_TEXT {
            return Err(WriteError::TooLarge);
        }
        if self.consumed > self.buffer.len() / 2 {
            self.buffer.drain(..std::mem::take(&mut self.consumed));
        }
        self.buffer.push_str(text);
        wake(&mut self.reader);
        Ok(())
    }

    /// Takes as many bytes as `wanted` finds, or all that is left once the writer is done.
    fn poll_take(&mut self, context: &mut Context, wanted: impl FnOnce(&str) -> Option<usize>) -> Poll<String> {
        if let Some(pending) = &mut self.pending {
            self.buffer = ready!(pending.poll_unpin(context));
            self.pending = None;
        }
        let length = wanted(self.unread()).or(self.writer_done.then(|| self.unread().len()));
        self.starved = length.is_none();
        wake(&mut self.writer);
        let Some(length) = length else {
            self.reader = Some(context.waker().clone());
            return Poll::Pending;
        };
        let text = self.unread().get(..length).unwrap_or_default().to_owned();
        self.consumed += length;
        Poll::Ready(text)
    }
}

/// A command's input. Clones share one position.
#[derive(Clone)]
pub struct Reader {
    pipe: Rc<RefCell<Pipe>>,
    is_piped: bool,
}

impl Reader {
    fn finished(pipe: Pipe, is_piped: bool) -> Self {
        Self { pipe: Rc::new(RefCell::new(Pipe { writer_done: true, ..pipe })), is_piped }
    }

    /// No input.
    pub fn empty() -> Self {
        Self::finished(Pipe::default(), false)
    }

    /// The client's own input, which is asked for only when a command reads.
    pub fn lazy(text: impl Future<Output = String> + 'static) -> Self {
        Self::finished(Pipe { pending: Some(text.boxed_local()), ..Pipe::default() }, false)
    }

    /// The text of a file or here-document.
    pub fn text(text: String) -> Self {
        Self::finished(Pipe { buffer: text, ..Pipe::default() }, true)
    }

    /// Whether the script gave this input: a pipe, a file or a here-document.
    pub fn is_piped(&self) -> bool {
        self.is_piped
    }

    pub(crate) fn as_piped(&self) -> Self {
        Self { is_piped: true, ..self.clone() }
    }

    /// Whether a writer has called [`Writer::tag`].
    pub fn is_tagged(&self) -> bool {
        self.pipe.borrow().is_tagged
    }

    /// The next line with its line break, if it has one. `None` at the end.
    pub async fn read_line(&self) -> Option<String> {
        self.read_until(Some('\n'), None).await
    }

    /// The text up to and with `delimiter`, but `most` characters at most. `None` at the end.
    pub(crate) async fn read_until(&self, delimiter: Option<char>, most: Option<usize>) -> Option<String> {
        let mut searched = 0;
        let mut line_end = |unread: &str| {
            let limit =
                most.and_then(|most| unread.char_indices().map(|(at, c)| at + c.len_utf8()).nth(most.checked_sub(1)?));
            let start = std::mem::replace(&mut searched, unread.len());
            let fresh = unread.get(start..limit.unwrap_or(unread.len()))?;
            delimiter.and_then(|c| Some(start + fresh.find(c)? + c.len_utf8())).or(limit)
        };
        let line = poll_fn(|context| self.pipe.borrow_mut().poll_take(context, &mut line_end)).await;
        (!line.is_empty()).then_some(line)
    }

    /// All that is left.
    pub async fn read_to_end(&self) -> String {
        poll_fn(|context| self.pipe.borrow_mut().poll_take(context, |_| None)).await
    }

    pub(crate) fn close(&self) {
        let mut pipe = self.pipe.borrow_mut();
        pipe.reader_done = true;
        wake(&mut pipe.writer);
    }
}

type WriteFn = dyn Fn(&str) -> Result<(), WriteError>;

/// A command's output or error stream.
#[derive(Clone)]
pub struct Writer {
    write: Rc<WriteFn>,
    pipe: Option<Rc<RefCell<Pipe>>>,
    failure: Rc<Cell<Option<WriteError>>>,
    is_sink: bool,
    /// For a pipe or substitution, the error stream around it.
    around: Option<Rc<Writer>>,
    file: Option<Rc<OpenFile>>,
}

/// The file behind a redirect.
pub struct OpenFile {
    pub path: String,
    pub appends: bool,
    /// A command has put bytes there by itself. Text would spoil them, so it goes nowhere from then on.
    pub is_taken: Cell<bool>,
}

impl Writer {
    /// Output that goes to the client.
    pub fn sink(write: impl Fn(&str) -> Result<(), WriteError> + 'static) -> Self {
        Self { is_sink: true, ..Self::file(write) }
    }

    pub(crate) fn file(write: impl Fn(&str) -> Result<(), WriteError> + 'static) -> Self {
        Self { write: Rc::new(write), pipe: None, failure: Rc::default(), is_sink: false, around: None, file: None }
    }

    pub(crate) fn redirected(file: OpenFile, write: impl Fn(&str) -> Result<(), WriteError> + 'static) -> Self {
        let file = Rc::new(file);
        Self {
            file: Some(file.clone()),
            ..Self::file(move |text| if file.is_taken.get() { Ok(()) } else { write(text) })
        }
    }

    /// The file that a redirect sends this text to.
    pub fn open_file(&self) -> Option<&OpenFile> {
        self.file.as_deref()
    }

    /// Whether the next command of a pipeline reads this text.
    pub fn is_pipe(&self) -> bool {
        self.pipe.is_some()
    }

    /// A writer that collects its text, and a function that takes the text.
    pub fn capture() -> (Self, impl Fn() -> String) {
        let pipe = Rc::new(RefCell::new(Pipe::default()));
        let filled = pipe.clone();
        (Self::file(move |text| filled.borrow_mut().push(text)), move || pipe.take().buffer)
    }

    pub(crate) fn pipe() -> (Self, Reader) {
        let pipe = Rc::new(RefCell::new(Pipe::default()));
        let filled = pipe.clone();
        let writer = Self { pipe: Some(pipe.clone()), ..Self::file(move |text| filled.borrow_mut().push(text)) };
        (writer, Reader { pipe, is_piped: true })
    }

    pub(crate) fn within(self, outer: &Io) -> Self {
        Self { around: Some(Rc::new(outer.stderr.lasting())), ..self }
    }

    /// Where text is not lost when a limit ends every pipeline and substitution at once.
    pub(crate) fn lasting(&self) -> Self {
        self.around.as_deref().unwrap_or(self).clone()
    }

    /// Whether the client sees this text, rather than a pipe, a file or a substitution.
    pub fn is_sink(&self) -> bool {
        self.is_sink
    }

    /// Writes at once. A command that writes without end must also await [`Writer::ready`].
    pub fn write(&self, text: &str) -> Result<(), WriteError> {
        if text.is_empty() {
            return Ok(());
        }
        (self.write)(text).inspect_err(|error| self.failure.set(Some(*error)))
    }

    /// Leaves a mark on a pipe for its reader. What the mark means is up to the host.
    pub fn tag(&self) {
        self.pipe.iter().for_each(|pipe| pipe.borrow_mut().is_tagged = true);
    }

    /// The error that a write has met, if any.
    pub fn failure(&self) -> Option<WriteError> {
        self.failure.get()
    }

    /// Gives the reader of a pipe a turn, and waits while it is far behind.
    pub async fn ready(&self) {
        let Some(pipe) = &self.pipe else { return };
        let mut has_yielded = false;
        poll_fn(|context| {
            let mut pipe = pipe.borrow_mut();
            if pipe.reader_done || pipe.unread().is_empty() {
                Poll::Ready(())
            } else if !std::mem::replace(&mut has_yielded, true) {
                context.waker().wake_by_ref();
                Poll::Pending
            } else if pipe.starved || pipe.unread().len() < PIPE_CAPACITY {
                Poll::Ready(())
            } else {
                pipe.writer = Some(context.waker().clone());
                Poll::Pending
            }
        })
        .await;
    }

    pub(crate) fn close(&self) {
        if let Some(pipe) = &self.pipe {
            let mut pipe = pipe.borrow_mut();
            pipe.writer_done = true;
            wake(&mut pipe.reader);
        }
    }
}
