//! The first look at a block: its words, the elements around it and its place on the page.

use super::clue::Clue::{self, *};
use super::clue::Clues;
use super::page::{Block, Page, scale, share};
use super::repeats::{self, Cards};
use super::weights::{FURNITURE, HINTS};
use super::{headings, wording};

/// A block's group and its region are the smallest elements around it with so many words.
const GROUP_WORDS: f32 = 25.0;
const REGION_WORDS: f32 = 400.0;
/// With so much prose of its own, a page is not there for its comments, or for its cards.
const SHORT_ARTICLE_WORDS: f32 = 300.0;
const LONG_ARTICLE_WORDS: f32 = 800.0;

pub struct Survey<'a> {
    pub page: &'a Page<'a>,
    pub title: Option<usize>,
    /// For each block.
    pub clues: Vec<Clues>,
    prose_above: Vec<f32>,
    /// For each part.
    pub groups: Vec<usize>,
    regions: Vec<usize>,
    cards: Vec<Option<Cards>>,
    fields: Vec<f32>,
    teasers: Vec<f32>,
    /// For each clue.
    strengths: Vec<f32>,
    /// Words of prose that are neither furniture nor somebody's reply.
    own_prose: f32,
    /// The share of the prose that is in a forum's posts.
    thread: f32,
}

impl<'a> Survey<'a> {
    pub fn of(page: &'a Page<'a>) -> Self {
        let title = headings::title(page);
        let clues = clues_of_blocks(page, title);
        let holders = |words| page.inherit(0, |outer, index, part| if part.size.words < words { outer } else { index });
        let prose_with = |any: Clues| -> f32 {
            page.blocks.iter().zip(&clues).filter(|(_, clues)| clues.has_any(any)).map(|it| it.0.size.prose).sum()
        };
        let not_own = FURNITURE | Clues::of(&[UnderComments, NamedReviews, NamedPost, OutsideMain]);
        let is_teaser = |clues: Clues, block: &Block| {
            clues.has(CutShort) || clues.has(Heading) && block.size.linked > block.size.jumping
        };
        Self {
            page,
            title,
            prose_above: page.before(|_, block| block.size.prose),
            groups: holders(GROUP_WORDS),
            regions: holders(REGION_WORDS),
            cards: repeats::cards(page),
            fields: page.count(&["input", "select", "textarea"]),
            teasers: page.sum(|index, block| f32::from(is_teaser(clues[index], block))),
            strengths: strengths(page, &clues),
            own_prose: page.size().prose - prose_with(not_own),
            thread: share(prose_with(Clues::of(&[NamedPost])), page.size().prose),
            clues,
        }
    }

    /// The clues to a block, each with its strength.
    pub fn evidence(&self, index: usize) -> impl Iterator<Item = (Clue, f32)> {
        const WORDS_PER_SIGN: f32 = 50.0;
        let (page, block, clues) = (self.page, &self.page.blocks[index], self.clues[index]);
        let (size, whole, at_group) = (block.size, page.size(), self.groups[block.part]);
        let (group, region) = (page.parts[at_group].size, page.parts[self.regions[block.part]].size);
        let in_group = |signs: &[f32]| share(signs[at_group] * WORDS_PER_SIGN, group.words).min(1.0);
        let any = |wanted: &[Clue]| f32::from(clues.has_any(Clues::of(wanted)));
        let own_prose = |words: f32| (self.own_prose / words).min(1.0);
        let measures = [
            (Always, 1.0),
            (Length, scale(size.words, 100.0)),
            (Prose, f32::from(size.prose > 0.0)),
            (Linked, share(size.linked, size.words)),
            (Jumping, share(size.jumping, size.words)),
            (LinkedGroup, share(group.linked, group.words)),
            (ProseGroup, share(group.prose, group.words)),
            (ProseRegion, share(region.prose, region.words)),
            (FieldsInGroup, in_group(&self.fields)),
            (TeasersInGroup, in_group(&self.teasers)),
            (ProseOfParent, share(page.parts[page.parts[block.part].parent].size.prose, whole.prose)),
            (ProseAbove, share(self.prose_above[index], whole.prose)),
            (CommentOnProse, any(&[NamedComments, UnderComments]) * own_prose(SHORT_ARTICLE_WORDS)),
            (DateInThread, any(&[NamedDate, Date]) * self.thread),
            (PostInThread, any(&[NamedPost]) * self.thread),
            (QuoteInThread, any(&[Quotation]) * self.thread),
        ];
        let as_card = self.cards[block.part].map(|cards| {
            [
                (Card, 1.0),
                (ManyCards, scale(cards.count as f32, 30.0)),
                (CardsFillPage, share(cards.words, whole.words)),
                (CardBesideProse, own_prose(LONG_ARTICLE_WORDS)),
                (CardTitle, any(&[Heading, NamedTitle])),
            ]
        });
        let signs = clues.iter().map(|clue| (clue, self.strengths[clue as usize]));
        signs.chain(measures).chain(as_card.into_iter().flatten())
    }
}

fn clues_of_blocks(page: &Page<'_>, title: Option<usize>) -> Vec<Clues> {
    let around = marks_around(page, title);
    let (sections, echoes) = (headings::sections(page, title), repeats::echoes(page, &around));
    let has_main = page.blocks.iter().any(|block| around[block.part].has(Main));
    let clues = page.blocks.iter().enumerate().map(|(index, block)| {
        let place = Clues::that_hold([
            (Title, title == Some(index)),
            (BeforeTitle, title.is_some_and(|title| index < title)),
            (OutsideMain, has_main && !around[block.part].has(Main)),
        ]);
        around[block.part] | place | sections[index] | echoes[index] | wording::clues_in(&block.text)
    });
    clues.collect()
}

/// For each part, its marks and those of the elements around it.
fn marks_around(page: &Page<'_>, title: Option<usize>) -> Vec<Clues> {
    // Pages wrap everything in a form, or in a class such as `sidebar-layout`. But comments may outweigh their article.
    let void_on_wrapper = (FURNITURE | HINTS) - Clues::of(&[NamedComments, NamedReviews, NamedProduct]);
    let whole = page.size();
    page.inherit(Clues::default(), |outer, _, part| {
        let (prose, words) = (share(part.size.prose, whole.prose), share(part.size.words, whole.words));
        let holds_title = title.is_some_and(|title| part.blocks.contains(&title));
        let is_wrapper = if holds_title { prose > 0.4 || words > 0.25 } else { prose > 0.6 && words > 0.3 };
        let is_landmark = part.marks.has_any(Clues::of(&[Navigation, Footer])) && words < 0.9;
        match part.marks {
            own if own.has(Main) => (outer | own) - void_on_wrapper,
            own if is_wrapper && !is_landmark => outer | (own - void_on_wrapper),
            // A heading that folds its section away holds a button.
            own if outer.has(Heading) && own.has(Button) => outer,
            // Outside a post, a signature is that of a function.
            own if !outer.has_any(Clues::of(&[NamedPost, NamedComments])) => {
                outer | (own - Clues::of(&[NamedSignature]))
            }
            own => outer | own,
        }
    })
}

/// A sign of furniture fades as it covers more of the page: where every post is a `comment`, comments are the content.
fn strengths(page: &Page<'_>, clues: &[Clues]) -> Vec<f32> {
    const LANDMARKS: Clues = Clues::of(&[Navigation, Banner, Footer, Dialog]);
    let (mut covered, mut whole) = (vec![0.0; Clue::ALL.len()], 0.0);
    for (block, clues) in page.blocks.iter().zip(clues).filter(|(_, clues)| !clues.has_any(LANDMARKS)) {
        let weight = block.size.prose + 0.3 * block.size.words;
        whole += weight;
        clues.iter().filter(|clue| (FURNITURE | HINTS).has(*clue)).for_each(|clue| covered[clue as usize] += weight);
    }
    covered.into_iter().map(|weight| 1.0 - share(weight, whole).powi(2)).collect()
}
