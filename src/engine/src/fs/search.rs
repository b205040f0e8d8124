//! Targets that are found by what an element is in the DOM, not by its name: `#id`, `css=` and `text=`.

use std::ops::Range;

use domshell_browser::TOP_FRAME;
use domshell_probe::Select;
use domshell_session::error::Result;
use domshell_tree::view::single_spaced;
use domshell_tree::{DomNode, ElementRef, Extent};
use futures::future::join_all;

use super::Target;

pub fn by_id(directory: &Target, id: &str) -> Vec<Target> {
    let dom = directory.page.tree.dom();
    let found = dom.nodes(dom.extent()).filter(|element| element.attr("id") == Some(id));
    inside(directory, found.map(|element| directory.at_element(element.element())).collect())
}

/// Looks through every frame and shadow root.
pub async fn by_selector(directory: &Target, selector: &str) -> Result<Vec<Target>> {
    let frames = directory.page.frames.iter().enumerate();
    let asked = frames.filter_map(|(frame, id)| Some((frame, (*id)?))).map(async |(frame, id)| {
        let found = directory.tab.probe(id, &Select { selector: selector.into() }).await;
        let found = if id == TOP_FRAME { found? } else { found.unwrap_or_default() };
        Ok(found.into_iter().map(move |id| directory.at_element(ElementRef { frame, id })))
    });
    let found = join_all(asked).await.into_iter().collect::<Result<Vec<_>>>()?;
    Ok(inside(directory, found.into_iter().flatten().collect()))
}

fn inside(directory: &Target, mut found: Vec<Target>) -> Vec<Target> {
    let extent = directory.extent();
    found.retain(|target| directory.is_root() || target.dom().is_some_and(|dom| extent.contains(&dom.id())));
    found
}

/// The smallest visible elements that show these words. A whole text beats a part, and the same letter case another.
pub fn by_text(directory: &Target, words: &str) -> Vec<Target> {
    let words = single_spaced(words.trim().trim_matches(['"', '\'']));
    let (needle, shown) = (words.to_lowercase(), ShownText::of(directory, str::to_lowercase));
    let mut ranked: Vec<(u8, Target)> = Vec::new();
    for (at, _) in shown.text.match_indices(&needle).filter(|_| !needle.is_empty()) {
        let Some(holder) = shown.holder(at, at + needle.len()) else { continue };
        let is_whole = shown.within(holder.extent()).trim() == needle;
        let as_written = || single_spaced(&holder.descendants().filter_map(DomNode::text).collect::<String>()) == words;
        let control = directory.page.tree.node_around(holder);
        let target = if control.role().is_interactive() {
            directory.at(control)
        } else {
            directory.at_element(holder.element())
        };
        ranked.push((u8::from(is_whole) + u8::from(is_whole && as_written()), target));
    }
    // Such a control shows its words without holding them, as a submit input does.
    let labelled =
        directory.descendants().filter(|node| node.tag() == "input" && node.role() == domshell_tree::Role::Button);
    let labelled = labelled.filter(|node| node.label().to_lowercase() == needle);
    ranked.extend(labelled.map(|node| (1 + u8::from(node.label() == words), directory.at(node))));
    let best = ranked.iter().map(|(rank, _)| *rank).max();
    ranked.into_iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, target)| target).collect()
}

/// The smallest element around each place that `find` gives in the directory's visible, single-spaced text.
pub fn holders_of_text(directory: &Target, find: impl Fn(&str) -> Vec<Range<usize>>) -> Vec<Target> {
    let shown = ShownText::of(directory, str::to_owned);
    let places = find(&shown.text).into_iter().filter(|place| !place.is_empty());
    let mut holders: Vec<_> =
        places.filter_map(|place| Some(shown.holder(place.start, place.end)?.element())).collect();
    holders.dedup();
    holders.into_iter().map(|holder| directory.at_element(holder)).collect()
}

/// A directory's visible text, with where each of its DOM nodes starts in it.
struct ShownText<'a> {
    text: String,
    starts: Vec<(usize, DomNode<'a>)>,
}

impl<'a> ShownText<'a> {
    fn of(directory: &'a Target, spelt: fn(&str) -> String) -> Self {
        let (mut text, mut starts) = (String::new(), Vec::new());
        let mut block_ends = Vec::new();
        for node in directory.page.tree.dom().nodes(directory.extent()) {
            let mut breaks = node.text().is_none() && (node.is_block() || node.tag() == "br");
            while block_ends.pop_if(|end| *end <= node.id()).is_some() {
                breaks = true;
            }
            block_ends.extend((node.text().is_none() && node.is_block()).then(|| node.extent().end));
            starts.push((text.len(), node));
            let own = spelt(node.text().filter(|_| node.is_visible()).unwrap_or_default());
            for char in breaks.then_some(' ').into_iter().chain(own.chars()) {
                if !char.is_whitespace() {
                    text.push(char);
                } else if !text.ends_with(' ') {
                    text.push(' ');
                }
            }
        }
        Self { text, starts }
    }

    /// The smallest element that holds the bytes from `start` to `end`.
    fn holder(&self, start: usize, end: usize) -> Option<DomNode<'a>> {
        let run_at =
            |at: usize| self.starts.get(self.starts.partition_point(|(start, _)| *start <= at).checked_sub(1)?);
        let ((_, first), (_, last)) = (run_at(start)?, run_at(end - 1)?);
        first.ancestors().find(|outer| outer.contains(*last) && !outer.is_generated())
    }

    fn within(&self, extent: Extent) -> &str {
        let offset = |id| {
            let index = self.starts.partition_point(|(_, node)| node.id() < id);
            self.starts.get(index).map_or(self.text.len(), |(start, _)| *start)
        };
        self.text.get(offset(extent.start)..offset(extent.end)).unwrap_or_default()
    }
}
