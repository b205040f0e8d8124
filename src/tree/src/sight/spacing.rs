//! Words that only a margin keeps apart.

/// Whether two texts would read as one word or number without a space.
pub(crate) fn would_run_together(before: &str, after: &str) -> bool {
    let ends_word = |letter: char| letter.is_alphanumeric() || "%€~".contains(letter);
    let starts_word = |letter: char| letter.is_alphanumeric() || "$€£¥₹+-−".contains(letter);
    before.ends_with(ends_word) && after.starts_with(starts_word)
}
