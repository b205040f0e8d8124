//! `read --row`: one JSON object, as `csv` prints them, into a variable for each column.

use serde_json::{Map, Value as Json};

use super::Outcome;
use crate::ast::is_name;
use crate::run::{MISUSE, Scope, Stop};
use crate::value::Value;
use crate::{Shell, Status};

/// The shell's own, which no file may set.
const RESERVED: [&str; 3] = ["IFS", "PWD", "REPLY"];

pub(super) async fn run(shell: &mut Shell, wanted: &[Value], scope: &Scope) -> Outcome {
    // A loop would take any status for the end of its rows.
    Ok(store(shell, wanted, scope).await.map_err(|message| {
        scope.io.complain(format!("read: {message}"));
        scope.host.note_refusal(scope.place.as_ref());
        Stop::Exit(MISUSE)
    }))
}

async fn store(shell: &mut Shell, wanted: &[Value], scope: &Scope) -> Result<Status, String> {
    let line = loop {
        match scope.io.stdin.read_line().await {
            Some(line) if line.trim().is_empty() => {}
            Some(line) => break line,
            None => return Ok(1),
        }
    };
    let row: Map<String, Json> = serde_json::from_str(&line)
        .map_err(|_| "--row takes one JSON object a line; write `csv FILE | while read --row; do …`")?;
    let text = |value: Json| match value {
        Json::String(text) => text,
        Json::Null => String::new(),
        other => other.to_string(),
    };
    let columns: Vec<_> = row.into_iter().map(|(title, value)| (title, text(value))).collect();
    let variables = if wanted.is_empty() { all(&columns) } else { chosen(&columns, wanted)? };
    for (name, value) in variables.into_iter().filter(|(name, _)| !RESERVED.contains(&name.as_str())) {
        shell.assign(&name, Value::new(value, true))?;
    }
    shell.assign("REPLY", Value::new(line.trim_end(), true))?;
    Ok(0)
}

/// Each column by its number, in lower case, and as it is spelt. Where names clash, the later of these wins, and then
/// the earlier column.
fn all(columns: &[(String, String)]) -> Vec<(String, &str)> {
    let numbered = columns.iter().zip(1..).map(|((_, value), number)| (format!("col{number}"), value.as_str()));
    let named = columns.iter().rev().map(|(title, value)| (name_for(title), value.as_str()));
    let named = named.filter(|(name, _)| is_name(name));
    numbered.chain(named.clone().map(|(name, value)| (name.to_lowercase(), value))).chain(named).collect()
}

/// Each word is a column, or `NAME=COLUMN`.
fn chosen<'a>(columns: &'a [(String, String)], wanted: &[Value]) -> Result<Vec<(String, &'a str)>, String> {
    let find = |word: &Value| {
        let (name, title) =
            word.text.split_once('=').map_or((name_for(&word.text), &*word.text), |(name, title)| (name.into(), title));
        let column = |is_meant: &dyn Fn(&str) -> bool| columns.iter().find(|(other, _)| is_meant(other));
        let found = column(&|other| other == title).or_else(|| {
            column(&|other| other.to_lowercase() == title.to_lowercase() || name_for(other).eq_ignore_ascii_case(title))
        });
        match found {
            Some(_) if !is_name(&name) => Err(format!("give the column a variable's name, as in name={title}")),
            Some((_, value)) => Ok((name, value.as_str())),
            None => {
                let titles: Vec<_> = columns.iter().map(|(title, _)| title.as_str()).collect();
                Err(format!("there is no column {title}, only {}", titles.join(", ")))
            }
        }
    };
    wanted.iter().map(find).collect()
}

/// "First name" gives `First_name`, and "2024 total" `_2024_total`.
fn name_for(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    if name.starts_with(|first: char| first.is_ascii_digit()) { format!("_{name}") } else { name }
}
