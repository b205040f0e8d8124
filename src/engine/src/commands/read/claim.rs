//! What `expect` can claim of a page, and one look at whether it is so.

use domshell_filters::wording::{clipped, counted, quoted};
use domshell_inspect::trouble;
use domshell_probe::{IsTransparent, Readiness};
use domshell_session::redact::MASK;
use domshell_tree::view::{TextOptions, single_spaced};
use domshell_tree::{Node, Role};
use serde_json::Value;

use super::get;
use super::is::State;
use super::operands::own_text;
use super::polling::{match_address, readiness};
use super::sought::Sought;
use crate::act::widgets;
use crate::commands::prelude::*;
use crate::fs::{self, Resolver, Target};

const SHOWN_LETTERS: usize = 200;
const JSON_LETTERS: usize = 2000;
const MAX_ERRORS: usize = 5;

pub struct Claim<'a> {
    pub topic: Topic<'a>,
    /// False for a negation.
    pub is_wanted: bool,
    pub is_exact: bool,
    /// The words after `--in`.
    pub place: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Topic<'a> {
    PageText(&'a str),
    Text { target: &'a str, text: &'a str },
    Value { target: &'a str, value: &'a str, may_be_secret: bool },
    Count { target: &'a str, count: usize },
    Url(&'a str),
    Title(&'a str),
    State { target: &'a str, state: State },
    NoErrors,
}

#[derive(Default)]
pub struct Seen {
    /// Before any negation.
    pub is_so: bool,
    pub actual: Value,
    /// What was there, written to follow "but".
    pub words: String,
    /// Waiting would change nothing.
    pub is_final: bool,
    /// The field is secret, and was not read.
    pub is_withheld: bool,
}

impl Seen {
    fn new(is_so: bool, actual: impl Into<Value>, words: String) -> Self {
        Self { is_so, actual: actual.into(), words, ..Self::default() }
    }

    /// Redacted first, since a credential that is cut in two may not be recognised.
    fn text(cx: &Context<'_>, is_so: bool, verb: &str, text: &str) -> Self {
        let text = cx.redact(&clipped(text, 2 * JSON_LETTERS));
        Self::new(is_so, clipped(&text, JSON_LETTERS), format!("it {verb} {}", quoted(&text, SHOWN_LETTERS)))
    }
}

impl Claim<'_> {
    pub fn target(&self) -> Option<&str> {
        match self.topic {
            Topic::Text { target, .. }
            | Topic::Value { target, .. }
            | Topic::Count { target, .. }
            | Topic::State { target, .. } => Some(target),
            _ => None,
        }
    }

    pub fn expected(&self, shows_value: bool) -> Value {
        match self.topic {
            Topic::PageText(text) | Topic::Text { text, .. } | Topic::Url(text) | Topic::Title(text) => text.into(),
            Topic::Value { value, .. } => shows_value.then_some(value).into(),
            Topic::Count { count, .. } => count.into(),
            Topic::State { state, .. } => state.describe(self.is_wanted).into(),
            Topic::NoErrors => 0.into(),
        }
    }

    /// Such as `Name to hold "Ann"`.
    pub fn wish(&self, shows_value: bool) -> String {
        let (subject, [verb, _], object, is_negated) = self.parts(shows_value);
        format!("{subject} {}to {verb} {object}", if is_negated { "not " } else { "" })
    }

    /// Such as `Name holds "Ann"`.
    pub fn fact(&self, shows_value: bool) -> String {
        match self.parts(shows_value) {
            (subject, [_, verb], object, false) => format!("{subject} {verb} {object}"),
            (subject, ["be", _], object, true) => format!("{subject} is not {object}"),
            (subject, [verb, _], object, true) => format!("{subject} does not {verb} {object}"),
        }
    }

    fn parts(&self, shows_value: bool) -> (String, [&'static str; 2], String, bool) {
        let (be, show, have) = (["be", "is"], ["show", "shows"], ["have", "has"]);
        let target = match (clipped(self.target().unwrap_or_default(), 80), &self.place) {
            (word, Some(place)) if word == "." => format!("the part with {}", quoted(place, 80)),
            (word, Some(place)) => format!("{word} in {}", quoted(place, 80)),
            (word, None) => word,
        };
        let text = |text: &str| format!("{}{}", if self.is_exact { "exactly " } else { "" }, quoted(text, 120));
        let (subject, verb, object) = match self.topic {
            Topic::PageText(words) => ("the page".into(), show, text(words)),
            Topic::Text { text: words, .. } => (target, show, text(words)),
            Topic::Value { value, .. } => {
                (target, ["hold", "holds"], if shows_value { literal(value) } else { MASK.into() })
            }
            Topic::Count { count, .. } => (format!("the count of {target}"), be, count.to_string()),
            Topic::Url(pattern) => ("the address".into(), ["match", "matches"], text(pattern)),
            Topic::Title(words) => ("the title".into(), show, text(words)),
            Topic::State { state, .. } => return (target, be, state.describe(self.is_wanted), false),
            Topic::NoErrors => {
                return ("the page".into(), have, if self.is_wanted { "no errors" } else { "errors" }.into(), false);
            }
        };
        (subject, verb, object, !self.is_wanted)
    }

    /// Fails where it cannot tell, so that a negation never passes for lack of sight.
    pub async fn look(&self, cx: &Context<'_>) -> Result<Seen> {
        let resolver = Resolver { patient_until: 0.0, ..cx.resolver() };
        match self.topic {
            Topic::PageText(text) => Box::pin(self.page_text(cx, text)).await,
            Topic::Text { target, text } => self.text(cx, &Box::pin(resolver.target(target)).await?, text).await,
            Topic::Value { target, value, may_be_secret } => {
                Box::pin(value_in(cx, &Box::pin(resolver.target(target)).await?, value, may_be_secret)).await
            }
            Topic::Count { target, count } => {
                let found = Box::pin(get::count(cx, target)).await?;
                if found == 0 && count == 0 || found != count && !self.is_wanted {
                    confirm_absent(resolver, target).await?;
                }
                Ok(Seen::new(found == count, found, format!("it is {found}")))
            }
            Topic::Url(pattern) => self.address(cx, pattern).await,
            Topic::Title(text) => {
                let title = Box::pin(get::title(cx, None)).await?;
                let is_so = Sought::new(text, self.is_exact)?.is_all_or_part_of(&title);
                if !is_so && !self.is_wanted {
                    check_loaded(&cx.read_page(&cx.current_tab().await?).await?).await?;
                }
                Ok(Seen::text(cx, is_so, "is", &title))
            }
            Topic::State { target, state } => match Box::pin(resolver.target(target)).await {
                // What is hidden has no name, so it cannot be told from what is not there.
                Err(Error::NotFound(_)) if state == State::Visible && !self.is_wanted => {
                    confirm_absent(resolver, target).await.map(|()| Seen::new(false, "absent", String::new()))
                }
                target => {
                    let is_so = state.holds(&target?).await?;
                    Ok(Seen::new(is_so, state.describe(is_so), format!("it is {}", state.describe(is_so))))
                }
            },
            Topic::NoErrors => Box::pin(self.errors(cx)).await,
        }
    }

    async fn page_text(&self, cx: &Context<'_>, text: &str) -> Result<Seen> {
        let page = cx.read_page(&cx.current_tab().await?).await?;
        let (sought, whole) = (Sought::new(text, self.is_exact)?, own_text(&page, TextOptions::default()));
        let holders = fs::holders_of_text(&page, |shown| sought.places_in(shown));
        for holder in &holders {
            let own = own_text(holder, TextOptions::default());
            if (!self.is_exact || sought.is_all_or_part_of(&own)) && is_legible(holder).await {
                return Ok(Seen::text(cx, true, "shows", sought.around(&single_spaced(&own))));
            }
        }
        // `text` also prints what no element holds as it stands, such as an input's label.
        let is_printed = |part: &str| sought.is_all_or_part_of(part);
        if holders.is_empty() && (is_printed(&whole) || whole.split(['\n', '\t']).any(is_printed)) {
            return Ok(Seen::text(cx, true, "shows", sought.around(&single_spaced(&whole))));
        }
        if !self.is_wanted {
            page.check_frames_read()?;
            check_loaded(&page).await?;
        } else if let Some(message) = cx.chain.passed.borrow().iter().find(|message| is_printed(message)) {
            // It came and went while the last action settled, and nobody could have looked sooner.
            return Ok(Seen::text(cx, true, "showed", message));
        }
        Ok(match sought.nearest_line(&whole) {
            _ if !holders.is_empty() && !self.is_exact => {
                Seen::new(false, Value::Null, "that text is out of sight".into())
            }
            Some(line) => Seen::text(cx, false, "comes nearest with", line),
            None => Seen::text(cx, false, "shows", &whole),
        })
    }

    async fn text(&self, cx: &Context<'_>, target: &Target, text: &str) -> Result<Seen> {
        let is_button = target.own_node().is_some_and(|node| node.role() == Role::Button);
        if !is_button && target.dom().is_some_and(|dom| matches!(dom.tag(), "input" | "textarea")) {
            return Err(Error::Usage(format!("{} is a field; `expect value` checks what it holds", target.name())));
        }
        let (sought, own) = (Sought::new(text, self.is_exact)?, own_text(target, TextOptions::default()));
        let is_so = sought.is_all_or_part_of(&own);
        let is_unseen = is_so && !own.is_empty() && !is_legible_in(target, &sought).await;
        if (!is_so || is_unseen) && !self.is_wanted {
            target.check_frames_read()?;
            check_loaded(target).await?;
        }
        if is_unseen {
            return Ok(Seen::new(false, Value::Null, "that text is out of sight".into()));
        }
        Ok(Seen::text(cx, is_so, "shows", sought.around(&single_spaced(&own))))
    }

    async fn address(&self, cx: &Context<'_>, pattern: &str) -> Result<Seen> {
        let (address, matches) = match_address(cx, pattern).await?;
        let is_so = if self.is_exact { address == pattern } else { matches };
        let mut masked_fields = address.split(['?', '&', '#']).filter_map(|field| field.strip_suffix(MASK));
        if let Some(field) = masked_fields.find(|field| !is_so && field.ends_with('=') && pattern.contains(field)) {
            fail!("{}{MASK} is a credential, which is never compared", clipped(field, 40));
        }
        if !is_so && !self.is_wanted && cx.current_tab().await?.info().await?.pending_url.is_some() {
            fail!("the tab is still on its way to another address");
        }
        Ok(Seen::new(is_so, address.as_str(), format!("it is {}", clipped(&address, 300))))
    }

    async fn errors(&self, cx: &Context<'_>) -> Result<Seen> {
        let page = cx.read_page(&cx.current_tab().await?).await?;
        check_loaded(&page).await?;
        let trouble::Trouble { errors, gap } =
            trouble::read(cx.inspector(), &page.tab, &cx.sites(), cx.call.started).await?;
        if let Some(gap) = gap.filter(|_| errors.is_empty()) {
            let words = format!("some may be lost: {gap}");
            return Ok(Seen { is_final: true, ..Seen::new(!self.is_wanted, Value::Null, words) });
        }
        if errors.is_empty() {
            page.check_frames_read()?;
            return Ok(Seen::new(true, 0, "it has none".into()));
        }
        let line = |error: &domshell_inspect::console::Message| {
            let place = error.line.map(|line| format!(":{line}")).unwrap_or_default();
            let place =
                if error.url.is_empty() { String::new() } else { format!(" ({}{place})", clipped(&error.url, 200)) };
            format!("\n  {}{place}", quoted(&cx.redact(error.text.lines().next().unwrap_or_default()), SHOWN_LETTERS))
        };
        let lines: String = errors.iter().take(MAX_ERRORS).map(line).collect();
        let more = if errors.len() > MAX_ERRORS { "\n  … `errors` and `console` show the rest" } else { "" };
        let words = format!("it has had {}:{lines}{more}", counted(errors.len(), "error"));
        Ok(Seen { is_final: true, ..Seen::new(false, errors.len(), words) })
    }
}

/// A transparent control can still be used, but transparent words cannot be read.
async fn is_legible(holder: &Target) -> bool {
    holder.is_shown().await && holder.ask(&IsTransparent).await.ok() != Some(true)
}

async fn is_legible_in(target: &Target, sought: &Sought) -> bool {
    let holders = fs::holders_of_text(target, |shown| sought.places_in(shown));
    for holder in &holders {
        if is_legible(holder).await {
            return true;
        }
    }
    holders.is_empty() && (target.is_root() || is_legible(target).await)
}

async fn value_in(cx: &Context<'_>, field: &Target, value: &str, may_be_secret: bool) -> Result<Seen> {
    if !may_be_secret && widgets::is_secret(field).await? {
        return Ok(Seen { is_withheld: true, is_final: true, ..Seen::default() });
    }
    cx.confirm_element(field).await?;
    let held = get::value_of(field, may_be_secret).await?;
    // A native list is chosen from by its words, but holds a code.
    let is_list = field.dom().is_some_and(|dom| dom.tag() == "select");
    let label = field.own_node().and_then(Node::value).filter(|label| is_list && *label != held);
    let is_so = held == value.replace("\r\n", "\n") || label == Some(value);
    if may_be_secret {
        return Ok(Seen::new(is_so, Value::Null, if is_so { "it does" } else { "it holds something else" }.into()));
    }
    let (held, label) = (cx.redact(&held), label.map(|label| format!(" ({})", literal(label))).unwrap_or_default());
    Ok(Seen::new(is_so, held.as_str(), format!("it holds {}{label}", literal(&held))))
}

/// In quotes and with every space, since a space may be all that differs.
fn literal(value: &str) -> String {
    let start: String = value.chars().take(SHOWN_LETTERS).collect();
    Value::from(if start.len() < value.len() { start + "…" } else { start }).to_string()
}

async fn confirm_absent(resolver: Resolver<'_>, word: &str) -> Result<()> {
    check_loaded(&Box::pin(resolver.confirm_absent(word)).await?).await
}

/// What is not there yet is not absent.
async fn check_loaded(page: &Target) -> Result<()> {
    if !page.page.is_document && readiness(&page.tab).await? == Readiness::Loading {
        fail!("the page is still loading");
    }
    Ok(())
}
