//! What an action says when it is over.

use domshell_browser::{Arrival, Dialog, TabId};
use domshell_filters::wording::{clipped, quoted};
use domshell_session::error::{Error, Result};
use domshell_session::style::Style;
use serde::Serialize;
use serde_json::{Value, json};

use super::Action;
use super::changes::{Changes, VIEW_BUDGET, class_changes, dismissed, without_value};
use super::glance::{announcements, opening};
use super::printing::{barred, is_later};
use crate::fs::Target;

/// Of dialogs, tabs and downloads alike.
const MAX_LISTED: usize = 5;

/// The same facts as lines and as JSON.
#[derive(Default)]
pub(super) struct Report {
    pub lines: Vec<String>,
    /// The page as the action left it, if it could be read.
    pub after: Option<Target>,
    /// What changed on that page, and after which of the `lines` that belongs.
    pub view: (usize, Vec<String>),
    pub announced: Vec<String>,
    /// The messages that came and went.
    passed: Vec<String>,
    /// It has drawn a new dialog, view or page.
    pub has_view: bool,
    json: serde_json::Map<String, Value>,
}

impl Report {
    fn set(&mut self, key: &str, value: impl Serialize, line: String) {
        self.json.insert(key.into(), json!(value));
        self.lines.push(line);
    }

    fn add(&mut self, key: &str, value: impl Serialize, line: String) {
        if let Value::Array(list) = self.json.entry(key).or_insert(json!([])) {
            list.push(json!(value));
        }
        self.lines.push(line);
    }
}

/// Once the JSON is written out, its escapes would hide a text from whoever looks for it.
fn rewrite_strings(value: &mut Value, rewrite: &impl Fn(&str) -> String) {
    match value {
        Value::String(text) => *text = rewrite(text),
        Value::Array(items) => items.iter_mut().for_each(|item| rewrite_strings(item, rewrite)),
        Value::Object(fields) => fields.values_mut().for_each(|field| rewrite_strings(field, rewrite)),
        _ => {}
    }
}

impl Action<'_> {
    /// A failed action too says what changed, since its input may have had an effect.
    pub(super) async fn report(&mut self, headline: &str, failure: Option<Error>) -> Result<()> {
        let mut report = Report::default();
        let page_failure = self.tell_page(&mut report).await.err();
        self.tell_events(&mut report).await;
        let script_failure = self.tell_script_error(&mut report).err();
        let failure = failure.or(page_failure).or(script_failure);
        if report.lines.is_empty() && report.view.1.is_empty() && failure.is_none() && !self.is_verified {
            report.set("unchanged", true, "Nothing changed on the page".into());
            // What earlier steps have changed comes after that.
            report.view.0 = report.lines.len();
        }
        self.notes.iter().for_each(|note| report.add("notes", note, note.clone()));
        let (chain, is_unanswered) = (&self.cx.chain, report.json.contains_key("unchanged"));
        chain.note_action(self.cx.clock().now(), report.after.clone().filter(|_| is_unanswered));
        chain.passed.replace(report.passed.clone());
        chain.typed.borrow_mut().extend(self.typed.clone());
        // An earlier step's view gives way only to one that reaches the reader.
        if !self.cx.io.stdout.is_sink() || self.cx.wants_json() {
            chain.end();
        }
        let earlier = chain.shorten();
        if self.cx.wants_json() {
            report.json.extend([("ok".into(), failure.is_none().into()), ("action".into(), headline.into())]);
            report.json.extend(self.success_key.map(|key| (key.into(), failure.is_none().into())));
            let mut json = Value::Object(report.json);
            rewrite_strings(&mut json, &|text| self.hide(text));
            self.cx.println(json)?;
        } else {
            let headline = failure.is_none().then(|| format!("{} {headline}\n", self.cx.paint(Style::Green, "✓")));
            self.cx.print(&self.hide(&headline.unwrap_or_default()))?;
            self.print_details(report, earlier)?;
        }
        match failure {
            // It may quote the page, which may quote what was typed.
            Some(Error::Failed(message)) => Err(Error::Failed(self.hide_secrets(&message))),
            failure => failure.map_or(Ok(()), Err),
        }
    }

    pub(super) async fn has_changed(&self) -> bool {
        let after = self.cx.read_page(&self.tab).await.ok();
        self.before
            .as_ref()
            .zip(after)
            .is_none_or(|(before, after)| !Changes::between(before, &after, false).lines().is_empty())
    }

    async fn tell_page(&self, report: &mut Report) -> Result<()> {
        let (cx, arrival) = (self.cx, self.happenings.arrival.as_ref().filter(|arrival| **arrival != Arrival::Stayed));
        if self.happenings.is_closed {
            report.set("closed", true, "The tab closed; `tabs` lists the others".into());
            return Ok(());
        }
        if self.tab.dialog().is_some() {
            return Ok(());
        }
        if arrival.is_some() {
            let (info, sites) = (self.tab.info().await?, cx.sites());
            if !sites.without_consent().allows(info.address()) {
                return Err(Error::Denied(
                    "not allowed: that led to a page that is out of reach; `back` returns".into(),
                ));
            }
            if cx.position().cwd.tab() == Some(self.tab.id) {
                cx.change_position(|position| position.enter(self.tab.id));
            }
            let (consent, shown) = (sites.check(info.address()), cx.shown(info));
            report.set("url", &shown.url, format!("URL:   {}", clipped(&shown.url, 300)));
            // The action has worked, and a retry would do it twice.
            if let Err(reason) = consent {
                report.add("notes", reason.to_string(), format!("Not read: {reason}"));
                return Ok(());
            }
        }
        if let Some(Arrival::Failed(code)) = arrival {
            return Err(Error::Failed(format!("it was done, but the page that it led to did not load ({code})")));
        }
        let after = match cx.read_page(&self.tab).await {
            Ok(after) => after,
            Err(Error::Dialog(_)) => return Ok(()),
            Err(denial @ Error::Denied(_)) => return Err(denial),
            // Only a new page may be of a kind that cannot be read; this one has crashed or hangs.
            Err(reason) if arrival.is_none() => return Err(Error::Failed(format!("the input was sent, but {reason}"))),
            Err(reason) => {
                report.add("notes", reason.to_string(), format!("Not readable: {reason}"));
                return Ok(());
            }
        };
        report.after = Some(after.clone());
        let before = self.before.as_ref().filter(|before| is_later(&after, before));
        let (old, new) = (before.map(|before| &before.page.tree), &after.page.tree);
        if arrival.is_none() && old.is_none_or(|old| old.url() != new.url()) {
            let shown = cx.session.redactor.address(new.url());
            report.set("url", &shown, format!("URL:   {}", clipped(&shown, 300)));
        }
        if old.is_none_or(|old| old.title() != new.title()) {
            report.set("title", new.title(), format!("Title: {}", clipped(new.title(), 120)));
        }
        let Some(before) = before else { return self.tell_new_page(report, &after).await };
        let changes = Changes::between(before, &after, self.typed.is_some());
        (report.view, report.announced) = ((report.lines.len(), changes.lines()), changes.announced.clone());
        report.has_view = changes.has_view;
        report.passed = self.passed_messages(before, &after, report.view.1.is_empty() && !self.is_verified);
        for message in report.passed.clone() {
            report.add("passed", &message, format!("Shown for a moment: {}", quoted(&message, 200)));
        }
        if let Some(subject) =
            self.subject.as_ref().filter(|_| report.lines.is_empty() && report.view.1.is_empty() && !self.is_verified)
        {
            if let Some(message) = dismissed(subject, &after) {
                report.add("removed", &message, format!("- {message}"));
            } else if let Some(classes) = class_changes(subject, &after) {
                report.set("classes", &classes, format!("Only its style changed: class {classes}"));
            }
        }
        report.json.extend(json!(changes).as_object().cloned().unwrap_or_default());
        let focus = |page: &Target| {
            page.page.tree.root().descendants().filter(|node| node.states().focused).last().map(|node| page.at(node))
        };
        if self.tells_focus
            && let Some(now) =
                focus(&after).filter(|now| focus(before).is_none_or(|was| was.element() != now.element()))
        {
            let line = without_value(now.node(), &now.reference().to_string()).replace(" [focused]", "");
            report.set("focus", &line, format!("Focus: {line}"));
        }
        Box::pin(self.check_outcome(&after, None)).await
    }

    async fn tell_new_page(&self, report: &mut Report, page: &Target) -> Result<()> {
        let status = self.tab.http_error().await;
        report.json.extend(status.map(|status| ("status".into(), status.into())));
        if self.happenings.arrival == Some(Arrival::StillLoading) {
            report.set("loading", true, "Still loading; `wait --load load` waits for the rest".into());
        }
        let start = opening(page, self.before.as_ref(), VIEW_BUDGET);
        report.has_view = true;
        report.view = (report.lines.len(), barred(&start));
        report.announced = announcements(page);
        report.json.insert("page".into(), start.into());
        Box::pin(self.check_outcome(page, status)).await
    }

    /// Many pages throw and work all the same, so it is a failure only where nothing else has come of the action.
    fn tell_script_error(&self, report: &mut Report) -> Result<()> {
        let Some(error) = self.script_error().filter(|_| self.happenings.arrival.is_none()) else { return Ok(()) };
        let has_news =
            report.lines.len() > usize::from(report.json.contains_key("classes")) || !report.view.1.is_empty();
        if has_news || self.is_verified || self.happenings.requests.has_written {
            report.set("script_error", &error, format!("The page's script threw {}", quoted(&error, 200)));
            return Ok(());
        }
        report.json.insert("script_error".into(), error.clone().into());
        Err(Error::Failed(format!("the page's script threw {}, and nothing changed", quoted(&error, 200))))
    }

    async fn tell_events(&self, report: &mut Report) {
        let (happened, sites) = (&self.happenings, self.cx.sites());
        if sites.is_restricted() && !happened.is_closed && !self.cx.is_in_reach(self.tab.id).await {
            return;
        }
        let (accepted, open) = (happened.alerts.iter().take(MAX_LISTED), self.tab.dialog());
        let dialogs = accepted.map(|dialog| (dialog, false)).chain(open.iter().map(|dialog| (dialog, true)));
        for (Dialog { kind, message, .. }, is_open) in dialogs {
            let line = match (is_open, message.is_empty()) {
                (true, _) => {
                    format!("A {kind} dialog is open: {}; `dialog accept` or `dialog dismiss`", quoted(message, 200))
                }
                (false, true) => format!("Accepted the {kind} dialog"),
                (false, false) => format!("Accepted the {kind} dialog: {}", quoted(message, 200)),
            };
            report.add("dialogs", json!({ "type": kind, "message": message, "open": is_open }), line);
        }
        for popup in happened.popups.iter().take(MAX_LISTED) {
            self.tell_popup(report, *popup).await;
        }
        for name in happened.downloads.iter().take(MAX_LISTED) {
            report.add("downloads", name, format!("Download: {}; `downloads` shows where", quoted(name, 100)));
        }
        // A new page's own requests are not the action's.
        if happened.arrival.is_none() {
            let failed = happened.requests.failed.iter();
            for (request, why) in failed.filter_map(|it| Some((self.describe_request(&it.request)?, &it.why))).take(2) {
                report.add("failed_requests", format!("{request}: {why}"), format!("Request failed: {request}: {why}"));
            }
            if let Some(request) = happened.requests.pending.values().find_map(|it| self.describe_request(it)) {
                report.set("pending_request", &request, format!("Still waiting for {request}"));
            }
        }
    }

    async fn tell_popup(&self, report: &mut Report, popup: TabId) {
        let Some(shown) = &self.cx.shown_popup(popup).await else { return };
        let path = format!("~/tabs/{popup}");
        report.add("tabs", json!({ "path": path, "url": shown }), format!("New tab: {path} {}", clipped(shown, 200)));
    }
}
