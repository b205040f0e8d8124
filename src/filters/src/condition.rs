//! The expression of `test` and `[`.

use crate::error::{Error, Result};

const COMPARISONS: [&str; 11] = ["=", "==", "!=", "<", ">", "-eq", "-ne", "-lt", "-le", "-gt", "-ge"];
/// It bounds the recursion.
const MAX_WORDS: usize = 64;

/// An expression with all decided that its own words tell. Variables and paths are left to the caller.
#[derive(Debug, PartialEq)]
pub enum Condition<'a> {
    /// A mistake is kept in its place, because it counts only if the outcome depends on it.
    Known(Result<bool>),
    VariableIsSet(&'a str),
    Path(PathTest, &'a str),
    Not(Box<Self>),
    And(Box<Self>, Box<Self>),
    Or(Box<Self>, Box<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathTest {
    Exists,
    File,
    Directory,
    NotEmpty,
}

impl<'a> Condition<'a> {
    pub fn parse(words: &'a [String]) -> Result<Self> {
        if words.len() > MAX_WORDS {
            return Err(Error::Usage(format!("more than {MAX_WORDS} words; put each $variable in double quotes")));
        }
        Ok(Self::read(&words.iter().map(String::as_str).collect::<Vec<_>>()))
    }

    fn read(words: &[&'a str]) -> Self {
        let inner = |words| Box::new(Self::read(words));
        if let [left, operator, right] = words
            && COMPARISONS.contains(operator)
        {
            return Self::Known(compare(left, operator, right));
        }
        if let Some((left, right)) = split_at_operator(words, "-o") {
            return Self::Or(inner(left), inner(right));
        }
        if let Some((left, right)) = split_at_operator(words, "-a") {
            return Self::And(inner(left), inner(right));
        }
        match words {
            [] => Self::Known(Ok(false)),
            [text] | ["-n", text] => Self::Known(Ok(!text.is_empty())),
            ["-z", text] => Self::Known(Ok(text.is_empty())),
            ["-v", name] => Self::VariableIsSet(name),
            ["-e" | "-r", path] => Self::Path(PathTest::Exists, path),
            ["-f", path] => Self::Path(PathTest::File, path),
            ["-d", path] => Self::Path(PathTest::Directory, path),
            ["-s", path] => Self::Path(PathTest::NotEmpty, path),
            ["!", rest @ ..] => Self::Not(inner(rest)),
            ["(", rest @ .., ")"] => Self::read(rest),
            _ => {
                let message = format!("cannot read `{}`; put each $variable in double quotes", words.join(" "));
                Self::Known(Err(Error::Usage(message)))
            }
        }
    }
}

/// The words on each side of the last `operator` that is outside parentheses and is no operand.
fn split_at_operator<'a, 'w>(words: &'a [&'w str], operator: &str) -> Option<(&'a [&'w str], &'a [&'w str])> {
    let mut open = 0_i32;
    let mut found = None;
    for (index, window) in words.windows(3).enumerate() {
        let [before, word, after] = window else { continue };
        open += i32::from(*before == "(") - i32::from(*before == ")");
        if *word == operator && open == 0 && !COMPARISONS.contains(before) && !COMPARISONS.contains(after) {
            found = words.get(..=index).zip(words.get(index + 2..));
        }
    }
    found
}

fn compare(left: &str, operator: &str, right: &str) -> Result<bool> {
    let number =
        |text: &str| text.trim().parse::<i64>().map_err(|_| Error::Usage(format!("'{text}' is not a whole number")));
    let ordering = if operator.starts_with('-') { number(left)?.cmp(&number(right)?) } else { left.cmp(right) };
    Ok(match operator {
        "!=" | "-ne" => ordering.is_ne(),
        "<" | "-lt" => ordering.is_lt(),
        ">" | "-gt" => ordering.is_gt(),
        "-le" => ordering.is_le(),
        "-ge" => ordering.is_ge(),
        _ => ordering.is_eq(),
    })
}

#[cfg(test)]
mod tests {
    use super::Condition::{And, Known, Or, Path, VariableIsSet};
    use super::*;
    use crate::fixture::words;

    fn read(line: &str) -> Condition<'_> {
        Condition::read(&line.split(' ').collect::<Vec<_>>())
    }

    #[test]
    fn compares_text_or_numbers() {
        assert_eq!(["10 < 9", "10 -lt 9", "-a = -a"].map(read), [true, false, true].map(|holds| Known(Ok(holds))));
    }

    #[test]
    fn and_binds_tighter_than_or() {
        let path = |test| Box::new(Path(test, "x"));
        let is_set = || Box::new(VariableIsSet("y"));
        assert_eq!(
            read("-d x -o -f x -a -v y"),
            Or(path(PathTest::Directory), And(path(PathTest::File), is_set()).into())
        );
        assert_eq!(
            read("( -d x -o -f x ) -a -v y"),
            And(Or(path(PathTest::Directory), path(PathTest::File)).into(), is_set())
        );
    }

    #[test]
    fn a_mistake_stays_in_its_branch() {
        let Or(left, right) = read("a -o a -eq 1") else { panic!("not an alternative") };
        assert!(matches!((*left, *right), (Known(Ok(true)), Known(Err(Error::Usage(_))))));
    }

    #[test]
    fn what_cannot_be_read_is_a_usage_error() {
        assert!(matches!(read("a b"), Known(Err(Error::Usage(_)))));
        assert!(matches!(Condition::parse(&words(&"! ".repeat(MAX_WORDS + 1))), Err(Error::Usage(_))));
    }
}
