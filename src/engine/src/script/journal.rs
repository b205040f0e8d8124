//! The steps that have succeeded in a lane, for `script save --steps`.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use domshell_browser::TabId;
use domshell_protocol::Grant;
use domshell_session::redact::holds_secret;
use domshell_tree::DomNode;
use domshell_tree::pick::Use;

use super::{Secret, Step};
use crate::fs::{Form, Naming, Ref, Resolver, Target};

const MAX_STEPS: usize = 200;
/// Words are found only when they are wanted, or when the pages that wait for that have this many DOM nodes.
const KEPT_NODES: usize = 60_000;

/// A command that has succeeded.
pub struct Taken {
    pub grant: Grant,
    /// With its name, and without `--in`.
    pub words: Vec<String>,
    pub place: Option<String>,
    /// The tab that it worked on.
    pub tab: Option<TabId>,
    /// Its targets, each with the word that named it.
    pub targets: Vec<(String, Use, Target)>,
    /// The words that it typed.
    pub typed: Vec<String>,
    /// What the call has found to be passwords.
    pub secrets: Vec<String>,
}

struct Entry {
    grant: Grant,
    tab: Option<TabId>,
    /// The page that it was taken on, where that is known.
    address: Option<String>,
    /// Until it has been put into words.
    taken: RefCell<Option<Rc<Taken>>>,
    step: RefCell<Step>,
}

#[derive(Default)]
pub struct Journal(RefCell<VecDeque<Rc<Entry>>>);

impl Journal {
    /// True if it is time to [`Self::condense`].
    pub fn note(&self, taken: Taken) -> bool {
        let address = taken.targets.first().map(|(.., target)| target.page.tree.url().to_owned());
        let (grant, tab) = (taken.grant.clone(), taken.tab);
        let mut entries = self.0.borrow_mut();
        if entries.len() >= MAX_STEPS {
            entries.pop_front();
        }
        entries.push_back(Rc::new(Entry {
            grant,
            tab,
            address,
            taken: Some(Rc::new(taken)).into(),
            step: RefCell::default(),
        }));
        let size = |taken: &Rc<Taken>| taken.targets.first().map(|(.., it)| it.page.tree.dom().extent().end.index());
        entries.iter().filter_map(|entry| entry.taken.borrow().as_ref().and_then(size)).sum::<usize>() > KEPT_NODES
    }

    /// Puts the steps into words, and lets go of their pages.
    pub async fn condense(&self, resolver: Resolver<'_>) {
        let entries = self.0.borrow().clone();
        for entry in entries {
            let taken = entry.taken.borrow().clone();
            if let Some(taken) = taken {
                entry.step.replace(taken.step(resolver).await);
                entry.taken.take();
            }
        }
    }

    /// The caller's `last` steps or, by default, those since it last opened a page. They begin by opening theirs.
    pub async fn steps(&self, resolver: Resolver<'_>, last: Option<usize>) -> Vec<Step> {
        self.condense(resolver).await;
        let caller = resolver.caller;
        let own: Vec<_> = self.0.borrow().iter().filter(|entry| entry.grant == *caller.grant()).cloned().collect();
        let opening = || own.iter().rposition(|entry| entry.step.borrow().is("open"));
        let start = last.map(|count| own.len().saturating_sub(count)).or_else(opening).unwrap_or(0);
        let (mut steps, mut tab) = (Vec::new(), None);
        for entry in own.iter().skip(start) {
            let step = entry.step.borrow().clone();
            if !step.is("open") && entry.tab != tab && (tab.is_some() || !step.is("navigate")) {
                let moved = tab.zip(entry.tab).and_then(|(from, to)| Step::change_of_tab(caller, from, to));
                let opened = || entry.address.as_ref().map(|address| Step::load(caller, "open", address));
                let instead = || {
                    if step.is("navigate") {
                        Step::new("open")
                    } else {
                        Step::by_hand("show the page of the next step")
                    }
                };
                steps.push(moved.or_else(opened).unwrap_or_else(instead));
            }
            tab = entry.tab;
            steps.push(step);
        }
        steps
    }
}

impl Taken {
    async fn step(&self, resolver: Resolver<'_>) -> Step {
        let Some((command, arguments)) = self.words.split_first() else { return Step::default() };
        if let ("open" | "navigate", [address]) = (command.as_str(), arguments) {
            return Step::load(resolver.caller, command, address);
        }
        if let ("press", [key]) = (command.as_str(), arguments)
            && key.chars().count() == 1
            && self.targets.iter().any(|(.., focus)| focus.dom().is_some_and(DomNode::is_secret))
        {
            return Step::by_hand("type into the secret field");
        }
        // One `--in` would narrow all of `check`'s targets.
        let may_narrow = self.targets.len() < 2 || !matches!(command.as_str(), "check" | "uncheck");
        let (mut step, mut first, mut place) = (Step::new(command), None::<Naming>, self.place.clone());
        let mut has_secret = false;
        let mut unnamed: Vec<_> = self.targets.iter().collect();
        for word in arguments {
            // What is waited for or counted may be many things.
            let is_kept = matches!(command.as_str(), "wait" | "expect") && !word.starts_with('@');
            if let Some(at) =
                unnamed.iter().filter(|_| !is_kept).position(|(named, _, it)| named == word && !it.is_root())
            {
                let (_, purpose, target) = unnamed.remove(at);
                let form = if may_narrow && first.is_none() { Form::Any } else { Form::Alone };
                let Some(naming) = resolver.naming(target, *purpose, form).await else {
                    return Step::by_hand(&format!("{command} {}; no words tell it from the others", target.name()));
                };
                step = step.with(&naming.word);
                if first.is_none() {
                    place.clone_from(&naming.place);
                }
                first.get_or_insert(naming);
            } else if self.is_secret(word, first.as_ref().map_or("", |it| &it.word), resolver) {
                // A secret of several words is one argument.
                if !std::mem::replace(&mut has_secret, true) {
                    step =
                        step.with_secret(Secret::Lasting(first.as_ref().map_or("secret".into(), |it| it.word.clone())));
                }
            } else if Ref::parse(word).is_some() && !self.typed.contains(word) {
                return Step::by_hand(&format!("do what `{command} {word}` did; its element is no longer known"));
            } else {
                step = step.with(word);
            }
        }
        step.within(place)
    }

    fn is_secret(&self, word: &str, caption: &str, resolver: Resolver<'_>) -> bool {
        let is_in_secret_field = self.targets.iter().any(|(.., target)| target.dom().is_some_and(DomNode::is_secret));
        let (text, takes_text) = (
            self.typed.join(" "),
            self.words.first().is_some_and(|it| !["open", "navigate", "clipboard"].contains(&it.as_str())),
        );
        let is_all_secret = is_in_secret_field
            || !takes_text
            || Secret::of(caption, &text).is_some()
            || holds_secret(&text, &self.secrets);
        !word.is_empty() && is_all_secret && self.typed.iter().any(|typed| word.contains(typed.as_str()))
            || holds_secret(word, &self.secrets)
            || resolver.caller.session.redactor.command(word) != word
    }
}
