use crate::commands::prelude::*;

/// The same as `test`, with `]` at the end
#[derive(Parser)]
#[command(name = "[")]
pub struct Bracket {
    /// A = B, A != B, -n A, -z A; N -eq, -ne, -lt, -le, -gt or -ge M; -e, -f, -d or -s PATH; joined by !, -a and -o
    expression: Vec<String>,
}

impl Command for Bracket {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["[ -d main ] && [ 2 -gt 1 ]"];

    fn respell(args: Vec<String>) -> Vec<String> {
        super::as_operands(args)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        match self.expression.split_last() {
            Some((last, expression)) if last == "]" => super::test::check(cx, expression).await,
            _ => Err(Error::Usage("the last word must be ], with a space before it".into())),
        }
    }
}
