use serde::Serialize;
use serde_json::{Value, json};

use super::search::substring;
use crate::commands::prelude::*;
use crate::style::Style;
use domshell_filters::wording::clipped;

/// The debugger holds what it hands out until the group is released.
const OBJECT_GROUP: &str = "domshell functions";

/// List the global functions that the page has defined, for `call`
#[derive(Parser)]
#[command(name = "functions")]
pub struct Functions {
    /// Part of a name, in any case
    pattern: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Function<'a> {
    name: &'a str,
    arity: usize,
    params: String,
}

impl Command for Functions {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["functions", "functions total --json"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let (tab, typed) = (cx.current_tab().await?, self.pattern.unwrap_or_default());
        let pattern = substring(&typed)?;
        // No script can redefine `window`, and the debugger lists properties without calling their getters.
        let asked = json!({ "expression": "window", "objectGroup": OBJECT_GROUP, "throwOnSideEffect": true });
        let window = tab.devtools("Runtime.evaluate", asked).await?;
        let asked = json!({ "objectId": window["result"]["objectId"], "ownProperties": true });
        let properties = tab.devtools("Runtime.getProperties", asked).await?;
        tab.devtools("Runtime.releaseObjectGroup", json!({ "objectGroup": OBJECT_GROUP })).await?;
        cx.sites().check(tab.info().await?.address())?;
        let mut found: Vec<_> = properties["result"].as_array().into_iter().flatten().filter_map(function).collect();
        found.retain(|function| pattern.is_match(function.name));
        found.sort_by_key(|function| function.name);
        if cx.wants_json(self.json) {
            cx.print_json(&found)?;
        } else {
            let line = |it: &Function| format!("{}({})\n", cx.paint(Style::Green, &clipped(it.name, 200)), it.params);
            cx.print(&found.iter().map(line).collect::<String>())?;
        }
        match typed.as_str() {
            _ if !found.is_empty() => Ok(()),
            "" => Err(Error::NoMatch("The page has defined no global functions".into())),
            typed => Err(Error::NoMatch(format!("No matches for '{}'", clipped(typed, 80)))),
        }
    }
}

fn function(property: &Value) -> Option<Function<'_>> {
    let (name, source) = (property["name"].as_str()?, property["value"]["description"].as_str()?);
    // A bound function also reads as native code, but has no name there.
    let is_built_in = source.ends_with("{ [native code] }") && !source.starts_with("function ()");
    if property["value"]["type"] != "function" || is_built_in || source.starts_with("class") {
        return None;
    }
    let params = parameters(source);
    let is_required = |param: &&&str| {
        !param.starts_with("...")
            && (!param.contains('=') || param.ends_with(['}', ']']) && param.starts_with(['{', '[']))
    };
    Some(Function {
        name,
        arity: params.iter().take_while(is_required).count(),
        params: clipped(&params.join(", "), 200),
    })
}

/// The parameters as a function's source writes them.
fn parameters(source: &str) -> Vec<&str> {
    let head = source.split_once("=>").map(|(head, _)| head.trim_start_matches("async ").trim());
    if let Some(only) = head.filter(|head| !head.contains('(')) {
        return vec![only];
    }
    let list = source.split_once('(').map_or("", |(_, rest)| rest);
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, letter) in list.char_indices() {
        match letter {
            ',' | ')' if depth == 0 => {
                found.extend(list.get(start..at).map(str::trim).filter(|param| !param.is_empty()));
                start = at + 1;
                if letter == ')' {
                    break;
                }
            }
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    found
}
