//! From an element to words that name it alone, for a script.

use std::cell::RefCell;
use std::fmt;

use domshell_session::error::{Error, Result};
use domshell_shell::quote;
use domshell_tree::pick::{self, Use};
use domshell_tree::{Node, Role, TypeFilter};

use super::selector::Selector;
use super::words::{fit_for, is_spelt};
use super::{Entry, Resolver, Target};

#[derive(Clone, Debug, PartialEq)]
pub struct Naming {
    pub word: String,
    /// What follows `--in`.
    pub place: Option<String>,
}

impl fmt::Display for Naming {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&quote(&self.word))?;
        self.place.iter().try_for_each(|place| write!(out, " --in {}", quote(place)))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Any,
    /// Without `--in`.
    Alone,
    /// Nor by what it holds.
    Area,
}

/// A page as it once was. Words are tried on it as a replay would try them.
pub struct Frozen {
    pub(super) page: Target,
    /// What the selector that is being tried matches, since the probe knows only the present page.
    selected: RefCell<Vec<Target>>,
}

impl Resolver<'_> {
    /// `None` if only its position tells the element from another.
    pub async fn naming(self, target: &Target, purpose: Use, form: Form) -> Option<Naming> {
        let (tree, element) = (&target.page.tree, target.dom()?);
        let frozen = Frozen { page: target.at(tree.root()), selected: RefCell::default() };
        let trying = Resolver { purpose, acting: true, is_exact: true, frozen: Some(&frozen), trail: None, ..self };
        let places = |all: Vec<String>| all.into_iter().filter(|_| form == Form::Any).map(Some).collect::<Vec<_>>();
        // Without its row, the same word would mean another row's button in a list that has just one.
        let row = pick::row_places(tree, element).filter(|_| form == Form::Any).map(places);
        let (sure, doubtful) = if row.is_some() { Default::default() } else { pick::places_around(tree, element) };
        let (sure, doubtful, in_row) = (places(sure), places(doubtful), row.clone().unwrap_or_default());
        let usual = row.unwrap_or(vec![None]);
        let mut shown = pick::words_for(tree, element, purpose);
        shown.retain(|it| {
            form != Form::Area || target.own_node().is_some_and(|node| !node.label_is_content() && node.label() == it)
        });
        let words: Vec<_> = shown.iter().map(|it| as_target(it, purpose)).collect();
        let role = target.own_node().map(Node::role).filter(|role| *role != Role::Generic && *role != Role::Text);
        let role = Vec::from_iter(role.map(|role| role.as_str().to_owned()));
        // In a row, a number is another next time.
        let is_numbered = shown.first().is_some_and(|it| pick::is_figure(it) && it.contains(char::is_numeric));
        let first = is_numbered.then_some((&role, &in_row));
        for (words, places) in first.into_iter().chain([(&words, &usual), (&words, &sure), (&role, &in_row)]) {
            if let Some(naming) = trying.first_to_name(target, words, places).await {
                return Some(naming);
            }
        }
        let own: Vec<_> = places(shown.into_iter().take(1).flat_map(pick::spellings).collect());
        for selector in Selector::all_for(target, purpose) {
            let all = tree.dom().nodes(tree.dom().extent()).filter(|it| selector.matches(tree, *it));
            frozen.selected.replace(all.map(|it| target.at_element(it.element())).collect());
            let places = match selector.attribute {
                "class" if !selector.is_focused => [&usual[..], &sure].concat(),
                "" => own.clone(),
                _ => usual.clone(),
            };
            if let Some(naming) = trying.first_to_name(target, &[selector.to_string()], &places).await {
                return Some(naming);
            }
        }
        match trying.first_to_name(target, &words, &doubtful).await {
            None => trying.first_to_name(target, &role, &sure).await,
            naming => naming,
        }
    }

    async fn first_to_name(self, target: &Target, words: &[String], places: &[Option<String>]) -> Option<Naming> {
        for word in words {
            for place in places.iter().filter(|place| place.as_deref().map(bare) != Some(bare(word))) {
                self.caller.clock().pause().await;
                let found = Box::pin(Resolver { within: place.as_deref(), ..self }.all(word)).await;
                if let Ok([Entry::Element(found)]) = found.as_deref()
                    && let Some((found, wanted)) = found.dom().zip(target.dom())
                    && pick::stands_for(&target.page.tree, found, wanted, self.purpose)
                {
                    return Some(Naming { word: word.clone(), place: place.clone() });
                }
            }
        }
        None
    }

    pub(super) async fn by_path_in(self, frozen: &Frozen, word: &str) -> Result<Vec<Entry>> {
        if !word.starts_with("css=") {
            return self.walk(Entry::Element(frozen.page.clone()), word).await;
        }
        let found: Vec<_> = frozen.selected.borrow().iter().cloned().map(Entry::Element).collect();
        if found.is_empty() { Err(Error::NotFound(String::new())) } else { Ok(found) }
    }
}

fn bare(word: &str) -> &str {
    word.trim_start_matches("text=")
}

/// Words that could pass for a flag, a path, a selector or a role are marked as words.
fn as_target(words: &str, purpose: Use) -> String {
    let is_plain = words.chars().all(char::is_alphanumeric) && words.len() > 2 && TypeFilter::parse(words).is_none();
    let is_safe = (is_spelt(words) || is_plain) && !words.starts_with('-') && fit_for(words, purpose).is_some();
    if is_safe { words.to_owned() } else { format!("text={words}") }
}
