use std::iter::successors;

use crate::{Dom, DomNode};

/// The elements that depend on something outside themselves, or that something outside depends on.
#[derive(Debug, Default)]
pub(crate) struct Ties(Vec<bool>);

impl Ties {
    pub fn new(dom: &Dom) -> Self {
        Self(vec![false; dom.extent().end.index()])
    }

    /// Neither can be taken from an earlier tree without the other.
    pub fn join(&mut self, one: DomNode<'_>, other: DomNode<'_>) {
        for (from, to) in [(one, other), (other, one)] {
            self.mark(lineage(from).take_while(|outer| !outer.contains(to)));
        }
    }

    /// It depends on the whole page, or the whole page on it.
    pub fn fix(&mut self, element: DomNode<'_>) {
        self.mark(lineage(element));
    }

    pub fn holds(&self, element: DomNode<'_>) -> bool {
        self.0.get(element.id().index()).is_none_or(|is_tied| *is_tied)
    }

    fn mark<'a>(&mut self, elements: impl Iterator<Item = DomNode<'a>>) {
        for element in elements {
            self.0.get_mut(element.id().index()).into_iter().for_each(|is_tied| *is_tied = true);
        }
    }
}

fn lineage(element: DomNode<'_>) -> impl Iterator<Item = DomNode<'_>> {
    successors(Some(element), |node| node.parent())
}
