//! Where the rows that are drawn now go on from those that are known.

use super::row::{Row, State};

/// More empty rows than this in a run are yet to be filled.
const MAX_BLANK_RUN: usize = 2;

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

/// In a list that is drawn whole: how many of the first rows of `drawn` are the last of `known`. With `may_grow`, the
/// list was asked for more, and not for another page.
pub fn overlap(known: &[Row], drawn: &[Row], may_grow: bool) -> usize {
    let Some(last) = known.last() else { return 0 };
    let agreeing = |count: usize| {
        let pairs = known.iter().rev().zip(drawn.iter().take(count).rev());
        pairs.take_while(|(one, other)| one.content == other.content).count()
    };
    // The same element stands for the same row, although its "2 minutes ago" has changed.
    let kept = drawn.iter().position(|row| row.element == last.element).map(|at| at + 1);
    let has_grown = |count: &usize| {
        let pairs = known.iter().rev().zip(drawn.iter().take(*count).rev());
        *count < drawn.len()
            && (may_grow || pairs.filter(|(one, other)| one.content == other.content).count() * 2 > *count)
    };
    let by_content = || (1..=known.len().min(drawn.len())).rev().find(|count| agreeing(*count) == *count);
    // On another page, one row that is like the last is only that.
    let is_telling = |count: &usize| may_grow || drawn.iter().take(*count).any(|row| row.content != last.content);
    kept.filter(has_grown).or_else(|| by_content().filter(is_telling)).unwrap_or_default()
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
    fn no_row_is_lost_or_doubled_between_pages() {
        for (known, drawn, element, may_grow, count) in [
            ("abc", "abcde", 0, true, 3),
            ("abc", "ABCde", 0, true, 3),
            ("abc", "abcde", 50, true, 3),
            ("abcd", "cdef", 50, true, 2),
            ("abc", "def", 0, true, 0),
            ("abc", "defg", 0, false, 0),
            ("abc", "cde", 50, false, 0),
            ("abc", "bcd", 50, false, 2),
            ("abc", "xbcd", 50, false, 0),
        ] {
            assert_eq!(overlap(&rows(known, 0, 0), &rows(drawn, 0, element), may_grow), count, "{known} {drawn}");
        }
    }
}
