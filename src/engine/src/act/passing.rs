//! Messages that came and went while an action settled.

use domshell_probe::Passed;
use domshell_tree::view::{self, TextOptions};

use super::Action;
use super::changes::MAX_ANNOUNCED;
use crate::fs::Target;

impl Action<'_> {
    /// Words that look like no notice count only where `is_alone`, since a view in the making has many.
    pub(super) fn passed_messages(&self, before: &Target, after: &Target, is_alone: bool) -> Vec<String> {
        let mut passed: Vec<_> = self.passed.iter().filter(|message| message.is_notice || is_alone).collect();
        if passed.is_empty() {
            return Vec::new();
        }
        let (earlier, now) = (letters_shown(before), letters_shown(after));
        passed.retain(|Passed { text, is_notice, is_new }| {
            !now.contains(&letters(text)) && (*is_notice && *is_new || !earlier.contains(&letters(text)))
        });
        let is_part =
            |own: &&Passed| passed.iter().any(|other| other.text != own.text && other.text.contains(&own.text));
        passed.iter().filter(|own| !is_part(own)).take(MAX_ANNOUNCED).map(|message| message.text.clone()).collect()
    }
}

fn letters_shown(page: &Target) -> String {
    let tree = &page.page.tree;
    letters(&view::text(tree, tree.dom().extent(), TextOptions::default()))
}

fn letters(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).collect()
}
