use super::locator::Locator;
use super::operands::role_filter;
use super::search::{Details, Search, substring};
use crate::commands::prelude::*;

/// Search for elements at any depth, and print their paths
#[derive(Parser)]
#[command(
    name = "find",
    allow_negative_numbers = true,
    override_usage = "find [OPTIONS] [PATTERN] [PATH]...\n       \
        find role|text|label|placeholder|alt|title|testid VALUE [ACTION [TEXT]] [--name LABEL] [--exact]\n       \
        find first|last|nth [N] SELECTOR [ACTION [TEXT]]"
)]
pub struct Find {
    /// Part of a name, label, role or value, in any case; then where to look
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Only this role, such as link, button, input or heading
    #[arg(long = "type", value_name = "ROLE")]
    role: Option<String>,
    /// At most this many
    #[arg(short = 'n', value_name = "N")]
    limit: Option<usize>,
    /// Match visible text too, as --text also does
    #[arg(long)]
    content: bool,
    #[command(flatten)]
    details: Details,
    /// Print only the paths
    #[arg(long)]
    paths: bool,
    /// With `find role`: part of the label
    #[arg(long, value_name = "LABEL")]
    name: Option<String>,
    /// With `find role`, `text` and the like: match the whole text, in its letter case
    #[arg(long)]
    exact: bool,
}

impl Find {
    fn locator(&self) -> Option<Locator<'_>> {
        Locator::parse(&self.words, self.name.as_deref(), self.exact).filter(|_| self.role.is_none())
    }
}

impl Command for Find {
    const NEEDS: Needs = Needs::READ;
    const TAKES_SECRETS: bool = true;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &[
        "find send",
        "find --type link --meta",
        "find --content 1998 main",
        "find --type input --paths",
        "find role button click --name Send",
        "find label Email fill ann@example.com",
    ];

    fn secrets(&self) -> Vec<String> {
        self.locator().map(|locator| locator.typed_text()).unwrap_or_default()
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let mut search = Search {
            recursive: true,
            content: self.content || self.details.text,
            limit: self.limit,
            details: self.details,
            only_paths: self.paths,
            json: cx.wants_json(),
            ..Search::default()
        };
        if let Some(locator) = self.locator() {
            return locator.run(cx, &search).await;
        }
        if self.name.is_some() || self.exact {
            return Err(Error::Usage(
                "--name and --exact go with a locator, as in `find role button --name Send`".into(),
            ));
        }
        // As in the Unix find, a place may come first.
        let is_place = |word: &&String| *word == "." || word.starts_with("./") || word.starts_with("~/");
        let pattern = self.words.iter().position(|word| !is_place(&word));
        let typed = pattern.and_then(|index| self.words.get(index));
        search.pattern = typed.map(|words| substring(words)).transpose()?;
        search.role = self.role.as_deref().map(role_filter).transpose().map_err(Error::Usage)?;
        search.typed = typed.or(self.role.as_ref()).cloned().unwrap_or_default();
        if self.words.is_empty() && self.role.is_none() {
            return Err(Error::Usage("give a pattern or --type ROLE, as in `find --type link`".into()));
        }
        let mut directories = Vec::new();
        for (_, path) in self.words.iter().enumerate().filter(|(index, _)| Some(*index) != pattern) {
            directories.push(Box::pin(cx.target(path)).await?);
        }
        if directories.is_empty() {
            directories.push(Box::pin(cx.target_or_here(None)).await?);
        }
        search.print(cx, &directories)
    }
}
