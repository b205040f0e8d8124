//! From a word to what it names.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use domshell_session::error::{Error, Result};
use domshell_session::files::FilePath;
use domshell_session::oversight::Permit;
use domshell_session::reach::Tab;
use domshell_session::{Caller, Dir, Spot};
use domshell_tree::pick::Use;

use super::files::{has_dotted_name, may_be_on_disk};
use super::identity::digest;
use super::step::Segment;
use super::{Entry, Frozen, Listed, Ref, Refs, Target, bookmarks};

const RECHECK: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub struct Resolver<'a> {
    pub caller: &'a Caller,
    pub refs: &'a Rc<Refs>,
    pub listed: &'a Listed,
    /// The command changes something, so it gets no benefit of the doubt.
    pub acting: bool,
    /// Words choose among the elements that serve this.
    pub purpose: Use,
    /// The words after `--in`.
    pub within: Option<&'a str>,
    /// Until then, one thing that is not there is waited for.
    pub patient_until: f64,
    /// Words must be all that an element says, and never stand for a name or a role.
    pub is_exact: bool,
    /// Takes the place of the browser.
    pub frozen: Option<&'a Frozen>,
    pub trail: Option<&'a Trail>,
}

/// The words that have named one element each.
pub type Trail = RefCell<Vec<(String, Use, Target)>>;

impl Resolver<'_> {
    /// The root of the tab's page as it is now.
    pub async fn read_page(self, tab: &Tab) -> Result<Target> {
        Ok(Target::root(tab, self.caller.read(tab).await?, self.refs))
    }

    /// With no word, the current directory, or the root of `%here%` when outside a tab.
    pub async fn target_or_here(self, word: Option<&str>) -> Result<Target> {
        self.target(word.unwrap_or(if self.caller.position().cwd.tab().is_some() { "." } else { "%here%" })).await
    }

    pub async fn entry(self, word: &str) -> Result<Entry> {
        loop {
            let found = match Box::pin(self.all(word)).await {
                Ok(found) => Ok(Box::pin(self.foremost(word, found)).await),
                Err(miss @ Error::NotFound(_)) if !word.starts_with('@') => Err(miss),
                Err(error) => return Err(error),
            };
            match found.map(<[Entry; 1]>::try_from) {
                Ok(Ok([entry])) => {
                    self.leave_trail(word, &entry);
                    return Ok(entry);
                }
                _ if self.caller.clock().now() < self.patient_until => self.caller.clock().sleep(RECHECK).await,
                Ok(Err(found)) => return Err(self.several(word, found)),
                Err(miss) => return Err(miss),
            }
        }
    }

    pub fn leave_trail(self, word: &str, entry: &Entry) {
        if let (Some(trail), Entry::Element(target)) = (self.trail, entry) {
            let mut trail = trail.borrow_mut();
            trail.retain(|(earlier, ..)| earlier != word);
            trail.push((word.to_owned(), self.purpose, target.clone()));
        }
    }

    pub async fn target(self, word: &str) -> Result<Target> {
        self.entry(word).await?.into_target(self).await
    }

    /// Every match, in reading order. None at all is `Error::NotFound`.
    pub async fn all(self, word: &str) -> Result<Vec<Entry>> {
        if word.is_empty() {
            return Err(Error::Usage("an empty word names nothing; give a path, a name or a ref".into()));
        }
        if let Some(place) = self.within {
            return Box::pin(self.narrowed(word, place)).await;
        }
        if self.frozen.is_none()
            && let Some(target) = Box::pin(self.as_listed(word)).await?
        {
            return Ok(vec![Entry::Element(target)]);
        }
        Box::pin(self.by_path_or_words(word)).await
    }

    pub(super) async fn by_path(self, word: &str) -> Result<Vec<Entry>> {
        if let Some(frozen) = self.frozen {
            return self.by_path_in(frozen, word).await;
        }
        if self.acting || !may_be_on_disk(word) {
            return self.by_path_in_browser(word).await;
        }
        let cwd = self.caller.position().cwd;
        // A tab may be named by its host.
        let may_name_tab =
            word.starts_with("../") || matches!(cwd, Dir::Tabs | Dir::Window(_)) || word.starts_with("/tabs/");
        let is_dotted = has_dotted_name(word);
        if is_dotted && !may_name_tab {
            return Box::pin(self.on_disk(word)).await;
        }
        let miss = match self.by_path_in_browser(word).await {
            Err(miss @ Error::NotFound(_)) => miss,
            outcome => return outcome,
        };
        match Box::pin(self.on_disk(word)).await {
            on_disk if is_dotted => on_disk,
            // A slip such as `/home` must not lead out of the page.
            Ok(found) if cwd.tab().is_none() || matches!(found[..], [Entry::File(_)]) => Ok(found),
            _ => Err(miss),
        }
    }

    async fn by_path_in_browser(self, word: &str) -> Result<Vec<Entry>> {
        let (start, rest) = self.start_of(word).await?;
        let is_relative = !word.starts_with(['~', '@', '%']);
        let outside_page = start.tab().is_none();
        let is_among_files = matches!(start, Entry::Folder(_) | Entry::Downloads);
        let miss = match self.walk(start, rest).await {
            Err(miss @ Error::NotFound(_)) if is_relative && !is_among_files => miss,
            outcome => return outcome,
        };
        let first = rest.split('/').next().unwrap_or_default();
        let names_a_place =
            ["tabs", "windows", "tmp", "files", "downloads", ".."].contains(&first) || first.parse::<i64>().is_ok();
        if outside_page && names_a_place {
            return Err(miss);
        }
        self.in_page_after_all(word, rest, outside_page, miss).await
    }

    /// Second chances for a relative word: a name in `%here%`, a file of `~/tmp`, and a bare CSS selector.
    async fn in_page_after_all(
        self,
        word: &str,
        rest: &str,
        outside_page: bool,
        mut miss: Error,
    ) -> Result<Vec<Entry>> {
        if self.caller.lane().files.get(word).is_some() {
            return Ok(vec![Entry::File(FilePath::Lane(word.to_owned()))]);
        }
        let Ok(tab) = self.caller.here().await else { return Err(miss) };
        let root = Entry::Tab { tab, window: None };
        if outside_page {
            match self.walk(root.clone(), rest).await {
                Err(in_page @ Error::NotFound(_)) => miss = in_page,
                outcome => return outcome,
            }
        }
        // Names have underscores and selectors seldom do, so this spares a misspelt name the trip to the page.
        if word.chars().all(|char| char.is_alphanumeric() || "_/".contains(char)) && word.contains(['_', '/']) {
            return Err(miss);
        }
        let start = if outside_page { root } else { self.cwd().await? };
        self.step(start, &Segment::Css(word)).await.map_err(|_| miss)
    }

    /// Where a word starts from, and the part of it that is left to walk.
    pub(super) async fn start_of(self, word: &str) -> Result<(Entry, &str)> {
        let (first, rest) = word.split_once('/').unwrap_or((word, ""));
        let start = match (first, self.caller.position().cwd) {
            ("~", _) => Entry::Home,
            ("", Dir::Page { tab, window, .. }) => Entry::Tab { tab, window },
            ("", _) => Entry::Home,
            _ if first.eq_ignore_ascii_case("%here%") => {
                let tab = self.caller.here().await?;
                let window = self.caller.listed_tab(tab).await?.window_id;
                Entry::Tab { tab, window: Some(window) }
            }
            _ if first.starts_with('@') => self.start_at(first).await?,
            _ => return Ok((self.cwd().await?, word)),
        };
        Ok((start, rest))
    }

    async fn start_at(self, word: &str) -> Result<Entry> {
        let Some(reference) = Ref::parse(word) else {
            let path = bookmarks::path_of(self.caller, word.trim_start_matches('@')).await?;
            let found = self.walk(Entry::Home, path.trim_start_matches('~')).await?;
            return <[Entry; 1]>::try_from(found).map(|[entry]| entry).map_err(|found| self.several(word, found));
        };
        let (tab, identity) = self.refs.origin(reference)?;
        let tab = self.caller.tab(tab).await.map_err(|error| match error {
            Error::Denied(_) => error,
            _ => reference.gone(),
        })?;
        reference.follow(identity, &self.read_page(&tab).await?).map(Entry::Element)
    }

    pub(super) async fn walk(self, start: Entry, path: &str) -> Result<Vec<Entry>> {
        let mut found = self.opened(vec![start]).await?;
        let names = path.split('/').filter(|name| !matches!(*name, "" | "."));
        for (segment, name) in Segment::split(path).into_iter().zip(names) {
            // A file's name may look like a selector.
            let is_file_name = segment != Segment::Up && found.iter().all(|entry| entry.as_folder().is_some());
            let segment = if is_file_name { Segment::Name(name) } else { segment };
            let (mut next, mut miss) = (Vec::new(), None);
            for entry in found {
                match self.step(entry, &segment).await {
                    Ok(entries) => next.extend(entries),
                    Err(error @ Error::NotFound(_)) => miss = miss.or(Some(error)),
                    Err(error) => return Err(error),
                }
                self.caller.clock().pause().await;
            }
            next.dedup_by(|a, b| matches!((a, b), (Entry::Element(a), Entry::Element(b)) if a.is_same(b)));
            found = match miss {
                Some(miss) if next.is_empty() => return Err(miss),
                _ => self.opened(next).await?,
            };
        }
        Ok(found)
    }

    /// Naming one frame asks the user for its site, if that is all that keeps it from being read.
    pub async fn opened(self, found: Vec<Entry>) -> Result<Vec<Entry>> {
        let [Entry::Element(frame)] = &found[..] else { return Ok(found) };
        if self.frozen.is_some() {
            return Ok(found);
        }
        let withheld = frame.page.withheld.iter().find(|(holder, _)| *holder == frame.element());
        let Some((_, address)) = withheld else { return Ok(found) };
        Box::pin(self.caller.obtain(Permit::Visit, &[address])).await?;
        let page = Box::pin(self.read_page(&frame.tab)).await?.through(frame.window);
        Ok(frame.in_reading(&page).map_or(found, |frame| vec![Entry::Element(frame)]))
    }

    /// The current directory, as the page has it now.
    pub async fn cwd(self) -> Result<Entry> {
        Ok(match self.caller.position().cwd {
            Dir::Home => Entry::Home,
            Dir::Tabs => Entry::Tabs,
            Dir::Windows => Entry::Windows,
            Dir::Window(window) => Entry::Window(window),
            Dir::Tmp => Entry::Tmp,
            Dir::Downloads => Entry::Downloads,
            Dir::Folder(path) => Entry::Folder(path),
            Dir::Page { tab, window, inside: None } => Entry::Tab { tab, window },
            Dir::Page { tab, window, inside: Some(spot) } => {
                let root = Entry::Tab { tab, window }.into_target(self).await?;
                let found = find_again(&spot, &root);
                let is_lost = found.is_none() && root.has_document_of(spot.identity);
                let entry = Entry::Element(found.unwrap_or(root));
                if let Some(now) = entry.as_dir().filter(|now| *now != self.caller.position().cwd) {
                    self.caller.change_position(|position| position.cwd = now);
                }
                // A name meant for that directory could match in another one.
                if is_lost && self.acting {
                    let path = &spot.path;
                    return Err(Error::Failed(format!(
                        "the current directory {path} has vanished, so nothing was done; you are now at /"
                    )));
                }
                entry
            }
        })
    }
}

/// The same element or, where the page has drawn itself anew, its like at the same path.
fn find_again(spot: &Spot, root: &Target) -> Option<Target> {
    root.recognize(spot.identity).or_else(|| {
        let mut names = spot.path.split('/').filter(|name| !name.is_empty());
        let like = root.at(names.try_fold(root.node(), |node, name| node.child(name))?);
        let is_same_page = root.has_document_of(spot.identity) || spot.page == digest(root.page.tree.url());
        (is_same_page && like.fits(spot.identity)).then_some(like)
    })
}
