//! What a script says about itself: its description, its parameters, and the values that could be more of them.

use std::ops::Range;

use domshell_session::error::{Error, Result};
use domshell_shell::{join_quoted, quote, statements, words_before_cursor};
use serde::Serialize;

const MAX_PARAMETERS: usize = 99;
const MAX_NAME: usize = 30;

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Header {
    /// The comment at its top.
    pub description: Option<String>,
    /// `$1` and on.
    pub parameters: Vec<Parameter>,
    pub values: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Parameter {
    pub name: String,
    /// `None` if it must be given.
    pub default: Option<String>,
    pub secret: bool,
}

/// What a line types, chooses or uploads.
#[derive(Debug, PartialEq, Serialize)]
pub struct Value {
    pub line: usize,
    pub field: String,
    pub value: String,
    /// Where the command stands in the script.
    #[serde(skip)]
    span: Range<usize>,
    #[serde(skip)]
    words: Vec<String>,
}

impl Header {
    pub fn of(text: &str) -> Self {
        let top = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("#!"));
        let description = top.and_then(|line| line.strip_prefix("# ")).map(|words| words.trim().to_owned());
        let numbered = |number| Parameter { name: format!("${number}"), default: None, secret: false };
        let mut parameters: Vec<_> = (1..=last_argument(text)).map(numbered).collect();
        let mut values = Vec::new();
        for span in spans(text) {
            let rest = text.get(span.end..).unwrap_or_default().lines().next().unwrap_or_default();
            let statement = text.get(span.clone()).unwrap_or_default();
            if let Some((number, declared)) = declaration(statement, rest)
                && let Some(parameter) = number.checked_sub(1).and_then(|at| parameters.get_mut(at))
            {
                *parameter = declared;
            }
            values.extend(value(text, span));
        }
        Self { description, parameters, values }
    }

    /// As in a line of usage: `PASSWORD [NAME=Ann]`.
    pub fn usage(&self) -> String {
        let shown = |Parameter { name, default, .. }: &Parameter| match default.as_deref() {
            None => name.to_uppercase(),
            Some("") => format!("[{}]", name.to_uppercase()),
            Some(default) => {
                format!("[{}={}]", name.to_uppercase(), quote(&domshell_filters::wording::clipped(default, 30)))
            }
        };
        self.parameters.iter().map(shown).collect::<Vec<_>>().join(" ")
    }
}

/// The script with the value on `line` as its next argument, and that parameter's name.
pub fn with_parameter(text: &str, line: usize, name: Option<&str>) -> Result<(String, String)> {
    let Header { parameters, values, .. } = Header::of(text);
    let Some(Value { field, value, span, words, .. }) = values.iter().find(|value| value.line == line) else {
        let lines: Vec<_> = values.iter().map(|value| format!("{} ({})", value.line, value.field)).collect();
        let others =
            if lines.is_empty() { "nor has any other".into() } else { format!("these have: {}", lines.join(", ")) };
        return Err(Error::Usage(format!("line {line} has no typed value; {others}")));
    };
    let is_assigned = |span: Range<usize>| Some(text.get(span)?.split_once('=')?.0.to_owned());
    let spans = spans(text);
    let taken: Vec<_> =
        parameters.iter().map(|it| it.name.clone()).chain(spans.iter().cloned().filter_map(is_assigned)).collect();
    let name = name_for(name.unwrap_or(field), &taken);
    let written = words.iter().enumerate().map(|(at, word)| if at == 2 { format!("\"${name}\"") } else { quote(word) });
    let mut changed = text.to_owned();
    changed.replace_range(span.clone(), &written.collect::<Vec<_>>().join(" "));
    let is_preamble = |statement: &str| statement.starts_with("set -") || declaration(statement, "# name").is_some();
    let first_step = spans.into_iter().find(|span| !text.get(span.clone()).is_some_and(is_preamble));
    let start =
        text.get(..first_step.map_or(0, |span| span.start)).and_then(|top| top.rfind('\n')).map_or(0, |end| end + 1);
    changed.insert_str(start, &format!("{name}=${{{}:-{}}}\n", parameters.len() + 1, quote(value)));
    Ok((changed, name))
}

/// The script with each of its commands rewritten, and its comments and lines where they were.
pub fn with_statements(text: &str, rewrite: impl Fn(&str) -> String) -> String {
    let mut changed = text.to_owned();
    for span in spans(text).into_iter().rev() {
        changed.replace_range(span.clone(), &rewrite(text.get(span).unwrap_or_default()));
    }
    changed
}

/// A variable's name that is not `taken`.
pub(super) fn name_for(words: &str, taken: &[String]) -> String {
    let lower = words.trim_start_matches("text=").to_ascii_lowercase();
    let parts: Vec<_> = lower.split(|it: char| !it.is_ascii_alphanumeric()).filter(|part| !part.is_empty()).collect();
    let joined: String = parts.join("_").chars().skip_while(|it| !it.is_ascii_alphabetic()).take(MAX_NAME).collect();
    let stem = if joined.is_empty() { "value" } else { joined.trim_end_matches('_') };
    let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}_{number}")));
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}

/// Where each top-level command stands.
fn spans(text: &str) -> Vec<Range<usize>> {
    let mut end = 0;
    let span = |statement: String| {
        let starts_line = |at: &usize| {
            text.get(..*at)
                .is_some_and(|top| top.trim_end_matches([' ', '\t']).ends_with('\n') || top.trim().is_empty())
        };
        let start = text.get(end..)?.match_indices(&statement).map(|(at, _)| end + at).find(starts_line)?;
        end = start + statement.len();
        Some(start..end)
    };
    statements(text).unwrap_or_default().into_iter().filter_map(span).collect()
}

/// The highest `$N` outside single quotes and functions. Unquoted JavaScript has its arguments in any quotes.
fn last_argument(text: &str) -> usize {
    let in_statement = |statement: &str| {
        let (is_code, mut quote, mut last) = (statement.starts_with("js ") || statement.starts_with("eval "), None, 0);
        let mut characters = statement.char_indices();
        while let Some((at, character)) = characters.next() {
            match (character, quote) {
                ('\'' | '"', None) if !is_code => quote = Some(character),
                _ if quote == Some(character) => quote = None,
                (_, Some('\'')) => {}
                ('\\', _) => drop(characters.next()),
                ('$', _) => last = last.max(statement.get(at + 1..).and_then(argument_at).unwrap_or(0)),
                _ => {}
            }
        }
        last
    };
    let is_function = |statement: &&String| {
        statement.split(['{', '\n']).next().is_some_and(|head| {
            head.trim_end().ends_with("()") && !head.starts_with("js ") || head.starts_with("function ")
        })
    };
    let all = statements(text).unwrap_or_default();
    all.iter().filter(|it| !is_function(it)).map(|it| in_statement(it)).max().unwrap_or(0).min(MAX_PARAMETERS)
}

fn argument_at(after_dollar: &str) -> Option<usize> {
    match after_dollar.strip_prefix('{') {
        Some(inner) => inner.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok(),
        None => after_dollar.get(..1)?.parse().ok(),
    }
}

/// `name=${1:-default}`, `name=$1`, `: "${1:?name …}"` or `: "${1:-}" # name`. The last two are for secrets.
fn declaration(statement: &str, rest_of_line: &str) -> Option<(usize, Parameter)> {
    // Other commands may follow on its line.
    let statement = statement
        .find("}\";")
        .and_then(|end| statement.get(..end + 2))
        .filter(|_| statement.starts_with(": "))
        .unwrap_or(statement);
    let (code, comment) = match statement.split_once("\" # ").filter(|_| statement.starts_with(": ")) {
        Some((code, comment)) => (code, comment),
        None => (statement, rest_of_line.trim_start_matches([' ', '#'])),
    };
    let (variable, expansion) = match code.strip_prefix(": ") {
        Some(expansion) => (None, expansion),
        None => code.split_once('=').map(|(name, expansion)| (Some(name), expansion))?,
    };
    if variable.is_some_and(|name| !name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')) {
        return None;
    }
    let after_dollar = expansion.trim().trim_matches('"').strip_prefix('$')?;
    let number = argument_at(after_dollar)?;
    let operation = after_dollar.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or_default();
    let operation = operation.trim_start_matches(|it: char| it.is_ascii_digit()).trim_start_matches(':');
    let default = operation.strip_prefix('-').map(|word| words_of(&format!(": {word}")).split_off(1).join(" "));
    let name = variable.or_else(|| operation.strip_prefix('?').unwrap_or(comment).split_whitespace().next())?;
    let secret = variable.is_none() || domshell_session::redact::names_secret(name);
    Some((number, Parameter { name: name.to_owned(), default, secret }))
}

fn words_of(command: &str) -> Vec<String> {
    let mut words = words_before_cursor(&format!("{command} ")).before;
    words.resize(words.len().max(1), String::new());
    words
}

fn value(text: &str, span: Range<usize>) -> Option<Value> {
    let statement = text.get(span.clone())?.trim_end();
    let words = words_of(statement);
    let is_literal =
        join_quoted(&words) == statement || !statement.contains(['$', '`', ';', '|', '&', '<', '>', '#', '*', '{']);
    let ([command, field, value] | [command, field, value, _, _]) = words.as_slice() else { return None };
    let is_one_value =
        words.get(3).is_none_or(|flag| flag == "--in") && !field.starts_with('-') && !value.starts_with("--");
    (is_literal && is_one_value && ["fill", "select", "upload"].contains(&command.as_str())).then(|| Value {
        line: text.get(..span.start).unwrap_or_default().matches('\n').count() + 1,
        field: field.clone(),
        value: value.clone(),
        span: span.clone(),
        words: words.clone(),
    })
}
