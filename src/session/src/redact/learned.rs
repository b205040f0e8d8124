//! What pages and commands have shown to be secret, whatever it is called. It never reaches the disk.

use std::collections::VecDeque;

use domshell_tree::{DomNode, Tree};
use serde::{Deserialize, Serialize};
use url::{Position, Url};

use super::{Redactor, known};
use crate::{Caller, Session};

const KEY: &str = "learned-secrets/1";
const REMEMBERED: usize = 200;

#[derive(Default, Serialize, Deserialize)]
pub struct Learned {
    /// Where a form is sent, and the name of one of its secret fields.
    fields: VecDeque<(String, String)>,
    /// A host, and what was typed into a secret field there.
    values: VecDeque<(String, String)>,
}

impl Learned {
    pub fn knows(&self, to: &Url, name: &str, value: &str) -> bool {
        self.fields.iter().any(|(place, field)| field == name && place == &to[..Position::AfterPath])
            || self.values.iter().any(|(host, typed)| typed == value && Some(host.as_str()) == to.host_str())
    }
}

/// Returns whether it was news.
fn remember(list: &mut VecDeque<(String, String)>, place: &str, word: &str) -> bool {
    let is_news = !list.iter().any(|known| known.0 == place && known.1 == word);
    if is_news {
        list.push_front((place.to_owned(), word.to_owned()));
        list.truncate(REMEMBERED);
    }
    is_news
}

impl Redactor {
    /// What has been typed into secret fields on the site of `address`, which its pages may show again.
    pub fn typed_on(&self, address: &str) -> Vec<String> {
        let url = Url::parse(address).ok();
        let is_there = |host: &str| url.as_ref().and_then(Url::host_str) == Some(host);
        self.learned.borrow().values.iter().filter(|(host, _)| is_there(host)).map(|(_, typed)| typed.clone()).collect()
    }
}

impl Caller {
    /// Hides what goes into a secret field at `address`, in this call and on that site from now on.
    pub fn mark_typed_secret(&self, address: &str, typed: &str) {
        self.call.mark_secret(typed);
        self.session.learn_typed_secret(address, typed);
    }
}

impl Session {
    /// A form that is sent with GET puts its fields in the address, under names that may say nothing.
    pub(crate) fn learn_secret_fields(&self, tree: &Tree) {
        let is_typed_in = |field: &DomNode| field.attr("type") != Some("hidden");
        let mut is_news = false;
        for field in tree.dom().secret_fields().filter(is_typed_in) {
            let action = field.ancestors().find(|outer| outer.tag() == "form").and_then(|form| form.url("action"));
            if let (Some(name), Ok(to)) =
                (field.attr("name"), Url::parse(action.as_deref().unwrap_or(field.document().url())))
            {
                is_news |= remember(&mut self.redactor.learned.borrow_mut().fields, &to[..Position::AfterPath], name);
            }
        }
        self.keep_learned(is_news);
    }

    fn learn_typed_secret(&self, address: &str, typed: &str) {
        let url = Url::parse(address).ok().filter(|_| typed.len() >= known::SHORT);
        let Some(host) = url.as_ref().and_then(Url::host_str) else { return };
        let is_news = remember(&mut self.redactor.learned.borrow_mut().values, host, typed);
        self.keep_learned(is_news);
    }

    fn keep_learned(&self, is_news: bool) {
        if is_news {
            self.storage.save_in_session_in_background(KEY, &self.redactor.learned);
        }
    }
}

/// Takes up what an earlier worker learned.
pub async fn restore(session: &Session) {
    session.redactor.learned.replace(session.storage.load_from_session(KEY).await.unwrap_or_default());
}
