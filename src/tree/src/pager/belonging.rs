//! Whether a pager is this list's or another's.

use super::address::Lead;
use super::bar::Bar;
use super::list::List;
use super::piece::{Piece, Use};
use super::setting::is_in_named_pager;
use super::sign::Sign;
use super::tally::figures;
use crate::sight::classes::classes;
use crate::{DomId, DomNode, Extent, Role};

/// In letters, what may stand between a list and its pager.
const MAX_BETWEEN: usize = 300;
/// "Show more" is about whatever it follows, so hardly anything may stand before it.
const MAX_BEFORE_MORE: usize = 40;
/// In letters. Items with as many are never too slight to be a list.
const FULL_ITEM: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    Ours,
    /// Another list has as good a claim.
    Shared,
    Theirs,
}

/// The other lists and the text of the page.
pub(super) struct Neighbours<'a, 'l> {
    list: &'l List<'a, 'l>,
    /// Where each piece starts, and the number of letters up to its end.
    letters: Vec<(DomId, usize)>,
    rivals: Vec<Extent>,
    headings: Vec<DomId>,
}

impl<'a, 'l> Neighbours<'a, 'l> {
    pub fn new(list: &'l List<'a, 'l>, pieces: &[Piece<'a>]) -> Self {
        let weight = |piece: &Piece| {
            if matches!(piece.sign, Sign::Other | Sign::Unrelated) { letters_in(&piece.text) } else { 0 }
        };
        let running = pieces.iter().scan(0, |sum, piece| {
            *sum += weight(piece);
            Some((piece.node.id(), *sum))
        });
        let mut found = Self { list, letters: running.collect(), rivals: Vec::new(), headings: Vec::new() };
        let item = list.items.first().cloned().unwrap_or_default();
        let own: usize = list.tree.dom().nodes(item).filter_map(DomNode::text).map(letters_in).sum();
        let least = (own / 3).clamp(1, FULL_ITEM);
        for element in list.scope.rendered().filter(|it| it.text().is_none() && !list.is_in_item(*it)) {
            let is_heading = list.tree.node_of(element).is_some_and(|node| node.role() == Role::Heading);
            if is_heading && found.letters_within(&element.extent()) > 0 && !is_in_pager(element, list) {
                found.headings.push(element.id());
            }
            found.rivals.extend(found.items_of(element, least));
        }
        found
    }

    fn letters_within(&self, extent: &Extent) -> usize {
        let before = |id| {
            let count = self.letters.partition_point(|&(start, _)| start < id);
            count.checked_sub(1).and_then(|last| self.letters.get(last)).map_or(0, |&(_, sum)| sum)
        };
        before(extent.end).saturating_sub(before(extent.start))
    }

    /// The stretch of an element's children that are alike, if they make a list other than ours.
    fn items_of(&self, element: DomNode<'a>, least: usize) -> Option<Extent> {
        if self.list.extent.contains(&element.id()) {
            return None;
        }
        // Of what holds our list, only the later children can be another.
        let from = if self.list.is_within(element) { self.list.extent.end } else { element.id() };
        let is_row = |child: DomNode| {
            child.tag() == "tr"
                || self.list.tree.node_of(child).is_some_and(|it| matches!(it.role(), Role::Row | Role::Article))
        };
        let is_item = |child: &DomNode| {
            let letters = self.letters_within(&child.extent());
            let is_card =
                child.tag() == "li" || child.filled("class").is_some() && child.tag() != "td" && child.tag() != "span";
            is_row(*child) && letters > 0 || is_card && letters >= least
        };
        let children: Vec<_> = element.children().filter(|child| child.id() >= from).filter(is_item).collect();
        let is_list =
            |run: &&[DomNode]| run.len() >= if run.iter().all(|it| is_row(*it) || it.tag() == "li") { 2 } else { 3 };
        let run = children
            .chunk_by(|one, other| one.tag() == other.tag() && (is_row(*one) || look_alike(*one, *other)))
            .find(is_list)?;
        Some(run.first()?.id()..run.last()?.extent().end)
    }

    pub fn claim(&self, bar: &Bar, control: &Piece<'a>) -> Claim {
        let (span, at) = (self.list.span(), control.node.id());
        let is_after = at >= span.start;
        let between = if is_after { span.end..at } else { control.node.extent().end..span.start };
        let letters = self.letters_within(&between);
        let is_by_address = control.lead == Lead::Step;
        let is_more = matches!(control.sign, Sign::More | Sign::BareMore);
        if is_more && !is_by_address && (!is_after || letters > MAX_BEFORE_MORE + letters_of_count(bar)) {
            return Claim::Theirs;
        }
        let own = bar.extent();
        let is_the_bar = |rival: &Extent| own.contains(&rival.start) && self.letters_within(&(own.end..rival.end)) == 0;
        let rivals = || self.rivals.iter().filter(|rival| !is_the_bar(rival));
        let has_heading = self.headings.iter().any(|heading| between.contains(heading));
        let branch = self.list.branch_of(control.node);
        if rivals().any(|rival| branch.extent().contains(&rival.start)) {
            return Claim::Theirs;
        }
        let is_near = |rival: &Extent| branch.parent().is_some_and(|common| common.extent().contains(&rival.start));
        let is_followed =
            |rival: &Extent| rival.end <= at && self.letters_within(&(rival.end..own.start)) <= MAX_BEFORE_MORE;
        let is_parted = rivals().any(|rival| between.contains(&rival.start));
        let is_contested = is_parted || !is_after && rivals().any(|rival| is_near(rival) && is_followed(rival));
        match () {
            () if !is_after && (has_heading || is_parted || letters > MAX_BETWEEN) => Claim::Theirs,
            () if is_contested && has_heading => Claim::Theirs,
            () if is_contested => Claim::Shared,
            () if !has_heading && letters <= MAX_BETWEEN => Claim::Ours,
            () if is_by_address && has_heading && letters > MAX_BETWEEN => Claim::Shared,
            () if is_by_address => Claim::Ours,
            () => Claim::Theirs,
        }
    }
}

/// As in "You have seen 24 of 1,200 products".
fn letters_of_count(bar: &Bar) -> usize {
    let count = bar.pieces.iter().find(|piece| piece.usage == Use::Text && figures(&piece.text).len() > 1);
    count.map_or(0, |piece| letters_in(&piece.text))
}

/// The first class may be an item's own, as `post-12` is.
fn look_alike(one: DomNode<'_>, other: DomNode<'_>) -> bool {
    classes(one).next().is_none() || classes(one).take(2).any(|class| classes(other).take(2).any(|it| it == class))
}

/// As "Posts navigation" is, for screen readers.
fn is_in_pager(heading: DomNode<'_>, list: &List) -> bool {
    is_in_named_pager(heading, list) || heading.parent().is_some_and(|outer| outer.tag() == "nav")
}

fn letters_in(text: &str) -> usize {
    text.chars().filter(|letter| letter.is_alphanumeric()).count()
}
