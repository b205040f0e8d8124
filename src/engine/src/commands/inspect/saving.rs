//! Hands what was captured to the client as a file, and keeps it if that fails.

use base64::prelude::{BASE64_STANDARD, Engine};
use domshell_inspect::Content;
use domshell_protocol::Ask;
use serde_json::json;

use crate::commands::prelude::*;

/// Writes to `path`, or without one to a temporary file that ends in `name`, and prints where.
pub async fn save(cx: &Context<'_>, name: &str, path: Option<String>, content: &Content) -> Result<()> {
    let temporary = |data| cx.call.client.ask(Ask::WriteTemporaryFile { name: name.to_owned(), data });
    let place: String = match (content, path) {
        (Content::Text(text), Some(path)) => cx.write_private_file(&path, text).await?,
        (Content::Text(text), None) => temporary(BASE64_STANDARD.encode(text)).await?,
        (Content::Base64(_), Some(path)) if path.starts_with("~/tmp/") => {
            fail!("~/tmp holds only text; give a path on the disk")
        }
        (Content::Base64(data), Some(path)) => {
            cx.ask_for_file(Ask::WriteFile { path, data: data.clone(), private: false }).await?
        }
        (Content::Base64(data), None) => temporary(data.clone()).await?,
    };
    if cx.wants_json() {
        cx.print_json(&json!({ "path": place }))
    } else {
        cx.println(format_args!("✓ Saved {place}"))
    }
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
