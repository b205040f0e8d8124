//! State that its owner keeps for each tab or lane, and that ends with the tab or lane.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::TabId;

/// Which tabs, or which lanes, are alive, and who has registered to hear of their end.
#[derive(Default)]
pub struct Lives<K> {
    alive: RefCell<BTreeSet<K>>,
    on_end: RefCell<Vec<OnEnd<K>>>,
}

type OnEnd<K> = Box<dyn Fn(K)>;

/// One `T` for each life, made on first asking.
pub struct PerLife<K, T> {
    lives: Rc<Lives<K>>,
    values: Rc<RefCell<BTreeMap<K, Rc<T>>>>,
}

pub type PerTab<T> = PerLife<TabId, T>;

impl<K: Copy + Ord + 'static> Lives<K> {
    pub fn keep_for_each<T: 'static>(self: &Rc<Self>) -> PerLife<K, T> {
        let values = Rc::<RefCell<BTreeMap<K, Rc<T>>>>::default();
        let registered = values.clone();
        self.on_end.borrow_mut().push(Box::new(move |key| {
            // Dropped once the map is free again, since its drop may ask for another value.
            let _ended = registered.borrow_mut().remove(&key);
        }));
        PerLife { lives: self.clone(), values }
    }

    pub fn begin(&self, key: K) {
        self.alive.borrow_mut().insert(key);
    }

    pub fn is_alive(&self, key: K) -> bool {
        self.alive.borrow().contains(&key)
    }

    pub fn end(&self, key: K) {
        self.alive.borrow_mut().remove(&key);
        self.on_end.borrow().iter().for_each(|tell| tell(key));
    }
}

impl<K: Copy + Ord + 'static, T: Default> PerLife<K, T> {
    /// After the end it is a fresh value that is not kept, so a late command leaves nothing behind.
    pub fn of(&self, key: K) -> Rc<T> {
        if self.lives.is_alive(key) { self.values.borrow_mut().entry(key).or_default().clone() } else { Rc::default() }
    }

    /// Those that have been asked for.
    pub fn all(&self) -> Vec<(K, Rc<T>)> {
        self.values.borrow().iter().map(|(key, value)| (*key, value.clone())).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_value_ends_with_its_life_and_does_not_come_back() {
        let lives = Rc::<Lives<u64>>::default();
        let counts: PerLife<u64, Cell<u8>> = lives.keep_for_each();
        for key in [1, 2] {
            lives.begin(key);
            counts.of(key).set(7);
        }
        lives.end(1);
        counts.of(1).set(8);
        assert_eq!((counts.of(1).get(), counts.of(2).get(), counts.all().len()), (0, 7, 1));
    }
}
