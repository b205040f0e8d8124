//! One step along a path.

use domshell_browser::{Fault, TabInfo, WindowId};
use domshell_filters::wording::{clipped, suggestion};
use domshell_session::error::{Error, Result};
use domshell_session::files::FilePath;
use domshell_tree::{Node, TypeFilter};

use super::files::folder_above;
use super::words::by_text;
use super::{Entry, Resolver, Target, search};

#[derive(Debug, PartialEq)]
pub enum Segment<'a> {
    Up,
    Name(&'a str),
    /// `role[N]`; a negative index counts from the end.
    Nth(&'a str, isize),
    Id(&'a str),
    Css(&'a str),
    Text(&'a str),
}

impl<'a> Segment<'a> {
    /// `css=` and `text=` take the rest of the path, slashes included.
    pub fn split(mut path: &'a str) -> Vec<Self> {
        let mut segments = Vec::new();
        while !path.is_empty() {
            if let Some(last) = path.strip_prefix("css=").map(Self::Css).or(path.strip_prefix("text=").map(Self::Text))
            {
                segments.push(last);
                break;
            }
            let (word, rest) = path.split_once('/').unwrap_or((path, ""));
            let indexed = word.strip_suffix(']').and_then(|word| word.split_once('['));
            segments.extend(
                match (word, indexed.and_then(|(role, index)| Some(Self::Nth(role, index.parse().ok()?)))) {
                    ("" | ".", _) => None,
                    ("..", _) => Some(Self::Up),
                    (_, Some(nth)) => Some(nth),
                    _ => Some(word.strip_prefix('#').map_or(Self::Name(word), Self::Id)),
                },
            );
            path = rest;
        }
        segments
    }
}

impl Resolver<'_> {
    /// What `segment` names in `entry`. Nothing is `Error::NotFound`.
    pub(super) async fn step(self, entry: Entry, segment: &Segment<'_>) -> Result<Vec<Entry>> {
        if *segment == Segment::Up {
            return Ok(vec![parent(entry)]);
        }
        match (&entry, segment) {
            (Entry::Tab { .. } | Entry::Element(_) | Entry::File(_), _) => {
                let found = step_in_page(&entry.into_target(self).await?, segment, self).await?;
                Ok(found.into_iter().map(Entry::Element).collect())
            }
            (Entry::Tabs, Segment::Name(name)) => self.tabs_named(name, None).await,
            (Entry::Window(window), Segment::Name(name)) => self.tabs_named(name, Some(*window)).await,
            (Entry::Tmp | Entry::Downloads | Entry::Folder(_), Segment::Name(name)) => {
                let file = entry.as_folder().map_or_else(|| FilePath::Lane(String::new()), |folder| folder.join(name));
                Ok(vec![Box::pin(self.file_at(file)).await?])
            }
            (_, Segment::Name(name)) => {
                let mut children = self.children(entry.clone()).await?;
                match children.iter().position(|(child, _)| child.eq_ignore_ascii_case(name)) {
                    Some(index) => Ok(vec![children.swap_remove(index).1]),
                    None => {
                        let hint = suggestion(
                            name,
                            children.iter().map(|(child, _)| child.as_str()),
                            "`ls` shows what is there",
                        );
                        Err(Error::NotFound(format!(
                            "{}: No such directory in {}{hint}",
                            clipped(name, 80),
                            entry.path()
                        )))
                    }
                }
            }
            _ => Err(Error::NotFound(format!("{} is not a page; enter one with `open URL` or `here`", entry.path()))),
        }
    }

    /// The names and entries directly in a directory.
    pub async fn children(self, entry: Entry) -> Result<Vec<(String, Entry)>> {
        let tab = |tab: &TabInfo, window| (tab.id.to_string(), Entry::Tab { tab: tab.id, window });
        Ok(match entry {
            Entry::Home => [
                ("windows", Entry::Windows),
                ("tabs", Entry::Tabs),
                ("tmp", Entry::Tmp),
                ("downloads", Entry::Downloads),
                ("files", Entry::Folder(".".into())),
            ]
            .map(|(name, folder)| (name.to_owned(), folder))
            .into(),
            Entry::Tabs => self.caller.tabs().await?.iter().map(|info| tab(info, None)).collect(),
            Entry::Windows => {
                let mut windows: Vec<_> = self.caller.tabs().await?.iter().map(|tab| tab.window_id).collect();
                windows.dedup();
                windows.into_iter().map(|window| (window.to_string(), Entry::Window(window))).collect()
            }
            Entry::Window(window) => {
                let tabs = self.caller.tabs().await?;
                tabs.iter().filter(|info| info.window_id == window).map(|info| tab(info, Some(window))).collect()
            }
            Entry::Tmp | Entry::Downloads | Entry::Folder(_) | Entry::File(_) => match entry.as_folder() {
                Some(folder) => Box::pin(self.files_in(&folder)).await?,
                None => Vec::new(),
            },
            Entry::Tab { .. } | Entry::Element(_) => {
                let directory = entry.into_target(self).await?;
                directory.entries().map(|node| (node.name().to_owned(), Entry::Element(directory.at(node)))).collect()
            }
        })
    }

    /// By id, by label, or by a part of the title or address.
    async fn tabs_named(self, name: &str, window: Option<WindowId>) -> Result<Vec<Entry>> {
        let mut tabs = self.caller.tabs().await?;
        tabs.retain(|tab| window.is_none_or(|window| tab.window_id == window));
        let entry = |tab: &TabInfo| Entry::Tab { tab: tab.id, window };
        if let Some(id) = name.parse().ok().or_else(|| self.caller.lane().state().labels.get(name).copied()) {
            return tabs
                .iter()
                .find(|tab| tab.id == id)
                .map(|tab| vec![entry(tab)])
                .ok_or_else(|| Fault::NoSuchTab(id).into());
        }
        let part = name.to_lowercase();
        tabs.retain(|tab| tab.title.to_lowercase().contains(&part) || tab.address().to_lowercase().contains(&part));
        if tabs.is_empty() {
            return Err(Error::NotFound(format!("{}: No such tab; `tabs` lists them", clipped(name, 80))));
        }
        Ok(tabs.iter().take(if self.acting { usize::MAX } else { 1 }).map(entry).collect())
    }
}

fn parent(entry: Entry) -> Entry {
    let list_of = |window: Option<WindowId>| window.map_or(Entry::Tabs, Entry::Window);
    match entry {
        Entry::Home | Entry::Tabs | Entry::Windows | Entry::Tmp | Entry::Downloads => Entry::Home,
        Entry::Window(_) => Entry::Windows,
        Entry::File(FilePath::Lane(_)) => Entry::Tmp,
        Entry::File(FilePath::Download(_)) => Entry::Downloads,
        Entry::File(FilePath::Disk(path)) | Entry::Folder(path) => folder_above(&path),
        Entry::Tab { window, .. } => list_of(window),
        Entry::Element(target) => {
            let above = if target.has_node() { target.node().parent() } else { Some(target.node()) };
            above.map_or(list_of(target.window), |above| Entry::Element(target.at(above)))
        }
    }
}

async fn step_in_page(directory: &Target, segment: &Segment<'_>, how: Resolver<'_>) -> Result<Vec<Target>> {
    let (found, missing) = match *segment {
        Segment::Name(name) => return by_name(directory, name),
        Segment::Nth(role, index) => return by_index(directory, role, index).map(|found| vec![found]),
        Segment::Id(id) => (search::by_id(directory, id), format!("#{id}")),
        Segment::Css(selector) => (search::by_selector(directory, selector).await?, format!("css={selector}")),
        Segment::Text(words) => (by_text(directory, words, how.purpose, how.is_exact), format!("text={words}")),
        Segment::Up => (Vec::new(), "..".into()),
    };
    if found.is_empty() {
        return Err(no_such_element(directory, &missing, "; `find WORD` searches the page".into()));
    }
    Ok(found)
}

/// A child, else the descendants of that name, else those of that role.
fn by_name(directory: &Target, name: &str) -> Result<Vec<Target>> {
    let mut found: Vec<Node> = directory.entries().find(|node| node.is_named(name)).into_iter().collect();
    if found.is_empty() {
        found.extend(directory.descendants().filter(|node| node.is_named(name)));
    }
    if let Some(role) = TypeFilter::parse(name).filter(|_| found.is_empty()) {
        found.extend(directory.descendants().filter(|node| role.matches(*node)));
    }
    if !found.is_empty() {
        return Ok(found.into_iter().map(|node| directory.at(node)).collect());
    }
    let front = directory.page.tree.front().filter(|_| ["dialog", "modal"].contains(&name));
    if let Some(sheet) = front.and_then(|front| front.main()) {
        return Ok(vec![directory.at_element(sheet.element())]);
    }
    let everywhere = || directory.page.tree.root().descendants();
    let hint = match everywhere().find(|node| node.is_named(name)) {
        Some(elsewhere) => format!("; did you mean {}?", elsewhere.path()),
        None if name.contains(|it: char| it == ' ' || it.is_uppercase()) && !name.contains('_') => String::new(),
        None => suggestion(name, directory.descendants().map(Node::name), "`find WORD` searches the page"),
    };
    Err(no_such_element(directory, name, hint))
}

fn by_index(directory: &Target, role: &str, index: isize) -> Result<Target> {
    let word = format!("{role}[{index}]");
    let filter = TypeFilter::parse(role);
    let is_counted = |node: &Node| filter.map_or_else(|| node.is_named(role), |filter| filter.matches(*node));
    let mut all: Vec<_> = directory.descendants().filter(is_counted).map(|node| directory.at(node)).collect();
    // A small table with no headers counts as layout, and so has no node.
    if all.is_empty() && role.eq_ignore_ascii_case("table") {
        let inside = directory.page.tree.dom().nodes(directory.extent());
        let tables = inside.filter(|dom| dom.tag() == "table" && dom.is_visible());
        all.extend(tables.map(|table| directory.at_element(table.element())));
    }
    let place = if index < 0 { all.len().checked_add_signed(index) } else { Some(index.unsigned_abs()) };
    place.and_then(|place| all.get(place)).cloned().ok_or_else(|| {
        let hint = match (all.len(), filter) {
            (0, None) => suggestion(role, TypeFilter::words(), "the word before [N] is a role, such as link"),
            (0, Some(_)) => format!("; there is no {role}"),
            (count, _) => format!("; the last is {role}[{}]", count - 1),
        };
        no_such_element(directory, &word, hint)
    })
}

fn no_such_element(directory: &Target, word: &str, hint: String) -> Error {
    let place = if directory.is_root() { String::new() } else { format!(" in {}", directory.node().path()) };
    Error::NotFound(format!("{}: No such element{place}{hint}", clipped(word, 120)))
}

#[cfg(test)]
mod tests {
    use super::Segment::{self, *};

    #[test]
    fn a_selector_takes_the_rest_of_the_path() {
        assert_eq!(
            Segment::split("./main//../#top/link[-1]/css=a[href='/x/']"),
            [Name("main"), Up, Id("top"), Nth("link", -1), Css("a[href='/x/']")]
        );
    }
}
