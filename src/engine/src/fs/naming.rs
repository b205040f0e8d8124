//! From an element to words that name it alone, for a script.

use std::cell::RefCell;
use std::fmt;

use domshell_session::error::{Error, Result};
use domshell_shell::quote;
use domshell_tree::pick::{self, Use};
use domshell_tree::{DomNode, Role, TypeFilter};

use super::words::{fit_for, is_spelt};
use super::{Entry, Resolver, Target};

const WRAPPERS: usize = 3;
/// A class with such a word passes from one element to another.
const STATES: [&str; 18] = [
    "active",
    "checked",
    "current",
    "dirty",
    "disabled",
    "empty",
    "even",
    "expand",
    "filled",
    "first",
    "focus",
    "highlight",
    "hover",
    "last",
    "odd",
    "open",
    "selected",
    "valid",
];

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

/// An attribute that a page's author has written, and so is likely to be there next time.
struct Selector<'a> {
    tag: &'a str,
    attribute: &'static str,
    value: &'a str,
}

impl Resolver<'_> {
    /// `None` if only its position tells the element from another.
    pub async fn naming(self, target: &Target, purpose: Use, form: Form) -> Option<Naming> {
        let (tree, element) = (&target.page.tree, target.dom()?);
        let frozen = Frozen { page: target.at(tree.root()), selected: RefCell::default() };
        let trying = Resolver { purpose, acting: true, is_exact: true, frozen: Some(&frozen), trail: None, ..self };
        let places = |all: Vec<String>| all.into_iter().filter(|_| form == Form::Any).map(Some).collect::<Vec<_>>();
        let row = places(pick::row_words(tree, element).into_iter().map(as_place).collect());
        // Without its row, the same word would mean another row's button in a list that has just one.
        let usual = if row.is_empty() { vec![None] } else { row };
        let further = places(pick::places_around(tree, element));
        let mut words = pick::words_for(tree, element, purpose);
        words.retain(|it| {
            form != Form::Area || target.own_node().is_some_and(|node| !node.label_is_content() && node.label() == it)
        });
        let is_figure = |words: &String| pick::is_figure(words) && words.contains(char::is_numeric);
        // In a row, a number is another next time.
        let is_numbered = usual != [None] && words.first().is_some_and(is_figure);
        let words: Vec<_> = words.into_iter().map(|it| as_target(it, purpose)).collect();
        let role =
            target.own_node().map(|node| node.role()).filter(|role| *role != Role::Generic && *role != Role::Text);
        let role = Vec::from_iter(role.map(|role| role.as_str().to_owned()));
        let in_row: Vec<_> = usual.iter().filter(|place| place.is_some()).cloned().collect();
        let elsewhere = if in_row.is_empty() { &further } else { &in_row };
        for (words, places) in is_numbered.then_some((&role, &in_row)).into_iter().chain([
            (&words, &usual),
            (&words, elsewhere),
            (&role, &in_row),
        ]) {
            if let Some(naming) = trying.first_to_name(target, words, places).await {
                return Some(naming);
            }
        }
        // A field's own wrapper may be all that has a name.
        let wrappers = element.ancestors().take(WRAPPERS).filter(|_| matches!(purpose, Use::Text | Use::Choice));
        let outer = wrappers.flat_map(Selector::all_of).filter(|it| it.attribute != "class");
        let (classes, own): (Vec<_>, Vec<_>) =
            Selector::all_of(element).into_iter().partition(|it| it.attribute == "class");
        for selector in own.into_iter().chain(outer).chain(classes) {
            let matches = tree.dom().nodes(tree.dom().extent()).filter(|it| selector.matches(*it));
            frozen.selected.replace(matches.map(|it| target.at_element(it.element())).collect());
            let places = if selector.attribute == "class" { [&usual[..], elsewhere].concat() } else { usual.clone() };
            if let Some(naming) = trying.first_to_name(target, &[selector.to_string()], &places).await {
                return Some(naming);
            }
        }
        trying.first_to_name(target, &role, elsewhere).await
    }

    async fn first_to_name(self, target: &Target, words: &[String], places: &[Option<String>]) -> Option<Naming> {
        for word in words {
            for place in places.iter().filter(|place| place.as_ref() != Some(word)) {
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

/// Words that could pass for a flag, a path, a selector or a role are marked as words.
fn as_target(words: String, purpose: Use) -> String {
    let is_plain = words.chars().all(char::is_alphanumeric) && words.len() > 2 && TypeFilter::parse(&words).is_none();
    let is_safe = (is_spelt(&words) || is_plain) && !words.starts_with('-') && fit_for(&words, purpose).is_some();
    if is_safe { words } else { format!("text={words}") }
}

fn as_place(words: String) -> String {
    let is_other =
        words.starts_with(['@', '#', '~', '/', '.']) || words.contains('=') || TypeFilter::parse(&words).is_some();
    if is_other { format!("text={words}") } else { words }
}

impl<'a> Selector<'a> {
    fn all_of(element: DomNode<'a>) -> Vec<Self> {
        let whole = ["id", "data-testid", "name", "data-action", "type"].map(|name| Some((name, element.attr(name)?)));
        let is_state = |class: &str| {
            class.starts_with("is-")
                || class.starts_with("has-")
                || STATES.iter().any(|it| class.to_lowercase().contains(it))
        };
        let classes = element.attr("class").unwrap_or_default().split_whitespace().rev();
        let classes = classes.filter(|class| !is_state(class)).map(|class| ("class", class));
        // A number in it is that of a row or of a build.
        let is_lasting = |value: &str| {
            value.starts_with(|it: char| it.is_ascii_alphabetic())
                && value.chars().all(|it| it.is_ascii_alphabetic() || "_-".contains(it))
                && !value.contains("_r_")
                && !["css-", "sc-", "radix-"].iter().any(|start| value.starts_with(start))
        };
        let all = whole.into_iter().flatten().chain(classes.take(6)).filter(|(_, value)| is_lasting(value));
        all.map(|(attribute, value)| Self { tag: element.tag(), attribute, value }).collect()
    }

    fn matches(&self, element: DomNode<'_>) -> bool {
        let has = |held: &str| {
            held == self.value || self.attribute == "class" && held.split_whitespace().any(|it| it == self.value)
        };
        element.tag() == self.tag && element.attr(self.attribute).is_some_and(has)
    }
}

impl fmt::Display for Selector<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { tag, attribute, value } = self;
        match *attribute {
            "id" => write!(out, "#{value}"),
            "class" => write!(out, "css={tag}.{value}"),
            _ => write!(out, "css={tag}[{attribute}={value}]"),
        }
    }
}
