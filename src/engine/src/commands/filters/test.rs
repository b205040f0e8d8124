use domshell_filters::condition::{Condition, PathTest};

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

pub(super) async fn check(cx: &Context<'_>, words: &[String]) -> Result<()> {
    if holds(cx, Condition::parse(words)?).await? { Ok(()) } else { Err(Error::NoMatch(String::new())) }
}

async fn holds(cx: &Context<'_>, condition: Condition<'_>) -> Result<bool> {
    let inner = |condition| Box::pin(holds(cx, condition));
    Ok(match condition {
        Condition::Known(outcome) => outcome?,
        Condition::VariableIsSet(name) => cx.shell.variable(name).is_some(),
        Condition::Path(test, path) => passes(cx, test, path).await?,
        Condition::Not(condition) => !inner(*condition).await?,
        Condition::And(left, right) => inner(*left).await? && inner(*right).await?,
        Condition::Or(left, right) => inner(*left).await? || inner(*right).await?,
    })
}

async fn passes(cx: &Context<'_>, test: PathTest, path: &str) -> Result<bool> {
    let entry = match cx.resolve(path).await {
        Ok(entry) if !path.is_empty() => entry,
        Ok(_) | Err(Error::NotFound(_)) => return Ok(false),
        Err(error) => return Err(error),
    };
    Ok(match (test, &entry) {
        (PathTest::NotEmpty, Entry::File(file)) => !cx.read_bytes(file).await?.is_empty(),
        (PathTest::Directory | PathTest::File, Entry::Element(target)) => {
            (target.entries().next().is_some()) == (test == PathTest::Directory)
        }
        (PathTest::Directory | PathTest::File, _) => matches!(entry, Entry::File(_)) == (test == PathTest::File),
        _ => true,
    })
}
