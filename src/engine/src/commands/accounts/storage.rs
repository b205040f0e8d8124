use domshell_filters::wording::{counted, quoted};
use serde_json::{Map, Value};

use crate::accounts::{Area, Item, WebStorage, mark_token};
use crate::commands::prelude::*;

const USAGE: &str = "storage <local|session> [[get] KEY | set KEY VALUE | remove KEY | clear] [--json]";

/// Show, set or clear the current page's localStorage or sessionStorage
#[derive(Parser)]
#[command(name = "storage", override_usage = USAGE)]
pub struct Storage {
    #[arg(ignore_case = true)]
    area: Area,
    /// get, set, remove or clear; or a key to get. With none, every item is printed as KEY=VALUE
    action: Option<String>,
    key: Option<String>,
    #[arg(allow_hyphen_values = true)]
    value: Option<String>,
    /// Taken in so that no usage error repeats a part of an unquoted value.
    #[arg(hide = true)]
    surplus: Vec<String>,
}

impl Command for Storage {
    const NEEDS: Needs = Needs::SENSITIVE;
    const TAKES_SECRETS: bool = true;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] =
        &["storage local", "storage local set theme dark && storage local theme", "storage session clear"];

    fn needs(&self) -> Needs {
        let changes = matches!(self.action.as_deref(), Some("set" | "remove" | "clear"));
        if changes { Self::NEEDS | Needs::WRITE } else { Self::NEEDS }
    }

    fn secrets(&self) -> Vec<String> {
        self.value.iter().chain(&self.surplus).cloned().collect()
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        if !self.secrets().is_empty() {
            cx.call.keep_out_of_history();
        }
        self.secrets().iter().for_each(|value| mark_token(cx, value));
        let (tab, origin) = (cx.current_tab().await?, cx.current_site().await?.origin());
        let storage = WebStorage { scope: cx, tab: &tab, origin: &origin };
        let items = storage.items(self.area).await?;
        let item = |key: &str| {
            let missing = || Error::NotFound(format!("{origin} has no item {}", quoted(key, 40)));
            items.iter().find(|item| item.name == key).ok_or_else(missing)
        };
        let words = [&self.action, &self.key, &self.value].into_iter().flatten().chain(&self.surplus);
        let removed = match words.map(String::as_str).collect::<Vec<_>>()[..] {
            [] | ["get"] => return self.print(cx, &items, |item| format!("{}={}", item.name, item.value)),
            ["set", name, value] => {
                storage.change(self.area, &[Item { name: name.into(), value: value.into() }], &[]).await?;
                return cx.println(format_args!("✓ Set {} on {origin}", quoted(name, 40)));
            }
            ["clear"] => items.iter().map(|item| item.name.clone()).collect(),
            ["remove", key] => vec![item(key)?.name.clone()],
            ["get", key] | [key] if self.key.is_some() || !["set", "remove"].contains(&key) => {
                return self.print(cx, std::slice::from_ref(item(key)?), |item| item.value.clone());
            }
            _ => return Err(Error::Usage(format!("a value with spaces needs quotes\nUsage: {USAGE}"))),
        };
        storage.change(self.area, &[], &removed).await?;
        cx.println(format_args!("✓ Removed {} of {origin}", counted(removed.len(), "item")))
    }
}

impl Storage {
    fn print(&self, cx: &Context<'_>, items: &[Item], line: impl Fn(&Item) -> String) -> Result<()> {
        if cx.wants_json() {
            let entry = |item: &Item| (item.name.clone(), Value::from(item.value.as_str()));
            return cx.print_json(&items.iter().map(entry).collect::<Map<_, _>>());
        }
        items.iter().try_for_each(|item| cx.println(line(item)))
    }
}
