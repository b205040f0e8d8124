//! Where a link leads, as seen from the page of a list.

use std::collections::BTreeMap;

use url::Url;

use crate::DomNode;
use crate::sight::classes::{is_among, words};

const PAGE_WORDS: [&str; 14] = [
    "page",
    "paged",
    "pg",
    "pagina",
    "seite",
    "strona",
    "sayfa",
    "sida",
    "pagenum",
    "pageno",
    "pagenumber",
    "pageindex",
    "currentpage",
    "pagen",
];
const SIZE_WORDS: [&str; 6] = ["per", "size", "limit", "length", "id", "count"];
const OFFSET_WORDS: [&str; 6] = ["offset", "start", "skip", "startindex", "limitstart", "startrow"];
const CURSOR_WORDS: [&str; 6] = ["cursor", "after", "next", "continuation", "marker", "max"];
/// Parameters that show a link to be about something else than pages.
const OTHER_WORDS: [&str; 13] =
    ["step", "stage", "month", "week", "day", "date", "year", "slide", "photo", "image", "id", "action", "cart"];
/// Beyond this, `p` is more likely the id of a post.
const MAX_P: u64 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lead {
    /// A button, or a link with no real address.
    Script,
    Here,
    /// This address, one page on.
    Step,
    /// This address, at an earlier page.
    Earlier,
    /// An address with some other page, offset or cursor.
    Paged,
    /// This address with other parameters.
    Kin,
    Elsewhere,
    /// Another site or program, a download, or a new tab.
    Away,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Page(u64),
    Offset(u64),
}

/// An address with what says its page set apart.
pub(super) struct Address {
    site: String,
    path: String,
    marks: BTreeMap<String, Mark>,
    others: BTreeMap<String, String>,
}

impl Address {
    pub fn parse(address: &str) -> Option<Self> {
        let url = Url::parse(address).ok()?;
        let host = url.host_str().unwrap_or(url.scheme()).trim_start_matches("www.");
        // An application may keep its route after the `#`.
        let route = url.fragment().filter(|it| it.starts_with(['/', '!'])).unwrap_or_default();
        let (route, route_query) = route.split_once('?').unwrap_or((route, ""));
        let (path, page) = without_page(&format!("{}{route}", url.path()));
        let mut marks: BTreeMap<_, _> = page.map(|page| (String::new(), Mark::Page(page))).into_iter().collect();
        let mut others = BTreeMap::new();
        for (key, value) in url.query_pairs().chain(url::form_urlencoded::parse(route_query.as_bytes())) {
            if let Some(mark) = mark(&key, &value) {
                marks.insert(key.into_owned(), mark);
            } else if !value.is_empty() {
                others.insert(key.into_owned(), value.into_owned());
            }
        }
        Some(Self { site: format!("{host}:{}", url.port().unwrap_or_default()), path, marks, others })
    }

    /// `shown` is the number of items on this page.
    pub fn lead_of(&self, control: DomNode<'_>, shown: usize) -> Lead {
        let Some(href) = control.filled("href").map(str::trim) else { return Lead::Script };
        let is_script = href.get(..11).is_some_and(|scheme| scheme.eq_ignore_ascii_case("javascript:"));
        if is_script || href.strip_prefix('#').is_some_and(|route| !route.starts_with(['/', '!']) || route.len() == 1) {
            return Lead::Script;
        }
        let opens_apart = control.attr_is("target", "_blank") || control.attr("download").is_some();
        match Self::of(control) {
            Some(there) if there.site == self.site && !opens_apart => self.lead_to(&there, shown),
            _ => Lead::Away,
        }
    }

    pub fn of(link: DomNode<'_>) -> Option<Self> {
        Self::parse(&link.url("href")?)
    }

    /// Whether both name the same page, whatever else they carry.
    pub fn has_page_of(&self, other: &Self) -> bool {
        self.marks == other.marks && (!self.marks.is_empty() || self.path == other.path && self.others == other.others)
    }

    fn lead_to(&self, there: &Self, shown: usize) -> Lead {
        let changed = || there.others.iter().filter(|(key, value)| self.others.get(*key) != Some(value));
        let changes = |wanted: &[&str]| changed().any(|(key, _)| key_has(key, wanted));
        let moved = there.marks.iter().find(|(key, mark)| self.marks.get(*key) != Some(mark));
        if there.path != self.path {
            return if moved.is_some() { Lead::Paged } else { Lead::Elsewhere };
        }
        let Some((key, &mark)) = moved else {
            return match () {
                () if changes(&CURSOR_WORDS) => Lead::Paged,
                () if changes(&OTHER_WORDS) => Lead::Elsewhere,
                () if changed().next().is_some() => Lead::Kin,
                () if there.marks.len() < self.marks.len() => Lead::Earlier,
                () => Lead::Here,
            };
        };
        let (from, to, stride) = match (self.marks.get(key), mark) {
            (Some(&Mark::Page(from)), Mark::Page(to)) => (from, to, 1),
            (Some(&Mark::Offset(from)), Mark::Offset(to)) => (from, to, shown as u64),
            (_, Mark::Page(to)) => (1, to, 1),
            (_, Mark::Offset(to)) => (0, to, shown as u64),
        };
        match to.checked_sub(from) {
            None => Lead::Earlier,
            Some(ahead) if ahead == stride && ahead > 0 && changed().next().is_none() => Lead::Step,
            Some(_) => Lead::Paged,
        }
    }
}

fn key_has(key: &str, wanted: &[&str]) -> bool {
    key.split(['[', ']', '.', '$']).flat_map(words).any(|word| is_among(word, wanted))
}

fn mark(key: &str, value: &str) -> Option<Mark> {
    let number = value.parse().ok().filter(|_| !key_has(key, &SIZE_WORDS))?;
    if key_has(key, &OFFSET_WORDS) {
        return Some(Mark::Offset(number));
    }
    (key_has(key, &PAGE_WORDS) || key == "p" && number <= MAX_P).then_some(Mark::Page(number))
}

/// `/shop` and 2 of `/shop/page/2/`, `/shop/page-2.html` or `/shop/p2`.
fn without_page(path: &str) -> (String, Option<u64>) {
    let path = [".html", ".htm", ".php", "/index", "/"].iter().fold(path, |path, end| path.trim_end_matches(end));
    let before_number = path.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number = path.get(before_number.len()..).and_then(|digits| digits.parse().ok());
    let named = before_number.trim_end_matches(['/', '-', '_', ':']);
    let is_page = |word| {
        is_among(word, &PAGE_WORDS) || word == "p" && named == before_number && number.is_some_and(|it| it <= MAX_P)
    };
    match named.rsplit_once(['/', '-', '_']) {
        Some((rest, word)) if number.is_some() && is_page(word) => (rest.trim_end_matches('/').to_owned(), number),
        _ => (path.to_owned(), None),
    }
}
