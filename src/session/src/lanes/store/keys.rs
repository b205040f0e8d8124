//! The keys under which a lane is stored. Each starts with its kind and the lane's number.

use std::collections::{BTreeMap, BTreeSet};

pub const LANE: &str = "lane";
pub const PIECE: &str = "piece";
pub const DEFINITION: &str = "definition";
pub const HISTORY: &str = "history";

/// The keys that one lane has in storage, also those that could not be read.
#[derive(Default)]
pub struct Keys(pub BTreeSet<String>);

pub fn root(kind: &str, lane: u64) -> String {
    format!("{kind}/{lane}")
}

/// By the lane's number.
pub fn by_lane(keys: &[String]) -> BTreeMap<u64, Keys> {
    let mut lanes = BTreeMap::<u64, Keys>::new();
    for key in keys {
        let mut parts = key.split('/');
        if matches!(parts.next(), Some(LANE | PIECE | DEFINITION | HISTORY))
            && let Some(Ok(number)) = parts.next().map(str::parse)
        {
            lanes.entry(number).or_default().0.insert(key.clone());
        }
    }
    lanes
}

impl Keys {
    /// Those below `root`, each with what follows it and its slash.
    pub fn under<'a>(&'a self, root: &str) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let prefix = format!("{root}/");
        self.0.range(prefix.clone()..).map_while(move |key| Some((key.as_str(), key.strip_prefix(&prefix)?)))
    }
}
