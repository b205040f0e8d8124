//! Scripts and bookmarks: named texts that every client shares, each with the grant of the client that saved it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use domshell_browser::Record;
use domshell_filters::wording::{clipped, suggestion};
use domshell_protocol::Grant;
use serde::{Deserialize, Serialize};

use crate::Caller;
use crate::error::{Error, Result, fail};
use crate::policy::narrower;

const MAX_ITEMS: usize = 500;
const MAX_NAME_BYTES: usize = 64;
const MAX_TEXT_BYTES: usize = 256 << 10;

pub const SCRIPTS: Shelf = Shelf("script");
pub const BOOKMARKS: Shelf = Shelf("bookmark");

/// Holds the noun for its items, which also starts their keys in storage.
pub struct Shelf(&'static str);

#[derive(Clone, Serialize, Deserialize)]
pub struct Item {
    pub text: String,
    pub author: Grant,
    /// The page that a bookmark is in.
    pub url: Option<String>,
    /// The run of the browser in which it was saved.
    #[serde(default)]
    pub run: Option<String>,
}

impl Record for Item {
    const VERSION: u64 = 1;
}

/// Items that hold a secret, by key.
#[derive(Default)]
pub(crate) struct Unstored(RefCell<BTreeMap<String, Item>>);

/// The keys of the stored items, since asking Chrome takes longer the more the lanes hold. `None` if it did not tell.
#[derive(Default)]
pub(crate) struct Catalog(RefCell<Option<BTreeSet<String>>>);

impl Catalog {
    pub fn fill(&self, keys: &[String]) {
        let prefixes = [SCRIPTS.key(""), BOOKMARKS.key("")];
        let of_items = keys.iter().filter(|key| prefixes.iter().any(|prefix| key.starts_with(prefix)));
        self.0.replace(Some(of_items.cloned().collect()));
    }

    fn note(&self, key: String, is_stored: bool) {
        match self.0.borrow_mut().as_mut() {
            Some(keys) if is_stored => drop(keys.insert(key)),
            Some(keys) => drop(keys.remove(&key)),
            None => {}
        }
    }
}

/// Whether `one` may act, or act on some site or tab, where `other` may not.
pub fn outranks(one: &Grant, other: &Grant) -> bool {
    let reach = |grant: Grant| (grant.write, grant.navigate, grant.confirm, grant.lanes_only, grant.domains);
    reach(narrower(one, other)) != reach(one.clone())
}

fn check_name(name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    if !(1..=MAX_NAME_BYTES).contains(&name.len()) || !name.chars().all(is_plain) {
        return Err(Error::Usage(format!("a name is up to {MAX_NAME_BYTES} letters, digits, _, - and .")));
    }
    Ok(())
}

impl Shelf {
    fn key(&self, name: &str) -> String {
        format!("{}/{}", self.0, name.to_lowercase())
    }

    pub async fn names(&self, caller: &Caller) -> Result<Vec<String>> {
        let known = caller.session.catalog.0.borrow().clone();
        let mut keys = match known {
            Some(keys) => Vec::from_iter(keys),
            None => caller.session.storage.keys().await?,
        };
        keys.extend(caller.session.unstored.0.borrow().keys().cloned());
        keys.sort();
        let prefix = self.key("");
        Ok(keys.iter().filter_map(|key| key.strip_prefix(&prefix)).map(String::from).collect())
    }

    async fn find(&self, caller: &Caller, name: &str) -> Result<Option<Item>> {
        let unstored = caller.session.unstored.0.borrow().get(&self.key(name)).cloned();
        if unstored.is_some() { Ok(unstored) } else { Ok(caller.session.storage.load(&self.key(name)).await?) }
    }

    pub async fn get(&self, caller: &Caller, name: &str) -> Result<Item> {
        if let Some(item) = self.find(caller, name).await? {
            return Ok(item);
        }
        let (noun, names) = (self.0, self.names(caller).await?);
        let hint = suggestion(name, names.iter().map(String::as_str), &format!("`{noun}` lists them"));
        Err(Error::NotFound(format!("{}: No such {noun}{hint}", clipped(name, MAX_NAME_BYTES))))
    }

    pub async fn save(&self, caller: &Caller, name: &str, text: String, url: Option<String>) -> Result<()> {
        let item = Item { text, author: caller.grant.clone(), url, run: Some(caller.session.browser.run.id()) };
        self.put(caller, name, item).await
    }

    /// The caller may not have read all of it, so the item gets only the permissions that both have.
    pub async fn rewrite(&self, caller: &Caller, name: &str, text: String) -> Result<()> {
        let old = self.get(caller, name).await?;
        self.check_may_change(caller, name, &old)?;
        let item = Item { text, author: narrower(&old.author, &caller.grant), ..old };
        if self.is_unstored(caller, name) {
            self.keep_in_memory_only(caller, name, item);
            return Ok(());
        }
        self.put(caller, name, item).await
    }

    pub async fn rename(&self, caller: &Caller, old: &str, new: &str) -> Result<()> {
        let item = self.get(caller, old).await?;
        self.check_may_change(caller, old, &item)?;
        if self.key(old) == self.key(new) {
            return Ok(());
        }
        self.check_free(caller, new).await?;
        if self.is_unstored(caller, old) {
            self.keep_in_memory_only(caller, new, item);
        } else {
            self.put(caller, new, item).await?;
        }
        self.delete(caller, old).await
    }

    /// Whether an item can be saved under this name, and replaces none.
    pub async fn check_free(&self, caller: &Caller, name: &str) -> Result<()> {
        check_name(name)?;
        if self.find(caller, name).await?.is_some() {
            fail!("there is a {0} {name} already; choose another name, or `{0} delete {name}` first", self.0);
        }
        Ok(())
    }

    fn is_unstored(&self, caller: &Caller, name: &str) -> bool {
        caller.session.unstored.0.borrow().contains_key(&self.key(name))
    }

    async fn put(&self, caller: &Caller, name: &str, item: Item) -> Result<()> {
        check_name(name)?;
        if item.text.len() > MAX_TEXT_BYTES {
            fail!("a {} may be {} KB long", self.0, MAX_TEXT_BYTES >> 10);
        }
        let old = self.find(caller, name).await?;
        match &old {
            Some(old) => self.check_may_change(caller, name, old)?,
            None if self.names(caller).await?.len() >= MAX_ITEMS => fail!("there are {MAX_ITEMS} already; delete some"),
            None => {}
        }
        let (session, key) = (&caller.session, self.key(name));
        let was_stored = session.unstored.0.borrow_mut().remove(&key).is_none() && old.is_some();
        // Before the wait, since Chrome stores the item even if the call is stopped meanwhile.
        session.catalog.note(key.clone(), true);
        Ok(session.storage.save(&key, &item).await.inspect_err(|_| session.catalog.note(key.clone(), was_stored))?)
    }

    pub async fn delete(&self, caller: &Caller, name: &str) -> Result<()> {
        self.check_may_change(caller, name, &self.get(caller, name).await?)?;
        caller.session.unstored.0.borrow_mut().remove(&self.key(name));
        self.take_out_of_storage(caller, name);
        Ok(())
    }

    /// Takes an item out of storage; it lasts until the extension stops. False if it was out already.
    pub fn keep_in_memory_only(&self, caller: &Caller, name: &str, item: Item) -> bool {
        self.take_out_of_storage(caller, name);
        caller.session.unstored.0.borrow_mut().insert(self.key(name), item).is_none()
    }

    fn take_out_of_storage(&self, caller: &Caller, name: &str) {
        caller.session.storage.remove(&self.key(name));
        caller.session.catalog.note(self.key(name), false);
    }

    fn check_may_change(&self, caller: &Caller, name: &str, item: &Item) -> Result<()> {
        if outranks(&item.author, &caller.grant) {
            let reason = format!("the {} {name} was saved by a client with more permissions", self.0);
            return Err(Error::Denied(format!("not allowed: {reason}; choose another name")));
        }
        Ok(())
    }
}
