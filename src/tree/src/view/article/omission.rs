//! From the blocks that stay to the elements and runs of text that go.

use super::page::{Page, Part, share};
use super::weights::FURNITURE;
use crate::{DomId, DomNode};

/// In document order, and without what lies in another of them.
pub fn omitted(page: &Page<'_>, kept: &[bool]) -> Vec<DomId> {
    if kept.is_empty() {
        return Vec::new();
    }
    let runs = |wanted: bool| {
        page.blocks.iter().zip(kept).filter(move |(_, kept)| **kept == wanted).flat_map(|(block, _)| &block.runs)
    };
    let [staying, going] = [true, false].map(|wanted| page.gather(runs(wanted).map(|(_, part)| (*part, 1.0))));
    let content = page.sum(|index, block| f32::from(kept[index]) * block.size.words);
    // The blocks on either side of a part, if both stay.
    let between = |part: &Part| {
        let (before, after) = (part.blocks.start.checked_sub(1)?, part.blocks.end);
        (kept[before] && *kept.get(after)?).then(|| (&page.blocks[before], &page.blocks[after]))
    };
    // Pictures, rules, empty cells and hidden text go by where they lie.
    let is_in_content = page.inherit(true, |outer, index, part| match part.size.words {
        0.0 => outer,
        words => share(content[index], words) >= 0.5,
    });
    let goes = |index: usize, part: &Part| match (staying[index] > 0.0, going[index] > 0.0) {
        (true, _) => false,
        // An emptied cell keeps its column, and an emptied box still parts the words on either side of it.
        _ if matches!(part.tag(), "td" | "th") && staying[part.parent] > 0.0 && part.blocks.len() <= 1 => false,
        (_, true) => {
            !(part.element.is_some_and(DomNode::is_block) && between(part).is_some_and(|(a, b)| a.part == b.part))
        }
        _ if part.tag() == "br" => false,
        _ => part.marks.has_any(FURNITURE) || !is_in_content[index] && between(part).is_none(),
    };
    let mut omitted = Vec::new();
    let is_gone = page.inherit(false, |outer, index, part| {
        let is_first = !outer && goes(index, part);
        omitted.extend(part.element.filter(|_| is_first).map(DomNode::id));
        outer || is_first
    });
    omitted.extend(runs(false).filter(|(_, part)| !is_gone[*part]).map(|(run, _)| *run));
    omitted.sort_unstable();
    omitted
}
