//! A value that each job has for itself, and that passes between a shell and the jobs that it starts.

use std::cell::RefCell;
use std::collections::VecDeque;

const REMEMBERED: usize = 2000;

/// By the name of a process or a guest, the latest first. `names` are a job's own and then those above it.
#[derive(Default)]
pub struct PerJob<T>(pub RefCell<VecDeque<(String, T)>>);

impl<T: Clone> PerJob<T> {
    /// A job goes on from its own last call. A new one starts from the nearest shell above it, or else from `shared`.
    pub fn recall(&self, names: &[String], shared: T) -> T {
        let own = |name: &String| self.0.borrow().iter().find(|(other, _)| other == name).map(|(_, it)| it.clone());
        let found = names.iter().enumerate().find_map(|(index, name)| Some((index + 1, own(name)?)));
        let (nearer, value) = found.unwrap_or((names.len(), shared));
        self.set(&names[..nearer], &value);
        value
    }

    /// The shells above a job follow it. Everybody follows a client that has no names.
    pub fn change(&self, names: &[String], value: &T) {
        if names.is_empty() {
            self.0.take();
        }
        self.set(names, value);
    }

    fn set(&self, names: &[String], value: &T) {
        let mut all = self.0.borrow_mut();
        all.retain(|(name, _)| !names.contains(name));
        names.iter().for_each(|name| all.push_front((name.clone(), value.clone())));
        all.truncate(REMEMBERED);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jobs_keep_their_own_and_their_shell_follows_the_latest() {
        let (pages, job) = (PerJob::default(), |name: &str| [name.to_owned(), "shell".to_owned()]);
        pages.change(&job("a"), &1);
        assert_eq!(pages.recall(&job("reader"), 0), 1);
        pages.change(&job("b"), &2);
        assert_eq!(["a", "reader", "b", "new"].map(|name| pages.recall(&job(name), 0)), [1, 1, 2, 2]);
    }
}
