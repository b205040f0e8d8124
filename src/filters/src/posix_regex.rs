//! The regular expressions of `grep` and `sed`, translated for the regex library.

use std::str::Chars;

use fancy_regex::Regex;

use crate::error::{Error, Result};
use crate::wording::quoted;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Basic,
    Extended,
    Perl,
    Fixed,
}

pub fn compile(expression: &str, ignore_case: bool) -> Result<Regex> {
    Regex::new(&format!("{}{expression}", if ignore_case { "(?i)" } else { "" }))
        .map_err(|error| Error::Usage(format!("bad regular expression {}: {error}", quoted(expression, 80))))
}

/// Back-references and look-around need backtracking, which is cut short.
pub fn too_costly(error: fancy_regex::Error) -> Error {
    Error::Failed(format!("the regular expression is too costly ({error}); simplify it"))
}

pub fn translate(pattern: &str, dialect: Dialect) -> String {
    match dialect {
        Dialect::Perl => pattern.to_owned(),
        Dialect::Fixed => regex::escape(pattern),
        Dialect::Basic | Dialect::Extended => translate_posix(pattern, dialect == Dialect::Basic),
    }
}

fn translate_posix(pattern: &str, is_basic: bool) -> String {
    let mut expression = String::new();
    let mut rest = pattern.chars();
    // Nothing stands before this place that could be repeated.
    let mut at_start = true;
    let mut open_groups = 0;
    while let Some(c) = rest.next() {
        let escaped = if c == '\\' { rest.next() } else { None };
        let c = escaped.unwrap_or(c);
        let after = rest.as_str();
        let is_operator = match c {
            ')' if !is_basic && open_groups == 0 => false,
            '(' | ')' | '|' | '{' | '}' => escaped.is_some() == is_basic,
            '+' | '?' => escaped.is_some() == is_basic && !at_start,
            _ if escaped.is_some() => false,
            '*' => !at_start,
            '^' => !is_basic || at_start,
            '$' => !is_basic || after.is_empty() || after.starts_with(r"\)") || after.starts_with(r"\|"),
            _ => c == '.',
        };
        match (c, escaped) {
            ('{', _) if is_operator && after.starts_with(',') => expression += "{0",
            _ if is_operator => expression.push(c),
            ('[', None) => expression += &bracket(&mut rest),
            ('<', Some(_)) => expression += r"\b{start}",
            ('>', Some(_)) => expression += r"\b{end}",
            (_, Some('1'..='9' | 'b' | 'B' | 'd' | 'D' | 'n' | 'r' | 's' | 'S' | 't' | 'w' | 'W' | 'x')) => {
                expression.extend(['\\', c]);
            }
            _ => expression += &regex::escape(&c.to_string()),
        }
        open_groups += i32::from(is_operator && c == '(') - i32::from(is_operator && c == ')');
        at_start = is_operator && matches!(c, '(' | '|' | '^');
    }
    expression
}

/// The list after a `[`, in which a backslash is an ordinary character except in `\n`, `\r` and `\t`.
pub fn bracket(rest: &mut Chars) -> String {
    let mut class = String::from("[");
    while let Some(c) = rest.next() {
        let after = rest.as_str();
        let is_first = matches!(class.as_str(), "[" | "[^");
        match c {
            ']' if !is_first => return class + "]",
            '^' if class == "[" => class.push(c),
            '-' if !is_first && !after.starts_with(']') => class.push(c),
            '\\' if after.starts_with(['n', 'r', 't']) => class.push(c),
            _ => match after.strip_prefix(':').and_then(|text| text.split_once(":]")).filter(|_| c == '[') {
                Some((name, after)) => {
                    class += &named_class(name);
                    *rest = after.chars();
                }
                None => class += &regex::escape(&c.to_string()),
            },
        }
    }
    class
}

/// Letters and spaces of every script count, as in a UTF-8 locale.
fn named_class(name: &str) -> String {
    match name {
        "alpha" => r"\p{Alphabetic}".into(),
        "alnum" => r"\p{Alphabetic}0-9".into(),
        "lower" => r"\p{Lowercase}".into(),
        "upper" => r"\p{Uppercase}".into(),
        "space" => r"\s".into(),
        _ => format!("[:{name}:]"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_swaps_operators_and_text_in_the_basic_dialect() {
        assert_eq!(translate(r"\(a\|b\)+", Dialect::Basic), r"(a|b)\+");
        assert_eq!(translate(r"\(a\|b\)+", Dialect::Extended), r"\(a\|b\)+");
        assert_eq!(translate("*a^", Dialect::Basic), r"\*a\^");
    }

    #[test]
    fn a_list_takes_a_bracket_first_and_named_classes() {
        let regex = compile(&translate("^[][:alpha:]]*$", Dialect::Basic), false).unwrap();
        assert!(regex.is_match("é]").unwrap());
        assert!(!regex.is_match("1").unwrap());
    }

    #[test]
    fn a_bad_expression_is_a_usage_error() {
        assert!(matches!(compile("(", false), Err(Error::Usage(_))));
    }
}
