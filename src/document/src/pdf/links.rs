//! Finds the words under each link. A PDF gives a link only as a rectangle on the page.

use std::ops::Range;
use std::rc::Rc;

use super::facts::{Area, Page};
use super::letters::{is_unspaced, plain, width};
use super::piece::Piece;
use super::text::Text;

/// Each is tried against every run. Any further links are listed after the page's text.
const MAX_PLACED: usize = 1000;
const MAX_RUN_BYTES: usize = 2000;

pub struct Links(Vec<Target>);

struct Target {
    area: Area,
    address: Rc<str>,
    words: String,
    is_placed: bool,
}

impl Links {
    pub fn of(page: &Page) -> Self {
        let is_safe = |address: &&str| {
            let scheme = address.split_once(':').map_or("", |(scheme, _)| scheme);
            ["http", "https", "mailto"].iter().any(|safe| scheme.eq_ignore_ascii_case(safe))
        };
        let targets = page.links.iter().filter_map(|link| {
            let inward = || link.page.map(|number| format!("#page={number}").into());
            let address = link.address.as_deref().filter(is_safe).map(Rc::from).or_else(inward)?;
            Some(Target { area: link.area, address, words: plain(link.words.trim()), is_placed: false })
        });
        Self(targets.collect())
    }

    /// The text of one run, with its links.
    pub fn apply(&mut self, run: &Piece, turn: u8) -> Text {
        let (words, middle) = (run.text.as_str(), run.baseline - run.size * 0.3);
        let mut found = Vec::new();
        for target in self.0.iter_mut().take(if words.len() > MAX_RUN_BYTES { 0 } else { MAX_PLACED }) {
            let area = target.area.levelled(turn);
            if (area.top..=area.bottom).contains(&middle) && area.left < run.right && area.right > run.left {
                found.extend(covered(run, area, &target.words).map(|range| (range, target)));
            }
        }
        found.sort_by_key(|(range, _)| range.start);
        let (mut text, mut done) = (Text::default(), 0);
        for (range, target) in found {
            if let (Some(before), Some(linked)) = (words.get(done..range.start), words.get(range.clone())) {
                text.append(before, Text::new(linked, Some(&target.address)));
                (done, target.is_placed) = (range.end, true);
            }
        }
        text.append(words.get(done..).unwrap_or_default(), Text::default());
        text
    }

    /// The links out of the file that lie on no words, such as those on pictures.
    pub fn unplaced(self) -> Vec<Text> {
        let mut left: Vec<_> = self.0.into_iter().filter(|it| !it.is_placed && !it.address.starts_with('#')).collect();
        left.dedup_by(|one, other| one.address == other.address);
        left.iter().map(|target| Text::new(&target.address, Some(&target.address))).collect()
    }
}

/// Only the whole run's length is known, so where a letter lies is an estimate. `hint` or the ends of words settle it.
fn covered(run: &Piece, area: Area, hint: &str) -> Option<Range<usize>> {
    let words = run.text.as_str();
    let scale = run.width() / words.chars().map(width).sum::<f32>();
    let mut edges = vec![(0, run.left)];
    let mut x = run.left;
    for (index, letter) in words.char_indices() {
        x += width(letter) * scale;
        edges.push((index + letter.len_utf8(), x));
    }
    let nearest = |x: f32, is_fit: &dyn Fn(&str, &str) -> bool| {
        let fit = edges.iter().filter(|edge| words.split_at_checked(edge.0).is_some_and(|(a, b)| is_fit(a, b)));
        fit.min_by(|one, other| (one.1 - x).abs().total_cmp(&(other.1 - x).abs())).copied()
    };
    if !hint.is_empty()
        && let Some((start, x)) = nearest(area.left, &|_, after| after.starts_with(hint))
        && (x - area.left).abs() < run.size * 3.0
        && x < area.right + run.size * 3.0
        && (area.right.min(run.right) - area.left.max(run.left)) > (area.right - area.left) / 3.0
    {
        return Some(start..start + hint.len());
    }
    let is_in_word = |letter: char| letter.is_alphanumeric() && !is_unspaced(letter);
    let is_edge = |before: &str, after: &str| !(before.ends_with(is_in_word) && after.starts_with(is_in_word));
    let (start, end) = (nearest(area.left, &is_edge)?.0, nearest(area.right, &is_edge)?.0);
    let linked = words.get(start..end)?;
    let start = start + linked.len() - linked.trim_start().len();
    // A rectangle is a little wider than its words, and so touches the sign next to them.
    let is_stray = !hint.is_empty() && !linked.contains(char::is_alphanumeric) && !hint.contains(linked.trim());
    Some(start..start + linked.trim().len()).filter(|range| !range.is_empty() && !is_stray)
}
