//! Where the rows that are drawn now go on from those that are known.

use std::collections::HashMap;

use super::row::{Row, State};

/// More empty rows than this in a run are yet to be filled.
const MAX_BLANK_RUN: usize = 2;
/// So many rows may stay at the end of a list that grows.
const MAX_TRAILING: usize = 2;

/// In a list that draws only what is in view: the place in `drawn` of the first row after `known`. `None` if rows may
/// lie between them.
pub fn sequel_in_view(known: &[Row], drawn: &[Row]) -> Option<usize> {
    let Some(last) = known.last() else { return Some(0) };
    if let Some(index) = last.index.filter(|_| drawn.iter().all(|row| row.index.is_some())) {
        let next = drawn.iter().position(|row| row.index > Some(index)).unwrap_or(drawn.len());
        let touches = |row: &Row| row.index == Some(index) || row.index == Some(index + 1);
        return drawn.iter().any(touches).then_some(next);
    }
    let distance = |row: &Row| (row.place.top - last.place.top).abs() + (row.place.left - last.place.left).abs();
    // Rows move as those above are measured. Then the row before must agree too, and be no twin of it.
    let is_sure = |at: usize| {
        let (before, drawn_before) = (known.iter().rev().nth(1), at.checked_sub(1).and_then(|at| drawn.get(at)));
        let is_alone = drawn.iter().filter(|row| row.content == last.content).count() == 1;
        before.is_none_or(|before| {
            before.content != last.content && drawn_before.map_or(is_alone, |row| row.content == before.content)
        })
    };
    let rows = || drawn.iter().enumerate();
    let same = rows().filter(|(at, row)| row.content == last.content && (row.is_level_with(last) || is_sure(*at)));
    let nearest = same.min_by(|(_, one), (_, other)| distance(one).total_cmp(&distance(other)));
    // Its values may have changed meanwhile.
    nearest.or_else(|| rows().find(|(_, row)| row.is_level_with(last))).map(|(at, _)| at + 1)
}

/// How many of `drawn` follow `last` with none missing, up to the first that is yet to be filled.
pub fn unbroken(last: Option<&Row>, drawn: &[Row], widest_gap: f64) -> usize {
    let mut before = last;
    let (mut count, mut blanks) = (0, 0);
    for (at, row) in drawn.iter().enumerate() {
        let is_next = before.is_none_or(|before| match before.index.zip(row.index) {
            Some((earlier, index)) => index == earlier + 1,
            None => row.place.top - before.bottom() < widest_gap,
        });
        blanks = if row.state == State::Blank { blanks + 1 } else { 0 };
        if !is_next || row.state == State::Loading || blanks > MAX_BLANK_RUN {
            break;
        }
        if blanks == 0 {
            count = at + 1;
        }
        before = Some(row);
    }
    count
}

/// In a list that is drawn whole and has changed: how many of `known` stay as they are, and how many of `drawn` repeat
/// those. The rest of `known` is drawn anew or gone, as a total or a "Load more" is. `None` if they have no row in common.
pub fn junction(known: &[Row], drawn: &[Row], is_same_document: bool) -> Option<(usize, usize)> {
    let by_element: HashMap<_, _> = drawn.iter().map(|row| (row.element, row)).collect();
    let again = |row: &Row| by_element.get(&row.element).copied().filter(|_| is_same_document);
    // The same element stands for the same row, although its "2 minutes ago" has changed.
    let kept = known.iter().position(|row| again(row).is_some()).filter(|first| {
        let rest = known.get(*first..).unwrap_or_default();
        let agreeing = rest.iter().filter(|row| again(row).is_some_and(|it| it.content == row.content));
        drawn.len() > rest.len() || agreeing.count() * 2 > rest.len()
    });
    let by_content = || {
        (0..=MAX_TRAILING).find_map(|trailing| {
            let staying = known.get(..known.len().checked_sub(trailing)?)?;
            Some((staying.len(), overlap(staying, drawn))).filter(|(_, count)| *count > trailing)
        })
    };
    kept.map(|first| (first, 0)).or_else(by_content)
}

/// How many of a new page's first rows repeat the last of `known`. One row that is like the last is only that.
pub fn repeated(known: &[Row], drawn: &[Row]) -> usize {
    let count = overlap(known, drawn);
    let is_telling = drawn.iter().take(count).any(|row| Some(&row.content) != known.last().map(|last| &last.content));
    if is_telling { count } else { 0 }
}

fn overlap(known: &[Row], drawn: &[Row]) -> usize {
    let agrees = |count: &usize| {
        known.iter().rev().zip(drawn.iter().take(*count).rev()).all(|(one, other)| one.content == other.content)
    };
    (1..=known.len().min(drawn.len())).rev().find(agrees).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use domshell_probe::Place;
    use domshell_tree::ElementRef;

    use super::super::row::Content;
    use super::*;

    /// One row for each letter, from the `first` row on. `_` is blank and `?` loading.
    fn rows(letters: &str, first: usize, element: u32) -> Vec<Row> {
        let row = |(letter, at): (char, usize)| Row {
            content: Content::Cells(vec![(0, letter.to_string().into())]),
            element: ElementRef { frame: 0, id: element + at as u32 },
            index: None,
            place: Place { top: 20.0 * at as f64, left: 0.0, height: 20.0 },
            state: match letter {
                '_' => State::Blank,
                '?' => State::Loading,
                _ => State::Filled,
            },
        };
        letters.chars().zip(first..).map(row).collect()
    }

    #[test]
    fn rows_that_are_alike_are_told_apart_by_their_place() {
        assert_eq!(sequel_in_view(&rows("abxx", 0, 0), &rows("xxxxc", 2, 0)), Some(2));
        assert_eq!(sequel_in_view(&rows("abxx", 0, 0), &rows("xxc", 9, 0)), None);
    }

    #[test]
    fn a_row_is_known_again_although_it_has_moved_or_changed() {
        assert_eq!(sequel_in_view(&rows("abcd", 0, 0), &rows("cdef", 5, 0)), Some(2));
        assert_eq!(sequel_in_view(&rows("abcd", 0, 0), &rows("CDEF", 2, 0)), Some(2));
        assert_eq!(sequel_in_view(&rows("abcd", 0, 0), &rows("fg", 5, 0)), None);
    }

    #[test]
    fn rows_that_are_yet_to_be_filled_are_left_for_later() {
        for (letters, count) in [("ab?c", 2), ("a_b", 3), ("a___b", 1), ("ab_", 2), ("?a", 0)] {
            assert_eq!(unbroken(None, &rows(letters, 0, 0), 100.0), count, "{letters}");
        }
        assert_eq!(unbroken(None, &[rows("ab", 0, 0), rows("z", 50, 0)].concat(), 100.0), 2);
    }

    #[test]
    fn a_list_that_grows_loses_and_doubles_no_row() {
        for (known, drawn, element, joined) in [
            ("abc", "abcde", 0, "abcde"),
            ("abc", "ABCde", 0, "ABCde"),
            ("abc", "abcde", 50, "abcde"),
            ("abcd", "cdef", 50, "abcdef"),
            ("abT", "abcdU", 50, "abcdU"),
            ("abc", "def", 0, "abcdef"),
        ] {
            let (before, after) = (rows(known, 0, 0), rows(drawn, 0, element));
            let (staying, repeated) = junction(&before, &after, true).unwrap_or((known.len(), 0));
            assert_eq!([&known[..staying], &drawn[repeated..]].concat(), joined);
        }
        assert_eq!(junction(&rows("ab", 0, 0), &rows("xyz", 0, 0), false), None);
    }

    #[test]
    fn a_page_repeats_only_a_run_of_rows() {
        for (drawn, count) in [("cde", 0), ("bcd", 2), ("xbcd", 0)] {
            assert_eq!(repeated(&rows("abc", 0, 0), &rows(drawn, 0, 0)), count, "{drawn}");
        }
    }
}
