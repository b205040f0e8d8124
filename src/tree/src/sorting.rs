//! Stable sorts that all share one copy of the algorithm.
//!
//! Each call of the standard library's sorts adds a copy of 3 to 10 kB to the wasm. These pay an indirect call for each
//! comparison instead, so the standard ones remain for lists as long as the page.

use std::cmp::Ordering;

pub trait SharedSort<T> {
    fn shared_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn shared_sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.shared_sort_by(|one, other| key(one).cmp(&key(other)));
    }

    fn shared_sort(&mut self)
    where
        T: Ord,
    {
        self.shared_sort_by(T::cmp);
    }

    /// Asks for each key once.
    fn shared_sort_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> SharedSort<T> for [T] {
    fn shared_sort_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let order = sorted_indices(self.len(), &mut |one, other| compare(&self[one], &self[other]));
        arrange(order, &mut |one, other| self.swap(one, other));
    }

    fn shared_sort_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<_> = self.iter().map(key).collect();
        let order = sorted_indices(self.len(), &mut |one, other| keys[one].cmp(&keys[other]));
        arrange(order, &mut |one, other| self.swap(one, other));
    }
}

#[inline(never)]
fn sorted_indices(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by(|one, other| compare(*one, *other));
    order
}

/// Brings the item at `order[place]` to each place, one cycle of the permutation at a time.
#[inline(never)]
fn arrange(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut order[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_sorts_as_in_the_standard_library() {
        for length in 0..=6 {
            for number in 0..5_u32.pow(length) {
                // Equal digits are told apart by their places.
                let list: Vec<_> = (0..length).map(|place| (number / 5_u32.pow(place) % 5, place)).collect();
                let [mut expected, mut by_key, mut by_cached_key, mut whole] = [(); 4].map(|()| list.clone());
                expected.sort_by_key(|(digit, _)| *digit);
                by_key.shared_sort_by_key(|(digit, _)| *digit);
                by_cached_key.shared_sort_by_cached_key(|(digit, _)| *digit);
                whole.shared_sort();
                assert_eq!([&by_key, &by_cached_key, &whole], [&expected; 3]);
            }
        }
    }
}
