//! The text of "Copy as cURL", for bash or cmd.

use domshell_session::error::{Result, fail};
use domshell_shell::{Escapes, unescape};

use super::{Dump, cookie_header, pairs};

pub fn parse(command: &str) -> Result<Dump> {
    let is_for_cmd = command.contains(" ^\"") || command.lines().any(|line| line.trim_end().ends_with(" ^"));
    let Some(words) = words(&if is_for_cmd { without_carets(command) } else { command.to_owned() }) else {
        fail!("the cURL command has an unclosed quote; copy all of it");
    };
    let (mut dump, mut previous) = (Dump::default(), "");
    let mut rest = words.iter().skip_while(|word| *word == "$").skip(1);
    // "Copy all as cURL" gives many commands, perhaps for many sites.
    while let Some(word) = rest.next().filter(|word| *word != "curl") {
        let (option, value) = match word.split_once('=') {
            Some((option, value)) if option.starts_with("--") => (option, value),
            _ => (previous, word.as_str()),
        };
        match option {
            "-b" | "--cookie" => dump.cookies.extend(pairs(value)?),
            "-H" | "--header" => dump.cookies.extend(pairs(cookie_header(value).unwrap_or_default())?),
            "-e" | "--referer" | "-x" | "--proxy" | "-d" | "--data" | "--data-raw" => {}
            _ if value.starts_with("http") && dump.url.is_none() => dump.url = Some(value.to_owned()),
            _ => {}
        }
        previous = word;
    }
    Ok(dump)
}

/// What cmd.exe hands to a program. Outside plain quotes, a caret makes the next character literal.
fn without_carets(command: &str) -> String {
    let (mut plain, mut chars, mut quoted) = (String::new(), command.chars(), false);
    while let Some(char) = chars.next() {
        quoted ^= char == '"';
        match char {
            '^' if !quoted => plain.extend(chars.next()),
            _ => plain.push(char),
        }
    }
    plain
}

/// Splits by bash's quotes and expands nothing. `None` if a quote is left open.
fn words(command: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut chars) = (Vec::new(), String::new(), command.chars().peekable());
    while let Some(char) = chars.next() {
        match char {
            '\\' => word.extend(chars.next().filter(|next| !next.is_whitespace())),
            '\'' => word += &until(&mut chars, '\'', false)?,
            '"' => word += &until(&mut chars, '"', true)?,
            '$' if chars.next_if_eq(&'\'').is_some() => {
                word += &unescape(&until(&mut chars, '\'', true)?, Escapes::String).text;
            }
            _ if char.is_whitespace() => words.extend(Some(std::mem::take(&mut word)).filter(|word| !word.is_empty())),
            _ => word.push(char),
        }
    }
    words.push(word);
    Some(words)
}

/// The text up to the closing `quote`. In double quotes the backslashes that escape are dropped.
fn until(chars: &mut impl Iterator<Item = char>, quote: char, has_escapes: bool) -> Option<String> {
    let mut text = String::new();
    loop {
        match chars.next()? {
            char if char == quote => return Some(text),
            '\\' if has_escapes => match chars.next()? {
                escaped @ ('"' | '\\' | '$' | '`') if quote == '"' => text.push(escaped),
                other => text.extend(['\\', other]),
            },
            char => text.push(char),
        }
    }
}
