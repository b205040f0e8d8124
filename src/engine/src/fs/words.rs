//! Targets that are the words on the screen, and `--in`, which narrows any target to a row, card or dialog.

use std::collections::HashSet;

use domshell_filters::wording::{clipped, quoted};
use domshell_probe::{Standing, StandingOf};
use domshell_session::error::{Error, Result};
use domshell_tree::pick::{self, Fit, Match, Phrase, Use};
use domshell_tree::{DomNode, Node, Role, Tree, TypeFilter};
use futures::future::join_all;

use super::{Entry, Resolver, Target, search};

/// More equal matches than this are not asked which of them is in front.
const MAX_ASKED: usize = 200;
/// More matches than this are not compared with the page before the last action.
const MAX_COMPARED: usize = 60;
/// Longer words are no label.
const MAX_BYTES: usize = 2000;

impl Resolver<'_> {
    /// What a word names as a path, or else as words. The words also win over a path that is of no use.
    pub(super) async fn by_path_or_words(self, word: &str) -> Result<Vec<Entry>> {
        let Some(phrase) = phrase_of(word, self.purpose) else { return self.by_path(word).await };
        // Names are in lower case, so a capital letter says that these are words.
        let (purpose, is_spelt_out) = (self.purpose, self.purpose != Use::Look && word.contains(char::is_uppercase));
        let chosen = if is_spelt_out { Some(self.by_words(&phrase).await?) } else { None };
        if let Some((found, _)) = chosen.as_ref().filter(|(_, is_whole)| *is_whole) {
            return Ok(found.clone());
        }
        let by_path = self.by_path(word).await;
        let is_settled = match by_path.as_deref() {
            Ok([Entry::Element(only)]) => {
                is_of_use(only, purpose) || purpose == Use::Click && !is_spelt_out && !is_covered(only)
            }
            Ok(found) => purpose == Use::Look && !word.contains(char::is_uppercase) || found.len() == 1,
            Err(error) => !matches!(error, Error::NotFound(_)),
        };
        // `select Labels x` must not press the menu entry of that name, nor `fill Title x` find the page's `title`.
        let is_mere_namesake = is_spelt_out
            && !is_settled
            && purpose != Use::Click
            && word.chars().all(char::is_alphabetic)
            && by_path.as_deref().is_ok_and(|found| !matches!(found, [Entry::Element(only)] if is_covered(only)));
        let chosen = match chosen {
            _ if is_settled => Vec::new(),
            Some((found, _)) => found,
            None => self.by_words(&phrase).await?.0,
        };
        match chosen {
            none if none.is_empty() && is_mere_namesake => {
                Err(Error::NotFound(format!("{}: No such element", clipped(word, 120))))
            }
            none if none.is_empty() => by_path,
            chosen => Ok(chosen),
        }
    }

    /// The best matches in the current directory, and whether they say just these words.
    async fn by_words(self, phrase: &Phrase) -> Result<(Vec<Entry>, bool)> {
        let directory = match self.directory().await {
            Ok(directory) => directory,
            Err(error) if self.acting && self.caller.position().cwd.tab().is_some() => return Err(error),
            Err(_) => return Ok((Vec::new(), false)),
        };
        let tree = &directory.page.tree;
        let all = pick::candidates(tree, directory.extent(), phrase, self.purpose);
        let mut chosen = pick::best(tree, all.clone(), self.purpose);
        let opened = self.just_opened(&directory, all).await;
        if !opened.is_empty() {
            chosen = pick::best(tree, opened, self.purpose);
        }
        Ok((entries(&directory, &chosen), chosen.first().is_some_and(|it| it.fit <= Fit::Tooltip)))
    }

    /// Of several matches, the controls in a menu, drawer or dialog that the last action has opened.
    async fn just_opened<'a>(self, page: &'a Target, mut all: Vec<Match<'a>>) -> Vec<Match<'a>> {
        let tree = &page.page.tree;
        let Some(before) = self.caller.baseline(&page.tab).filter(|_| all.len() > 1 && self.purpose != Use::Look)
        else {
            return Vec::new();
        };
        let count = |tree: &Tree, model: Node| {
            tree.root().subtree().filter(|it| it.role() == model.role() && it.label() == model.label()).count()
        };
        all.retain(|it| tree.node_around(it.element).is_control() && !tree.is_covered(it.element));
        if all.len() > MAX_COMPARED {
            return Vec::new();
        }
        all.retain(|it| count(tree, tree.node_around(it.element)) > count(&before.tree, tree.node_around(it.element)));
        let ask = async |it: &Match<'_>| page.at_element(it.element.element()).ask(&StandingOf).await.ok();
        let standings = join_all(all.iter().map(ask)).await;
        let is_new_dock = |it: &Match| {
            before.tree.dom().element(it.element.element()).is_none_or(|old| !old.is_visible())
                && before.tree.url() == tree.url()
        };
        let is_open = |(it, standing): &(Match, Option<Standing>)| {
            *standing == Some(Standing::Raised) || *standing == Some(Standing::Docked) && is_new_dock(it)
        };
        all.into_iter().zip(standings).filter(is_open).map(|(it, _)| it).collect()
    }

    /// What `word` names in the nearest row, card, section or dialog that holds `place`. For `.`, that row itself.
    pub(super) async fn narrowed(self, word: &str, place: &str) -> Result<Vec<Entry>> {
        let anywhere = Resolver { within: None, ..self };
        let directory = anywhere.directory().await?;
        let (tree, purpose) = (&directory.page.tree, self.purpose);
        let named = Box::pin(anywhere.places_named(place, &directory)).await?;
        let anchors = match &named {
            Some(named) => as_matches(&directory, named),
            None => anchors(&directory, place),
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
        let words =
            word.strip_prefix("text=").map(|words| Phrase::new(words, Fit::Part)).or_else(|| phrase_of(word, purpose));
        let mut shown =
            words.map(|words| pick::candidates(tree, directory.extent(), &words, purpose)).unwrap_or_default();
        // A row's own part of a match comes before a whole one that is further away, so each is narrowed first.
        let (kept, tied) = (narrow(shown.clone()), pick::best(tree, shown.clone(), purpose));
        let kept: HashSet<_> = kept.into_iter().collect();
        shown.retain(|it| kept.contains(&it.element.element()));
        if shown.is_empty() && named.is_none() && tied.len() > 1 {
            shown = pick::by_card(tree, &tied, &Phrase::new(place, Fit::Part));
        }
        let mut found = entries(&directory, &pick::best(tree, shown, purpose));
        if found.is_empty() {
            let mut all = elements(anywhere.by_path(word).await.unwrap_or_default());
            all.extend(
                directory.descendants().filter(|node| is_numbered(node.name(), word)).map(|node| directory.at(node)),
            );
            let mut kept = narrow(as_matches(&directory, &all));
            kept.dedup();
            found.extend(kept.into_iter().map(|element| Entry::Element(directory.at_element(element))));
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

    /// Of several matches for some words, those in an open menu or dialog, or else those that are not put away.
    pub(super) async fn foremost(self, word: &str, found: Vec<Entry>) -> Vec<Entry> {
        let is_plain = word.chars().all(char::is_alphanumeric) && TypeFilter::parse(word).is_none();
        let is_words = word.contains("text=")
            || (is_plain || word.contains(|it: char| it.is_uppercase() || it == ' '))
                && phrase_of(word, self.purpose).is_some();
        if !is_words || !(2..=MAX_ASKED).contains(&found.len()) {
            return found;
        }
        let standing = async |entry: &Entry| match entry {
            Entry::Element(target) => (
                is_covered(target),
                target.ask(&StandingOf).await.ok().filter(|it| *it != Standing::Docked).unwrap_or(Standing::Level),
            ),
            _ => (false, Standing::Level),
        };
        let standings = join_all(found.iter().map(standing)).await;
        let first = standings.iter().min().copied();
        found
            .into_iter()
            .zip(standings)
            .filter(|(_, standing)| Some(*standing) == first)
            .map(|(entry, _)| entry)
            .collect()
    }

    /// For an `--in` that is a ref, a selector or a name.
    async fn places_named(self, place: &str, directory: &Target) -> Result<Option<Vec<Target>>> {
        let is_target = super::Ref::parse(place).is_some() || place.starts_with("css=");
        let is_name = !place.contains(|it: char| it.is_uppercase() || it.is_whitespace())
            && (place == "dialog" || anchors(directory, place).is_empty());
        match Box::pin(self.by_path(place)) {
            found if is_target => found.await.map(elements).map(Some),
            found if is_name => Ok(found.await.ok().map(elements)),
            _ => Ok(None),
        }
    }

    /// The current directory, or the current page when outside one.
    async fn directory(self) -> Result<Target> {
        let start = match self.caller.position().cwd.tab() {
            Some(_) => self.cwd().await?,
            None => Entry::Tab { tab: self.caller.here().await?, window: None },
        };
        start.into_target(self).await
    }
}

/// What `text=` names: as for bare words, but a match within a word counts too, and the same letter case breaks a tie.
pub(super) fn by_text(directory: &Target, words: &str, purpose: Use) -> Vec<Target> {
    let literal = search::by_text(directory, words);
    if purpose == Use::Look && !literal.is_empty() {
        return literal;
    }
    let (tree, phrase) =
        (&directory.page.tree, Phrase::new(words, if purpose == Use::Look { Fit::Whole } else { Fit::Part }));
    let chosen = pick::best(tree, pick::candidates(tree, directory.extent(), &phrase, purpose), purpose);
    let is_whole_control =
        chosen.first().is_some_and(|it| it.fit == Fit::Whole && tree.node_around(it.element).is_control());
    let stays =
        |only: &Target| !is_covered(only) && (is_of_use(only, purpose) || purpose == Use::Click && !is_whole_control);
    match literal.as_slice() {
        [only] if stays(only) => literal,
        _ if chosen.is_empty() => literal,
        _ => elements(entries(directory, &chosen)),
    }
}

/// `None` for a word that can only be a path, a ref or a selector.
fn phrase_of(word: &str, purpose: Use) -> Option<Phrase> {
    let is_path = word.starts_with(['~', '/'])
        || word.starts_with("./")
        || word.starts_with("../")
        || word.to_lowercase().starts_with("%here%");
    let is_selector =
        word.contains("css=") || word.contains("text=") || super::Ref::parse(word.split('/').next()?).is_some();
    if is_path || is_selector || matches!(word, "." | "..") || word.len() > MAX_BYTES {
        return None;
    }
    let is_like_name = !word.contains(|it: char| it.is_uppercase() || it.is_whitespace() || !it.is_ascii());
    let is_role = is_like_name && TypeFilter::parse(word).is_some();
    // A name or selector that misses must not land on some longer text.
    let is_strict =
        is_like_name && (purpose == Use::Look || is_role || word.contains(['_', '/', '[']) || word.len() < 3);
    (!(is_role && purpose == Use::Look)).then(|| Phrase::new(word, if is_strict { Fit::Tooltip } else { Fit::Loose }))
}

/// Where the page shows the words of an `--in`: as text, or failing that as a label or a field's value.
fn anchors<'a>(directory: &'a Target, place: &str) -> Vec<Match<'a>> {
    let (tree, phrase) = (&directory.page.tree, Phrase::new(place.trim_start_matches("text="), Fit::Loose));
    let mut found = pick::anchors(tree, directory.extent(), &phrase);
    if found.is_empty() {
        let holds = |node: &Node| node.value().is_some_and(|value| value.trim().eq_ignore_ascii_case(place.trim()));
        found.extend(directory.descendants().filter(holds).filter_map(Node::dom).map(Match::named));
        found.extend(pick::best(tree, pick::candidates(tree, directory.extent(), &phrase, Use::Look), Use::Look));
    }
    found
}

fn no_such_words(place: &str) -> Error {
    Error::NotFound(format!("--in {}: No such words on the page", quoted(place, 120)))
}

fn is_of_use(target: &Target, purpose: Use) -> bool {
    let serves = |node: Node| purpose.rank(node).is_some();
    let stands_for_field = |dom: DomNode| matches!(dom.tag(), "label" | "input" | "select" | "textarea");
    let is_fit = match purpose {
        Use::Look => return target.dom().is_some() || target.is_root(),
        Use::Click => target.node().is_control() || target.dom().is_some_and(stands_for_field),
        _ => {
            serves(target.node())
                || target.dom().is_some_and(stands_for_field)
                || target.descendants().filter(|it| it.role() != Role::Option && it.is_field()).take(2).count() == 1
        }
    };
    is_fit && !is_covered(target)
}

fn is_covered(target: &Target) -> bool {
    target.dom().is_some_and(|dom| !target.is_root() && target.page.tree.is_covered(dom))
}

/// Whether `name` is that of a twin of `stem`, as `edit_btn_2` is.
fn is_numbered(name: &str, stem: &str) -> bool {
    name.rsplit_once('_').is_some_and(|(start, number)| start == stem && number.parse::<u32>().is_ok()) || name == stem
}

fn as_matches<'a>(page: &'a Target, targets: &[Target]) -> Vec<Match<'a>> {
    targets.iter().filter_map(|target| page.page.tree.dom().element(target.element())).map(Match::named).collect()
}

fn entries(page: &Target, found: &[Match<'_>]) -> Vec<Entry> {
    found.iter().map(|it| Entry::Element(page.at_element(it.element.element()))).collect()
}

fn elements(found: Vec<Entry>) -> Vec<Target> {
    found.into_iter().filter_map(|entry| if let Entry::Element(target) = entry { Some(target) } else { None }).collect()
}
