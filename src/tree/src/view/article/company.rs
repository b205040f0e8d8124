//! The second look at a block: how its neighbours, its likes and the elements around it fared at the first.

use std::collections::HashMap;
use std::ops::Range;

use super::clue::Clue::{self, *};
use super::page::{scale, share};
use super::repeats;
use super::survey::Survey;

/// How many blocks to either side count as near.
const NEARBY: usize = 6;

/// Content is counted in words, each by its block's chance.
pub struct Company<'a> {
    survey: &'a Survey<'a>,
    /// For each block.
    chances: &'a [f32],
    content_above: Vec<f32>,
    words_above: Vec<f32>,
    /// The best chance of an earlier block with the same words.
    copies: Vec<f32>,
    /// For each part.
    content: Vec<f32>,
    kinds: Vec<usize>,
    /// The content and the words of each kind of part.
    of_kind: Vec<(f32, f32)>,
    /// The blocks of the element that has the most content and the least else, and how well it fits, from 0 to 1.
    body: Range<usize>,
    body_fit: f32,
    /// The mean chance of the content. It is low where nothing looks like an article, as on a list of products.
    confidence: f32,
}

impl<'a> Company<'a> {
    pub fn of(survey: &'a Survey<'a>, chances: &'a [f32]) -> Self {
        let page = survey.page;
        let content = page.sum(|index, block| chances[index] * block.size.words);
        let kinds = repeats::kinds(page);
        let (mut of_kind, mut copies) = (vec![(0.0, 0.0); kinds.len()], Vec::new());
        let (mut best_copies, mut sure) = (HashMap::<&str, f32>::new(), 0.0);
        for (block, chance) in page.blocks.iter().zip(chances) {
            let (kind, best) = (&mut of_kind[kinds[block.part]], best_copies.entry(&block.text).or_default());
            *kind = (kind.0 + chance * block.size.words, kind.1 + block.size.words);
            copies.push(std::mem::replace(best, best.max(*chance)));
            sure += chance * chance * block.size.words;
        }
        let fits =
            page.parts.iter().zip(&content).map(|(part, own)| (part, share(2.0 * own, content[0] + part.size.words)));
        let (body, body_fit) = fits.max_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or((&page.parts[0], 0.0));
        Self {
            survey,
            chances,
            content_above: page.before(|index, block| chances[index] * block.size.words),
            words_above: page.before(|_, block| block.size.words),
            copies,
            confidence: share(sure, content[0]),
            content,
            kinds,
            of_kind,
            body: body.blocks.clone(),
            body_fit,
        }
    }

    /// The content and the words of some blocks.
    fn within(&self, blocks: Range<usize>) -> (f32, f32) {
        let sum = |above: &[f32]| above[blocks.end.min(self.chances.len())] - above[blocks.start];
        (sum(&self.content_above), sum(&self.words_above))
    }

    fn likelihood(&self, blocks: Range<usize>) -> f32 {
        let (content, words) = self.within(blocks);
        share(content, words)
    }

    /// The clues to a block, each with its strength.
    pub fn evidence(&self, index: usize) -> impl Iterator<Item = (Clue, f32)> {
        let (survey, all) = (self.survey, self.content[0]);
        let (block, chance, next) = (&survey.page.blocks[index], self.chances[index].clamp(0.002, 0.998), index + 1);
        let above = |count: usize| self.likelihood(index.saturating_sub(count)..index);
        let below = |count: usize| self.likelihood(next..next + count);
        let (group, (kind_content, kind_words)) = (survey.groups[block.part], self.of_kind[self.kinds[block.part]]);
        let place = share(self.content_above[index], all);
        let (content_since, words_since) = self.within(survey.title.unwrap_or(index).min(index)..index);
        let side = match index {
            _ if index < self.body.start => BeforeBody,
            _ if index < self.body.end => InBody,
            _ => AfterBody,
        };
        [
            (Odds, (chance / (1.0 - chance)).ln() / 4.0),
            (LikelyForPage, share(chance, self.confidence).min(1.2)),
            (Confidence, self.confidence),
            (LikelyPrevious, above(1)),
            (LikelyNext, below(1)),
            (LikelyBothSides, above(NEARBY).min(below(NEARBY))),
            (HeadsLikely, f32::from(survey.clues[index].has(Heading)) * below(2)),
            (LikelyGroup, share(self.content[group], survey.page.parts[group].size.words)),
            (LikelyKind, share(kind_content, kind_words)),
            (KindFillsContent, share(kind_content, all).sqrt()),
            (LikelyCopy, self.copies[index]),
            (LikelyProseCopy, self.copies[index] * scale(block.size.words, 20.0)),
            (side, self.body_fit),
            (ContentOnPage, scale(all, 3000.0)),
            (ContentAbove, place),
            (AmidContent, (place.min(1.0 - place) * 8.0).min(1.0)),
            (FurnitureSinceTitle, scale(words_since - content_since, 1000.0)),
            (ContentSinceTitle, scale(content_since, 1000.0)),
        ]
        .into_iter()
    }
}
