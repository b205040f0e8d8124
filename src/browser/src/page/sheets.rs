//! Tells a probe the rules of the style sheets that other hosts close to scripts.
//!
//! Fetching one again could give other rules than the page has. Chrome's archive of the page has the very ones that
//! are in force, and asks no server.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

use domshell_probe::{ClosedSheets, LearnSheets};
use domshell_tree::Capture;
use quoted_printable::ParseMode;
use url::Url;

use crate::devtools::methods::GetArchive;
use crate::{FrameId, Tab};

const ARCHIVE_LIMIT: Duration = Duration::from_secs(20);
/// Imports can run in a circle.
const MAX_IMPORTS: usize = 100;
/// A probe is asked whether it needs any at most this often, and only while its page changes.
const PAUSE_MS: f64 = 1000.0;

/// When a document's probe was last asked, and at which revision.
#[derive(Default)]
pub(super) struct Lessons(RefCell<(f64, String)>);

impl Lessons {
    pub fn offer(&self, tab: &Tab, frame: FrameId, capture: &Capture) {
        let (mut last, now) = (self.0.borrow_mut(), tab.clock().now());
        if tab.is_attached() && now - last.0 >= PAUSE_MS && last.1 != capture.revision() {
            *last = (now, capture.revision().into());
            tab.clock().spawn(teach(tab.clone(), frame));
        }
    }
}

/// Whatever goes wrong, the probe only goes on reading more styles than it would need to.
async fn teach(tab: Tab, frame: FrameId) {
    let addresses = tab.probe(frame, &ClosedSheets).await.unwrap_or_default();
    if addresses.is_empty() {
        return;
    }
    let Some(Ok(archive)) = tab.clock().within(ARCHIVE_LIMIT, tab.send(None, GetArchive {})).await else { return };
    let sheets = sheets_in(&archive);
    let texts = addresses.iter().map(|address| with_imports(address, &sheets)).collect();
    tab.tell_probe(frame, &LearnSheets { addresses, texts });
}

/// Each by its address, still encoded.
fn sheets_in(archive: &str) -> HashMap<&str, &str> {
    let boundary = archive.split_once("boundary=\"").and_then(|(_, rest)| rest.split('"').next()).unwrap_or_default();
    let boundary = format!("\r\n--{boundary}");
    let sheet = |part| {
        let (head, body) = str::split_once(part, "\r\n\r\n")?;
        let header = |name| head.lines().find_map(|line| line.strip_prefix(name));
        let is_sheet =
            header("Content-Type: ")? == "text/css" && header("Content-Transfer-Encoding: ")? == "quoted-printable";
        Some((header("Content-Location: ").filter(|_| is_sheet)?, body))
    };
    archive.split(boundary.as_str()).filter_map(sheet).collect()
}

/// `None` unless all of it is there.
fn with_imports(address: &str, sheets: &HashMap<&str, &str>) -> Option<String> {
    let (mut pending, mut rules) = (vec![Url::parse(address).ok()?], String::new());
    for _ in 0..MAX_IMPORTS {
        let Some(mut address) = pending.pop() else { return Some(rules) };
        address.set_fragment(None);
        let bytes = quoted_printable::decode(sheets.get(address.as_str())?, ParseMode::Robust).ok()?;
        for line in String::from_utf8(bytes).ok()?.lines() {
            match line.split_once(' ') {
                Some(("@import", rest)) => pending.push(address.join(rest.split('"').nth(1)?).ok()?),
                // They mean something only at the start of their own sheet.
                Some(("@namespace", _)) => return None,
                Some(("@charset", _)) => {}
                _ => rules.extend([line, "\n"]),
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn archive(parts: &[(&str, &str, &str)]) -> String {
        let part = |(kind, address, body): &(&str, &str, &str)| {
            let encoding = "Content-Transfer-Encoding: quoted-printable";
            format!("\r\n--X\r\nContent-Type: {kind}\r\n{encoding}\r\nContent-Location: {address}\r\n\r\n{body}")
        };
        format!(
            "Content-Type: multipart/related;\r\n\tboundary=\"X\"\r\n{}\r\n--X--",
            parts.iter().map(part).collect::<String>()
        )
    }

    #[test]
    fn a_sheet_is_told_whole_or_not_at_all() {
        let archive = archive(&[
            ("text/html", "http://a/", "<p>"),
            (
                "text/css",
                "http://b/x/one.css",
                "@charset \"utf-8\";\r\n@import url(\"../two.css\") print;\r\n.caf=C3=A9 { t=\r\nop: 0 }",
            ),
            ("text/css", "http://b/two.css", "b { top: 0 }"),
            ("text/css", "http://b/torn.css", "@import url(\"lost.css\");"),
            ("text/css", "http://b/ring.css", "@import url(\"ring.css\");"),
        ]);
        let told = |address| with_imports(address, &sheets_in(&archive));
        assert_eq!(told("http://b/x/one.css#top").unwrap(), ".café { top: 0 }\nb { top: 0 }\n");
        assert!(["http://a/", "http://b/torn.css", "http://b/ring.css", "?"].into_iter().all(|it| told(it).is_none()));
    }
}
