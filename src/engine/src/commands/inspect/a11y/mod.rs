mod audit;

use std::time::Duration;

use domshell_browser::AUDIT_LIMIT;
use domshell_filters::wording::{clipped, counted};
use domshell_probe::{Audit, Finding, Flaw};
use domshell_session::style::Style;
use domshell_tree::{SharedSort, ElementRef, Node};
use serde_json::{Value, json};

use super::loading::load;
use crate::commands::browse::force::Force;
use crate::commands::prelude::*;
use crate::fs::Target;

/// Holds only where the text goes straight to the reader.
const USUAL_LIMIT: usize = 10;
const IMPACTS: [&str; 4] = ["critical", "serious", "moderate", "minor"];

/// Audit the page's accessibility with axe-core, in its frames and shadow roots too
#[derive(Parser)]
#[command(name = "a11y")]
pub struct A11y {
    /// Load this page first
    url: Option<String>,
    /// Only the rules with one of these tags, such as wcag2a,wcag2aa
    #[arg(long, value_delimiter = ',')]
    tags: Vec<String>,
    /// Only this element and what is in it
    #[arg(short, long, value_name = "TARGET")]
    selector: Option<String>,
    /// At most this many elements for each rule; 10 unless piped or JSON
    #[arg(short = 'n', value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    force: Force,
}

impl Command for A11y {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &["a11y", "a11y --tags wcag2a,wcag2aa --selector form --json | jq .counts"];

    fn needs(&self) -> Needs {
        if self.url.is_some() { Needs::NAVIGATE } else { Self::NEEDS }
    }

    fn deadline(&self) -> Option<Duration> {
        Some(AUDIT_LIMIT)
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        if let Some(url) = &self.url {
            load(cx, "a11y", url, self.force).await?;
        }
        let target = match &self.selector {
            Some(word) => cx.target(word).await?,
            None => cx.read_page(&cx.current_tab().await?).await?,
        };
        let tags: Vec<_> = self.tags.iter().map(|tag| tag.trim().to_owned()).filter(|tag| !tag.is_empty()).collect();
        let (mut audit, skipped) = audit::audit(&target, &tags).await?;
        for findings in [&mut audit.violations, &mut audit.incomplete] {
            findings.shared_sort_by_key(|it| IMPACTS.iter().position(|impact| *impact == it.impact).unwrap_or(IMPACTS.len()));
        }
        let is_read = cx.io.stdout.is_sink() && !cx.wants_json();
        let limit = self.limit.unwrap_or(if is_read { USUAL_LIMIT } else { usize::MAX });
        let report = Report { cx, page: &target, path_of: &target.paths(cx), limit };
        if cx.wants_json() {
            return cx.print_json(&report.json(&audit, &skipped));
        }
        report.print(&audit)?;
        for (holder, reason) in &skipped {
            cx.warn(format_args!("Not audited: {}: {reason}", report.place(holder)));
        }
        Ok(())
    }
}

struct Report<'a> {
    cx: &'a Context<'a>,
    page: &'a Target,
    path_of: &'a dyn Fn(Node<'_>) -> String,
    limit: usize,
}

impl Report<'_> {
    fn print(&self, Audit { axe_version, violations, incomplete, passes, .. }: &Audit) -> Result<()> {
        let (cx, broken, doubtful) = (self.cx, violations.len(), incomplete.len());
        cx.println(format_args!(
            "axe-core: {axe_version}  violations: {broken}  incomplete: {doubtful}  passes: {passes}"
        ))?;
        for Finding { id, impact, help, help_url, flaws, .. } in violations {
            let style = if IMPACTS[..2].contains(&impact.as_str()) { Style::Red } else { Style::Yellow };
            let (impact, count) = (cx.paint(style, &format!("[{impact}]")), counted(flaws.len(), "node"));
            cx.println(format_args!("{impact} {id}: {help} ({count})\n  {}", cx.paint(Style::Dim, help_url)))?;
            for flaw in flaws.iter().take(self.limit) {
                let selector = cx.redact(&clipped(&flaw.selectors.concat().join(" >>> "), 120));
                cx.println(format_args!(
                    "  - {}  {}",
                    self.place(&self.element(flaw)),
                    cx.paint(Style::Dim, &selector)
                ))?;
            }
            if flaws.len() > self.limit {
                cx.println(format_args!("  ... {} more (-n {} for all)", flaws.len() - self.limit, flaws.len()))?;
            }
        }
        if !incomplete.is_empty() {
            let rules: Vec<_> = incomplete.iter().map(|it| format!("{} ({})", it.id, it.flaws.len())).collect();
            cx.println(format_args!("To check by hand, with details in --json: {}", rules.join(", ")))?;
        }
        Ok(())
    }

    /// With agent-browser's keys.
    fn json(&self, audit: &Audit, skipped: &[(Target, String)]) -> Value {
        let Audit { axe_version, violations, incomplete, passes, inapplicable } = audit;
        let finding = |Finding { id, impact, help, help_url, tags, flaws }: &Finding| {
            let nodes: Vec<_> = flaws.iter().take(self.limit).map(|flaw| self.flaw_json(flaw)).collect();
            json!({
                "id": id, "impact": impact, "help": help, "helpUrl": help_url, "tags": tags,
                "nodeCount": flaws.len(), "nodes": nodes,
            })
        };
        let frame = |(holder, reason): &(Target, String)| json!({ "ref": holder.reference(), "path": self.path(holder), "reason": reason });
        json!({
            "url": self.cx.session.redactor.address(self.page.page.tree.url()),
            "axeVersion": axe_version,
            "counts": {
                "violations": violations.len(), "incomplete": incomplete.len(),
                "passes": passes, "inapplicable": inapplicable,
            },
            "violations": violations.iter().map(finding).collect::<Vec<_>>(),
            "incomplete": incomplete.iter().map(finding).collect::<Vec<_>>(),
            "skippedFrames": skipped.iter().map(frame).collect::<Vec<_>>(),
        })
    }

    fn flaw_json(&self, flaw: &Flaw) -> Value {
        let step =
            |selectors: &Vec<String>| if let [only] = selectors.as_slice() { json!(only) } else { json!(selectors) };
        let (element, target) = (self.element(flaw), flaw.selectors.iter().map(step).collect::<Vec<_>>());
        json!({
            "ref": reference(&element), "path": self.path(&element),
            "target": target, "html": flaw.html, "failureSummary": flaw.summary,
        })
    }

    fn element(&self, flaw: &Flaw) -> Target {
        self.page.at_element(ElementRef { frame: flaw.frame, id: flaw.element })
    }

    /// Of the element, or if `ls` does not list it, of the nearest one around it that is listed.
    fn path(&self, element: &Target) -> String {
        let mut around = std::iter::successors(Some(element.node()), |node| node.parent());
        (self.path_of)(around.find(|node| node.is_listed()).unwrap_or(element.page.tree.root()))
    }

    fn place(&self, element: &Target) -> String {
        let is_listed = element.is_root() || element.own_node().is_some_and(|node| node.is_listed());
        let name = reference(element).map(|reference| reference + " ").unwrap_or_default();
        format!("{name}{}{}", if is_listed { "" } else { "in " }, self.path(element))
    }
}

/// What a capture leaves out, such as `meta`, has none.
fn reference(element: &Target) -> Option<String> {
    element.dom().map(|_| element.reference().to_string())
}
