//! Lists whose rows have no element of their own, as in a CSS grid.

use std::iter::successors;

use super::lines::{is_apparatus, lines};
use crate::{DomNode, Extent, Tree};

/// How many siblings one row may span.
const MAX_SPAN: usize = 24;
/// Where nothing shows how long a row is, this many texts before its control belong to it.
const USUAL_CELLS: usize = 3;

/// The siblings that are read with `cell`, which holds one of the `twins`. Those are in reading order.
pub(crate) fn row_of<'a>(tree: &'a Tree, cell: DomNode<'a>, twins: &[DomNode<'a>]) -> Option<Extent> {
    let list = cell.parent()?;
    let first_from = |part: DomNode| twins.partition_point(|twin| twin.id() < part.id());
    let holds_twin = |part: &DomNode| twins.get(first_from(*part)).is_some_and(|twin| part.contains(*twin));
    let cell_of = |twin: &DomNode<'a>| successors(Some(*twin), |it| it.parent()).find(|it| it.parent() == Some(list));
    let texts = |from: DomNode<'a>, step: fn(DomNode<'a>) -> Option<DomNode<'a>>| -> Vec<_> {
        let near = successors(step(from), |it| step(*it)).take(MAX_SPAN).take_while(|it| !holds_twin(it));
        near.filter(|it| lines(tree, it.extent(), |inner| is_apparatus(tree, inner)).next().is_some()).collect()
    };
    let own = twins.get(first_from(list)..twins.partition_point(|twin| twin.id() < list.extent().end))?;
    let (first, last) = (cell_of(own.first()?)?, cell_of(own.last()?)?);
    let (leading, trailing) = (texts(first, DomNode::previous).len(), texts(last, DomNode::next).len());
    let gaps = own.iter().skip(1).take(MAX_SPAN).filter_map(cell_of).map(|it| texts(it, DomNode::previous).len());
    let length = gaps.min().unwrap_or(USUAL_CELLS);
    let comes_first = leading < length.min(trailing) || trailing == length && leading != length && first != last;
    let row = texts(cell, if comes_first { DomNode::next } else { DomNode::previous });
    let (near, far) = (row.first()?, row.iter().take(length).next_back()?);
    Some(near.id().min(far.id())..near.extent().end.max(far.extent().end))
}
