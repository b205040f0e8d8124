//! What one control or text would mean in a pager, by its words, its arrow or its markup.

use super::tally::figures;
use super::vocabulary::{Word, words_of};
use crate::DomNode;
use crate::sight::classes::{self, classes, is_among};
use crate::sight::icons;

/// In bytes. Anything longer is a title or a sentence.
pub(super) const MAX_LABEL: usize = 120;
/// How much of a control's inside is looked at.
const REACH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Number(u64),
    /// "Next page" or "Older posts", which no form says.
    NextPage,
    Next,
    /// A word that also means "continue", or an icon that only its markup calls next.
    Onward,
    /// Unknown words on something that its markup calls next.
    Hinted,
    Previous,
    Back,
    Arrow {
        points_right: bool,
        is_double: bool,
    },
    /// First, last, or several pages at once.
    Jump,
    /// "Load more" or "Show 24 more results".
    More,
    /// "More" alone, which may as well open a menu.
    BareMore,
    /// The next or more of something else, such as a month or filters.
    Unrelated,
    /// An icon of no known meaning.
    Blank,
    Other,
}

impl Sign {
    pub fn is_double_arrow(self) -> bool {
        matches!(self, Self::Arrow { is_double: true, .. })
    }

    /// Whether it could be on a link to the next page, which blogs even call "Previous".
    pub fn may_lead_on(self) -> bool {
        !matches!(self, Self::Unrelated | Self::More | Self::BareMore)
    }
}

/// `shown` is what it shows, `told` its label or tooltip, and `holders` its element and those that only wrap it.
pub(super) fn of(shown: &str, told: &str, holders: &[DomNode<'_>]) -> Sign {
    let (seen, said) = (of_words(shown, false), of_words(told, true));
    match (seen, said) {
        (Some(Sign::Number(number)), _) => return Sign::Number(number),
        (Some(Sign::Unrelated), _) | (_, Some(Sign::Unrelated)) => return Sign::Unrelated,
        (Some(Sign::Next | Sign::Onward), Some(Sign::NextPage)) => return Sign::NextPage,
        (Some(Sign::BareMore), Some(Sign::More | Sign::NextPage)) => return Sign::More,
        (Some(Sign::BareMore), _) if of_markup(holders) == Some(Sign::More) => return Sign::More,
        (Some(sign), _) => return sign,
        _ => {}
    }
    let has_words = shown.contains(char::is_alphabetic);
    let arrow = || of_glyphs(shown).or_else(|| of_icon(*holders.first()?));
    match (said, of_markup(holders)) {
        // The arrow of "Next ›" is often labelled with the number that it leads to.
        (Some(Sign::Number(_)), Some(marked)) if !has_words => marked,
        (Some(Sign::NextPage | Sign::Next | Sign::Onward), _) | (None, Some(Sign::Onward)) if has_words => Sign::Hinted,
        (Some(Sign::BareMore), _) => Sign::Other,
        (Some(sign), _) => sign,
        (None, Some(sign)) if !has_words => sign,
        _ if has_words => Sign::Other,
        _ if told.contains(char::is_alphabetic) && of_direction(&told.to_lowercase()).is_none() => Sign::Other,
        _ if matches!(shown.trim(), "…" | "..." | "•••" | "···") => Sign::Jump,
        _ => arrow().or_else(|| of_direction(told)).unwrap_or(if shown.is_empty() { Sign::Blank } else { Sign::Other }),
    }
}

/// A label for screen readers may be wordier than one that is shown.
fn of_words(text: &str, is_told: bool) -> Option<Sign> {
    if text.is_empty() || text.len() > MAX_LABEL {
        return None;
    }
    let (words, figures) = (words_of(text), figures(text));
    let has = |word| words.contains(&word);
    let unknown = words.iter().filter(|word| matches!(word, Word::Unknown | Word::Extras | Word::Step)).count();
    let is_plain = unknown == 0 || is_told && has(Word::Page) && unknown <= 3;
    let only_if_plain = |sign| if is_plain { sign } else { Sign::Unrelated };
    let fetches = has(Word::Load) || has(Word::Show);
    let names_page = has(Word::Page) || text.contains(['页', '頁']);
    Some(match figures.as_slice() {
        _ if has(Word::More) && !has(Word::Older) && !has(Word::Previous) => match () {
            () if has(Word::Extras) || names_page => Sign::Unrelated,
            // "Last" is also the Norwegian for "load".
            () if (fetches || has(Word::Last)) && unknown <= 2 => Sign::More,
            () if has(Word::Items) => only_if_plain(Sign::More),
            () => only_if_plain(Sign::BareMore),
        },
        _ if has(Word::Next) || has(Word::Older) => match () {
            () if fetches && !names_page && (has(Word::Load) || has(Word::Items) || !figures.is_empty()) => {
                if has(Word::Extras) || unknown > 1 { Sign::Unrelated } else { Sign::More }
            }
            () if names_page || has(Word::Items) || has(Word::Older) => only_if_plain(Sign::NextPage),
            () => only_if_plain(Sign::Next),
        },
        _ if has(Word::Onward) && is_plain && names_page => Sign::NextPage,
        _ if has(Word::Onward) && is_plain => Sign::Onward,
        _ if has(Word::Previous) => only_if_plain(Sign::Previous),
        _ if has(Word::Back) && is_plain => Sign::Back,
        [only] if is_page_number(text, &words) => Sign::Number(only.value),
        _ if (has(Word::First) || has(Word::Last)) && is_plain => Sign::Jump,
        _ => return None,
    })
}

fn is_page_number(text: &str, words: &[Word]) -> bool {
    let is_frame = |letter: char| letter.is_alphanumeric() || letter.is_whitespace() || "[](),.…|:'’".contains(letter);
    let is_about_page = |word: &Word| matches!(word, Word::Page | Word::Current);
    if words.is_empty() {
        return text.chars().all(is_frame);
    }
    words.iter().any(is_about_page) && words.iter().all(|word| is_about_page(word) || *word == Word::Filler)
}

fn of_glyphs(shown: &str) -> Option<Sign> {
    let count = |set: &str| shown.chars().filter(|&glyph| set.contains(glyph)).count();
    let right = count(">›→❯⟩〉＞▶►▸➔➜⟶⇨") + 2 * count("»≫⟫》⏩");
    let left = count("<‹←❮⟨〈＜◀◄◂⟵⇦") + 2 * count("«≪⟪《⏪");
    match (left, right) {
        _ if count("⇥⇤⏭⏮") > 0 || count("|") > 0 && left + right > 0 => Some(Sign::Jump),
        (0, 1..) | (1.., 0) => Some(Sign::Arrow { points_right: right > 0, is_double: left + right > 1 }),
        _ => None,
    }
}

fn parts(element: DomNode<'_>) -> impl Iterator<Item = DomNode<'_>> {
    std::iter::once(element).chain(element.descendants().take(REACH))
}

fn of_icon(element: DomNode<'_>) -> Option<Sign> {
    let file = || parts(element).find_map(|part| of_direction(part.attr("src")?.rsplit('/').next()?));
    let is_icon = |class: &&str| ["arrow", "chevron", "angle", "caret"].iter().any(|shape| class.contains(shape));
    let by_class = || parts(element).flat_map(classes).filter(is_icon).find_map(of_direction);
    icons::name(element).and_then(|name| of_direction(&name)).or_else(by_class).or_else(file)
}

/// Of an icon's name, such as `chevron-right`.
fn of_direction(name: &str) -> Option<Sign> {
    let has = |wanted: &[&str]| name.split([' ', '.']).flat_map(classes::words).any(|word| is_among(word, wanted));
    let points_right = has(&["right", "forward", "next"]);
    if has(&["first", "last", "end", "skip", "step", "bar", "pipe"]) {
        return Some(Sign::Jump);
    }
    (points_right || has(&["left", "back", "backward", "before", "prev", "previous"]))
        .then(|| Sign::Arrow { points_right, is_double: has(&["double", "chevrons", "angles", "fast", "d"]) })
}

/// By `rel`, classes and ids.
fn of_markup(holders: &[DomNode<'_>]) -> Option<Sign> {
    let names = |holder| {
        let stated =
            ["rel", "id", "data-testid", "data-action"].into_iter().filter_map(move |it| DomNode::attr(holder, it));
        // One design system starts all its classes with `next-`.
        let is_fusion = classes(holder).filter(|class| class.starts_with("next-")).nth(2).is_some();
        classes(holder).map(move |it| if is_fusion { it.trim_start_matches("next-") } else { it }).chain(stated)
    };
    let words: Vec<_> =
        holders.iter().copied().flat_map(names).flat_map(|name| name.split(' ')).flat_map(classes::words).collect();
    let has = |wanted: &[&str]| words.iter().any(|word| is_among(word, wanted));
    match (has(&["next", "nextpage", "nextpostslink"]), has(&["prev", "previous", "previouspostslink"])) {
        _ if has(&["quicknext", "quickprev"]) => Some(Sign::Jump),
        (true, _) | (_, true) if has(&["jump"]) && !has(&["nav"]) => Some(Sign::Jump),
        (true, false) => Some(Sign::Onward),
        (false, true) => Some(Sign::Back),
        _ if has(&["first", "last"]) => Some(Sign::Jump),
        _ if has(&["loadmore"]) || has(&["load"]) && has(&["more"]) => Some(Sign::More),
        _ => None,
    }
}
