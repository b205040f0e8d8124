//! Fetches an address as text that a model can read, preferring the site's own Markdown.

use domshell_filters::wording::clipped;
use domshell_tree::view::{self, Format, TextOptions};
use futures::future::join_all;
use serde::Serialize;
use url::Url;

use super::answer::{Answer, shown};
use super::forwarding::{destination, is_sign_in};
use crate::commands::prelude::*;

const MAX_BYTES: usize = 8 << 20;
/// How many folders above an address are searched for `llms.txt`, besides the top one.
const MAX_FOLDERS: usize = 4;
const MAX_HOPS: usize = 5;
const PREFER_MARKDOWN: &str = "text/markdown, text/html;q=0.8, text/plain;q=0.7, */*;q=0.1";

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Markdown,
    Html,
    Text,
    /// The page in a tab.
    Page,
}

pub struct Fetched {
    pub url: Url,
    pub source: Source,
    pub text: String,
}

pub struct Fetcher<'a>(&'a Context<'a>);

impl<'a> Fetcher<'a> {
    pub fn new(cx: &'a Context<'a>) -> Self {
        Self(cx)
    }

    /// Markdown from the address itself, from its `.md` twin or from a link in `llms.txt`; or else made from its HTML.
    pub async fn readable(&self, url: &Url, needs_markdown: bool) -> Result<Fetched> {
        let mut page = self.get(url, PREFER_MARKDOWN).await?;
        for _ in 0..MAX_HOPS {
            let next = (page.source == Source::Html).then(|| destination(&page.text, &page.url)).flatten();
            let Some(next) = next else { break };
            page = self.get(&next, PREFER_MARKDOWN).await?;
        }
        if page.source == Source::Markdown || page.source == Source::Text && !needs_markdown {
            return Ok(page);
        }
        // A query chooses what the page shows, which a file beside it knows nothing of.
        if page.url.query().is_none()
            && !is_sign_in(&page.text, 0, &page.url, url)
            && let Some(markdown) = self.markdown_for(&page.url).await
        {
            return Ok(markdown);
        }
        if needs_markdown {
            fail!("{} has no Markdown; without --require-md its HTML is converted", shown(url));
        }
        let tree = self
            .0
            .page_of_html(&page.text, page.url.as_str())
            .await
            .map(|page| page.tree)
            .map_err(|reason| Error::Failed(format!("{}: {reason}; `open` it and read a part", shown(url))))?;
        let mut text = view::article(&tree, Format::Markdown);
        // A page that is only a form or a menu has nothing else to show.
        if text.is_empty() {
            text = view::text(
                &tree,
                tree.dom().extent(),
                TextOptions { format: Format::Markdown, ..TextOptions::default() },
            );
        }
        check_not_turned_away(&page, text.len(), url)?;
        Ok(Fetched { text, ..page })
    }

    pub async fn raw(&self, url: &Url) -> Result<Fetched> {
        let page = self.get(url, "*/*").await?;
        check_not_turned_away(&page, page.text.len(), url).map(|()| page)
    }

    async fn markdown_for(&self, page: &Url) -> Option<Fetched> {
        let mut twin = page.clone();
        twin.set_path(&format!("{}.md", Some(stem(page)).filter(|stem| !stem.is_empty()).unwrap_or("/index")));
        if let Some(found) = self.plain(&twin).await {
            return Some(found);
        }
        let index = self.nearest(page, "llms.txt").await.ok()?;
        let links = index.text.split("](").skip(1).filter_map(|rest| index.url.join(rest.split(')').next()?).ok());
        let is_same_page = |link: &Url| link.origin() == page.origin() && stem(link) == stem(page) && link != page;
        self.plain(&links.into_iter().find(is_same_page)?).await
    }

    /// The file of this name in the address's folder, or in the nearest one above.
    pub async fn nearest(&self, url: &Url, name: &str) -> Result<Fetched> {
        self.0.limits().check(url.as_str())?;
        let path = format!("{}/", stem(url));
        let folders = path.rmatch_indices('/').map(|(end, _)| end).filter(|end| *end > 0).take(MAX_FOLDERS).chain([0]);
        let place = |end| {
            let mut place = url.join("/").ok()?;
            place.set_path(&format!("{}/{name}", path.get(..end)?));
            Some(place)
        };
        let places: Vec<_> = folders.filter_map(place).collect();
        let found = join_all(places.iter().map(|place| self.plain(place))).await.into_iter().flatten().next();
        found.ok_or_else(|| Error::Failed(format!("there is no {name} at or above {}", shown(url))))
    }

    /// Many servers answer for a missing file with their front page, which is no such file.
    async fn plain(&self, url: &Url) -> Option<Fetched> {
        let found = self.get(url, PREFER_MARKDOWN).await.ok().filter(|found| found.source != Source::Html)?;
        Some(Fetched { source: Source::Markdown, ..found }).filter(|found| !found.text.trim().is_empty())
    }

    async fn get(&self, url: &Url, accept: &str) -> Result<Fetched> {
        let response = self.0.fetch(url, accept).await?;
        if response.status >= 400 {
            fail!("{}: the server answered HTTP {}", shown(url), response.status);
        }
        let answer = Answer::read(response, url, MAX_BYTES).await?;
        if domshell_document::kind_of(&answer.bytes).is_some() {
            let page = self.0.document_of(&answer.bytes, answer.url.as_str()).await?;
            let options = TextOptions { format: Format::Markdown, ..TextOptions::default() };
            let text = view::text(&page.tree, page.tree.dom().extent(), options);
            return Ok(Fetched { url: answer.url, source: Source::Markdown, text });
        }
        let Some(source) = source_of(&answer) else {
            fail!("{} is {}, not text; try `open`", shown(&answer.url), clipped(&answer.content_type, 60))
        };
        Ok(Fetched { text: answer.text().replace("\r\n", "\n"), url: answer.url, source })
    }
}

fn check_not_turned_away(page: &Fetched, letters: usize, asked: &Url) -> Result<()> {
    if is_sign_in(&page.text, letters, &page.url, asked) {
        fail!(
            "{} leads to the sign-in page {}; `read` sends no cookies, so `open` it and use `text`",
            shown(asked),
            shown(&page.url)
        );
    }
    Ok(())
}

fn source_of(answer: &Answer) -> Option<Source> {
    match &answer.content_type {
        _ if answer.is_html() => Some(Source::Html),
        kind if kind.contains("markdown") || answer.url.path().ends_with(".md") => Some(Source::Markdown),
        _ => answer.is_text().then_some(Source::Text),
    }
}

/// The path without what differs between a page and its Markdown.
fn stem(url: &Url) -> &str {
    [".md", ".txt", ".html", "/index", "/"].iter().fold(url.path(), |path, end| path.strip_suffix(end).unwrap_or(path))
}
