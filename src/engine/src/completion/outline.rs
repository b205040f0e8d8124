//! Outlines the element that the pointer rests on in the panel's output.

use std::cell::{Cell, RefCell};

use domshell_browser::FrameId;
use domshell_probe::Outline;
use domshell_session::Session;
use domshell_session::lanes::PerLane;
use domshell_session::reach::Tab;

use crate::command::Scope;
use crate::fs::Target;

/// How many words of a command line are tried as the directory that it listed.
const MOST_ARGUMENTS: usize = 3;

pub struct Outlines(PerLane<Outlined>);

#[derive(Default)]
struct Outlined {
    /// Counts hovers, so that a slow one does not draw after the pointer has moved on.
    hover: Cell<u64>,
    frame: RefCell<Option<(Tab, FrameId)>>,
}

impl Outlines {
    pub fn new(session: &Session) -> Self {
        Self(session.per_lane())
    }

    /// `word` was printed by `line`, which ran in `cwd`. `None` takes the outline away.
    pub async fn show(&self, scope: &Scope, word: Option<String>, cwd: &str, line: &str) {
        let outlined = self.0.of(scope.lane().number);
        let hover = outlined.hover.get() + 1;
        outlined.hover.set(hover);
        if let Some((tab, frame)) = outlined.frame.take() {
            drop(tab.probe(frame, &Outline { id: None }).await);
        }
        let Some(word) = word else { return };
        if let Some(target) = find(scope, &word, cwd, line).await.filter(|_| outlined.hover.get() == hover) {
            outlined.frame.replace(Some((target.tab.clone(), target.frame())));
            drop(target.tab.probe(target.frame(), &Outline { id: Some(target.element().id) }).await);
        }
    }
}

async fn find(scope: &Scope, word: &str, cwd: &str, line: &str) -> Option<Target> {
    for path in readings(word, cwd, line) {
        if let Ok(target) = scope.resolver().target(&path).await {
            return Some(target);
        }
    }
    None
}

/// The absolute paths that `word` may stand for, likeliest first: `ls main` prints names as seen from `main`.
fn readings(word: &str, cwd: &str, line: &str) -> Vec<String> {
    let root_length = if cwd.starts_with("~/windows/") { 4 } else { 3 };
    let root = cwd.split('/').take(root_length).collect::<Vec<_>>().join("/");
    let absolute = |path: &str| match path.chars().next() {
        Some('~' | '@' | '%') => path.to_owned(),
        Some('/') => format!("{root}{path}"),
        _ => format!("{cwd}/{path}"),
    };
    let first_command = line.split(['|', ';', '&']).next().unwrap_or_default();
    let arguments = first_command.split_whitespace().skip(1).filter(|argument| !argument.starts_with('-'));
    let directories = arguments.take(if word.starts_with(['~', '@', '/']) { 0 } else { MOST_ARGUMENTS });
    directories.map(|directory| absolute(&format!("{directory}/{word}"))).chain([absolute(word)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_read_where_it_was_printed() {
        assert_eq!(
            readings("go_btn", "~/tabs/7/main", "ls -l form | head"),
            ["~/tabs/7/main/form/go_btn", "~/tabs/7/main/go_btn"]
        );
        assert_eq!(readings("/footer", "~/windows/1/7/main", "find x"), ["~/windows/1/7/footer"]);
        assert_eq!(readings("@e4", "~/tabs/7", "snapshot main"), ["@e4"]);
    }
}
