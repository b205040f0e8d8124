//! A lane's `~/tmp`: flat, and text only.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use domshell_filters::wording::suggestion;

use crate::error::{Error, Result, fail};

const MAX_BYTES: usize = 64 * 1024 * 1024;
const MAX_FILES: usize = 1000;

#[derive(Default)]
pub struct Files {
    texts: RefCell<BTreeMap<String, Rc<String>>>,
    /// Written or removed since the lane was last stored.
    changed: RefCell<BTreeSet<String>>,
    /// A person has been told where a bare name leads.
    pub(crate) is_explained: Cell<bool>,
}

/// Refuses a name that `~/tmp` cannot hold.
pub fn check_file_name(name: &str) -> Result<()> {
    if matches!(name, "" | "." | ".." | "~")
        || name.len() > 255
        || name.contains(|char: char| char == '/' || char.is_control())
    {
        return Err(Error::Usage(format!(
            "{name}: ~/tmp has no folders; use a path such as ~/tmp/notes.txt, or ./out/notes.txt on this computer"
        )));
    }
    Ok(())
}

impl Files {
    /// Each file's name and size in bytes.
    pub fn list(&self) -> Vec<(String, usize)> {
        self.texts.borrow().iter().map(|(name, text)| (name.clone(), text.len())).collect()
    }

    pub fn get(&self, name: &str) -> Option<Rc<String>> {
        self.texts.borrow().get(name).cloned()
    }

    pub fn read(&self, name: &str) -> Result<Rc<String>> {
        self.get(name).ok_or_else(|| {
            let texts = self.texts.borrow();
            let advice = format!("`ls ~/tmp` lists the files, and ./{name} is on this computer");
            let hint = suggestion(name, texts.keys().map(String::as_str), &advice);
            Error::NotFound(format!("~/tmp/{name}: No such file{hint}"))
        })
    }

    pub fn write(&self, name: &str, text: &str, append: bool) -> Result<()> {
        let mut texts = self.texts.borrow_mut();
        let kept: usize = texts.iter().filter(|(other, _)| append || *other != name).map(|(_, text)| text.len()).sum();
        if kept + text.len() > MAX_BYTES || (texts.len() >= MAX_FILES && !texts.contains_key(name)) {
            fail!("~/tmp is full ({} MiB or {MAX_FILES} files); `rm` some files", MAX_BYTES >> 20);
        }
        let file = texts.entry(name.to_owned()).or_default();
        if append {
            Rc::make_mut(file).push_str(text);
        } else {
            *file = Rc::new(text.to_owned());
        }
        self.changed.borrow_mut().insert(name.to_owned());
        Ok(())
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        self.read(name)?;
        self.texts.borrow_mut().remove(name);
        self.changed.borrow_mut().insert(name.to_owned());
        Ok(())
    }

    pub(super) fn has_room_for(&self, other: &Self) -> bool {
        let all = [self.list(), other.list()].concat();
        all.len() <= MAX_FILES && all.iter().map(|(_, size)| size).sum::<usize>() <= MAX_BYTES
    }

    /// Takes the files of `older`. Where a name is taken by another text, it becomes `NAME.1` or the like.
    pub(super) fn inherit(&self, older: &Self) {
        for (name, text) in older.texts.borrow().iter() {
            let names = std::iter::once(name.clone()).chain((1..=MAX_FILES).map(|number| format!("{name}.{number}")));
            if let Some(free) = names.into_iter().find(|name| self.get(name).is_none_or(|taken| taken == *text)) {
                self.texts.borrow_mut().insert(free.clone(), text.clone());
                self.changed.borrow_mut().insert(free);
            }
        }
    }

    pub(super) fn take_changed(&self) -> BTreeSet<String> {
        self.changed.take()
    }
}
