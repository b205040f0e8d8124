use std::time::Duration;

use domshell_browser::SCRIPT_LIMIT;
use serde_json::Value;

use super::js::{evaluate, print_value};
use crate::commands::prelude::*;

/// Call one of the page's global functions and print what it returns
#[derive(Parser)]
#[command(name = "call")]
pub struct CallFunction {
    /// A name from `functions`, or a dotted one such as app.save
    function: String,
    /// Each is JSON if it parses as JSON, and otherwise a string
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<String>,
}

impl Command for CallFunction {
    const NEEDS: Needs = Needs::SCRIPT;
    const PRINTS_PAGE_TEXT: bool = true;
    const EXAMPLES: &[&str] = &["call total 4.5 2"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let is_name =
            |part: &str| !part.is_empty() && part.chars().all(|char| char.is_alphanumeric() || "_$".contains(char));
        if !self.function.split('.').all(is_name) {
            return Err(Error::Usage(
                "that is not a function's name; `functions` lists them, and `js` runs code".into(),
            ));
        }
        let as_json = |arg: String| serde_json::from_str(&arg).unwrap_or(Value::String(arg));
        let args: Value = self.args.into_iter().map(as_json).collect();
        print_value(cx, evaluate(cx, &format!("{}(...{args})", self.function), SCRIPT_LIMIT).await?)
    }
}
