//! Whether a target that was not found is really not there.

use domshell_filters::wording::clipped;
use domshell_session::error::{Error, Result, fail};

use super::step::Segment;
use super::words::elements;
use super::{Entry, Ref, Resolver, Target, search};

impl Resolver<'_> {
    /// After a miss. Fails if `word` could never have been found, or if a part of where it was looked for is unread.
    /// Gives one of those places.
    pub async fn confirm_absent(self, word: &str) -> Result<Target> {
        let anywhere = Resolver { within: None, ..self };
        let mut searched = anywhere.searched_for(word).await?;
        let Some(first) = searched.first().cloned() else { fail!("{} is in no page", clipped(word, 120)) };
        for word in std::iter::once(word).chain(self.within) {
            check_selector(&first, word).await?;
        }
        // Only these have sharp edges; words reach as far as they must.
        if let Some(place) = self.within.filter(|place| place.starts_with("css=") || Ref::parse(place).is_some()) {
            searched = match anywhere.by_path(place).await {
                Err(Error::NotFound(_)) => anywhere.searched_for(place).await?,
                found => elements(found?),
            };
        }
        searched.iter().try_for_each(Target::check_frames_read).map(|()| first)
    }

    /// The last directories on the way to `word` that are there.
    async fn searched_for(self, word: &str) -> Result<Vec<Target>> {
        let selector = ["css=", "text="].iter().filter_map(|start| word.find(start)).min();
        let mut path = selector.and_then(|at| word.get(..at)).unwrap_or(word);
        let no_page = || Error::Failed(format!("{} leads to no open page; `tabs` lists them", clipped(word, 120)));
        while let Some((outer, _)) = path.rsplit_once('/') {
            let found = match self.by_path(if outer.is_empty() { "/" } else { outer }).await {
                Err(Error::NotFound(_)) => Vec::new(),
                found => found?,
            };
            let mut directories = Vec::new();
            for entry in found {
                if !matches!(entry, Entry::Tab { .. } | Entry::Element(_) | Entry::File(_)) {
                    return Err(no_page());
                }
                directories.push(entry.into_target(self).await?);
            }
            if !directories.is_empty() {
                return Ok(directories);
            }
            path = outer;
        }
        Ok(vec![match Ref::parse(path) {
            Some(reference) => self.read_page(&self.caller.tab(self.refs.origin(reference)?.0).await?).await?,
            None if path.starts_with(['@', '~']) => return Err(no_page()),
            None => self.directory().await?,
        }])
    }
}

impl Target {
    /// Fails if a frame that shows in it could not be read.
    pub fn check_frames_read(&self) -> Result<()> {
        let shown = self.page.tree.dom().nodes(self.extent()).filter(|dom| dom.is_visible());
        match shown.filter_map(|dom| Some((dom.element(), dom.frame_error()?))).next() {
            Some((holder, reason)) => fail!("{} could not be read: {reason}", self.at_element(holder).name()),
            None => Ok(()),
        }
    }
}

/// `--in` and a bare selector both take one that is not valid for a miss.
async fn check_selector(page: &Target, word: &str) -> Result<()> {
    match Segment::split(word).last() {
        Some(Segment::Css(selector)) => search::by_selector(page, selector).await.map(drop),
        Some(Segment::Text(_) | Segment::Nth(..)) => Ok(()),
        _ if looks_like_selector(word) && search::by_selector(page, word).await.is_err() => {
            fail!("{} is not a valid CSS selector; if it is text, put text= before it", clipped(word, 120))
        }
        _ => Ok(()),
    }
}

/// As `li:frist`, `a[href` and `xpath=//a` do, and "note: saved" and "10:30" do not.
fn looks_like_selector(word: &str) -> bool {
    let rest =
        word.trim_start_matches(|it: char| it.is_ascii_lowercase() || it.is_ascii_digit() || "_-.#*".contains(it));
    let has_sign = rest.strip_prefix(['[', ':', '=']).is_some_and(|after| !after.starts_with(' ') && rest != ":");
    word.starts_with("//") || has_sign && !word.starts_with(|it: char| it.is_ascii_digit())
}
