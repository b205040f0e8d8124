//! Numbers in a pager's words, such as "1–10 of 57" and "Page 2 of 6".

use super::vocabulary::{Word, words_of};

/// The zero of Latin, Arabic, Persian, Devanagari, Bengali, Thai, Burmese and full-width digits.
const ZEROS: [char; 8] = ['0', '٠', '۰', '०', '০', '๐', '၀', '０'];
/// In bytes, of a tally and of the words before its total.
const MAX_LENGTH: usize = 200;
const MAX_BETWEEN: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unit {
    /// "2 / 6" may as well count pictures or steps.
    Unsaid,
    Pages,
    Items,
}

/// How far through the list the page says it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tally {
    pub from: u64,
    pub to: u64,
    /// `None` for "of many".
    pub total: Option<u64>,
    pub unit: Unit,
}

impl Tally {
    pub fn is_at_end(self) -> bool {
        self.total == Some(self.to)
    }
}

/// A number, and the text between it and the next.
pub(super) struct Figure<'t> {
    pub value: u64,
    after: &'t str,
}

fn digit(letter: char) -> Option<u64> {
    ZEROS.iter().find_map(|&zero| u64::from(letter).checked_sub(zero.into()).filter(|&value| value < 10))
}

fn is_digit(letter: char) -> bool {
    digit(letter).is_some()
}

pub(super) fn figures(text: &str) -> Vec<Figure<'_>> {
    let mut found = Vec::new();
    let mut rest = text.trim_start_matches(|letter| !is_digit(letter));
    while !rest.is_empty() {
        let mut value = 0_u64;
        loop {
            let append = |value: u64, digit| value.saturating_mul(10).saturating_add(digit);
            value = rest.chars().map_while(digit).fold(value, append);
            rest = rest.trim_start_matches(is_digit);
            let is_thousands = |group: &&str| group.chars().map_while(digit).count() == 3;
            match rest.strip_prefix([',', '.', '\'', '٬', '\u{a0}', '\u{202f}']).filter(is_thousands) {
                Some(group) => rest = group,
                None => break,
            }
        }
        let (after, later) = rest.split_at(rest.find(is_digit).unwrap_or(rest.len()));
        found.push(Figure { value, after });
        rest = later;
    }
    found
}

/// `shown` is the number of items on the page.
pub(super) fn of(text: &str, shown: usize) -> Option<Tally> {
    if text.len() > MAX_LENGTH {
        return None;
    }
    let (figures, words) = (figures(text), words_of(text));
    if words.contains(&Word::Step) {
        return None;
    }
    let items = figures.windows(3).find_map(|three| item_range(three, shown));
    let pages = || figures.windows(2).find_map(|two| page_position(two, &words));
    items.or_else(pages).or_else(|| open_range(&figures, shown))
}

/// Whether it is just "Page", as before a page's number.
pub(super) fn names_page(text: &str) -> bool {
    words_of(text) == [Word::Page]
}

/// As "Step 2 of 4" does.
pub(super) fn names_step(text: &str) -> bool {
    text.len() <= MAX_LENGTH && text.contains(is_digit) && words_of(text).iter().take(2).any(|&it| it == Word::Step)
}

fn says_of(between: &str) -> bool {
    between.contains('/') || words_of(between).contains(&Word::Of)
}

fn is_span(from: &Figure, to: &Figure) -> bool {
    let between = from.after.trim();
    (1..=to.value).contains(&from.value)
        && (1..=4).contains(&between.chars().count())
        && !says_of(between)
        && !between.contains([':', ',', '.'])
}

fn spans_exactly(from: &Figure, to: &Figure, shown: usize) -> bool {
    is_span(from, to) && to.value - from.value + 1 == shown as u64
}

fn item_range(three: &[Figure], shown: usize) -> Option<Tally> {
    let [first, second, third] = three else { return None };
    let read = |from: &Figure, to: &Figure, total: &Figure, between: &str| {
        // Without a known "of", only the count tells it from the days of a week.
        let is_range = is_span(from, to) && says_of(between) || spans_exactly(from, to, shown);
        let is_worded =
            between.len() <= MAX_BETWEEN && between.contains(|it: char| it.is_alphabetic() || "/(".contains(it));
        let is_exact = words_of(between).len() <= 2 && !total.after.starts_with('+');
        let tally = Tally { from: from.value, to: to.value, total: is_exact.then_some(total.value), unit: Unit::Items };
        (is_range && is_worded && to.value <= total.value).then_some(tally)
    };
    read(first, second, third, second.after).or_else(|| read(second, third, first, first.after))
}

fn page_position(two: &[Figure], words: &[Word]) -> Option<Tally> {
    let [page, pages] = two else { return None };
    let is_about_pages = words.contains(&Word::Page) || words.iter().all(|&word| word == Word::Of);
    (is_about_pages && says_of(page.after) && (1..=pages.value).contains(&page.value)).then_some(Tally {
        from: page.value,
        to: page.value,
        total: Some(pages.value),
        unit: if words.contains(&Word::Page) { Unit::Pages } else { Unit::Unsaid },
    })
}

fn open_range(figures: &[Figure], shown: usize) -> Option<Tally> {
    let [from, to] = figures else { return None };
    (spans_exactly(from, to, shown) && says_of(to.after)).then_some(Tally {
        from: from.value,
        to: to.value,
        total: None,
        unit: Unit::Items,
    })
}
