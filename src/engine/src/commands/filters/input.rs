//! Where a filter's text comes from: the files that it names, or else its standard input.

use domshell_filters::check_size;
use domshell_shell::{Reader, Writer};

use crate::commands::prelude::*;
use crate::fs::names_file;

pub struct Source {
    pub name: String,
    reader: Reader,
}

impl Source {
    /// The next line with its line break, once other lanes and the next command of the pipeline have had their turn.
    pub async fn next_line(&self, cx: &Context<'_>) -> Option<String> {
        cx.clock().pause().await;
        cx.io.stdout.ready().await;
        self.reader.read_line().await
    }

    pub async fn text(&self) -> String {
        self.reader.read_to_end().await
    }
}

/// One source for each file; `-`, or no file at all, is the standard input.
pub async fn open_each(cx: &Context<'_>, files: &[String]) -> Result<Vec<Source>> {
    let (sources, missing) = open_those_there(cx, files).await;
    missing.into_iter().next().map_or(Ok(sources), Err)
}

/// The same for a filter that goes on past a missing file, with the reason for each of those.
pub async fn open_those_there(cx: &Context<'_>, files: &[String]) -> (Vec<Source>, Vec<Error>) {
    let stdin = || Source { name: "(standard input)".into(), reader: cx.io.stdin.clone() };
    let (mut sources, mut missing) = (Vec::from_iter(files.is_empty().then(stdin)), Vec::new());
    for name in files {
        match name.as_str() {
            "-" | "/dev/stdin" => sources.push(stdin()),
            path => match Box::pin(read(cx, path)).await {
                Ok(text) => sources.push(Source { name: name.clone(), reader: Reader::text(text) }),
                Err(error) => missing.push(error),
            },
        }
    }
    (sources, missing)
}

async fn read(cx: &Context<'_>, path: &str) -> Result<String> {
    let text = async { cx.read_text(&cx.file_path(path)?).await };
    text.await.map_err(|error| {
        if names_file(cx, path) {
            error
        } else {
            Error::Failed(format!("{error}. For an element: `text {path} | …`"))
        }
    })
}

/// The writer for a file that an argument names. `flush_files` must follow.
pub async fn open_output(cx: &Context<'_>, path: &str, append: bool) -> Result<Writer> {
    cx.io.open_output(cx.shell.destination(path), append, &*crate::interpreter::host(cx)).await.map_err(Error::Failed)
}

/// The files as one source, each starting on a new line.
pub async fn open(cx: &Context<'_>, files: &[String]) -> Result<Source> {
    let sources = match <[Source; 1]>::try_from(open_each(cx, files).await?) {
        Ok([only]) => return Ok(only),
        Err(sources) => sources,
    };
    let mut text = String::new();
    for source in sources {
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        text += &source.text().await;
        check_size(text.len())?;
    }
    Ok(Source { name: String::new(), reader: Reader::text(text) })
}

/// Gives a failure status 2, for the filters that keep 1 for an answer such as "no match".
pub fn as_trouble(error: Error) -> Error {
    match error {
        Error::Failed(message) | Error::NotFound(message) => Error::Usage(message),
        other => other,
    }
}
