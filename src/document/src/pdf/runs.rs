//! From a page's runs and fields to pieces.

use std::collections::BTreeSet;

use super::facts::{Page, Run, levelled};
use super::letters::{is_kana, is_right_to_left, is_unspaced, plain};
use super::links::Links;
use super::piece::{OVERLAP, Piece, is_one_phrase, median};
use super::text::Text;
use crate::html::is_figure;

/// The lot after those of the five turns. Left between the lines, furigana would break up the words that it explains.
const FURIGANA: u8 = 5;
const VERTICAL: u8 = 1;

/// The page's pieces for each way in which its text runs, the commonest way first. Each lot is turned level.
pub fn pieces_by_turn(page: &Page, links: &mut Links) -> Vec<Vec<Piece>> {
    let is_stacked = is_stacked(&page.runs);
    let mut lots = vec![Vec::new(); usize::from(FURIGANA) + 1];
    let has_kanji = |run: &&Run| run.text.contains(|letter| is_unspaced(letter) && !is_kana(letter));
    let kanji_size = median(page.runs.iter().filter(has_kanji).map(|run| run.size));
    for (order, run) in page.runs.iter().enumerate().filter(|(_, run)| !run.text.trim().is_empty()) {
        let size = run.size.max(1.0);
        let (turn, x, y, length) = if is_stacked && run.turn == 0 && run.length < size * 1.3 {
            (VERTICAL, run.x + run.length / 2.0 - size * 0.38, run.y - size * 0.88, size)
        } else {
            (run.turn, run.x, run.y, run.length)
        };
        let ((left, baseline), text) = (levelled(x, y, turn), Text::new(&plain(run.text.trim()), None));
        let is_bold = run.bold > 0;
        let mut piece = Piece { text, left, right: left + length, baseline, size, is_bold, starts_cell: false, order };
        piece.text = links.apply(&piece, turn);
        let is_furigana = size < kanji_size * 0.6 && run.text.chars().all(|letter| is_kana(letter) || letter == ' ');
        if let Some(lot) = lots.get_mut(usize::from(if is_furigana { FURIGANA } else { turn })) {
            lot.push(piece);
        }
    }
    for (turn, lot) in lots.iter_mut().enumerate() {
        let count = |is_kind: fn(char) -> bool| lot.iter().map(|it| it.text.as_str().matches(is_kind).count()).sum();
        let (right_to_left, letters): (usize, usize) = (count(is_right_to_left), count(char::is_alphabetic));
        let is_mirrored = right_to_left * 2 > letters;
        if !is_mirrored {
            mark_cell_starts(lot);
            *lot = joined_as_drawn(std::mem::take(lot));
        }
        if turn == 0 {
            add_fields(page, lot);
        }
        if is_mirrored {
            lot.iter_mut().for_each(|piece| (piece.left, piece.right) = (-piece.right, -piece.left));
        }
    }
    lots.sort_by_cached_key(|lot| std::cmp::Reverse(lot.iter().map(|piece| piece.text.as_str().len()).sum::<usize>()));
    lots
}

/// Chrome and others set vertical writing as level letters, one below another.
fn is_stacked(runs: &[Run]) -> bool {
    let is_letter = |run: &Run| run.turn == 0 && run.text.chars().count() == 1 && run.text.starts_with(is_unspaced);
    let is_below = |(above, run): &(&Run, &Run)| {
        is_letter(run)
            && (run.x - above.x).abs() < run.size * 0.2
            && (0.8..1.3).contains(&((run.y - above.y) / run.size))
    };
    runs.iter().zip(runs.iter().skip(1)).filter(is_below).count() * 2 > runs.len()
}

fn is_level_with(one: &Piece, next: &Piece) -> bool {
    (one.baseline - next.baseline).abs() < one.size.max(next.size) * 0.55
}

/// A full cell is as close to the next as a word is. But other rows nearby have a wide gap before the same edge.
fn mark_cell_starts(runs: &mut [Piece]) {
    let edges = |run: &Piece| [(false, (run.left * 5.0) as i32), (true, (run.right * 5.0) as i32)];
    let pairs = || runs.iter().zip(runs.iter().skip(1)).enumerate().filter(|(_, (one, next))| is_level_with(one, next));
    let after_gaps = pairs().map(|(_, pair)| pair).filter(|(one, next)| one.gap_to(next) > 1.5).map(|(_, next)| next);
    let known: BTreeSet<_> = after_gaps.flat_map(|run| edges(run).map(|edge| (edge, run.baseline as i32))).collect();
    let is_at_known_edge = |run: &Piece| {
        let (from, to) = ((run.baseline - run.size * 5.0) as i32, (run.baseline + run.size * 5.0) as i32);
        let [left, right] = edges(run).map(|edge| known.range((edge, from)..=(edge, to)).next().is_some());
        left || right && is_figure(run.text.as_str())
    };
    let starts = pairs().filter(|(_, (one, next))| one.gap_to(next) > 0.3 && is_at_known_edge(next));
    for index in starts.map(|(index, _)| index + 1).collect::<Vec<_>>() {
        runs.get_mut(index).into_iter().for_each(|run| run.starts_cell = true);
    }
}

fn joined_as_drawn(runs: Vec<Piece>) -> Vec<Piece> {
    let mut pieces = Vec::<Piece>::new();
    for run in runs {
        match pieces.last_mut() {
            Some(last) if last.is_copy_of(&run) => {}
            Some(last) if is_level_with(last, &run) && last.gap_to(&run) > OVERLAP && is_one_phrase(last, &run) => {
                last.absorb(run);
            }
            _ => pieces.push(run),
        }
    }
    pieces
}

/// Each value goes on the baseline of the nearest words beside it, as if drawn with them.
fn add_fields(page: &Page, pieces: &mut Vec<Piece>) {
    const MAX_LABELS: usize = 2000;
    let labels = pieces.len().min(MAX_LABELS);
    for field in &page.fields {
        let area = field.area;
        let first_line = area.top + 2.0..area.bottom.min(area.top + 24.0) + 2.0;
        let distance = |piece: &Piece| (area.left - piece.right).abs().min((piece.left - area.right).abs());
        let beside = pieces.iter().take(labels).filter(|piece| first_line.contains(&piece.baseline));
        let label = beside.min_by(|one, other| distance(one).total_cmp(&distance(other)));
        let alone = (first_line.end - 5.0, 9.0, usize::MAX);
        let (baseline, size, order) = label.map_or(alone, |label| (label.baseline, label.size, label.order));
        let text = Text::new(&plain(&field.text), None);
        // Inset, so that a space parts it from its label.
        let left = area.left + 2.0;
        let right = (left + field.text.chars().count() as f32 * size / 2.0).min(area.right - 2.0).max(left);
        pieces.push(Piece { text, left, right, baseline, size, is_bold: false, starts_cell: false, order });
    }
}
