use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use domshell_browser::parse_address;
use domshell_filters::wording::{clipped, counted};
use domshell_probe::{MAX_ANSWER_BYTES, Request};
use domshell_session::files::decode;
use domshell_session::oversight::Place;
use domshell_tree::view::{self, Format};
use encoding_rs::UTF_8;
use serde_json::Value;
use url::Url;

use super::answer::{Answer, shown};
use super::forwarding::is_sign_in;
use crate::commands::prelude::*;

const LIMIT: Duration = Duration::from_secs(120);
const COMPLAINT_LETTERS: usize = 400;

/// Make a request with the current page's session, and print the answer
///
/// An error status and a redirect to a sign-in page are failures. A PDF or a workbook is printed as its text.
#[derive(Parser)]
#[command(name = "fetch")]
pub struct Fetch {
    /// An address, or a path that starts from the current page
    url: String,
    /// GET, or with -d POST
    #[arg(short = 'X', long = "request", value_name = "METHOD")]
    method: Option<String>,
    /// Such as 'Accept: text/csv'; may be repeated
    #[arg(short = 'H', long = "header", value_name = "HEADER", value_parser = header)]
    headers: Vec<(String, String)>,
    /// The body, as JSON or a=1&b=2; @FILE sends a file, and @- the input
    #[arg(short, long, alias = "data-binary", value_name = "BODY", allow_hyphen_values = true)]
    data: Vec<String>,
    /// Save the answer as it came, in ~/files or ~/tmp
    #[arg(short, long, value_name = "FILE")]
    output: Option<String>,
    /// Habits from curl, which change nothing.
    #[arg(short = 's', short_aliases = ['S', 'L', 'f'], hide = true)]
    _habits: bool,
}

impl Command for Fetch {
    const NEEDS: Needs = Needs::SCRIPT;
    const SUBJECT: Subject = Subject::Found;
    const PRINTS_PAGE_TEXT: bool = true;
    const TAKES_SECRETS: bool = true;
    const EXAMPLES: &[&str] =
        &["fetch ./example.html | wc -l", "fetch ./example.html -H 'Accept: text/html' -o copy.html"];

    fn deadline(&self) -> Option<Duration> {
        Some(LIMIT + Duration::from_secs(20))
    }

    fn secrets(&self) -> Vec<String> {
        let is_plain = |name: &str| ["accept", "content-type"].contains(&name.to_lowercase().as_str());
        let values = self.headers.iter().filter(|(name, _)| !is_plain(name)).map(|(_, value)| value.clone());
        values.chain(self.data.clone()).collect()
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let tab = cx.current_tab().await?;
        let page = tab.info().await?;
        let url = cx.unmasked(address(&self.url, page.address())?).await?;
        let file = self.output.as_deref().map(|path| cx.destination(cx.shell.destination(path))).transpose()?;
        if let Some(file) = &file {
            cx.check_writable(file).await?;
        }
        let request = self.request(cx, &url).await?;
        cx.confirm(vec![Place::tab(&page), Place::address(url.as_str())]).await?;
        let response = Box::pin(cx.fetch_as_page(&tab, request, LIMIT)).await?;
        let (status, answer) = (response.status, Answer::read(response, &url, MAX_ANSWER_BYTES).await?);
        check(cx, status, &answer, &url).await?;
        match file {
            Some(file) => {
                let place = cx.write_bytes(&file, &answer.bytes, false).await?;
                super::operands::remark(cx, format_args!("✓ Saved {place} ({})", counted(answer.bytes.len(), "byte")));
                Ok(())
            }
            None => print(cx, &answer).await,
        }
    }
}

impl Fetch {
    async fn request(&self, cx: &Context<'_>, url: &Url) -> Result<Request> {
        let mut parts = Vec::new();
        for data in &self.data {
            // A page's text may start with @ too, and must not name a file to send.
            parts.push(match data.strip_prefix('@').filter(|_| !cx.shell.destination(data).written.is_empty()) {
                Some("-") => cx.io.stdin.read_to_end().await.into_bytes(),
                Some(path) => cx.read_bytes(&cx.file_path(path)?).await?,
                None => data.clone().into_bytes(),
            });
        }
        let (body, mut headers) = ((!parts.is_empty()).then(|| parts.join(&b'&')), self.headers.clone());
        if let Some(body) =
            body.as_ref().filter(|_| !headers.iter().any(|it| it.0.eq_ignore_ascii_case("content-type")))
        {
            let is_json = matches!(serde_json::from_slice(body), Ok(Value::Object(_) | Value::Array(_)));
            let kind = if is_json { "application/json" } else { "application/x-www-form-urlencoded" };
            headers.push(("Content-Type".into(), kind.into()));
        }
        let method = self.method.as_ref().map(|method| method.to_uppercase()).or(body.as_ref().map(|_| "POST".into()));
        Ok(Request {
            url: url.to_string(),
            method: method.filter(|method| method != "GET"),
            headers,
            body: body.map(|body| BASE64_STANDARD.encode(body)),
            ..Request::default()
        })
    }
}

fn header(word: &str) -> Result<(String, String), &'static str> {
    let (name, value) = word.split_once(':').ok_or("write a header as 'Name: value'")?;
    if word.contains(char::is_control) {
        return Err("a header is one line, with no control characters");
    }
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// As a link in the page would be read. So `api/orders` is a path, and another site needs its `https://`.
fn address(typed: &str, page: &str) -> Result<Url> {
    let base = Url::parse(page).ok().filter(|base| base.origin().is_tuple() || base.scheme() == "file");
    let Some(base) = base else { fail!("this tab shows no site, whose session could be used; `open` one first") };
    let has_port =
        typed.split('/').next().and_then(|host| host.split_once(':')).is_some_and(|it| it.1.parse::<u16>().is_ok());
    match base.join(typed) {
        Ok(url) if !has_port => Ok(url),
        _ => Ok(parse_address(typed)?),
    }
}

async fn check(cx: &Context<'_>, status: u16, answer: &Answer, asked: &Url) -> Result<()> {
    let is_elsewhere = answer.url[..url::Position::AfterQuery] != asked[..url::Position::AfterQuery];
    if status < 400 && !is_elsewhere {
        return Ok(());
    }
    let text = if answer.is_text() { answer.text() } else { String::new() };
    let page = if answer.is_html() { cx.page_of_html(&text, answer.url.as_str()).await.ok() } else { None };
    let words = page.map_or_else(|| text.clone(), |page| view::article(&page.tree, Format::Plain));
    if is_elsewhere && (is_sign_in("", 0, &answer.url, asked) || is_sign_in(&text, words.len(), &answer.url, asked)) {
        fail!("{} leads to the sign-in page {}; sign in, then fetch again", shown(asked), shown(&answer.url));
    }
    if status >= 400 {
        let complaint = clipped(&view::single_spaced(words.trim()), COMPLAINT_LETTERS);
        let complaint = if complaint.is_empty() { complaint } else { format!("\n| {complaint}") };
        fail!("{}: the server answered HTTP {status}{complaint}", shown(asked));
    }
    Ok(())
}

async fn print(cx: &Context<'_>, answer: &Answer) -> Result<()> {
    let text = match decode(&answer.bytes, UTF_8) {
        _ if domshell_document::kind_of(&answer.bytes).is_some() => {
            cx.text_of(&answer.bytes, answer.url.as_str()).await?
        }
        Some(text) if !answer.content_type.contains("charset") => text,
        _ if answer.is_html() || answer.is_text() && answer.content_type.contains("charset") => {
            answer.text().replace("\r\n", "\n")
        }
        _ => fail!("the answer ({}) is no UTF-8 text; save it with -o ./FILE", clipped(&answer.content_type, 60)),
    };
    let lacks_break = cx.io.stdout.is_sink() && !text.is_empty() && !text.ends_with('\n');
    cx.print(&if lacks_break { text + "\n" } else { text })
}
