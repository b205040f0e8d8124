//! Paths that the user has named.

use domshell_browser::TabInfo;
use domshell_session::Caller;
use domshell_session::error::{Error, Result};
use domshell_session::shelf::{BOOKMARKS, Item, outranks};

use super::Ref;

/// Where a bookmark leads now.
pub enum Mark {
    /// An absolute path.
    Open(String),
    /// Its tab is gone, and the caller may open its page again.
    Closed { address: String, inside: String },
    /// Its place is gone, and the caller may not know where it was.
    Lost,
}

impl Mark {
    /// When its tab is gone, another that shows the same page takes its place.
    pub async fn of(caller: &Caller, bookmark: &Item) -> Result<Self> {
        let (path, is_current) = (&bookmark.text, caller.session.is_this_run(bookmark.run.as_ref()));
        let Some(in_tabs) = path.strip_prefix("~/tabs/") else {
            return Ok(if is_current || !path.starts_with("~/windows/") {
                Self::Open(path.clone())
            } else {
                Self::Lost
            });
        };
        let (id, inside) = in_tabs.split_once('/').unwrap_or((in_tabs, ""));
        let tabs = caller.whole_tabs().await?;
        let shows_page = |tab: &&TabInfo| Some(tab.address()) == bookmark.url.as_deref();
        let same_tab = tabs.iter().find(|tab| tab.id.to_string() == id).filter(|tab| is_current || shows_page(tab));
        if let Some(tab) = same_tab.or_else(|| tabs.iter().find(shows_page)) {
            return Ok(Self::Open(format!("~/tabs/{}/{inside}", tab.id)));
        }
        // It is open but out of the caller's sight, and the path will say so.
        if is_current && caller.is_tab_open(id.parse().unwrap_or_default()).await {
            return Ok(Self::Open(path.clone()));
        }
        let address = address_within_reach(caller, bookmark);
        Ok(address.map_or(Self::Lost, |address| Self::Closed { address, inside: inside.to_owned() }))
    }

    /// That of `@name`, which must not be a weaker client's.
    pub async fn named(caller: &Caller, name: &str) -> Result<Self> {
        Self::of(caller, &trusted(caller, name).await?).await
    }
}

/// The name in a word such as `@name/path`, and the path. A ref is no bookmark.
pub fn split(word: &str) -> Option<(&str, &str)> {
    let (first, rest) = word.split_once('/').unwrap_or((word, ""));
    Some((first.strip_prefix('@').filter(|_| Ref::parse(first).is_none())?, rest))
}

/// The absolute path that `@name` stands for.
pub async fn path_of(caller: &Caller, name: &str) -> Result<String> {
    Err(Error::NotFound(match Mark::named(caller, name).await? {
        Mark::Open(path) => return Ok(path),
        Mark::Closed { address, .. } => {
            format!("the tab of @{name} is closed; `cd @{name}` opens {} again", caller.shown_address(&address))
        }
        Mark::Lost => format!("the tab or window of @{name} is closed"),
    }))
}

/// The address that a word stands for: a bookmark's for `@name`, and otherwise itself.
pub async fn address_of(caller: &Caller, word: &str) -> Result<String> {
    let Some((name, "")) = split(word) else { return Ok(word.to_owned()) };
    let address = address_within_reach(caller, &trusted(caller, name).await?);
    address.ok_or_else(|| Error::Failed(format!("@{name} is not in a page that this client may open")))
}

async fn trusted(caller: &Caller, name: &str) -> Result<Item> {
    let bookmark = BOOKMARKS.get(caller, name).await?;
    if outranks(caller.grant(), &bookmark.author) {
        return Err(Error::Denied(format!(
            "@{name} was saved by a client with fewer permissions; to adopt it, run `bookmark {name} {}`",
            bookmark.text
        )));
    }
    Ok(bookmark)
}

/// A client that is kept from the user's tabs does not learn where they have been either.
fn address_within_reach(caller: &Caller, bookmark: &Item) -> Option<String> {
    let is_users = caller.grant().lanes_only && !bookmark.author.lanes_only;
    bookmark.url.clone().filter(|address| !is_users && caller.limits().allows(address))
}
