//! A lane's variables and functions in storage: one record for each name in each shell.

use domshell_browser::{Batch, Record, Storage};
use domshell_protocol::Grant;
use domshell_shell::{Definition, Shell};
use serde::{Deserialize, Serialize};

use super::keys::{self, DEFINITION, Keys};

#[derive(Serialize, Deserialize)]
struct StoredDefinition(Definition);

impl Record for StoredDefinition {
    const VERSION: u64 = 1;
}

/// A copy of each shell as it was last stored, in the order of the lane's own.
#[derive(Default)]
pub struct Definitions(Vec<Shell>);

fn root(lane: u64, shell: usize) -> String {
    format!("{}/{shell}", keys::root(DEFINITION, lane))
}

impl Definitions {
    /// Adds them to `shells`. Those that came inside a lane's record of version 1 do not count as stored, so the next
    /// save moves them out.
    pub async fn load(storage: &Storage, lane: u64, keys: &Keys, shells: &mut [(Grant, Shell)]) -> Option<Self> {
        let mut copies = Vec::new();
        for (index, (_, shell)) in shells.iter_mut().enumerate() {
            let (keys, names): (Vec<_>, Vec<_>) = keys.under(&root(lane, index)).unzip();
            let mut copy = Shell::default();
            for (name, StoredDefinition(definition)) in names.into_iter().zip(storage.load_all(&keys).await.ok()?) {
                shell.define(name, &definition);
                copy.define(name, &definition);
            }
            copies.push(copy);
        }
        Some(Self(copies))
    }

    pub fn stage(&mut self, lane: u64, shells: &[(Grant, Shell)], batch: &mut Batch) {
        self.0.resize_with(shells.len(), Shell::default);
        for (index, ((_, shell), copy)) in shells.iter().zip(&mut self.0).enumerate() {
            for (name, definition) in shell.changes_since(copy) {
                let key = format!("{}/{name}", root(lane, index));
                if definition.is_empty() { batch.remove(key) } else { batch.put(key, &StoredDefinition(definition)) }
            }
            *copy = shell.clone();
        }
    }
}
