//! Hands what was captured to the client as a file, and keeps it if that fails.

use base64::prelude::{BASE64_STANDARD, Engine};
use domshell_inspect::Content;
use domshell_protocol::Ask;
use domshell_session::Dir;
use domshell_session::files::FilePath;
use serde_json::json;

use crate::commands::prelude::*;

/// Writes to `path`, or without one to a temporary file that ends in `name`, and prints where.
pub async fn save(cx: &Context<'_>, name: &str, path: Option<String>, content: &Content) -> Result<()> {
    let place: String = match (content, path.as_deref().map(FilePath::of_argument).transpose()?) {
        (Content::Text(text), Some(file)) => cx.write_bytes(&file, text.as_bytes(), true).await?,
        (Content::Base64(data), Some(file)) => {
            let bytes = BASE64_STANDARD.decode(data).map_err(|error| Error::Failed(error.to_string()))?;
            cx.write_bytes(&file, &bytes, false).await?
        }
        (Content::Text(text), None) => write_temporary(cx, name, BASE64_STANDARD.encode(text)).await?,
        (Content::Base64(data), None) => write_temporary(cx, name, data.clone()).await?,
    };
    if cx.wants_json() {
        cx.print_json(&json!({ "path": place }))
    } else {
        cx.println(format_args!("✓ Saved {place}"))
    }
}

/// Streams carry only text, so `> FILE` is taken for the command's own argument where the name `fits`. What the command
/// prints then goes to stderr.
pub fn take_redirect(cx: &mut Context<'_>, fits: impl Fn(&str) -> bool) -> Result<Option<String>> {
    let stdout = std::mem::replace(&mut cx.io.stdout, cx.io.stderr.clone());
    let Some(open) = stdout.open_file().filter(|open| fits(&open.path)) else {
        cx.io.stdout = stdout;
        return Ok(None);
    };
    let mut file = cx.file_path(&open.path)?;
    if let FilePath::Lane(name) = file.clone() {
        // The redirect has left an empty file there.
        if cx.lane().files.get(&name).is_some_and(|text| text.is_empty()) {
            cx.change_file(&name, |files| files.remove(&name))?;
        }
        if open.path == name && cx.position().cwd != Dir::Tmp {
            file = FilePath::Disk(name);
        }
    }
    if open.appends {
        return Err(Error::Usage(format!("{} cannot be added to; write > for >>", open.path)));
    }
    open.is_taken.set(true);
    Ok(Some(file.to_string()))
}

/// For a command that has no file to write, and whose output goes where its bytes might be expected.
pub fn text_only_warning(cx: &Context<'_>, what: &str, example: &str) -> Option<String> {
    let place = match cx.io.stdout.open_file() {
        Some(open) => &open.path,
        None => Some("a pipe").filter(|_| cx.io.stdout.is_pipe())?,
    };
    (!cx.wants_json()).then(|| format!("{place} takes only text, not the {what}; name a file, as in `{example}`"))
}

async fn write_temporary(cx: &Context<'_>, name: &str, data: String) -> Result<String> {
    cx.call.client.ask(Ask::WriteTemporaryFile { name: name.to_owned(), data }).await
}

/// Ends a capture that `COMMAND start` began. With no `fresh` content, it saves what an earlier try could not.
pub async fn save_capture(
    cx: &Context<'_>,
    command: &str,
    name: &'static str,
    path: Option<String>,
    fresh: Option<Content>,
) -> Result<()> {
    let earlier = cx.inspector().take_unsaved(&cx.lane(), name);
    let Some(content) = fresh.or(earlier) else {
        fail!("nothing is being recorded in this lane; `{command} start` begins")
    };
    save(cx, name, path, &content).await.map_err(|error| {
        cx.inspector().keep_unsaved(&cx.lane(), name, content);
        Error::Failed(format!("{error}. The recording is kept: `{command} stop PATH` saves it elsewhere"))
    })
}
