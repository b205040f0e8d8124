//! Whether the page or its server has refused what an action sent.

use std::rc::Rc;

use domshell_browser::{FrameId, TOP_FRAME};
use domshell_filters::wording::{clipped, quoted};
use domshell_probe::DescribeDocument;
use domshell_session::error::{Result, fail};
use domshell_tree::pick::{Use, confirming};
use domshell_tree::{DomNode, Objection, Role, new_error_notice, objections};

use super::Action;
use super::happenings::FrameLoad;
use super::requests::Outbound;
use crate::fs::Target;

const MAX_LISTED: usize = 5;

impl Action<'_> {
    /// The most telling of the reasons to say that the action has not had its effect on `page`.
    pub(super) async fn check_outcome(&self, page: &Target, status: Option<u16>) -> Result<()> {
        self.check_complaints(page)?;
        self.check_objections(page)?;
        if let Some(status) = status {
            fail!("it was done, but the server answered HTTP {status}; `text` shows its error page");
        }
        if self.happenings.arrival.is_some() && self.has_new_document(page) {
            return Ok(());
        }
        self.check_frames(page).await?;
        self.check_requests()?;
        self.check_notices(page)
    }

    /// Of the document that is acted on.
    pub(super) fn page_address(&self) -> String {
        let page = self.subject.as_ref().or(self.before.as_ref());
        let own = page.and_then(Target::dom).map(|it| it.document().url()).filter(|url| url.starts_with("http"));
        own.or(page.map(|page| page.page.tree.url())).unwrap_or_default().to_owned()
    }

    /// `None` for a request to a site that is out of reach.
    pub(super) fn describe_request(&self, Outbound { method, url, .. }: &Outbound) -> Option<String> {
        let origin = self.before.as_ref().map(|before| origin_of(before.page.tree.url())).unwrap_or_default();
        let path = url.strip_prefix(&origin).filter(|path| path.starts_with('/'));
        self.cx.sites().without_consent().allows(url).then(|| format!("{method} {}", clipped(path.unwrap_or(url), 100)))
    }

    /// The first error of a script in the document that is acted on.
    pub(super) fn script_error(&self) -> Option<String> {
        let origin = origin_of(&self.page_address());
        let mut own = self
            .happenings
            .thrown
            .iter()
            .filter(|(thrower, _)| *thrower == origin || origin == "null" && !thrower.starts_with("http"));
        own.next().map(|(_, words)| clipped(words, 200))
    }

    fn has_new_document(&self, page: &Target) -> bool {
        let sent_from = self.pressed.as_ref().or(self.before.as_ref()).and_then(Target::dom);
        let mut documents = page.page.tree.dom().frames().iter().flat_map(|frame| &frame.content);
        sent_from.is_none_or(|it| !documents.any(|document| document.document_id() == it.document().document_id()))
    }

    /// Whether a form was submitted, or the button that sends a dialog was pressed.
    fn has_sent_form(&self) -> bool {
        let sends = |button: &Target| confirming(&button.page.tree, button.page.tree.dom().extent()) == [button.node()];
        self.has_submitted || self.pressed.as_ref().is_some_and(sends)
    }

    fn check_complaints(&self, page: &Target) -> Result<()> {
        let listed = self.complaints.iter().take(MAX_LISTED).filter_map(|(frame_id, complaint)| {
            Some(field_line(&page.in_frame(*frame_id, complaint.id)?, &complaint.message))
        });
        match listed.collect::<String>() {
            fields if fields.is_empty() => Ok(()),
            fields => fail!("the form was not submitted, because validation stopped it:{fields}"),
        }
    }

    fn check_objections(&self, page: &Target) -> Result<()> {
        let may_send = |it: &&Target| self.has_submitted || it.node().role() == Role::Button || it.node().is_field();
        let Some(pressed) = self.pressed.as_ref().filter(may_send) else { return Ok(()) };
        let Some(sender) = pressed.dom() else { return Ok(()) };
        let has_come_back = self.has_new_document(page);
        let found = objections(&pressed.page.tree, sender, &page.page.tree, has_come_back);
        if found.is_empty() || !has_come_back && !self.has_sent_form() {
            return Ok(());
        }
        let line = |Objection { field, message }: &Objection| match field {
            Some(field) => field_line(&page.at(*field), message),
            None => format!("\n  {}", quoted(message, 160)),
        };
        fail!("the form was refused:{}", found.iter().take(MAX_LISTED).map(line).collect::<String>())
    }

    /// The frame in which a link or a form has put its answer.
    async fn check_frames(&self, page: &Target) -> Result<()> {
        let Some(pressed) = &self.pressed else { return Ok(()) };
        let around = || pressed.dom().into_iter().flat_map(|it| std::iter::once(it).chain(it.ancestors()));
        let address = around().find_map(|it| it.url("href"));
        let has_target = |it: DomNode| it.tag() == "form" && it.attr("target").is_some();
        let is_answer = |frame: FrameId, load: &FrameLoad| {
            frame == pressed.frame()
                || address.as_ref() == Some(&load.url)
                || self.has_submitted && around().any(has_target)
        };
        for (frame, load) in
            self.happenings.frame_loads.iter().filter(|(frame, load)| **frame != TOP_FRAME && is_answer(**frame, load))
        {
            if let Some(code) = load.error.as_ref().filter(|code| *code != "net::ERR_ABORTED") {
                fail!("it was done, but the page that it led to did not load in its frame ({code})");
            }
            if page.page.frames.contains(&Some(*frame))
                && let Ok(facts) = self.tab.probe(*frame, &DescribeDocument).await
                && facts.status >= 400
            {
                fail!("it was done, but the server answered HTTP {} for the frame that it led to", facts.status);
            }
        }
        Ok(())
    }

    /// Only after something was handed in, since any other click may just be showing an error that was there.
    fn check_notices(&self, page: &Target) -> Result<()> {
        let is_upload = self.cx.purpose == Some(Use::File);
        let before = self.before.as_ref().filter(|_| is_upload || self.pressed.is_some());
        let Some(before) = before.filter(|before| !Rc::ptr_eq(&before.page, &page.page)) else { return Ok(()) };
        match new_error_notice(&before.page.tree, &page.page.tree) {
            Some(words) if is_upload || self.happenings.requests.has_written || self.has_sent_form() => {
                fail!("it was done, but the page answered with an error: {}", quoted(&words, 160))
            }
            _ => Ok(()),
        }
    }

    fn check_requests(&self) -> Result<()> {
        let requests = &self.happenings.requests;
        if !self.has_pressed || requests.failed.is_empty() {
            return Ok(());
        }
        let Some(failure) = requests.refusal(&self.page_address(), self.has_sent_form()) else { return Ok(()) };
        let request = self.describe_request(&failure.request).unwrap_or("its request".into());
        fail!("it was done, but the server did not take it: {request}: {}", failure.why)
    }
}

fn field_line(field: &Target, message: &str) -> String {
    format!("\n  {} {}: {}", field.reference(), field.name(), quoted(message, 160))
}

fn origin_of(address: &str) -> String {
    url::Url::parse(address).map(|url| url.origin().ascii_serialization()).unwrap_or_default()
}
