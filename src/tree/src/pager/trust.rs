//! Whether a control that looks like a pager's is one. A link to a page is harmless; a button must prove more.

use super::address::Lead;
use super::bar::Bar;
use super::list::List;
use super::numbers::Numbers;
use super::piece::{Piece, Use};
use super::setting::{form_sent_by, is_in_named_pager, posts_form};
use super::sign::Sign;
use super::tally::Unit;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    None,
    Doubtful,
    Sure,
}

impl Trust {
    fn of(is_sure: bool, is_likely: bool) -> Self {
        match (is_sure, is_likely) {
            (true, _) => Self::Sure,
            (_, true) => Self::Doubtful,
            _ => Self::None,
        }
    }
}

/// What speaks for one control.
struct Evidence {
    /// It says "next" in a word that does not also mean "continue".
    is_worded: bool,
    /// It is in something that is called a pager.
    is_named: bool,
    has_numbers: bool,
    /// Page numbers or a range of items stand beside it.
    is_counted: bool,
    /// Those, or at least "2 of 6".
    is_placed: bool,
}

pub(super) fn in_next(piece: &Piece, bar: &Bar, list: &List) -> Trust {
    let has_numbers = bar
        .numbers
        .as_ref()
        .is_some_and(|row| bar.is_right_after(piece, row) && in_numbers(row, bar, list) == Trust::Sure);
    let evidence = Evidence {
        is_worded: matches!(piece.sign, Sign::NextPage | Sign::Next),
        is_named: is_in_named_pager(piece.node, list),
        has_numbers,
        is_counted: has_numbers || bar.counts(Unit::Items),
        is_placed: has_numbers || bar.tally.is_some(),
    };
    let Evidence { is_worded, is_named, is_counted, is_placed, .. } = evidence;
    if piece.usage == Use::Text {
        let leads_back = bar.pieces.iter().any(|it| it.lead == Lead::Earlier);
        return Trust::of(is_worded && (is_placed || is_named || leads_back), false);
    }
    let is_rel_next = piece.node.attr("rel").is_some_and(|rel| rel.split(' ').any(|it| it == "next"));
    let is_marked = is_placed || is_named || is_rel_next;
    match piece.lead {
        Lead::Away | Lead::Earlier if piece.is_pressable() => Trust::None,
        Lead::Step => Trust::Sure,
        // A lone `»` may as well lead to the last page.
        Lead::Paged if piece.sign.is_double_arrow() => Trust::of(is_rel_next, is_marked),
        Lead::Paged => Trust::of(is_worded || is_marked, false),
        _ if list.is_in_widget => Trust::None,
        Lead::Kin => Trust::of(is_counted || !bar.has_steps && (is_worded || is_marked), is_worded),
        // So are the next chapter and the next article.
        Lead::Elsewhere if piece.is_pressable() => {
            Trust::of(has_numbers || is_counted && is_worded, is_worded && bar.counts(Unit::Pages))
        }
        _ if piece.sign == Sign::Hinted => Trust::of(is_named && is_placed, false),
        _ => in_button(piece, bar, list, &evidence),
    }
}

fn in_button(piece: &Piece, bar: &Bar, list: &List, evidence: &Evidence) -> Trust {
    let &Evidence { is_worded, is_named, has_numbers, is_counted, is_placed } = evidence;
    let is_likely = is_worded || is_placed;
    if is_named && (is_counted || bar.counts(Unit::Pages) && piece.node.form().is_none()) {
        return Trust::Sure;
    }
    if bar.has_other_button_beside(piece) && !is_named && !has_numbers && piece.text.contains(char::is_alphabetic) {
        return Trust::of(false, is_likely);
    }
    if posts_form(piece.node) {
        return Trust::of(bar.counts(Unit::Items), is_likely);
    }
    if is_counted || bar.has_steps {
        return Trust::of(is_counted, is_likely);
    }
    // A carousel's arrows are often labelled as pages too.
    if !is_named && !is_placed && !piece.text.contains(char::is_alphabetic) && list.is_of_pictured_cards() {
        return Trust::of(false, is_likely);
    }
    if piece.node.form().is_some() {
        let is_plain = piece.sign == Sign::NextPage && form_sent_by(piece.node).is_none();
        return Trust::of(is_named || is_plain, is_likely);
    }
    if is_named || piece.sign == Sign::NextPage || bar.counts(Unit::Pages) {
        return Trust::Sure;
    }
    // They turn the pictures beside them.
    if list.branch_of(piece.node).rendered().any(|it| it.tag() == "img" && !bar.has_control_around(it)) {
        return Trust::None;
    }
    // They turn to the next article.
    if piece.node.ancestors().any(|outer| outer.tag() == "article") {
        return Trust::of(false, is_likely);
    }
    let is_arrow = matches!(piece.sign, Sign::Arrow { .. } | Sign::Blank) || piece.text.is_empty();
    let is_pair = is_worded && bar.has_previous_right_before(piece) && list.items_before(piece.node) > 0;
    Trust::of(is_pair || is_arrow && is_placed, is_likely)
}

pub(super) fn in_numbers(row: &Numbers, bar: &Bar, list: &List) -> Trust {
    let leads = |wanted: &[Lead]| row.all.iter().any(|piece| wanted.contains(&piece.lead));
    let Some(sample) = row.following().or(row.all.iter().copied().find(|it| it.is_pressable())) else {
        return Trust::None;
    };
    if leads(&[Lead::Step, Lead::Earlier, Lead::Paged]) || sample.postback_page().is_some() {
        return Trust::Sure;
    }
    if list.is_in_widget {
        return Trust::None;
    }
    if is_in_named_pager(sample.node, list) || bar.counts(Unit::Items) {
        return Trust::Sure;
    }
    let is_turner = |sign| matches!(sign, Sign::Next | Sign::NextPage | Sign::Previous | Sign::Arrow { .. });
    let has_turner = bar.with(is_turner).any(|it| it.usage != Use::Text);
    if bar.has_steps || !has_turner && (row.current.is_none() || !row.starts_at_one()) {
        return Trust::None;
    }
    // With nothing else to go by, they could be sizes, marks or steps.
    let is_bare = list.items_before(sample.node) > 0 && !leads(&[Lead::Elsewhere]) && !bar.has_caption;
    let is_form = sample.node.form().is_some() && !leads(&[Lead::Kin]);
    Trust::of(!is_form && (has_turner || is_bare), true)
}
