//! The last snapshot of a tab's whole page, which is mostly asked for again before the page has changed.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use domshell_browser::Page;
use domshell_tree::view::SnapshotOptions;

/// With whether it is in colour.
type Form = (SnapshotOptions, bool);

#[derive(Default)]
pub struct LastView(RefCell<Option<(Weak<Page>, Form, String)>>);

impl LastView {
    pub fn or_drawn(&self, page: &Rc<Page>, form: Form, draw: impl FnOnce() -> String) -> String {
        let known = self.0.take().filter(|(own, drawn, _)| own.as_ptr() == Rc::as_ptr(page) && *drawn == form);
        let text = known.map_or_else(draw, |(.., text)| text);
        self.0.replace(Some((Rc::downgrade(page), form, text.clone())));
        text
    }
}
