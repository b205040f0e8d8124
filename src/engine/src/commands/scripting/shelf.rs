//! Scripts and bookmarks: named texts that every client shares, each with the grant of the client that saved it.

use std::cell::RefCell;
use std::collections::BTreeMap;

use domshell_protocol::Grant;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::error::{Error, Result, fail};
use crate::policy::narrower;
use crate::scope::Scope;
use crate::storage::{self, Record};
use domshell_filters::wording::{clipped, suggestion};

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
struct Unstored(RefCell<BTreeMap<String, Item>>);

/// Whether `one` may act, or act on some site or tab, where `other` may not.
pub fn outranks(one: &Grant, other: &Grant) -> bool {
    let reach = |grant: Grant| (grant.write, grant.navigate, grant.confirm, grant.lanes_only, grant.domains);
    reach(narrower(one, other)) != reach(one.clone())
}

impl Shelf {
    fn key(&self, name: &str) -> String {
        format!("{}/{}", self.0, name.to_lowercase())
    }

    pub async fn names(&self, scope: &Scope) -> Result<Vec<String>> {
        let mut keys: Vec<String> = scope.engine.chrome("storage.local.getKeys", json!([])).await?;
        keys.extend(scope.engine.slots.get::<Unstored>().0.borrow().keys().cloned());
        keys.sort();
        let prefix = self.key("");
        Ok(keys.iter().filter_map(|key| key.strip_prefix(&prefix)).map(String::from).collect())
    }

    async fn find(&self, scope: &Scope, name: &str) -> Result<Option<Item>> {
        let unstored = scope.engine.slots.get::<Unstored>().0.borrow().get(&self.key(name)).cloned();
        if unstored.is_some() { Ok(unstored) } else { storage::load(&scope.engine, &self.key(name)).await }
    }

    pub async fn get(&self, scope: &Scope, name: &str) -> Result<Item> {
        if let Some(item) = self.find(scope, name).await? {
            return Ok(item);
        }
        let (noun, names) = (self.0, self.names(scope).await?);
        let hint = suggestion(name, names.iter().map(String::as_str), &format!("`{noun}` lists them"));
        Err(Error::NotFound(format!("{}: No such {noun}{hint}", clipped(name, MAX_NAME_BYTES))))
    }

    pub async fn save(&self, scope: &Scope, name: &str, text: String, url: Option<String>) -> Result<()> {
        let is_plain = |c: char| c.is_alphanumeric() || "_-.".contains(c);
        if !(1..=MAX_NAME_BYTES).contains(&name.len()) || !name.chars().all(is_plain) {
            return Err(Error::Usage(format!("a name is up to {MAX_NAME_BYTES} letters, digits, _, - and .")));
        }
        if text.len() > MAX_TEXT_BYTES {
            fail!("a {} may be {} KB long", self.0, MAX_TEXT_BYTES >> 10);
        }
        match self.find(scope, name).await? {
            Some(old) => self.check_may_change(scope, name, &old)?,
            None if self.names(scope).await?.len() >= MAX_ITEMS => fail!("there are {MAX_ITEMS} already; delete some"),
            None => {}
        }
        scope.engine.slots.get::<Unstored>().0.borrow_mut().remove(&self.key(name));
        let item = Item { text, author: scope.grant.clone(), url, run: Some(scope.engine.run.id()) };
        storage::save(&scope.engine, &self.key(name), &item).await
    }

    pub async fn delete(&self, scope: &Scope, name: &str) -> Result<()> {
        self.check_may_change(scope, name, &self.get(scope, name).await?)?;
        scope.engine.slots.get::<Unstored>().0.borrow_mut().remove(&self.key(name));
        storage::remove(&scope.engine, &self.key(name));
        Ok(())
    }

    /// Takes an item out of storage; it lasts until the extension stops. False if it was out already.
    pub fn keep_in_memory_only(&self, scope: &Scope, name: &str, item: Item) -> bool {
        storage::remove(&scope.engine, &self.key(name));
        scope.engine.slots.get::<Unstored>().0.borrow_mut().insert(self.key(name), item).is_none()
    }

    fn check_may_change(&self, scope: &Scope, name: &str, item: &Item) -> Result<()> {
        if outranks(&item.author, &scope.grant) {
            let reason = format!("the {} {name} was saved by a client with more permissions", self.0);
            return Err(Error::Denied(format!("not allowed: {reason}; choose another name")));
        }
        Ok(())
    }
}
