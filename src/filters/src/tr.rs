//! `tr`: characters replaced, deleted or squeezed.

use std::collections::{HashMap, HashSet};

use domshell_shell::{Escapes, unescape};

use crate::error::{Error, Result, fail};

#[derive(clap::Args)]
pub struct Options {
    /// Delete the characters of SET1
    #[arg(short, long)]
    delete: bool,
    /// Turn a run of one character of the last set into one
    #[arg(short, long)]
    squeeze_repeats: bool,
    /// Take all characters but those of SET1
    #[arg(short, long, short_alias = 'C')]
    complement: bool,
    /// Characters, ranges such as a-z, and classes such as [:digit:]
    set1: String,
    /// What the characters of SET1 become
    set2: Option<String>,
}

pub struct Translator {
    options: Options,
    /// Where each character stands in SET1.
    places: HashMap<char, usize>,
    /// SET2, unless that only says what to squeeze.
    replacements: Vec<char>,
    second_set: Option<HashSet<char>>,
    /// A run may go on from one line to the next.
    previous: Option<char>,
}

impl Translator {
    pub fn new(options: Options) -> Result<Self> {
        let (from, to) =
            (characters(&options.set1)?, options.set2.as_deref().map(without_repeat).map(characters).transpose()?);
        let translates = to.is_some() && !options.delete;
        match &to {
            None if options.delete == options.squeeze_repeats => {
                return Err(Error::Usage("give two sets, or one with -d or -s".into()));
            }
            Some(_) if options.delete && !options.squeeze_repeats => {
                return Err(Error::Usage("-d takes one set".into()));
            }
            Some(to) if translates && to.is_empty() => return Err(Error::Usage("SET2 is empty; -d deletes".into())),
            _ => {}
        }
        Ok(Self {
            options,
            places: from.into_iter().zip(0..).collect(),
            second_set: to.as_ref().map(|to| to.iter().copied().collect()),
            replacements: to.filter(|_| translates).unwrap_or_default(),
            previous: None,
        })
    }

    /// What the next piece of the text becomes.
    pub fn translate(&mut self, text: &str) -> String {
        let mut previous = self.previous;
        let kept = text.chars().filter(|c| !(self.options.delete && self.is_chosen(*c))).map(|c| self.replaced(c));
        let squeezed = kept.filter(|c| previous.replace(*c) != Some(*c) || !self.squeezes(*c)).collect();
        self.previous = previous;
        squeezed
    }

    fn is_chosen(&self, c: char) -> bool {
        self.places.contains_key(&c) != self.options.complement
    }

    fn replaced(&self, c: char) -> char {
        let replacement =
            self.places.get(&c).and_then(|place| self.replacements.get(*place)).or(self.replacements.last());
        replacement.copied().filter(|_| self.is_chosen(c)).unwrap_or(c)
    }

    fn squeezes(&self, c: char) -> bool {
        self.options.squeeze_repeats
            && self.second_set.as_ref().map_or_else(|| self.is_chosen(c), |set| set.contains(&c))
    }
}

const MAX_SET: usize = 200_000;

/// `[c*]` fills SET2 with `c`, as its last character does anyway.
fn without_repeat(set: &str) -> &str {
    let repeated = set.strip_prefix('[').and_then(|rest| rest.strip_suffix("*]"));
    repeated.filter(|text| unescape(text, Escapes::String).text.chars().count() == 1).unwrap_or(set)
}

/// The characters that a set spells, in order.
fn characters(set: &str) -> Result<Vec<char>> {
    // An escaped hyphen makes no range; a private-use character holds its place.
    const HYPHEN: char = '\u{f8ff}';
    let set = unescape(&set.replace(r"\-", &HYPHEN.to_string()), Escapes::String).text;
    let mut found = Vec::new();
    let mut rest = set.chars();
    while let Some(first) = rest.next() {
        let text = rest.as_str();
        if first == '['
            && let Some((name, after)) = text.strip_prefix(':').and_then(|text| text.split_once(":]"))
        {
            found.extend(class(name)?);
            rest = after.chars();
        } else if let Some(last) = text.strip_prefix('-').and_then(|text| text.chars().next()) {
            if last < first {
                fail!("the range {first}-{last} runs backwards; put a plain - last");
            }
            found.extend(first..=last);
            rest.nth(1);
        } else {
            found.push(if first == HYPHEN { '-' } else { first });
        }
        if found.len() > MAX_SET {
            fail!("a set may hold {MAX_SET} characters");
        }
    }
    Ok(found)
}

fn class(name: &str) -> Result<impl Iterator<Item = char>> {
    let belongs: fn(&char) -> bool = match name {
        "alnum" => char::is_ascii_alphanumeric,
        "alpha" => char::is_ascii_alphabetic,
        "blank" => |c| matches!(c, ' ' | '\t'),
        "cntrl" => char::is_ascii_control,
        "digit" => char::is_ascii_digit,
        "graph" => char::is_ascii_graphic,
        "lower" => char::is_ascii_lowercase,
        "print" => |c| !c.is_ascii_control(),
        "punct" => char::is_ascii_punctuation,
        "space" => |c| c.is_whitespace(),
        "upper" => char::is_ascii_uppercase,
        "xdigit" => char::is_ascii_hexdigit,
        _ => fail!("there is no class [:{name}:]"),
    };
    Ok(('\0'..='\x7f').filter(belongs))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::options;

    fn tr(line: &str) -> Result<Translator> {
        Translator::new(options(line))
    }

    #[test]
    fn replaces_or_deletes() {
        assert_eq!(tr("a-c XY").unwrap().translate("abcd"), "XYYd");
        assert_eq!(tr("-cd [:digit:]").unwrap().translate("a1é2\n"), "12");
        assert_eq!(tr("-ds a b").unwrap().translate("babcc"), "bcc");
    }

    #[test]
    fn a_run_is_squeezed_across_lines() {
        let mut squeezer = tr(r"-s \n").unwrap();
        assert_eq!([squeezer.translate("aa\n"), squeezer.translate("\n")], ["aa\n", ""]);
    }

    #[test]
    fn a_wrong_number_of_sets_is_a_usage_error_and_a_bad_set_a_failure() {
        assert!(matches!([tr("a"), tr("-d a b")], [Err(Error::Usage(_)), Err(Error::Usage(_))]));
        assert!(matches!([tr("z-a b"), tr("[:tea:] b")], [Err(Error::Failed(_)), Err(Error::Failed(_))]));
    }
}
