use std::time::Duration;

use clap::ValueEnum;
use domshell_filters::wording::{clipped, quoted};
use domshell_probe::Readiness;
use domshell_session::reach::Tab;
use domshell_tree::{Node, TypeFilter};
use serde_json::{Value, json};

use super::js::current_realm;
use crate::commands::prelude::*;
use crate::commands::read::polling::{MAX_WAIT, SLOWEST_POLL, match_address, parse_timeout, poll, readiness};
use crate::commands::read::search::{Search, substring};
use crate::fs::{Entry, Target};

const NETWORK_QUIET: Duration = Duration::from_millis(500);

/// Wait for an element, text, address, load, condition or time
#[derive(Parser)]
#[command(name = "wait")]
#[command(group = clap::ArgGroup::new("condition").required(true).multiple(true).args(["what", "kind", "text", "url", "load", "function"]))]
pub struct Wait {
    /// A target, a part of a name, or a number of milliseconds
    what: Option<String>,
    /// Only elements of this role
    #[arg(long = "type", value_name = "ROLE")]
    kind: Option<String>,
    /// Text that the page shows, in any letter case
    #[arg(short, long, allow_hyphen_values = true)]
    text: Option<String>,
    /// A part of the address, or a glob such as '**/done'
    #[arg(short, long, value_name = "PATTERN")]
    url: Option<String>,
    #[arg(short, long, value_name = "STATE")]
    load: Option<Stage>,
    /// JavaScript that becomes true (write tier)
    #[arg(short, long = "fn", value_name = "CODE")]
    function: Option<String>,
    /// Wait until the element, text or address is no longer there
    #[arg(long)]
    gone: bool,
    /// attached and detached count hidden elements too; hidden and detached mean --gone
    #[arg(long, value_parser = ["visible", "attached", "hidden", "detached"])]
    state: Option<String>,
    /// Seconds, at most 120; a larger number is milliseconds
    #[arg(long, default_value = "5", value_name = "TIME", value_parser = parse_timeout)]
    timeout: Duration,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
#[value(rename_all = "lower")]
enum Stage {
    DomContentLoaded,
    Load,
    NetworkIdle,
}

impl Command for Wait {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] =
        &["wait send_btn", "click send_btn && wait --text 'Thank you'", "wait --gone spinner", "wait 50"];
    const GUARDS_WHAT_FOLLOWS: bool = true;

    fn needs(&self) -> Needs {
        if self.function.is_some() { Needs::SCRIPT } else { Self::NEEDS }
    }

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(mut self, cx: &mut Context<'_>) -> Result<()> {
        self.gone |= matches!(self.state.as_deref(), Some("hidden" | "detached"));
        if let Some(pause) = self.what.take_if(|what| what.parse::<u64>().is_ok() && self.kind.is_none()) {
            let pause = Duration::from_millis(pause.parse().unwrap_or_default());
            if pause > MAX_WAIT {
                return Err(Error::Usage(format!("a wait lasts at most {} ms", MAX_WAIT.as_millis())));
            }
            cx.call.progress(&format!("waiting {} ms", pause.as_millis()));
            cx.clock().sleep(pause).await;
        }
        let mut obstacle = None;
        let found = cx.within(self.timeout + SLOWEST_POLL, self.poll(cx, &mut obstacle)).await;
        let Some(found) = found.transpose()? else {
            let cause =
                obstacle.map_or_else(|| "; `snapshot` shows what is there".into(), |cause| format!(": {cause}"));
            fail!("gave up after {} s of waiting for {}{cause}", self.timeout.as_secs_f32(), self.describe());
        };
        if cx.wants_json() {
            cx.print_json(&json!({ "found": found }))
        } else {
            found.iter().try_for_each(|line| cx.println(format_args!("✓ {line}")))
        }
    }
}

impl Wait {
    async fn poll(&self, cx: &Context<'_>, obstacle: &mut Option<String>) -> Result<Vec<String>> {
        let look = async || {
            let (found, cause) = match self.check(cx).await {
                // A page that is between two documents, or a script that throws for now, is worth asking again.
                Err(Error::Failed(cause)) => (None, Some(cause)),
                found => (found?, None),
            };
            *obstacle = cause;
            Ok(found)
        };
        poll(cx, &self.describe(), look).await
    }

    /// What to report, once every condition holds.
    async fn check(&self, cx: &Context<'_>) -> Result<Option<Vec<String>>> {
        let mut found = Vec::new();
        let mut holds = |seen: Option<String>| match seen {
            Some(line) => (!self.gone).then(|| found.push(line)).is_some(),
            None => self.gone.then(|| found.push("Gone".into())).is_some(),
        };
        if let Some(pattern) = &self.url
            && !holds(address_matching(cx, pattern).await?)
        {
            return Ok(None);
        }
        if (self.what.is_some() || self.kind.is_some()) && !holds(self.element(cx).await?) {
            return Ok(None);
        }
        if let Some(text) = &self.text
            && !holds(self.shown_text(cx, text).await?)
        {
            return Ok(None);
        }
        if let Some(load) = self.load {
            if !has_loaded(&cx.current_tab().await?, load).await? {
                return Ok(None);
            }
            found.push("Loaded".into());
        }
        if let Some(code) = &self.function {
            let is_true =
                |value: &Value| ![json!(null), json!(false), json!(0), json!(""), json!("NaN")].contains(value);
            let value = current_realm(cx).await?.glimpse(code, self.timeout).await?;
            let Some(value) = value.filter(is_true) else { return Ok(None) };
            found.push(clipped(&value.to_string(), 200));
        }
        Ok(Some(found))
    }

    /// A message that came and went while the last action settled counts, since nobody could have waited sooner.
    async fn shown_text(&self, cx: &Context<'_>, text: &str) -> Result<Option<String>> {
        let shown = self.named(cx, &format!("%here%/text={text}"), |_| true).await?;
        let passed = || cx.chain.passed_message_with(text).filter(|_| !self.gone);
        Ok(shown.or_else(|| passed().map(|message| format!("Shown for a moment: {}", quoted(&message, 200)))))
    }

    /// The word as a target or, failing that, as a part of a name, role or value.
    async fn element(&self, cx: &Context<'_>) -> Result<Option<String>> {
        let unknown = |kind| Error::Usage(format!("'{kind}' is not a role; try button, link, input or heading"));
        let kind = self.kind.as_ref().map(|kind| TypeFilter::parse(kind).ok_or_else(|| unknown(kind))).transpose()?;
        let is_of_kind = |node: Node| kind.is_none_or(|kind| kind.matches(node));
        if let Some(word) = &self.what
            && let Some(found) = self.named(cx, word, is_of_kind).await?
        {
            return Ok(Some(found));
        }
        let root = cx.target("%here%").await?;
        let pattern = self.what.as_deref().map(substring).transpose()?;
        let search = Search { pattern, role: kind, recursive: true, ..Search::default() };
        for target in search.matches(&root).map(|node| root.at(node)) {
            if self.counts(&target).await {
                return Ok(Some(found_line(cx, &target)));
            }
        }
        Ok(None)
    }

    /// The first element that `word` names and that is there as `--state` asks.
    async fn named(&self, cx: &Context<'_>, word: &str, fits: impl Fn(Node) -> bool) -> Result<Option<String>> {
        // That the tab itself is missing is no news of the element.
        cx.current_tab().await?;
        let entries = match cx.resolver().all(word).await {
            Err(Error::NotFound(_)) => return Ok(None),
            outcome => outcome?,
        };
        for entry in entries {
            cx.resolver().leave_trail(word, &entry);
            let Entry::Element(target) = entry else { return Ok(Some(format!("Found {}", entry.path()))) };
            if fits(target.node()) && self.counts(&target).await {
                return Ok(Some(found_line(cx, &target)));
            }
        }
        Ok(None)
    }

    async fn counts(&self, target: &Target) -> bool {
        matches!(self.state.as_deref(), Some("attached" | "detached")) || target.is_shown().await
    }

    fn describe(&self) -> String {
        let conditions = [
            self.what.as_ref().or(self.kind.as_ref()).map(|what| clipped(what, 80)),
            self.text.as_ref().map(|text| format!("the text {}", quoted(text, 80))),
            self.url.as_ref().map(|url| format!("the address {}", clipped(url, 120))),
            self.load.map(|_| "the page to load".into()),
            self.function.as_ref().map(|_| "the condition".into()),
        ];
        conditions.into_iter().flatten().collect::<Vec<_>>().join(" and ") + if self.gone { " to go" } else { "" }
    }
}

fn found_line(cx: &Context<'_>, target: &Target) -> String {
    format!("Found {} {}", target.paths(cx)(target.node()), target.reference())
}

async fn address_matching(cx: &Context<'_>, pattern: &str) -> Result<Option<String>> {
    let (address, matches) = match_address(cx, pattern).await?;
    Ok(matches.then(|| format!("URL: {}", clipped(&address, 2000))))
}

async fn has_loaded(tab: &Tab, load: Stage) -> Result<bool> {
    let state = readiness(tab).await?;
    if state == Readiness::Loading || (state != Readiness::Complete && load != Stage::DomContentLoaded) {
        return Ok(false);
    }
    if load == Stage::NetworkIdle {
        tab.until_network_idle(NETWORK_QUIET).await?;
    }
    Ok(true)
}
