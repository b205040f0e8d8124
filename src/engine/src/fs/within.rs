//! `--in`, which narrows any target to a row, card, section or dialog.

use std::collections::HashSet;

use domshell_filters::wording::{clipped, quoted};
use domshell_session::error::{Error, Result};
use domshell_tree::pick::{self, Cell, Fit, Match, Phrase, Use};
use domshell_tree::{DomNode, Node, Tree};

use super::words::{elements, entries};
use super::{Entry, Resolver, Target};

impl Resolver<'_> {
    /// What `word` names in the nearest row, card, section or dialog that holds `place`. For `.`, that row itself.
    pub(super) async fn narrowed(self, word: &str, place: &str) -> Result<Vec<Entry>> {
        let anywhere = Resolver { within: None, ..self };
        let directory = anywhere.directory().await?;
        let (tree, purpose) = (&directory.page.tree, self.purpose);
        let named = Box::pin(anywhere.places_named(place, &directory)).await?;
        let anchors = match &named {
            Some(named) => as_matches(&directory, named),
            None => self.row_anchors(&directory, place)?,
        };
        let narrow = |found: Vec<Match<'_>>| match &named {
            Some(_) => found
                .into_iter()
                .filter(|it| anchors.iter().any(|outer| outer.element.contains(it.element)))
                .map(|it| it.element.element())
                .collect(),
            None => {
                pick::narrowed(tree, found, &anchors).into_iter().map(|it| it.element.element()).collect::<Vec<_>>()
            }
        };
        if word == "." || word == "%here%" {
            let card = |anchor: &Match<'_>| {
                if named.is_some() {
                    anchor.element.element()
                } else {
                    pick::card_around(tree, anchor.element).element()
                }
            };
            let mut cards: Vec<_> = anchors.iter().map(card).collect();
            cards.dedup();
            if cards.is_empty() {
                return Err(no_such_words(place));
            }
            return Ok(cards.into_iter().map(|card| Entry::Element(directory.at_element(card))).collect());
        }
        let words = word
            .strip_prefix("text=")
            .map(|words| Phrase::new(words, self.loosest(Fit::Part)))
            .or_else(|| self.phrase_of(word));
        let mut shown =
            words.map(|words| pick::candidates(tree, directory.extent(), &words, purpose)).unwrap_or_default();
        // A row's own part of a match comes before a whole one that is further away, so each is narrowed first.
        let (kept, tied) = (narrow(shown.clone()), pick::best(tree, shown.clone(), purpose));
        let kept: HashSet<_> = kept.into_iter().collect();
        shown.retain(|it| kept.contains(&it.element.element()));
        if shown.is_empty() && named.is_none() && tied.len() > 1 && !self.is_exact {
            shown = pick::by_card(tree, &tied, &Phrase::new(place, Fit::Part));
        }
        let mut found = entries(&directory, &pick::best(tree, shown, purpose));
        if found.is_empty() && !self.takes_only_words(word) {
            let mut all = elements(anywhere.by_path(word).await.unwrap_or_default());
            all.extend(
                directory.descendants().filter(|node| is_numbered(node.name(), word)).map(|node| directory.at(node)),
            );
            let mut kept = narrow(as_matches(&directory, &all));
            kept.dedup();
            found.extend(kept.into_iter().map(|element| Entry::Element(directory.at_element(element))));
        }
        if found.is_empty() && named.is_none() {
            found = entries(&directory, &in_column(tree, &anchors, word.trim_start_matches("text="), purpose));
        }
        if found.is_empty() && anchors.is_empty() {
            return Err(no_such_words(place));
        }
        if found.is_empty() {
            return Err(Error::NotFound(format!(
                "{}: No such element with {}",
                clipped(word, 120),
                quoted(place, 120)
            )));
        }
        Ok(found)
    }

    /// `COLUMN=WORDS` looks in one column. Under `set -o exact`, plain words must be those that a row goes by.
    fn row_anchors<'a>(self, directory: &'a Target, place: &str) -> Result<Vec<Match<'a>>> {
        let (tree, loosest, is_anywhere) = (&directory.page.tree, self.loosest(Fit::Loose), place.starts_with("text="));
        if let Some((header, words)) = place.split_once('=').filter(|_| !is_anywhere) {
            let mut found = pick::showing(tree, directory.extent(), &Phrase::new(words, Fit::Piece));
            found.retain(|it| Cell::around(it.element).is_some_and(|cell| cell.is_under(tree, header)));
            if !found.is_empty() {
                return Ok(found);
            }
        }
        let mut found = anchors(directory, place, loosest);
        if self.is_exact && !is_anywhere && !found.is_empty() {
            found.retain(|it| pick::leads_its_row(tree, it.element));
            if found.is_empty() {
                let advice = "for words further on in a row, write COLUMN=WORDS or text=WORDS";
                return Err(Error::NotFound(format!(
                    "--in {}: No row goes by these words; {advice}",
                    quoted(place, 120)
                )));
            }
        }
        Ok(found)
    }

    /// For an `--in` that is a ref, a selector or a name.
    async fn places_named(self, place: &str, directory: &Target) -> Result<Option<Vec<Target>>> {
        let is_target = super::Ref::parse(place).is_some() || place.starts_with("css=");
        let is_name = !place.contains(|it: char| it.is_uppercase() || it.is_whitespace())
            && (place == "dialog" || anchors(directory, place, self.loosest(Fit::Loose)).is_empty());
        match Box::pin(self.by_path(place)) {
            found if is_target => found.await.map(elements).map(Some),
            found if is_name => Ok(found.await.ok().map(elements)),
            _ => Ok(None),
        }
    }
}

/// Where the page shows the words of an `--in`: as text, or failing that as a label or a field's value.
fn anchors<'a>(directory: &'a Target, place: &str, loosest: Fit) -> Vec<Match<'a>> {
    let (tree, phrase) = (&directory.page.tree, Phrase::new(place.trim_start_matches("text="), loosest));
    let mut found = pick::anchors(tree, directory.extent(), &phrase);
    if found.is_empty() {
        let holds = |node: &Node| node.value().is_some_and(|value| value.trim().eq_ignore_ascii_case(place.trim()));
        found.extend(directory.descendants().filter(holds).filter_map(Node::dom).map(Match::named));
        found.extend(pick::best(tree, pick::candidates(tree, directory.extent(), &phrase, Use::Look), Use::Look));
    }
    found
}

/// The cell under `header` in each anchor's row, or the field in it.
fn in_column<'a>(tree: &'a Tree, anchors: &[Match<'a>], header: &str, purpose: Use) -> Vec<Match<'a>> {
    let rows = anchors.iter().filter_map(|anchor| Cell::around(anchor.element));
    let cells = rows.filter_map(|own| own.neighbours().find(|cell| cell.is_under(tree, header)));
    let serves = |it: &DomNode| tree.node_of(*it).is_some_and(|node| purpose.rank(node) == Some(0));
    let mut found: Vec<_> = match purpose {
        Use::Look | Use::Click => cells.map(|cell| cell.element).collect(),
        _ => cells.flat_map(|cell| cell.element.descendants().filter(serves)).collect(),
    };
    found.dedup();
    found.into_iter().map(Match::named).collect()
}

fn no_such_words(place: &str) -> Error {
    Error::NotFound(format!("--in {}: No such words on the page", quoted(place, 120)))
}

/// Whether `name` is that of a twin of `stem`, as `edit_btn_2` is.
fn is_numbered(name: &str, stem: &str) -> bool {
    name.rsplit_once('_').is_some_and(|(start, number)| start == stem && number.parse::<u32>().is_ok()) || name == stem
}

fn as_matches<'a>(page: &'a Target, targets: &[Target]) -> Vec<Match<'a>> {
    targets.iter().filter_map(|target| page.page.tree.dom().element(target.element())).map(Match::named).collect()
}
