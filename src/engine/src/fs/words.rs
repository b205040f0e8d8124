//! Targets that are the words on the screen.

use domshell_filters::wording::clipped;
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
        let Some(phrase) = self.phrase_of(word) else { return self.by_path(word).await };
        if self.takes_only_words(word) {
            let (found, _) = self.by_words(&phrase).await?;
            let miss = || Error::NotFound(format!("{}: No element says just this", clipped(word, 120)));
            return if found.is_empty() { Err(miss()) } else { Ok(found) };
        }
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

    /// The worst fit that counts.
    pub(super) fn loosest(self, usual: Fit) -> Fit {
        if self.is_exact { usual.min(Fit::Piece) } else { usual }
    }

    pub(super) fn phrase_of(self, word: &str) -> Option<Phrase> {
        fit_for(word, self.purpose).map(|fit| Phrase::new(word, self.loosest(fit)))
    }

    pub(super) fn takes_only_words(self, word: &str) -> bool {
        self.is_exact && is_spelt(word) && fit_for(word, self.purpose).is_some()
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
        let may_tell = all.len() > 1 && self.purpose != Use::Look && !self.is_exact;
        let Some(before) = self.caller.baseline(&page.tab).filter(|_| may_tell) else {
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

    /// Of several matches for some words, those in an open menu or dialog, or else those that are not put away.
    pub(super) async fn foremost(self, word: &str, found: Vec<Entry>) -> Vec<Entry> {
        let is_plain = word.chars().all(char::is_alphanumeric) && TypeFilter::parse(word).is_none();
        let is_words = word.contains("text=")
            || (is_plain || word.contains(|it: char| it.is_uppercase() || it == ' '))
                && fit_for(word, self.purpose).is_some();
        if !is_words || self.frozen.is_some() || !(2..=MAX_ASKED).contains(&found.len()) {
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

    /// The current directory, or the current page when outside one.
    pub(super) async fn directory(self) -> Result<Target> {
        if let Some(frozen) = self.frozen {
            return Ok(frozen.page.clone());
        }
        let start = match self.caller.position().cwd.tab() {
            Some(_) => self.cwd().await?,
            None => Entry::Tab { tab: self.caller.here().await?, window: None },
        };
        start.into_target(self).await
    }
}

/// What `text=` names: as for bare words, but a match within a word counts too, and the same letter case breaks a tie.
pub(super) fn by_text(directory: &Target, words: &str, purpose: Use, is_exact: bool) -> Vec<Target> {
    if is_exact {
        let tree = &directory.page.tree;
        let all = pick::candidates(tree, directory.extent(), &Phrase::new(words, Fit::Piece), purpose);
        return elements(entries(directory, &pick::best(tree, all, purpose)));
    }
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

/// Whether it is written as words are, and no name, role or id is.
pub(super) fn is_spelt(word: &str) -> bool {
    word.contains(|it: char| it.is_uppercase() || it.is_whitespace() || !it.is_ascii()) && !word.starts_with(['#', '@'])
}

/// The worst fit that counts. `None` for a word that can only be a path, a ref or a selector.
pub(super) fn fit_for(word: &str, purpose: Use) -> Option<Fit> {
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
    (!(is_role && purpose == Use::Look)).then_some(if is_strict { Fit::Tooltip } else { Fit::Loose })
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

pub(super) fn entries(page: &Target, found: &[Match<'_>]) -> Vec<Entry> {
    found.iter().map(|it| Entry::Element(page.at_element(it.element.element()))).collect()
}

pub(super) fn elements(found: Vec<Entry>) -> Vec<Target> {
    found.into_iter().filter_map(|entry| if let Entry::Element(target) = entry { Some(target) } else { None }).collect()
}
