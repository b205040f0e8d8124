//! Applies a command's redirects.

use super::{Flow, Scope};
use crate::ast::{Redirect, Stream};
use crate::{Destination, Host, Io, OpenFile, Reader, Shell, WriteError, Writer};

impl Io {
    /// The writer for `> path`, or for `>> path`.
    pub async fn open_output(&self, to: Destination<'_>, append: bool, host: &dyn Host) -> Result<Writer, String> {
        match to.path {
            "/dev/null" => Ok(Writer::file(|_| Ok(()))),
            "/dev/stdout" => Ok(self.stdout.clone()),
            "/dev/stderr" => Ok(self.stderr.clone()),
            _ => {
                let (add, io) = (host.open_file(to, append).await?, self.clone());
                let file = OpenFile { path: to.path.to_owned(), appends: append, is_taken: false.into() };
                Ok(Writer::redirected(file, move |text| {
                    add(text).map_err(|message| {
                        io.complain(message);
                        WriteError::TooLarge
                    })
                }))
            }
        }
    }

    fn writer(&mut self, stream: Stream) -> &mut Writer {
        match stream {
            Stream::Stdout => &mut self.stdout,
            Stream::Stderr => &mut self.stderr,
        }
    }
}

impl Shell {
    /// The scope with `redirects` applied, or `None` after reporting a file that cannot be opened.
    pub(crate) async fn redirect(&mut self, redirects: &[Redirect], outer: &Scope) -> Flow<Option<Scope>> {
        let mut scope = outer.clone();
        for redirect in redirects {
            let opened = match redirect {
                Redirect::Duplicate { stream, onto } => {
                    *scope.io.writer(*stream) = scope.io.writer(*onto).clone();
                    Ok(())
                }
                Redirect::Text(word) => {
                    let text = self.expand_text(&word.get().cloned().unwrap_or_default(), outer).await?.text;
                    scope.io.stdin = Reader::text(text.to_string());
                    Ok(())
                }
                Redirect::Read(path) => {
                    let path = self.expand_text(path, outer).await?.text;
                    open_input(&path, &scope).await.map(|reader| scope.io.stdin = reader)
                }
                Redirect::Write { stream, path, append } => {
                    let path = self.expand_text(path, outer).await?;
                    let writer = scope.io.open_output(path.as_destination(), *append, &*scope.host).await;
                    writer.map(|writer| *scope.io.writer(*stream) = writer)
                }
            };
            if let Err(message) = opened {
                scope.refuse(message);
                return Ok(None);
            }
        }
        Ok(Some(scope))
    }
}

/// How a command has ended, once its files are written. One that could not be fails it.
pub(super) async fn with_files_written(flow: Flow, redirects: &[Redirect], outer: &Scope) -> Flow {
    if redirects.iter().any(|redirect| matches!(redirect, Redirect::Write { .. }))
        && let Err(message) = outer.host.flush_files().await
    {
        outer.refuse(message);
        return flow.map(|_| 1);
    }
    flow
}

async fn open_input(path: &str, scope: &Scope) -> Result<Reader, String> {
    match path {
        "/dev/null" => Ok(Reader::text(String::new())),
        "/dev/stdin" => Ok(scope.io.stdin.clone()),
        _ => scope.host.read_file(path).await.map(Reader::text),
    }
}
