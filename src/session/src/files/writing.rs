//! Writing files. What a redirect writes to the disk waits in the call, since sending it takes a round trip.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use domshell_protocol::{Ask, ClientKind, Stream};
use domshell_shell::{Append, Destination};

use super::{DISK, DOWNLOADS, FilePath};
use crate::error::{Error, Result, fail};
use crate::{Caller, Failure};

const MAX_UNSENT_BYTES: usize = 64 << 20;
/// How far the file of a loop that still runs may lag behind.
const LAG_MS: f64 = 500.0;

/// By path.
#[derive(Default)]
pub(crate) struct Unsent {
    texts: RefCell<BTreeMap<String, Text>>,
    sent_at: Cell<f64>,
}

#[derive(Default)]
struct Text {
    text: String,
    replaces_file: bool,
    /// The panel saves each file as a download, and so only once, when the call ends.
    waits_for_end: bool,
    /// Its command has ended well, so it is meant even if it is empty.
    is_complete: bool,
}

#[derive(Clone, Copy)]
struct Opened {
    replaces_file: bool,
    waits_for_end: bool,
}

impl Unsent {
    /// A file that the call has written and the disk does not have yet.
    pub(super) fn text_of(&self, path: &str) -> Option<String> {
        self.texts.borrow().get(path).filter(|unsent| unsent.waits_for_end).map(|unsent| unsent.text.clone())
    }

    /// `opened` is how the file is to be written, should it have been dropped from here meanwhile.
    fn add(&self, path: &str, text: &str, opened: &Cell<Opened>) -> Result<(), String> {
        let mut texts = self.texts.borrow_mut();
        let Opened { replaces_file, waits_for_end } = opened.replace(Opened { replaces_file: false, ..opened.get() });
        let unsent = texts.entry(path.to_owned()).or_insert(Text { replaces_file, waits_for_end, ..Text::default() });
        if unsent.text.len() + text.len() > MAX_UNSENT_BYTES {
            return Err(format!("{path}: one command may write {} MiB", MAX_UNSENT_BYTES >> 20));
        }
        unsent.text += text;
        Ok(())
    }
}

impl Caller {
    /// Gives the file's whole path. Only its owner can read a `private` one.
    pub async fn write_bytes(&self, file: &FilePath, bytes: &[u8], private: bool) -> Result<String> {
        match file {
            FilePath::Lane(name) => {
                let Ok(text) = str::from_utf8(bytes) else { fail!("~/tmp holds only text; give a path in {DISK}") };
                self.change_file(name, |files| files.write(name, text, false)).map(|()| file.to_string())
            }
            FilePath::Disk(path) => {
                self.call.unsent.texts.borrow_mut().remove(path);
                self.ask_for_file(Ask::WriteFile { path: path.clone(), data: BASE64_STANDARD.encode(bytes), private })
                    .await
            }
            FilePath::Download(_) => Err(read_only()),
        }
    }

    /// Fails where [`Caller::write_bytes`] would, before there is anything to lose.
    pub async fn check_writable(&self, file: &FilePath) -> Result<()> {
        match file {
            FilePath::Lane(name) => self.change_file(name, |_| Ok(())),
            FilePath::Disk(path) => {
                self.ask_for_file::<String>(Ask::CheckWritable { path: path.clone() }).await.map(drop)
            }
            FilePath::Download(_) => Err(read_only()),
        }
    }

    /// For a redirect. A file of the disk changes at the next [`Caller::flush_files`].
    pub async fn open_file(&self, to: Destination<'_>, append: bool) -> Result<Append> {
        match self.destination(to)? {
            FilePath::Lane(name) => {
                self.change_file(&name, |files| files.write(&name, "", append))?;
                let (caller, word) = (Rc::new(self.subshell()), to.path.to_owned());
                Ok(Box::new(move |text| {
                    caller.explain_bare_name(&word);
                    caller.change_file(&name, |files| files.write(&name, text, true)).map_err(|it| it.to_string())
                }))
            }
            FilePath::Disk(path) => {
                self.check_writable(&FilePath::Disk(path.clone())).await?;
                let (call, mut texts) = (self.call.clone(), self.call.unsent.texts.borrow_mut());
                let unsent = texts.entry(path.clone()).or_default();
                if !append {
                    *unsent = Text { replaces_file: true, ..Text::default() };
                }
                unsent.waits_for_end = call.client.hello.kind == ClientKind::Panel;
                call.unsent.sent_at.set(self.clock().now());
                let opened = Cell::new(Opened { replaces_file: !append, waits_for_end: unsent.waits_for_end });
                Ok(Box::new(move |text| call.unsent.add(&path, text, &opened)))
            }
            FilePath::Download(_) => Err(read_only()),
        }
    }

    /// A person who writes `> out.csv` will look for it on their computer.
    fn explain_bare_name(&self, word: &str) {
        let is_bare = !word.contains('/') && self.position().cwd != crate::Dir::Tmp;
        if is_bare && self.call.options.terminal.is_some() && !self.lane().files.is_explained.replace(true) {
            let line = format!("({word} is in ~/tmp, inside the browser; ./{word} would be on this computer)");
            self.call.remark(Stream::Stderr, &line);
        }
    }

    /// When a command has ended. One that has failed without printing anything leaves its file as it was.
    pub async fn flush_files(&self) -> Result<()> {
        if matches!(self.call.last_failure.get(), Some(Failure::Reading | Failure::Acting)) {
            self.call.unsent.texts.borrow_mut().retain(|_, unsent| !unsent.text.is_empty());
        }
        self.call.unsent.texts.borrow_mut().values_mut().for_each(|unsent| unsent.is_complete = true);
        self.send_files(|unsent| !unsent.waits_for_end).await
    }

    pub async fn flush_files_if_due(&self) -> Result<()> {
        let unsent = &self.call.unsent;
        if unsent.texts.borrow().is_empty() || self.clock().now() - unsent.sent_at.get() < LAG_MS {
            return Ok(());
        }
        self.send_files(|unsent| !unsent.waits_for_end && !unsent.text.is_empty()).await
    }

    /// At the end of the call, however it has ended.
    pub async fn close_files(&self) -> Result<()> {
        self.send_files(|unsent| unsent.is_complete || !unsent.text.is_empty()).await
    }

    async fn send_files(&self, is_due: impl Fn(&Text) -> bool) -> Result<()> {
        let unsent = &self.call.unsent;
        let due: Vec<_> = unsent.texts.borrow_mut().extract_if(.., |_, text| is_due(text)).collect();
        if !due.is_empty() {
            unsent.sent_at.set(self.clock().now());
        }
        // All leave at once, so that none is lost if the call is stopped meanwhile.
        let sending = due.into_iter().map(async |(path, Text { text, replaces_file, waits_for_end, .. })| {
            let data = BASE64_STANDARD.encode(text);
            let ask = if replaces_file {
                Ask::WriteFile { path, data, private: false }
            } else {
                Ask::AppendFile { path, data }
            };
            let place: String = self.call.client.ask(ask).await?;
            if waits_for_end {
                self.call.remark(Stream::Stderr, &format!("✓ Saved {place}"));
            }
            Ok(())
        });
        futures::future::join_all(sending).await.into_iter().collect()
    }
}

fn read_only() -> Error {
    Error::Failed(format!("{DOWNLOADS} can only be read; write to {DISK} or ~/tmp"))
}
