//! The ways to rank a piece of text.

use std::borrow::Cow;
use std::cmp::Ordering;

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct Order {
    /// By the number at the start
    #[arg(short, long = "numeric-sort")]
    pub numeric: bool,
    /// By a number such as 1e3
    #[arg(short, long = "general-numeric-sort")]
    pub general: bool,
    /// By a size such as 2K
    #[arg(short, long = "human-numeric-sort")]
    pub human: bool,
    /// By version: 1.9 before 1.10
    #[arg(short = 'V', long = "version-sort")]
    pub by_version: bool,
    /// Last first
    #[arg(short, long)]
    pub reverse: bool,
    /// Ignore letter case
    #[arg(short = 'f', long)]
    pub ignore_case: bool,
    /// Ignore blanks at the start
    #[arg(short = 'b', long)]
    pub ignore_leading_blanks: bool,
}

#[derive(PartialEq, PartialOrd)]
pub enum Rank<'a> {
    Number(f64),
    Text(Cow<'a, str>),
    /// Runs of other characters, each with the number after it.
    Version(Vec<(&'a str, u128)>),
}

impl Order {
    pub fn directed(self, ordering: Ordering) -> Ordering {
        if self.reverse { ordering.reverse() } else { ordering }
    }

    pub fn rank(self, text: &str) -> Rank<'_> {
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
