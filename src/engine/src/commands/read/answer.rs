//! What a server has answered, read to its end.

use domshell_browser::platform::HttpResponse;
use domshell_filters::wording::clipped;
use encoding_rs::{Encoding, UTF_8};
use futures::StreamExt;
use url::Url;

use crate::commands::prelude::*;

/// How far into a page its `meta` tag for the character set is looked for.
const HEAD_BYTES: usize = 4096;

pub struct Answer {
    /// After redirects.
    pub url: Url,
    /// In lower case.
    pub content_type: String,
    pub bytes: Vec<u8>,
}

impl Answer {
    pub async fn read(mut response: HttpResponse, asked: &Url, max_bytes: usize) -> Result<Self> {
        let (url, mut bytes) = (Url::parse(&response.url).unwrap_or_else(|_| asked.clone()), Vec::new());
        while let Some(chunk) = response.body.next().await {
            bytes.extend(chunk.map_err(|reason| Error::Failed(format!("{} broke off: {reason}", shown(&url))))?);
            if bytes.len() > max_bytes {
                fail!("{} is over {} MiB; `open` it and read a part", shown(&url), max_bytes >> 20);
            }
        }
        Ok(Self { url, content_type: response.content_type.to_lowercase(), bytes })
    }

    pub fn is_html(&self) -> bool {
        self.content_type.contains("html")
    }

    pub fn is_text(&self) -> bool {
        self.content_type.is_empty()
            || ["text/", "json", "xml", "script", "yaml"].iter().any(|kind| self.content_type.contains(kind))
    }

    /// In the character set that it declares.
    pub fn text(&self) -> String {
        let declared = charset_in(&self.content_type).or_else(|| meta_charset(&self.bytes).filter(|_| self.is_html()));
        declared.unwrap_or(UTF_8).decode(&self.bytes).0.into_owned()
    }
}

fn charset_in(text: &str) -> Option<&'static Encoding> {
    let label = text.split_once("charset=")?.1.trim_start_matches(['"', '\'', ' ']);
    Encoding::for_label(label.split(['"', '\'', ' ', ';', '/', '>']).next()?.as_bytes())
}

fn meta_charset(html: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(html.get(..HEAD_BYTES).unwrap_or(html)).to_lowercase();
    let declared = head.split("<meta").skip(1).find_map(|tag| charset_in(tag.split('>').next()?));
    // A tag that could be read as ASCII is not in UTF-16, whatever it says.
    declared.map(Encoding::output_encoding)
}

pub fn shown(url: &Url) -> String {
    clipped(url.as_str(), 200)
}
