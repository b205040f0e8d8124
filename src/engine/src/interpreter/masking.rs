//! Shell text as it was written, without the words that are or may be secret.

use std::ops::Range;

use domshell_session::redact::{MASK, holds_secret};
use domshell_shell::{BUILTINS, WrittenWord, written_commands};
use domshell_tree::SharedSort;

use crate::command::Scope;

/// Whole words are hidden, since a secret can be quoted in more ways than can be looked for.
pub fn masked_source(scope: &Scope, source: &str) -> String {
    let known = [scope.call.secrets(), scope.mishaps.doubtful()].concat();
    let commands = written_commands(source);
    let mut hidden: Vec<_> = commands.iter().flat_map(|words| hidden_spans(scope, words, &known)).collect();
    hidden.shared_sort_by_key(|span| span.start);
    let (mut shown, mut at) = (String::new(), 0);
    for span in hidden {
        // There is nothing before one that lies within the last.
        if let Some(before) = source.get(at..span.start) {
            shown.extend([before, MASK]);
            at = span.end;
        }
    }
    shown += source.get(at..).unwrap_or_default();
    scope.session.redactor.log_line(&shown, &known)
}

fn hidden_spans(scope: &Scope, words: &[WrittenWord], known: &[String]) -> Vec<Range<usize>> {
    let Some((name, args)) = words.split_first() else { return Vec::new() };
    let texts: Vec<_> = args.iter().map(|word| word.text.clone()).collect();
    let own = match (scope.toolkit.commands.find(&name.text), texts.as_slice()) {
        // Nobody knows what a script, a function or a mistyped command would have done with its arguments.
        (Some(command), [verb, _, passed @ ..]) if command.name() == "script" && verb == "run" => passed.to_vec(),
        (Some(command), _) => scope.mishaps.without_plain(command.secrets_among(&texts)),
        (None, _) if BUILTINS.iter().any(|builtin| builtin.name == name.text) => Vec::new(),
        (None, _) => texts,
    };
    let is_hidden = |word: &&WrittenWord| {
        let is_own = own.contains(&word.text) || holds_secret(&word.text, &own);
        !word.is_variable && (is_own || known.contains(&word.text) || holds_secret(&word.text, known))
    };
    args.iter().filter(is_hidden).map(|word| word.span.clone()).collect()
}
