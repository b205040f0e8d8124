//! Takes a thread apart, in which each comment holds its replies.

use super::siblings::Item;
use super::survey::Survey;

/// Items in document order, each cut off where the first one in it starts.
/// `None` if that loses text or leaves mere headings, as it would where boxes of a layout lie in each other.
pub(super) fn flattened(survey: &Survey<'_>, items: &[Item], whole_letters: u32) -> Option<Vec<Item>> {
    let (mut flat, mut cut, mut whole_things) = (Vec::new(), 0, 0);
    for (at, item) in items.iter().enumerate() {
        match items.get(at + 1).filter(|next| next.extent.start < item.extent.end) {
            Some(reply) => {
                let own = before(survey, item, reply);
                (cut, whole_things) =
                    (cut + 1, whole_things + usize::from(own.tally.fields.count() + own.tally.dates.min(1) >= 3));
                flat.extend(Some(own).filter(|own| own.tally.letters > 0));
            }
            None => flat.push(item.clone()),
        }
    }
    let letters: u32 = flat.iter().map(|item| item.tally.letters).sum();
    (whole_things * 4 >= cut * 3 && letters >= whole_letters / 10 * 9).then_some(flat)
}

fn before(survey: &Survey<'_>, item: &Item, reply: &Item) -> Item {
    let mut own = Item { head: item.head, extent: item.extent.start..reply.extent.start, ..Item::default() };
    let mut index = item.head + 1;
    while let Some(block) = survey.get(index).filter(|_| index < reply.head) {
        if block.end <= reply.head {
            own.tally.add(&block.tally);
        }
        index = if block.end <= reply.head { block.end } else { index + 1 };
    }
    own.build = reply.build;
    own
}
