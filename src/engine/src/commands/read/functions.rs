use domshell_browser::devtools::Property;
use domshell_filters::wording::clipped;
use domshell_session::style::Style;
use domshell_tree::SharedSort;
use serde::Serialize;

use super::search::substring;
use crate::commands::prelude::*;

/// List the global functions that the page has defined, for `call`
#[derive(Parser)]
#[command(name = "functions")]
pub struct Functions {
    /// Part of a name, in any case
    pattern: Option<String>,
}

#[derive(Serialize)]
struct Function<'a> {
    name: &'a str,
    arity: usize,
    params: String,
}

impl Command for Functions {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &["functions", "functions total --json"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let (tab, typed) = (cx.current_tab().await?, self.pattern.unwrap_or_default());
        let pattern = substring(&typed)?;
        let globals = cx.globals(&tab).await?;
        let mut found: Vec<_> = globals.iter().filter_map(function).collect();
        found.retain(|function| pattern.is_match(function.name));
        found.shared_sort_by_key(|function| function.name);
        if cx.wants_json() {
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

fn function(Property { name, value, .. }: &Property) -> Option<Function<'_>> {
    let source = value.description.as_deref()?;
    // A bound function also reads as native code, but has no name there.
    let is_built_in = source.ends_with("{ [native code] }") && !source.starts_with("function ()");
    if value.kind != "function" || is_built_in || source.starts_with("class") {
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
