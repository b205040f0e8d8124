//! What one bar offers, and whether it is safe to take.

use super::List;
use super::address::Lead;
use super::bar::{Bar, is_in_named_pager};
use super::numbers::Numbers;
use super::pieces::{Piece, Use};
use super::setting::form_sent_by;
use super::sign::Sign;

#[derive(Clone, Copy)]
pub(super) enum Verdict<'a, 'p> {
    Next(&'p Piece<'a>),
    More(&'p Piece<'a>),
    Last(&'p Piece<'a>),
    Unsure(&'p Piece<'a>),
}

impl<'a, 'p> Verdict<'a, 'p> {
    pub fn piece(self) -> &'p Piece<'a> {
        let (Self::Next(piece) | Self::More(piece) | Self::Last(piece) | Self::Unsure(piece)) = self;
        piece
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Trust {
    None,
    Doubtful,
    Sure,
}

pub(super) struct Judge<'a, 'p, 'j> {
    pub bar: &'j Bar<'a, 'p>,
    pub list: &'j List<'a, 'j>,
    pub has_steps: bool,
}

impl<'a, 'p> Judge<'a, 'p, '_> {
    /// The best first. A later one counts if an earlier one turns out not to be the list's.
    pub fn verdicts(&self) -> impl Iterator<Item = Verdict<'a, 'p>> + use<'a, 'p> {
        self.paging().into_iter().chain(self.more())
    }

    fn paging(&self) -> Option<Verdict<'a, 'p>> {
        let forward = self.forward();
        let trusted = |trust| forward.iter().copied().filter(move |piece| self.trust(piece) == trust);
        let row = self.bar.numbers.as_ref().map(|row| (row, self.trust_in_numbers(row)));
        let sure_row = row.filter(|(_, trust)| *trust == Trust::Sure).map(|(row, _)| row);
        let following = sure_row.and_then(Numbers::following);
        let next = trusted(Trust::Sure).find(|piece| piece.is_pressable());
        let is_counted_out = self.bar.tally.is_some_and(|tally| tally.is_at_end()) && following.is_none();
        match (next, following) {
            (Some(next), Some(number)) if may_skip(next, number) => return Some(Verdict::Next(number)),
            (Some(next), _) if is_counted_out && next.lead != Lead::Step => return Some(Verdict::Last(next)),
            (Some(piece), _) | (None, Some(piece)) => return Some(Verdict::Next(piece)),
            (None, None) => {}
        }
        let doubtful = trusted(Trust::Doubtful).find(|piece| piece.is_pressable());
        if let Some(dead) = trusted(Trust::Sure).next() {
            // While a page loads, its pager is often disabled.
            return Some(if self.bar.is_at_end() == Some(false) { Verdict::Unsure(dead) } else { Verdict::Last(dead) });
        }
        if let Some(row) = sure_row.filter(|row| row.is_at_end() && self.bar.is_at_end() == Some(true)) {
            return row.all.last().map(|last| Verdict::Last(last));
        }
        let is_step = |piece: &&Piece| piece.lead == Lead::Step && piece.is_pressable();
        let by_address = self.bar.with(|sign| !matches!(sign, Sign::Unrelated | Sign::More)).find(is_step);
        let is_unread = |(row, trust): &(&Numbers, Trust)| *trust != Trust::None && !row.is_at_end();
        let number = row.filter(is_unread).and_then(|(row, _)| row.following().or(row.all.get(1).copied()));
        let way_back = || {
            let is_back =
                |piece: &&Piece| piece.lead == Lead::Earlier || is_counted_out && piece.lead != Lead::Elsewhere;
            let back = self.bar.with(|sign| sign == Sign::Previous).find(is_back);
            back.filter(|_| {
                self.bar.is_at_end() != Some(false)
                    && self.bar.with(|it| it == Sign::Other).all(|it| it.lead != Lead::Paged)
            })
        };
        by_address
            .map(Verdict::Next)
            .or(doubtful.or(number).map(Verdict::Unsure))
            .or_else(|| way_back().map(Verdict::Last))
    }

    /// What may be the control for the next page, the plainest first.
    fn forward(&self) -> Vec<&'p Piece<'a>> {
        let signs = [Sign::NextPage, Sign::Next, Sign::Onward];
        let mut found: Vec<_> =
            signs.into_iter().flat_map(|wanted| self.bar.with(move |sign| sign == wanted)).collect();
        // The arrow or the word beside a control is not a second one.
        if found.iter().all(|piece| piece.usage == Use::Text) {
            found.extend(self.bar.arrows(self.list, false).1);
            found.extend(self.bar.with(|sign| sign == Sign::Hinted));
        }
        if found.is_empty() {
            found.extend(self.bar.arrows(self.list, true).1.or_else(|| self.bar.nameless_arrow()));
        }
        found
    }

    fn trust(&self, piece: &Piece<'a>) -> Trust {
        let is_named = is_in_named_pager(piece.node, self.list);
        let row = self.bar.numbers.as_ref().filter(|row| self.trust_in_numbers(row) != Trust::None);
        let is_counted = row.is_some() && !self.has_steps || self.bar.tally.is_some_and(|tally| tally.counts_items);
        let is_placed = is_counted || self.bar.tally.is_some() && !self.has_steps;
        let is_worded = matches!(piece.sign, Sign::NextPage | Sign::Next);
        let is_rel_next = piece.node.attr("rel").is_some_and(|rel| rel.split(' ').any(|it| it == "next"));
        let sure_if = |is_sure, otherwise| if is_sure { Trust::Sure } else { otherwise };
        let doubt = if is_worded { Trust::Doubtful } else { Trust::None };
        if piece.usage == Use::Text {
            let leads_back = self.bar.pieces.iter().any(|it| it.lead == Lead::Earlier);
            return sure_if(is_worded && (is_placed || leads_back || is_named), Trust::None);
        }
        match piece.lead {
            Lead::Away | Lead::Earlier if piece.is_pressable() => Trust::None,
            Lead::Step => Trust::Sure,
            Lead::Paged => sure_if(is_worded || is_placed || is_named || is_rel_next, Trust::None),
            _ if self.list.is_in_widget => Trust::None,
            Lead::Kin => sure_if(
                piece.sign == Sign::NextPage || is_placed || is_named || is_rel_next || is_worded && !self.has_steps,
                doubt,
            ),
            Lead::Elsewhere if piece.is_pressable() => match row {
                Some(row) if self.trust_in_numbers(row) == Trust::Sure => Trust::Sure,
                _ => sure_if(is_counted && is_worded, if is_placed { doubt } else { Trust::None }),
            },
            _ if piece.sign == Sign::Hinted => sure_if(is_named && is_placed, Trust::None),
            _ => match form_sent_by(piece.node) {
                Some(form) if form.attr_is("method", "post") => sure_if(
                    is_counted && (is_named || self.bar.tally.is_some()),
                    if is_placed { Trust::Doubtful } else { doubt },
                ),
                Some(_) => sure_if(is_counted || is_named && !self.has_steps, doubt),
                None => sure_if(is_placed || is_named && !self.has_steps || self.is_plain_pair(piece), doubt),
            },
        }
    }

    /// "Next page", or "Next" beside "Previous", with no sign of a form.
    fn is_plain_pair(&self, next: &Piece<'a>) -> bool {
        let has_previous = self.bar.with(|sign| sign == Sign::Previous).next().is_some();
        let is_plain = next.sign == Sign::NextPage || next.sign == Sign::Next && has_previous;
        is_plain && !self.has_steps && next.node.form().is_none()
    }

    fn trust_in_numbers(&self, row: &Numbers<'a, 'p>) -> Trust {
        let leads = |wanted: &[Lead]| row.all.iter().any(|piece| wanted.contains(&piece.lead));
        let Some(sample) = row.following().or(row.all.iter().copied().find(|it| it.is_pressable())) else {
            return Trust::None;
        };
        let is_named = is_in_named_pager(sample.node, self.list);
        let posts_page = sample.node.attr("href").is_some_and(|href| href.contains("Page$"));
        let has_arrows = self
            .bar
            .with(|sign| matches!(sign, Sign::Next | Sign::NextPage | Sign::Previous | Sign::Arrow { .. }))
            .any(|it| it.usage != Use::Text);
        let is_posted = form_sent_by(sample.node).is_some_and(|form| form.attr_is("method", "post"));
        let is_after = self.list.items_before(sample.node) > 0;
        match () {
            () if leads(&[Lead::Step, Lead::Earlier, Lead::Paged]) || posts_page => Trust::Sure,
            () if self.list.is_in_widget => Trust::None,
            () if is_named || self.bar.tally.is_some_and(|tally| tally.counts_items) => Trust::Sure,
            () if self.has_steps || row.current.is_none() && !has_arrows || !row.starts_at_one() && !has_arrows => {
                Trust::None
            }
            () if is_posted || leads(&[Lead::Elsewhere]) && !has_arrows => Trust::Doubtful,
            () if is_after || has_arrows => Trust::Sure,
            () => Trust::Doubtful,
        }
    }

    fn more(&self) -> Option<Verdict<'a, 'p>> {
        let piece = self.bar.with(|sign| matches!(sign, Sign::More | Sign::BareMore)).find(|it| it.is_pressable())?;
        let is_rel_next = piece.node.attr_is("rel", "next");
        let is_posted = form_sent_by(piece.node).is_some_and(|form| form.attr_is("method", "post"));
        Some(match (piece.sign, piece.lead) {
            (_, Lead::Away | Lead::Elsewhere | Lead::Earlier) => return None,
            (Sign::BareMore, Lead::Step | Lead::Paged) => Verdict::Next(piece),
            (Sign::BareMore, Lead::Kin) if is_rel_next => Verdict::Next(piece),
            (Sign::BareMore, _) if !is_in_named_pager(piece.node, self.list) => Verdict::Unsure(piece),
            _ if is_posted => Verdict::Unsure(piece),
            _ => Verdict::More(piece),
        })
    }
}

/// Whether a control that looks like "next" may lead further than the next number does.
fn may_skip(next: &Piece, number: &Piece) -> bool {
    let is_double = matches!(next.sign, Sign::Arrow { is_double: true, .. } | Sign::Hinted);
    match next.lead {
        Lead::Script => is_double,
        _ => number.lead != Lead::Script && !super::lead_to_one_page(next, number),
    }
}
