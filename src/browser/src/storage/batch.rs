//! Writes and removals that take effect together or not at all.
//!
//! Chrome sets several keys at once, but cannot remove any in the same step. So the `set` also stores the list of the
//! keys to remove, and a worker that finds such a list finishes the job before it reads them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Record, Storage, envelope};
use crate::fault::Result;

const REMOVALS_KEY: &str = "removals";

#[derive(Serialize, Deserialize)]
struct Removals(BTreeSet<String>);

impl Record for Removals {
    const VERSION: u64 = 1;
}

/// The last word on a key counts. A key that one batch has touched must never be written outside a batch.
#[derive(Default)]
pub struct Batch(BTreeMap<String, Option<Value>>);

impl Batch {
    pub fn put<T: Record>(&mut self, key: String, record: &T) {
        self.0.insert(key, Some(envelope(record)));
    }

    pub fn remove(&mut self, key: String) {
        self.0.insert(key, None);
    }

    /// Each key, and whether it is there afterwards.
    pub fn keys(&self) -> impl Iterator<Item = (&str, bool)> {
        self.0.iter().map(|(key, record)| (key.as_str(), record.is_some()))
    }
}

/// What Chrome has yet to confirm, by key, with the number of the batch that sent it.
#[derive(Default)]
pub(super) struct Unconfirmed {
    records: BTreeMap<String, (u64, Value)>,
    removals: BTreeMap<String, u64>,
    last_batch: u64,
    /// Later batches build on the one that failed, so the next sends it again.
    has_failed: bool,
}

impl Unconfirmed {
    /// Gives the argument for `set`.
    fn add(&mut self, batch: Batch) -> Value {
        self.last_batch += 1;
        let number = self.last_batch;
        if std::mem::take(&mut self.has_failed) {
            self.records.values_mut().for_each(|(sent_by, _)| *sent_by = number);
            self.removals.values_mut().for_each(|sent_by| *sent_by = number);
        }
        for (key, record) in batch.0 {
            self.records.remove(&key);
            self.removals.remove(&key);
            match record {
                Some(record) => drop(self.records.insert(key, (number, record))),
                None => drop(self.removals.insert(key, number)),
            }
        }
        // Even an empty list, since the one in storage may name a key that is now written again.
        let list = (REMOVALS_KEY, envelope(&Removals(self.removals.keys().cloned().collect())));
        let due = self.records.iter().filter(|(_, (sent_by, _))| *sent_by == number);
        due.map(|(key, (_, record))| (key.as_str(), record.clone())).chain([list]).collect()
    }

    /// The batch is stored. Gives the keys that may go now.
    fn confirm(&mut self, number: u64) -> Vec<String> {
        self.records.retain(|_, (sent_by, _)| *sent_by != number);
        let due = self.removals.iter().filter(|(_, sent_by)| **sent_by <= number);
        due.map(|(key, _)| key.clone()).collect()
    }
}

impl Storage {
    /// Every key, once the removals that an earlier worker left undone are under way. Call it before any batch.
    pub async fn recover(&self) -> Result<Vec<String>> {
        let (keys, left) = futures::join!(self.keys(), self.load(REMOVALS_KEY));
        let left = left?.map_or_else(BTreeSet::new, |Removals(keys)| keys);
        self.commit(Batch(left.iter().map(|key| (key.clone(), None)).collect()));
        Ok(keys?.into_iter().filter(|key| !left.contains(key)).collect())
    }

    /// The batch is with Chrome when this returns, so it survives the worker being stopped.
    pub fn commit(&self, batch: Batch) {
        let mut unconfirmed = self.unconfirmed.borrow_mut();
        if batch.0.is_empty() && !unconfirmed.has_failed {
            return;
        }
        let setting = self.api.chrome.call("storage.local.set", Value::Array(vec![unconfirmed.add(batch)]));
        let (storage, number) = (self.clone(), unconfirmed.last_batch);
        drop(unconfirmed);
        self.api.clock.spawn(async move {
            match setting.await {
                Ok(_) => storage.finish(number).await,
                Err(_) => storage.unconfirmed.borrow_mut().has_failed = true,
            }
        });
    }

    async fn finish(&self, number: u64) {
        if self.unconfirmed.borrow().has_failed {
            return self.commit(Batch::default());
        }
        let keys = self.unconfirmed.borrow_mut().confirm(number);
        if keys.is_empty() || self.api.order("storage.local.remove", json!([keys])).await.is_err() {
            return;
        }
        self.unconfirmed.borrow_mut().removals.retain(|_, sent_by| *sent_by > number);
        if self.unconfirmed.borrow().removals.is_empty() {
            self.remove(REMOVALS_KEY);
        }
    }
}
