use crate::commands::prelude::*;
use crate::fs::Entry;

/// Compare text or numbers, or see whether a path exists
#[derive(Parser)]
#[command(name = "test")]
pub struct Test {
    /// A = B, A != B, -n A, -z A; N -eq, -ne, -lt, -le, -gt or -ge M; -e, -f, -d or -s PATH; joined by !, -a and -o
    expression: Vec<String>,
}

impl Command for Test {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["test -e main && echo found", r#"test "$(ls | wc -l)" -gt 0"#];

    fn respell(args: Vec<String>) -> Vec<String> {
        super::as_operands(args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        check(cx, &self.expression).await
    }
}

const COMPARISONS: [&str; 11] = ["=", "==", "!=", "<", ">", "-eq", "-ne", "-lt", "-le", "-gt", "-ge"];
/// It bounds the recursion.
const MAX_WORDS: usize = 64;

pub(super) async fn check(cx: &Context<'_>, words: &[String]) -> Result<()> {
    if words.len() > MAX_WORDS {
        return Err(Error::Usage(format!("more than {MAX_WORDS} words; put each $variable in double quotes")));
    }
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    if evaluate(cx, &words).await? { Ok(()) } else { Err(Error::NoMatch(String::new())) }
}

async fn evaluate(cx: &Context<'_>, words: &[&str]) -> Result<bool> {
    let inner = |words| Box::pin(evaluate(cx, words));
    if let [left, operator, right] = words
        && COMPARISONS.contains(operator)
    {
        return compare(left, operator, right);
    }
    if let Some((left, right)) = split_at_operator(words, "-o") {
        return Ok(inner(left).await? || inner(right).await?);
    }
    if let Some((left, right)) = split_at_operator(words, "-a") {
        return Ok(inner(left).await? && inner(right).await?);
    }
    match words {
        [] => Ok(false),
        [text] | ["-n", text] => Ok(!text.is_empty()),
        ["-z", text] => Ok(text.is_empty()),
        ["-v", name] => Ok(cx.shell.variable(name).is_some()),
        [kind @ ("-e" | "-r" | "-f" | "-d" | "-s"), path] => exists(cx, kind, path).await,
        ["!", rest @ ..] => Ok(!inner(rest).await?),
        ["(", rest @ .., ")"] => inner(rest).await,
        _ => Err(Error::Usage(format!("cannot read `{}`; put each $variable in double quotes", words.join(" ")))),
    }
}

/// The words on each side of the last `operator` that is outside parentheses and is no operand.
fn split_at_operator<'a>(words: &'a [&'a str], operator: &str) -> Option<(&'a [&'a str], &'a [&'a str])> {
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

async fn exists(cx: &Context<'_>, kind: &str, path: &str) -> Result<bool> {
    let entry = match cx.resolve(path).await {
        Ok(entry) if !path.is_empty() => entry,
        Ok(_) | Err(Error::NotFound(_)) => return Ok(false),
        Err(error) => return Err(error),
    };
    Ok(match (kind, &entry) {
        ("-s", Entry::File(name)) => !cx.lane().files.read(name)?.is_empty(),
        ("-d" | "-f", Entry::Element(target)) => (target.entries().next().is_some()) == (kind == "-d"),
        ("-d" | "-f", _) => matches!(entry, Entry::File(_)) == (kind == "-f"),
        _ => true,
    })
}
