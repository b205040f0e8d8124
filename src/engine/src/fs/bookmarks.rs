//! Paths that the user has named.

use domshell_browser::TabInfo;
use domshell_session::Caller;
use domshell_session::error::{Error, Result};
use domshell_session::shelf::{BOOKMARKS, outranks};

/// The absolute path that `@name` stands for. When its tab is gone, another that shows the same page takes its place.
pub async fn path_of(caller: &Caller, name: &str) -> Result<String> {
    let bookmark = BOOKMARKS.get(caller, name).await?;
    let path = bookmark.text;
    if outranks(caller.grant(), &bookmark.author) {
        return Err(Error::Denied(format!(
            "@{name} was saved by a client with fewer permissions; to adopt it, run `bookmark {name} {path}`"
        )));
    }
    let is_current = caller.session.is_this_run(bookmark.run.as_ref());
    let gone =
        || Error::NotFound(format!("@{name} was saved before the browser restarted, and its place is not open now"));
    let Some(in_tabs) = path.strip_prefix("~/tabs/") else {
        return if is_current || !path.starts_with("~/windows/") { Ok(path) } else { Err(gone()) };
    };
    let (id, inside) = in_tabs.split_once('/').unwrap_or((in_tabs, ""));
    let tabs = caller.whole_tabs().await?;
    let shows_page = |tab: &&TabInfo| Some(tab.address()) == bookmark.url.as_deref();
    let same_tab = tabs.iter().find(|tab| tab.id.to_string() == id).filter(|tab| is_current || shows_page(tab));
    match same_tab.or_else(|| tabs.iter().find(shows_page)) {
        Some(tab) => Ok(format!("~/tabs/{}/{inside}", tab.id)),
        None if is_current => Ok(path),
        None => Err(gone()),
    }
}
