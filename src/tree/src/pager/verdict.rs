//! What one bar offers.

use super::address::Lead;
use super::bar::Bar;
use super::list::List;
use super::numbers::Numbers;
use super::piece::{Piece, Use};
use super::setting::{is_in_named_pager, posts_form};
use super::sign::Sign;
use super::tally::Tally;
use super::trust::{self, Trust};

#[derive(Clone, Copy)]
pub(super) enum Verdict<'a, 'p> {
    Next(&'p Piece<'a>),
    More(&'p Piece<'a>),
    /// With the piece that shows it.
    Last(&'p Piece<'a>),
    Unsure(&'p Piece<'a>),
}

impl<'a, 'p> Verdict<'a, 'p> {
    pub fn piece(self) -> &'p Piece<'a> {
        let (Self::Next(piece) | Self::More(piece) | Self::Last(piece) | Self::Unsure(piece)) = self;
        piece
    }
}

/// A bar may offer both pages and "Load more".
pub(super) fn all<'a, 'p>(bar: &Bar<'a, 'p>, list: &List) -> impl Iterator<Item = Verdict<'a, 'p>> + use<'a, 'p> {
    on_pages(bar, list).into_iter().chain(on_more(bar, list))
}

fn on_pages<'a, 'p>(bar: &Bar<'a, 'p>, list: &List) -> Option<Verdict<'a, 'p>> {
    let forward: Vec<_> = forward(bar, list).into_iter().map(|it| (it, trust::in_next(it, bar, list))).collect();
    let trusted = |wanted| forward.iter().filter(move |(_, trust)| *trust == wanted).map(|(piece, _)| *piece);
    let row_trust = bar.numbers.as_ref().map_or(Trust::None, |row| trust::in_numbers(row, bar, list));
    let row = bar.numbers.as_ref().filter(|_| row_trust == Trust::Sure);
    let is_counted_out = bar.tally.is_some_and(Tally::is_at_end);
    match (trusted(Trust::Sure).find(|piece| piece.is_pressable()), row.and_then(Numbers::following)) {
        (Some(next), Some(number)) if may_skip(next, number) => return Some(Verdict::Next(number)),
        (Some(next), None) if is_counted_out && next.lead != Lead::Step => return Some(Verdict::Last(next)),
        (Some(piece), _) | (None, Some(piece)) => return Some(Verdict::Next(piece)),
        (None, None) => {}
    }
    if let Some(dead) = trusted(Trust::Sure).next() {
        // While a page loads, its pager is often disabled.
        return Some(if bar.is_at_end() == Some(false) { Verdict::Unsure(dead) } else { Verdict::Last(dead) });
    }
    if let Some(row) = row.filter(|row| row.is_at_end() && bar.is_at_end() == Some(true)) {
        let last = *row.all.last()?;
        // A row may end where a block of pages does.
        let is_further = |it: &&Piece| it.node.id() > last.node.id() && it.is_pressable() && it.sign.may_lead_on();
        let further = bar.pieces.iter().filter(is_further).find(|it| matches!(it.lead, Lead::Step | Lead::Paged));
        return Some(match further {
            Some(link) if link.lead == Lead::Step => Verdict::Next(link),
            Some(link) if link.text.contains(['.', '…']) => Verdict::Unsure(link),
            _ => Verdict::Last(last),
        });
    }
    let by_address = bar.with(Sign::may_lead_on).find(|piece| piece.lead == Lead::Step && piece.is_pressable());
    let unread = bar.numbers.as_ref().filter(|row| row_trust != Trust::None && !row.is_at_end());
    let number = unread.and_then(|row| row.following().or(row.all.get(1).copied()));
    let doubtful = trusted(Trust::Doubtful).find(|piece| piece.is_pressable()).or(number);
    (by_address.map(Verdict::Next).or(doubtful.map(Verdict::Unsure))).or_else(|| only_way_back(bar).map(Verdict::Last))
}

/// What may be the control for the next page, the plainest first.
fn forward<'a, 'p>(bar: &Bar<'a, 'p>, list: &List) -> Vec<&'p Piece<'a>> {
    let first_two = |wanted| bar.with(move |sign| sign == wanted).take(2);
    let mut found: Vec<_> = [Sign::NextPage, Sign::Next, Sign::Onward].into_iter().flat_map(first_two).collect();
    if found.iter().all(|piece| piece.usage == Use::Text) {
        found.extend(bar.arrows(list, false).on.into_iter().chain(first_two(Sign::Hinted)));
    }
    if found.is_empty() {
        found.extend(bar.arrows(list, true).on.or_else(|| bar.nameless_arrow()));
    }
    found
}

/// Whether a control that looks like "next" may lead further than the next number does.
fn may_skip(next: &Piece, number: &Piece) -> bool {
    match next.lead {
        Lead::Script | Lead::Here => next.sign.is_double_arrow() || matches!(next.sign, Sign::Hinted | Sign::Blank),
        _ => number.lead != Lead::Script && !next.leads_to_page_of(number),
    }
}

/// The "Previous" of a pager that leaves "Next" out on its last page.
fn only_way_back<'a, 'p>(bar: &Bar<'a, 'p>) -> Option<&'p Piece<'a>> {
    let is_counted_out = bar.tally.is_some_and(Tally::is_at_end);
    let leads_back = |piece: &&Piece| piece.lead == Lead::Earlier || is_counted_out && piece.lead != Lead::Elsewhere;
    let may_go_on = |piece: &Piece| piece.is_pressable() && piece.sign.may_lead_on() && piece.lead != Lead::Earlier;
    let back = bar.with(|sign| sign == Sign::Previous).find(leads_back)?;
    (bar.is_at_end() != Some(false) && !bar.pieces.iter().any(may_go_on)).then_some(back)
}

fn on_more<'a, 'p>(bar: &Bar<'a, 'p>, list: &List) -> Option<Verdict<'a, 'p>> {
    let piece = bar.with(|sign| matches!(sign, Sign::More | Sign::BareMore)).find(|it| it.is_pressable())?;
    Some(match (piece.sign, piece.lead) {
        (_, Lead::Away | Lead::Elsewhere | Lead::Earlier) => return None,
        (Sign::BareMore, Lead::Step | Lead::Paged) => Verdict::Next(piece),
        (Sign::BareMore, Lead::Kin) if piece.node.attr_is("rel", "next") => Verdict::Next(piece),
        (Sign::BareMore, _) if !is_in_named_pager(piece.node, list) => Verdict::Unsure(piece),
        _ if posts_form(piece.node) => Verdict::Unsure(piece),
        _ => Verdict::More(piece),
    })
}

pub(super) fn shows_earlier_pages(bar: &Bar, list: &List) -> bool {
    let row = bar.numbers.as_ref().filter(|row| trust::in_numbers(row, bar, list) == Trust::Sure);
    if let Some(position) = row.and_then(|row| row.current).or(bar.tally.map(|tally| tally.from)) {
        return position > 1;
    }
    let has_links = bar.pieces.iter().any(|piece| matches!(piece.lead, Lead::Step | Lead::Paged));
    let leads_back = |piece: &Piece| match piece.lead {
        Lead::Earlier | Lead::Paged | Lead::Kin => true,
        Lead::Script => piece.sign != Sign::Back && !has_links,
        _ => false,
    };
    let words = bar.with(|sign| matches!(sign, Sign::Previous | Sign::Back));
    words.chain(bar.arrows(list, false).back).any(|piece| piece.is_pressable() && leads_back(piece))
}
