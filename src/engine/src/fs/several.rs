//! The error for a target that names several things.

use std::collections::HashMap;

use domshell_filters::wording::{clipped, quoted};
use domshell_session::error::Error;
use domshell_tree::{places_of, view};

use super::{Entry, Resolver, Target};

const MAX_LISTED: usize = 12;
const MAX_OF_A_LIST: usize = 4;
const PLACE_LETTERS: usize = 48;

impl Resolver<'_> {
    /// Lists the matches, each with its row or card.
    pub fn several(self, word: &str, found: Vec<Entry>) -> Error {
        let targets: Vec<_> =
            found.iter().filter_map(|entry| if let Entry::Element(it) = entry { Some(it) } else { None }).collect();
        let is_one_page = targets.len() == found.len()
            && targets.iter().all(|it| {
                it.dom().is_some() && targets.first().is_some_and(|first| std::rc::Rc::ptr_eq(&first.page, &it.page))
            });
        let places = match targets.first().filter(|_| is_one_page) {
            Some(first) => places_of(
                &first.page.tree,
                &Vec::from_iter(targets.iter().take(10 * MAX_LISTED).filter_map(|it| it.dom())),
                PLACE_LETTERS,
            ),
            None => Vec::new(),
        };
        let describe = |(at, entry): (usize, &Entry)| match entry {
            Entry::Element(target) => {
                let place = places
                    .get(at)
                    .filter(|place| !place.is_empty())
                    .map(|place| format!(" in {}", quoted(place, usize::MAX)));
                format!("\n  {}{}", self.describe(target, word), place.unwrap_or_default())
            }
            _ => format!("\n  {}", entry.path()),
        };
        // The many of one list must not crowd out the one that stands elsewhere.
        let depth = |entry: &Entry| {
            if let Entry::Element(it) = entry { it.dom().map(|dom| dom.ancestors().count()) } else { None }
        };
        let is_crowded =
            found.len() > MAX_LISTED && found.iter().any(|entry| depth(entry) != found.first().and_then(depth));
        let mut counts = HashMap::new();
        let has_room = |(_, entry): &(usize, &Entry)| {
            !is_crowded || *counts.entry(depth(entry)).and_modify(|count| *count += 1).or_insert(1) <= MAX_OF_A_LIST
        };
        let listed: String = found.iter().enumerate().filter(has_room).take(MAX_LISTED).map(describe).collect();
        let more = if found.len() > MAX_LISTED { "\n  …" } else { "" };
        let advice = if is_one_page { "name one by its ref, or add --in WORDS" } else { "name one by its path or ref" };
        Error::Failed(format!("{}: {} matches; {advice}:{listed}{more}", clipped(word, 120), found.len()))
    }

    /// Whoever named it by a name or a selector gets its path too.
    fn describe(self, target: &Target, word: &str) -> String {
        let (reference, is_words) =
            (target.reference(), word.contains(char::is_uppercase) && !word.contains(['=', '"']));
        if let Some(control) = target.own_node().filter(|node| is_words && node.is_control()) {
            return view::line(control, &reference.to_string());
        }
        let text = target.dom().into_iter().flat_map(|dom| dom.descendants().take(20)).filter_map(|dom| dom.text());
        let label = target.own_node().map(|node| node.title()).filter(|label| !label.is_empty());
        let label = quoted(&label.unwrap_or_else(|| text.collect()), 50);
        let path = target.paths(self.caller)(target.node());
        match target.has_node() {
            _ if is_words => format!("{reference} {label}"),
            true => format!("{reference} {path} {label}"),
            false => format!("{reference} {} in {path} {label}", target.name()),
        }
    }
}
