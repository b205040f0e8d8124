//! A lane's `~/tmp`: flat, and text only.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use domshell_filters::wording::suggestion;

use crate::error::{Error, Result, fail};

const MAX_BYTES: usize = 64 * 1024 * 1024;
const MAX_FILES: usize = 1000;

#[derive(Default)]
pub struct Files {
    texts: RefCell<BTreeMap<String, Rc<String>>>,
    /// Of all the texts together.
    bytes: Cell<usize>,
    /// Those written or removed since the lane was last stored, each with how many bytes at its start are as they were.
    changed: RefCell<BTreeMap<String, usize>>,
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

    pub fn is_empty(&self) -> bool {
        self.texts.borrow().is_empty()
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
        let length = self.get(name).map(|old| old.len());
        let kept = self.bytes.get() - length.filter(|_| !append).unwrap_or_default();
        if kept + text.len() > MAX_BYTES || (self.texts.borrow().len() >= MAX_FILES && length.is_none()) {
            fail!("~/tmp is full ({} MiB or {MAX_FILES} files); `rm` some files", MAX_BYTES >> 20);
        }
        if append && length.is_some() {
            self.append(name, text);
        } else {
            self.replace(name, Some(Rc::new(text.to_owned())));
        }
        Ok(())
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        self.read(name)?;
        self.replace(name, None);
        Ok(())
    }

    pub(super) fn has_room_for(&self, other: &Self) -> bool {
        let count = self.texts.borrow().len() + other.texts.borrow().len();
        count <= MAX_FILES && self.bytes.get() + other.bytes.get() <= MAX_BYTES
    }

    /// Takes the files of `older`. Where a name is taken by another text, it becomes `NAME.1` or the like.
    pub(super) fn inherit(&self, older: &Self) {
        for (name, text) in older.texts.borrow().iter() {
            let names = std::iter::once(name.clone()).chain((1..=MAX_FILES).map(|number| format!("{name}.{number}")));
            if let Some(free) = names.into_iter().find(|name| self.get(name).is_none_or(|taken| taken == *text)) {
                self.replace(&free, Some(text.clone()));
            }
        }
    }

    /// Takes a file from storage.
    pub(super) fn restore(&self, name: &str, text: String, is_to_be_stored_again: bool) {
        self.replace(name, Some(Rc::new(text)));
        if !is_to_be_stored_again {
            self.changed.borrow_mut().remove(name);
        }
    }

    pub(super) fn take_changed(&self) -> BTreeMap<String, usize> {
        self.changed.take()
    }

    fn append(&self, name: &str, text: &str) {
        if let Some(file) = self.texts.borrow_mut().get_mut(name).filter(|_| !text.is_empty()) {
            self.changed.borrow_mut().entry(name.to_owned()).or_insert(file.len());
            self.bytes.set(self.bytes.get() + text.len());
            Rc::make_mut(file).push_str(text);
        }
    }

    fn replace(&self, name: &str, text: Option<Rc<String>>) {
        let mut texts = self.texts.borrow_mut();
        let length = |text: Option<&Rc<String>>| text.map_or(0, |text| text.len());
        self.bytes.set(self.bytes.get() - length(texts.remove(name).as_ref()) + length(text.as_ref()));
        texts.extend(text.map(|text| (name.to_owned(), text)));
        self.changed.borrow_mut().insert(name.to_owned(), 0);
    }
}
