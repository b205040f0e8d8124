//! A PDF or a workbook as a page, from its bytes or from the tab that shows it.

use std::cell::RefCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use domshell_document::{Kind, kind_of};
use domshell_probe::{Answer, Request, WhichDocument};
use domshell_tree::view::{fuller_of, may_be_shell, tree_of_capture};
use futures::future::{LocalBoxFuture, Shared};
use futures::{FutureExt, StreamExt};

use crate::fault::Result;
use crate::platform::{Converter, HttpRequest};
use crate::{Browser, Fault, Page, Reach, TOP_FRAME, Tab};

/// In base64, it must fit in one of Chrome's messages.
const MAX_PDF_BYTES: usize = 45 << 20;
const PARSING_LIMIT: Duration = Duration::from_secs(180);
/// Less than a command has. The work goes on, and the next command takes it up.
const PATIENCE: Duration = Duration::from_secs(20);
const FETCH_LIMIT: Duration = Duration::from_secs(25);

type Parsing = Shared<LocalBoxFuture<'static, Result<Rc<Page>, String>>>;

/// The last document with its digest, since one is mostly read in several commands.
#[derive(Default)]
pub(crate) struct Documents(RefCell<Option<(u64, Parsing)>>);

/// With the probe's id for the document that shows it.
pub(super) type ShownPdf = RefCell<Option<(String, Parsing)>>;

impl Page {
    /// `source` is its path or address.
    pub async fn of_html(converter: &dyn Converter, html: &str, source: &str) -> Result<Self, String> {
        let read = async |with_noscript| tree_of_capture(converter.capture_of_html(html, source, with_noscript).await?);
        let mut tree = read(false).await?;
        if may_be_shell(&tree, html) {
            tree = fuller_of(tree, read(true).await.ok());
        }
        Ok(Self { tree, frames: vec![None], withheld: Vec::new(), is_document: true })
    }
}

impl Browser {
    /// The error is written to follow the document's name.
    pub async fn document(&self, bytes: &[u8], source: &str) -> Result<Rc<Page>, String> {
        self.finish_parsing(self.start_parsing(bytes, source)).await
    }

    fn start_parsing(&self, bytes: &[u8], source: &str) -> Parsing {
        let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one((bytes, source));
        let last = self.documents.0.borrow().clone();
        if let Some((_, parsing)) = last.filter(|(known, it)| *known == digest && !matches!(it.peek(), Some(Err(_)))) {
            return parsing;
        }
        let (offscreen, converter, clock, bytes, source) =
            (self.offscreen.clone(), self.converter.clone(), self.clock.clone(), bytes.to_vec(), source.to_owned());
        let parse = async move {
            let html = if kind_of(&bytes) == Some(Kind::Workbook) {
                converter.html_of_workbook(&bytes).await?
            } else if bytes.len() > MAX_PDF_BYTES {
                return Err(format!("it is over {} MiB; split it", MAX_PDF_BYTES >> 20));
            } else {
                let facts = clock.within(PARSING_LIMIT, offscreen.read_pdf(&BASE64_STANDARD.encode(bytes))).await;
                let too_slow = || format!("it was not read in {} s; split it", PARSING_LIMIT.as_secs());
                let facts = facts.ok_or_else(too_slow)?.map_err(|fault| fault.to_string())?.to_string();
                converter.html_of_pdf(&facts).await?
            };
            Page::of_html(&*converter, &html, &source).await.map(Rc::new)
        };
        let parsing = parse.boxed_local().shared();
        self.clock.spawn(parsing.clone().map(drop));
        self.documents.0.replace(Some((digest, parsing.clone())));
        parsing
    }

    async fn finish_parsing(&self, parsing: Parsing) -> Result<Rc<Page>, String> {
        let unfinished = || Err("it is long, and still being read; run the command again".to_owned());
        self.clock.within(PATIENCE, parsing).await.unwrap_or_else(unfinished)
    }
}

impl Tab {
    /// Chrome's viewer gives nothing out, so the tab asks for its own address again, mostly from the cache.
    pub(super) async fn read_pdf(&self, reach: &dyn Reach) -> Result<Rc<Page>> {
        let (id, url) = self.probe(TOP_FRAME, &WhichDocument).await?;
        reach.refusal(&url).map_or(Ok(()), |reason| Err(Fault::OutOfReach(reason)))?;
        let unread = |reason: String| Fault::Document(format!("this PDF cannot be read: {reason}"));
        let known = self.state.page.pdf.borrow().clone().filter(|(known, _)| *known == id);
        let parsing = match known {
            Some((_, parsing)) => parsing,
            None => {
                let bytes = if url.starts_with("file:") {
                    self.file_at(&url).await
                } else {
                    self.answer_at(&url, reach).await?
                };
                let Some(bytes) = bytes.filter(|bytes| kind_of(bytes) == Some(Kind::Pdf)) else {
                    let advice = "`screenshot` shows it, and `text` reads it once it is saved";
                    return Err(unread(format!("its address does not give it again; {advice}")));
                };
                self.browser.start_parsing(&bytes, &url)
            }
        };
        self.state.page.pdf.replace(Some((id, parsing.clone())));
        self.browser.finish_parsing(parsing).await.map_err(unread)
    }

    async fn answer_at(&self, url: &str, reach: &dyn Reach) -> Result<Option<Vec<u8>>> {
        let request = Request { page: url.into(), url: url.into(), prefers_cache: true, ..Request::default() };
        let answer = self.request(TOP_FRAME, request, FETCH_LIMIT).await?;
        let answer = answer.filter(|it| it.status < 400 && reach.refusal(&it.url).is_none());
        Ok(answer.and_then(|Answer { body, .. }| BASE64_STANDARD.decode(body).ok()))
    }

    /// No page may ask for a file, but an extension that may enter such a page can.
    async fn file_at(&self, url: &str) -> Option<Vec<u8>> {
        let mut body = self.browser.fetch(HttpRequest { url: url.into(), ..HttpRequest::default() }).await.ok()?.body;
        let mut bytes = Vec::new();
        while let Some(chunk) = body.next().await.filter(|_| bytes.len() <= MAX_PDF_BYTES) {
            bytes.extend(chunk.ok()?);
        }
        Some(bytes)
    }
}
