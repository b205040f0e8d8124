//! The words after the format. One that is missing is empty, or 0.

use crate::error::Error;

pub struct Values<'a> {
    words: std::slice::Iter<'a, String>,
    /// A value that was no number counts as 0, and fails the command at the end.
    pub complaint: Option<Error>,
}

impl<'a> Values<'a> {
    pub fn new(words: &'a [String]) -> Self {
        Self { words: words.iter(), complaint: None }
    }

    pub fn left(&self) -> usize {
        self.words.len()
    }

    pub fn text(&mut self) -> &'a str {
        self.words.next().map_or("", String::as_str)
    }

    pub fn number<T: Default + From<u32>>(&mut self, parse: impl Fn(&str) -> Option<T>) -> T {
        let text = self.text().trim();
        let code = text.strip_prefix(['\'', '"']).and_then(|quoted| quoted.chars().next());
        let number = code.map(|c| u32::from(c).into()).or_else(|| parse(text));
        if number.is_none() && !text.is_empty() {
            self.complaint = Some(Error::Failed(format!("'{text}' is not a number of that kind")));
        }
        number.unwrap_or_default()
    }
}
