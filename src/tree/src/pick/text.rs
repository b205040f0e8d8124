//! Finding words among all the text that a page shows.

use super::phrase::{Fit, Phrase, plain};
use super::{Match, TEXT_RANK};
use crate::sight::lines::{Line, joined, lines};
use crate::{DomNode, Extent, Tree};

const MAX_BYTES: usize = 2000;

/// The smallest elements that show the words, which may run over several lines.
pub fn showing<'a>(tree: &'a Tree, extent: Extent, phrase: &Phrase) -> Vec<Match<'a>> {
    let all: Vec<_> = lines(tree, extent, |_| false).collect();
    let found: Vec<_> = all.iter().filter_map(|line| in_line(line, phrase)).collect();
    let found = if found.is_empty() { across(&all, phrase) } else { found };
    found
        .into_iter()
        .map(|(fit, element)| Match {
            element,
            fit,
            rank: TEXT_RANK,
            lacks_signs: phrase.has_signs_beyond(|| joined(lines(tree, element.extent(), |_| false), MAX_BYTES)),
        })
        .collect()
}

fn in_line<'a>(line: &Line<'a>, phrase: &Phrase) -> Option<(Fit, DomNode<'a>)> {
    let holder_of = |piece: &DomNode<'a>| piece.ancestors().find(|outer| !outer.is_generated());
    let pieces = line.pieces.iter().filter(|_| line.pieces.len() > 1);
    let in_pieces = pieces.filter_map(|piece| Some((phrase.fit(piece.text()?, Fit::Whole)?, holder_of(piece)?)));
    in_pieces.chain(phrase.fit(&line.text, Fit::Whole).zip(line.holder())).min_by_key(|(fit, _)| *fit)
}

fn across<'a>(all: &[Line<'a>], phrase: &Phrase) -> Vec<(Fit, DomNode<'a>)> {
    let (mut text, mut starts) = (String::new(), Vec::new());
    for line in all.iter().filter(|_| phrase.admits(Fit::Part)) {
        starts.push(text.len());
        text.extend([&plain(&line.text), " "]);
    }
    let holder_at = |at: usize| all.get(starts.partition_point(|start| *start <= at).checked_sub(1)?)?.holder();
    let holder = |(start, end): (usize, usize)| {
        let (first, last) = (holder_at(start)?, holder_at(end - 1)?);
        Some((Fit::Part, first.ancestors().find(|outer| outer.contains(last))?))
    };
    phrase.find_in(&text).filter_map(holder).collect()
}
