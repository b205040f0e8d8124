//! A map by name that is cheap to copy, and whose copies are cheap to compare.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use serde::{Deserialize, Deserializer};

const BUCKETS: usize = 32;

type Bucket<V> = Rc<BTreeMap<String, V>>;

/// Copies share each bucket until one of them changes it.
#[derive(Clone)]
pub(crate) struct Table<V> {
    buckets: Rc<[Bucket<V>; BUCKETS]>,
    len: usize,
}

fn bucket_of(name: &str) -> usize {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(name) as usize % BUCKETS
}

impl<V> Default for Table<V> {
    fn default() -> Self {
        let empty = Bucket::default();
        Self { buckets: Rc::new(std::array::from_fn(|_| empty.clone())), len: 0 }
    }
}

impl<V: Clone> Table<V> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, name: &str) -> Option<&V> {
        self.buckets[bucket_of(name)].get(name)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// In no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &V)> {
        self.buckets.iter().flat_map(|bucket| bucket.iter()).map(|(name, value)| (name.as_str(), value))
    }

    pub fn insert(&mut self, name: &str, value: V) -> Option<V> {
        let old = self.own_bucket(name).insert(name.to_owned(), value);
        self.len += usize::from(old.is_none());
        old
    }

    pub fn remove(&mut self, name: &str) -> Option<V> {
        self.get(name)?;
        self.len -= 1;
        self.own_bucket(name).remove(name)
    }

    /// Among these is every name whose entry differs between the two.
    pub fn unshared_names<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        let unshared = self.buckets.iter().zip(other.buckets.iter()).filter(|(own, others)| !Rc::ptr_eq(own, others));
        unshared.flat_map(|(own, others)| own.keys().chain(others.keys())).map(String::as_str)
    }

    fn own_bucket(&mut self, name: &str) -> &mut BTreeMap<String, V> {
        Rc::make_mut(&mut Rc::make_mut(&mut self.buckets)[bucket_of(name)])
    }
}

impl<'de, V: Clone + Deserialize<'de>> Deserialize<'de> for Table<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut table = Self::default();
        for (name, value) in BTreeMap::<String, V>::deserialize(deserializer)? {
            table.insert(&name, value);
        }
        Ok(table)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_copy_shares_nearly_all_with_its_original() {
        let mut original = Table::default();
        for number in 0..1000 {
            original.insert(&format!("v{number}"), number);
        }
        let mut copy = original.clone();
        copy.remove("absent");
        assert_eq!(copy.unshared_names(&original).count(), 0);
        copy.remove("v7");
        let unshared: Vec<_> = copy.unshared_names(&original).collect();
        assert!(unshared.contains(&"v7") && unshared.len() < 100, "{unshared:?}");
        assert_eq!((original.len(), original.get("v7"), copy.len(), copy.get("v7")), (1000, Some(&7), 999, None));
    }
}
