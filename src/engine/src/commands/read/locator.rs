//! `find role button click --name Go` and its kin: find one element by what it is, then run a command on it.

use domshell_filters::wording::{clipped, quoted};
use domshell_session::Failure;
use domshell_tree::{Node, Role};

use super::operands::{own_text, role_filter};
use super::search::Search;
use crate::commands::prelude::*;
use crate::dispatch;
use crate::fs::{Entry, Resolver, Target};

const KINDS: [&str; 10] = ["role", "text", "label", "placeholder", "alt", "title", "testid", "first", "last", "nth"];

pub struct Locator<'a> {
    kind: &'a str,
    /// For `nth`.
    index: &'a str,
    value: &'a str,
    name: Option<&'a str>,
    exact: bool,
    /// A command, and the arguments that follow its target.
    action: &'a [String],
}

impl<'a> Locator<'a> {
    pub fn parse(words: &'a [String], name: Option<&'a str>, exact: bool) -> Option<Self> {
        let (kind, index, value, action) = match words {
            [kind, index, value, action @ ..] if kind == "nth" => (kind, index.as_str(), value, action),
            [kind, value, action @ ..] => (kind, "", value, action),
            _ => return None,
        };
        KINDS.contains(&kind.as_str()).then_some(Self { kind, index, value, name, exact, action })
    }

    pub fn typed_text(&self) -> Vec<String> {
        self.action.iter().skip(1).cloned().collect()
    }

    /// With no action, the matches are listed as `listing` says.
    pub async fn run(&self, cx: &mut Context<'_>, listing: &Search) -> Result<()> {
        // With nothing after it, `type` would take the element's ref for the text.
        if matches!(self.action, [action] if action.eq_ignore_ascii_case("type")) {
            return Err(Error::Usage("`type` needs the text after it, as in `find label Name type Ann`".into()));
        }
        // On the heap, so that its size does not stay on the stack under the action.
        let found = Box::pin(self.locate(cx)).await;
        let Some((action, arguments)) = self.action.split_first() else {
            let found = found.map_err(|error| match error {
                Error::NotFound(message) => Error::NoMatch(message),
                other => other,
            });
            return listing.print_targets(cx, &found?);
        };
        let target = match found.and_then(|found| self.only(cx, found)) {
            Ok(target) => target,
            Err(error) => {
                // The action did not happen, so what counts on it must not either.
                cx.warn(format_args!("find: {error}"));
                cx.call.last_failure.set(Some(Failure::Acting));
                return Err(Error::Status(error.status()));
            }
        };
        let start = [action.clone(), "--".into(), target.reference().to_string()];
        let argv = start.into_iter().chain(arguments.iter().cloned()).collect();
        Error::from_status(dispatch::run(cx.scope, argv, cx.shell, cx.io.clone()).await)
    }

    fn only(&self, cx: &Context<'_>, found: Vec<Target>) -> Result<Target> {
        <[Target; 1]>::try_from(found).map(|[target]| target).map_err(|several| {
            cx.resolver().several(&self.described(), several.into_iter().map(Entry::Element).collect())
        })
    }

    fn described(&self) -> String {
        let name = self.name.map(|name| format!(" named {}", quoted(name, 60))).unwrap_or_default();
        format!("{} {}{name}", self.kind, quoted(self.value, 60))
    }

    /// Never empty.
    async fn locate(&self, cx: &Context<'_>) -> Result<Vec<Target>> {
        let here = Resolver { acting: !self.action.is_empty(), ..cx.resolver() }.target_or_here(None).await?;
        let tree = &here.page.tree;
        let by_label = |wanted: Option<&str>, is_candidate: &dyn Fn(Node) -> bool| {
            let nodes = here.descendants().filter(|node| is_candidate(*node));
            self.best(wanted, nodes.map(|node| (here.at(node), node.label().to_owned())))
        };
        let found = match self.kind {
            "role" => {
                let role =
                    role_filter(self.value).map_err(|reason| Error::Usage(format!("{}: {reason}", self.value)))?;
                by_label(self.name, &|node| role.matches(node))
            }
            "label" => by_label(Some(self.value), &|node| {
                !node.label_is_content() && !matches!(node.role(), Role::Text | Role::Image)
            }),
            "text" => {
                let text_of = |target: Target| {
                    let shown = own_text(&target, Default::default());
                    (target, clipped(&shown, usize::MAX))
                };
                let found = all(cx, format!("text={}", self.value)).await?;
                if self.exact { self.best(Some(self.value), found.into_iter().map(text_of)) } else { found }
            }
            "placeholder" | "alt" | "title" => {
                let shown = tree.dom().nodes(here.extent()).filter(|element| element.is_visible());
                let valued = shown.filter_map(|element| Some((element.attr(self.kind)?.to_owned(), element.element())));
                self.best(Some(self.value), valued.map(|(value, element)| (here.at_element(element), value)))
            }
            "testid" => all(cx, format!("css=[data-testid={}]", quoted(self.value, usize::MAX))).await?,
            _ => {
                let mut found = all(cx, format!("css={}", self.value.trim_start_matches("css="))).await?;
                let place = self.place(found.len())?;
                found.drain(..).nth(place).into_iter().collect()
            }
        };
        if found.is_empty() {
            return Err(Error::NotFound(format!(
                "{}: No such element; `snapshot -i` shows what is there",
                self.described()
            )));
        }
        Ok(found)
    }

    fn place(&self, count: usize) -> Result<usize> {
        let index = match self.kind {
            "first" => 0,
            "last" => -1,
            _ => self
                .index
                .parse()
                .map_err(|_| Error::Usage("nth takes a number from 0, as in `find nth 2 a click`".into()))?,
        };
        Ok(if index < 0 { count.checked_add_signed(index).unwrap_or(count) } else { index.unsigned_abs() })
    }

    /// Those whose text is `wanted`; failing that, the same in any letter case; failing that, those that have it in them.
    fn best(&self, wanted: Option<&str>, candidates: impl Iterator<Item = (Target, String)>) -> Vec<Target> {
        let Some(wanted) = wanted.map(str::trim) else { return candidates.map(|(target, _)| target).collect() };
        let lower = wanted.to_lowercase();
        let rank = |text: &str| match text.trim() {
            text if text == wanted => Some(0),
            _ if self.exact => None,
            text if text.to_lowercase() == lower => Some(1),
            text => text.to_lowercase().contains(&lower).then_some(2),
        };
        // A control beats the form or region that bears the same label.
        let ranked =
            candidates.filter_map(|(target, text)| Some(((!target.node().is_interactive(), rank(&text)?), target)));
        let ranked: Vec<_> = ranked.collect();
        let best = ranked.iter().map(|(rank, _)| *rank).min();
        ranked.into_iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, target)| target).collect()
    }
}

async fn all(cx: &Context<'_>, word: String) -> Result<Vec<Target>> {
    let element = |entry| if let Entry::Element(target) = entry { Some(target) } else { None };
    Ok(cx.resolver().all(&word).await?.into_iter().filter_map(element).collect())
}
