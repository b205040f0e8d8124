use std::time::Duration;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::str::FromStr;

use super::input;
use crate::commands::prelude::*;

/// Sort lines, by code point unless told otherwise
#[derive(Parser)]
#[command(name = "sort", disable_help_flag = true)]
pub struct Sort {
    #[command(flatten)]
    order: Order,
    /// Sort by fields FIRST[,LAST], each perhaps with letters: -k2,2nr
    #[arg(short, long = "key", value_name = "KEY")]
    keys: Vec<Key>,
    /// What separates fields [default: blanks]
    #[arg(short = 't', long, value_name = "CHAR", allow_hyphen_values = true)]
    field_separator: Option<char>,
    /// Keep the first of equal lines
    #[arg(short, long)]
    unique: bool,
    /// Leave equal lines in their order
    #[arg(short, long)]
    stable: bool,
    /// Write to a file, which may be one of those read
    #[arg(short, long, value_name = "FILE")]
    output: Option<String>,
    /// Only see whether the lines are in order
    #[arg(short, long, conflicts_with = "output")]
    check: bool,
    /// Print help
    #[arg(long, action = clap::ArgAction::Help)]
    help: Option<bool>,
    /// Files in ~/tmp; otherwise the input
    files: Vec<String>,
}

impl Command for Sort {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["ls | sort -r", r"printf 'a,10\nb,9\n' | sort -t, -k2n"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        super::keep_equals_sign(args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let text = input::open(cx, &self.files).await.map_err(input::as_trouble)?.text().await;
        let whole_line = [Key { start: (1, 1), end: None, order: Order::default() }];
        let keys = if self.keys.is_empty() { &whole_line[..] } else { &self.keys };
        let order_of = |key: &Key| if key.order == Order::default() { self.order } else { key.order };
        let mut rows = Vec::new();
        for line in text.split_terminator('\n') {
            let rank = |key: &Key| {
                order_of(key).rank(key.text(line, self.field_separator, order_of(key).ignore_leading_blanks))
            };
            rows.push((keys.iter().map(rank).collect::<Vec<_>>(), line));
            input::check_size(rows.len() * keys.len() * 16)?;
            cx.engine.pause().await;
        }
        let directed = |ordering: Ordering, reverse| if reverse { ordering.reverse() } else { ordering };
        let compare = |(ranks, line): &Row, (other_ranks, other_line): &Row| {
            let by_key = keys.iter().zip(ranks.iter().zip(other_ranks));
            let mut orderings = by_key.map(|(key, (one, other))| {
                directed(one.partial_cmp(other).unwrap_or(Ordering::Equal), order_of(key).reverse)
            });
            let last_resort =
                || (!self.stable && !self.unique).then(|| directed(line.cmp(other_line), self.order.reverse));
            orderings.find(|ordering| ordering.is_ne()).or_else(last_resort).unwrap_or(Ordering::Equal)
        };
        if self.check {
            let least = if self.unique { Ordering::Equal } else { Ordering::Greater };
            let mut pairs = rows.iter().zip(rows.iter().skip(1)).zip(2_usize..);
            return pairs
                .find(|((one, next), _)| compare(one, next) >= least)
                .map_or(Ok(()), |(_, number)| Err(Error::NoMatch(format!("sort: line {number} is out of order"))));
        }
        rows.sort_by(compare);
        if self.unique {
            rows.dedup_by(|one, other| one.0 == other.0);
        }
        let output = match &self.output {
            Some(path) => cx.io.open_output(path, false, &*crate::interpreter::host(cx)).map_err(Error::Usage)?,
            None => cx.io.stdout.clone(),
        };
        Ok(output.write(&rows.iter().flat_map(|(_, line)| [line, "\n"]).collect::<String>())?)
    }
}

/// A line, after its rank by each key.
type Row<'a> = (Vec<Rank<'a>>, &'a str);

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
struct Order {
    /// By the number at the start
    #[arg(short, long = "numeric-sort")]
    numeric: bool,
    /// By a number such as 1e3
    #[arg(short, long = "general-numeric-sort")]
    general: bool,
    /// By a size such as 2K
    #[arg(short, long = "human-numeric-sort")]
    human: bool,
    /// By version: 1.9 before 1.10
    #[arg(short = 'V', long = "version-sort")]
    by_version: bool,
    /// Last first
    #[arg(short, long)]
    reverse: bool,
    /// Ignore letter case
    #[arg(short = 'f', long)]
    ignore_case: bool,
    /// Ignore blanks at the start
    #[arg(short = 'b', long)]
    ignore_leading_blanks: bool,
}

#[derive(PartialEq, PartialOrd)]
enum Rank<'a> {
    Number(f64),
    Text(Cow<'a, str>),
    /// Runs of other characters, each with the number after it.
    Version(Vec<(&'a str, u128)>),
}

impl Order {
    fn rank(self, text: &str) -> Rank<'_> {
        if self.numeric || self.general || self.human {
            Rank::Number(self.leading_number(text.trim_start()))
        } else if self.by_version {
            Rank::Version(version(text))
        } else {
            Rank::Text(if self.ignore_case { text.to_uppercase().into() } else { text.into() })
        }
    }

    fn leading_number(self, text: &str) -> f64 {
        let allowed = if self.general { "0123456789.-+eE" } else { "0123456789.-" };
        let longest = text.bytes().take(64).take_while(|byte| allowed.contains(char::from(*byte))).count();
        let found = (1..=longest).rev().find_map(|end| Some((text.get(..end)?.parse::<f64>().ok()?, text.get(end..)?)));
        let Some((number, unit)) = found else { return if self.general { f64::NEG_INFINITY } else { 0.0 } };
        let power = unit.chars().next().and_then(|unit| "KMGTP".find(unit.to_ascii_uppercase())).filter(|_| self.human);
        number * power.map_or(1.0, |power| 1024_f64.powi(power as i32 + 1))
    }
}

fn version(mut text: &str) -> Vec<(&str, u128)> {
    let mut parts = Vec::new();
    while !text.is_empty() {
        let (name, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
        let (digits, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        parts.push((name, digits.parse().unwrap_or(0)));
        text = rest;
    }
    parts
}

/// A field and a character in it, both from 1. Character 0 is the field's last.
type Place = (usize, usize);

#[derive(Clone)]
struct Key {
    start: Place,
    end: Option<Place>,
    order: Order,
}

impl FromStr for Key {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let place = |text: &str, default: &str| {
            let text = text.trim_end_matches(|c| "nghVrfb".contains(c));
            let (field, character) = text.split_once('.').unwrap_or((text, default));
            let place = field.parse().ok().filter(|field| *field > 0).zip(character.parse().ok());
            place.ok_or("give fields from 1, as in 2, 2,3 or 2,2nr")
        };
        let (start, end) = text.split_once(',').map_or((text, None), |(start, end)| (start, Some(end)));
        let [numeric, general, human, by_version, reverse, ignore_case, ignore_leading_blanks] =
            ['n', 'g', 'h', 'V', 'r', 'f', 'b'].map(|letter| text.contains(letter));
        Ok(Self {
            start: place(start, "1")?,
            end: end.map(|end| place(end, "0")).transpose()?,
            order: Order { numeric, general, human, by_version, reverse, ignore_case, ignore_leading_blanks },
        })
    }
}

impl Key {
    fn text<'a>(&self, line: &'a str, separator: Option<char>, skips_blanks: bool) -> &'a str {
        let is_blank = |c: char| c == ' ' || c == '\t';
        // Without a separator, the blanks before a field are part of it.
        let after_field = |rest: &'a str| match separator {
            Some(separator) => rest.trim_start_matches(|c| c != separator),
            None => rest.trim_start_matches(is_blank).trim_start_matches(|c| !is_blank(c)),
        };
        let from_field = |field: usize| {
            let next =
                |rest| Some(after_field(rest)).map(|rest| separator.and_then(|c| rest.strip_prefix(c)).unwrap_or(rest));
            std::iter::successors(Some(line), |rest| next(rest).filter(|rest| !rest.is_empty()))
                .nth(field - 1)
                .unwrap_or("")
        };
        let offset = |field, characters| {
            let rest = from_field(field);
            let rest = if skips_blanks { rest.trim_start_matches(is_blank) } else { rest };
            line.len() - rest.chars().skip(characters).map(char::len_utf8).sum::<usize>()
        };
        let end = match self.end {
            None => line.len(),
            Some((field, 0)) => line.len() - after_field(from_field(field)).len(),
            Some((field, character)) => offset(field, character),
        };
        line.get(offset(self.start.0, self.start.1.saturating_sub(1))..end).unwrap_or("")
    }
}
