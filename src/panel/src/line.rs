//! The text being edited, with a cursor that moves by whole characters as a reader sees them.

use unicode_segmentation::UnicodeSegmentation;

use super::keys::Motion;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub before: String,
    pub after: String,
}

impl Line {
    /// With the cursor at the end.
    pub fn new(text: &str) -> Self {
        Self { before: text.to_owned(), after: String::new() }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    pub fn go(&mut self, motion: Motion) {
        let passed = self.remove(motion);
        if is_forward(motion) { self.before += &passed } else { self.after.insert_str(0, &passed) }
    }

    /// Takes out what lies between the cursor and where `motion` leads.
    pub fn remove(&mut self, motion: Motion) -> String {
        if is_forward(motion) {
            let length = reach(motion, self.after.graphemes(true));
            self.after.drain(..length).collect()
        } else {
            let length = reach(motion, self.before.graphemes(true).rev());
            self.before.split_off(self.before.len() - length)
        }
    }

    /// Swaps the characters around the cursor, or the last two at the end of a line.
    pub fn transpose(&mut self) {
        if reach(Motion::LineEnd, self.after.graphemes(true)) == 0 {
            self.go(Motion::Left);
        }
        let dragged = self.remove(Motion::Left);
        self.go(Motion::Right);
        self.before += &dragged;
    }

    /// Goes to the same column of the line above. False on the first line.
    pub fn go_up(&mut self) -> bool {
        self.before.contains('\n') && self.change_line(Motion::LineStart, Motion::Left)
    }

    /// Goes to the same column of the line below. False on the last line.
    pub fn go_down(&mut self) -> bool {
        self.after.contains('\n') && self.change_line(Motion::LineEnd, Motion::Right)
    }

    fn change_line(&mut self, to_edge: Motion, over_break: Motion) -> bool {
        let column = self.before.graphemes(true).rev().take_while(|c| *c != "\n").count();
        for motion in [to_edge, over_break, Motion::LineStart] {
            self.go(motion);
        }
        let length: usize = self.after.graphemes(true).take_while(|c| *c != "\n").take(column).map(str::len).sum();
        self.before.extend(self.after.drain(..length));
        true
    }
}

pub fn is_forward(motion: Motion) -> bool {
    matches!(motion, Motion::Right | Motion::WordRight | Motion::LineEnd)
}

/// How many bytes of `characters`, which lead away from the cursor, the motion passes.
fn reach<'a>(motion: Motion, characters: impl Iterator<Item = &'a str> + Clone) -> usize {
    let gap_then_word = |is_in_word: fn(char) -> bool| {
        let is_gap = |c: &&str| !c.starts_with(is_in_word);
        let word = characters.clone().skip_while(is_gap).take_while(|c| !is_gap(c));
        characters.clone().take_while(is_gap).chain(word).map(str::len).sum()
    };
    match motion {
        Motion::Left | Motion::Right => characters.take(1).map(str::len).sum(),
        Motion::LineStart | Motion::LineEnd => characters.take_while(|c| *c != "\n").map(str::len).sum(),
        Motion::WordLeft | Motion::WordRight => gap_then_word(char::is_alphanumeric),
        Motion::ArgumentLeft => gap_then_word(|c| !c.is_whitespace()),
    }
}
