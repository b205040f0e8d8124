//! What the markup gives away about a control that has no label, such as a bare icon.

use crate::DomNode;

/// How much of the control's inside is looked at.
const REACH: usize = 6;
const MAX_LETTERS: usize = 40;
/// More classes than this are layout utilities, which say nothing of the control's job.
const MAX_CLASSES: usize = 3;
/// Its id, its picture's file, or its own classes.
pub(super) fn clue(control: DomNode<'_>) -> Option<String> {
    let parts = || std::iter::once(control).chain(control.descendants().take(REACH));
    let is_wordy = |id: &&str| id.chars().all(|letter| letter.is_alphabetic() || matches!(letter, '-' | '_'));
    let id = control.attr("id").filter(|id| id.len() > 2).filter(is_wordy).map(|id| format!("#{id}"));
    let file = parts().find_map(|part| part.attr("src")).filter(|source| !source.starts_with("data:"));
    let own: Vec<_> = classes(control).map(|class| format!(".{class}")).collect();
    let clues = [id, file.map(|file| short_address(file).into()), (own.len() <= MAX_CLASSES).then(|| own.concat())];
    clues.into_iter().flatten().find(|clue| (1..=MAX_LETTERS).contains(&clue.chars().count()))
}

fn classes(element: DomNode<'_>) -> impl Iterator<Item = &str> {
    element.attr("class").unwrap_or_default().split_whitespace()
}

/// The end of an address, which is all that tells an unlabelled link from the next.
pub(super) fn short_address(url: &str) -> &str {
    let last =
        url.split('?').next().unwrap_or(url).trim_end_matches(['/', '#']).rsplit(['/', '#']).next().unwrap_or(url);
    last.char_indices().nth(MAX_LETTERS).and_then(|(end, _)| last.get(..end)).unwrap_or(last)
}
