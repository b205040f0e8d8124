use std::time::Duration;

use std::collections::{HashMap, HashSet};

use domshell_shell::{Escapes, unescape};

use super::input;
use crate::commands::prelude::*;

/// Replace, delete or squeeze characters
#[derive(Parser)]
#[command(name = "tr")]
pub struct Tr {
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

impl Command for Tr {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["ls | tr a-z A-Z", r"text | tr -s ' ' '\n'"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let (from, to) =
            (characters(&self.set1)?, self.set2.as_deref().map(without_repeat).map(characters).transpose()?);
        let translates = to.is_some() && !self.delete;
        match &to {
            None if self.delete == self.squeeze_repeats => {
                return Err(Error::Usage("give two sets, or one with -d or -s".into()));
            }
            Some(_) if self.delete && !self.squeeze_repeats => return Err(Error::Usage("-d takes one set".into())),
            Some(to) if translates && to.is_empty() => return Err(Error::Usage("SET2 is empty; -d deletes".into())),
            _ => {}
        }
        let to = to.unwrap_or_default();
        let places: HashMap<char, usize> = from.into_iter().zip(0..).collect();
        let is_chosen = |c: char| places.contains_key(&c) != self.complement;
        let last_set: HashSet<_> = to.iter().collect();
        let squeezes =
            |c| self.squeeze_repeats && if self.set2.is_some() { last_set.contains(&c) } else { is_chosen(c) };
        let translate = |c: char| {
            let replacement = places.get(&c).and_then(|place| to.get(*place)).or(to.last());
            replacement.copied().filter(|_| translates && is_chosen(c)).unwrap_or(c)
        };
        let source = input::open(cx, &[]).await?;
        let mut previous = None;
        while let Some(line) = source.next_line(cx).await {
            let kept = line.chars().filter(|c| !(self.delete && is_chosen(*c))).map(translate);
            cx.print(&kept.filter(|c| previous.replace(*c) != Some(*c) || !squeezes(*c)).collect::<String>())?;
        }
        Ok(())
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
