//! Which places on a page hold its content, and which its menus, side bars and teasers.

use super::survey::Block;
use crate::sight::classes::{classes, is_among, words};
use crate::{DomId, DomNode, Role, Tree};

const FURNITURE: [&str; 22] = [
    "nav",
    "navbar",
    "navigation",
    "menu",
    "megamenu",
    "submenu",
    "dropdown",
    "footer",
    "sidebar",
    "breadcrumb",
    "breadcrumbs",
    "pagination",
    "filter",
    "filters",
    "facet",
    "facets",
    "cookie",
    "consent",
    "drawer",
    "minicart",
    "masthead",
    "toc",
];
const TEASERS: [&str; 15] = [
    "related",
    "recommended",
    "recommendations",
    "similar",
    "recently",
    "popular",
    "trending",
    "carousel",
    "slider",
    "swiper",
    "slick",
    "faq",
    "faqs",
    "accordion",
    "testimonials",
];
/// A class with one of these tells what an element has, not what it is.
const HAVING: [&str; 6] = ["has", "with", "no", "without", "enabled", "not"];

pub(super) struct Zones<'a> {
    tree: &'a Tree,
    main: Option<DomNode<'a>>,
    title: Option<DomId>,
    /// Letters outside links, in all of the page.
    prose: u32,
}

impl<'a> Zones<'a> {
    pub fn of(tree: &'a Tree, blocks: &[Block<'a>]) -> Self {
        let is_main = |block: &&Block| block.node.tag() == "main" || block.node.attr_is("role", "main");
        let main = blocks.iter().filter(is_main).max_by_key(|block| block.tally.letters).map(|block| block.node);
        let is_title = |block: &&Block| block.node.tag() == "h1" && block.tally.letters > 0;
        let title = blocks.iter().filter(is_title).map(|block| block.node);
        let title = title.min_by_key(|title| !main.is_some_and(|main| main.contains(*title))).map(DomNode::id);
        Self { tree, main, title, prose: blocks.first().map_or(0, prose) }
    }

    pub fn weigh(&self, blocks: &mut [Block<'a>]) {
        let mut inherited = Vec::<f32>::with_capacity(blocks.len());
        for block in blocks {
            let outer = block.parent.and_then(|parent| inherited.get(parent).copied());
            let weight = outer.map_or(1.0, |outer| outer.min(self.own_weight(block)));
            inherited.push(weight);
            block.in_main = self.main.is_some_and(|main| main.contains(block.node));
            let is_outside = self.main.is_some() && !block.in_main;
            let is_above = self.title.is_some_and(|title| block.node.extent().end <= title);
            block.weight = weight * if is_outside { 0.4 } else { 1.0 } * if is_above { 0.5 } else { 1.0 };
        }
    }

    fn own_weight(&self, block: &Block<'a>) -> f32 {
        let element = block.node;
        if self.main.is_some_and(|main| element.contains(main)) {
            return 1.0;
        }
        let role = self.tree.node_of(element).map(|node| node.role());
        match role {
            Some(Role::Navigation | Role::Banner | Role::ContentInfo | Role::Menu | Role::MenuBar | Role::TabList) => {
                0.1
            }
            _ if matches!(element.tag(), "nav" | "footer") => 0.1,
            Some(Role::Complementary) => 0.25,
            // A wrapper of the whole page is often named after its side bar.
            _ if self.title.is_some_and(|title| element.extent().contains(&title)) => 1.0,
            _ if prose(block) > self.prose / 3 * 2 => 1.0,
            _ if is_named(element, &FURNITURE) => 0.25,
            _ if is_named(element, &TEASERS) => 0.45,
            _ => 1.0,
        }
    }
}

fn prose(block: &Block<'_>) -> u32 {
    block.tally.letters - block.tally.linked
}

fn is_named(element: DomNode<'_>, wanted: &[&str]) -> bool {
    let custom_tag = Some(element.tag()).filter(|tag| tag.contains('-'));
    let says = |name: &str, wanted| words(name).any(|word| is_among(word, wanted));
    classes(element).chain(element.attr("id")).chain(custom_tag).any(|name| says(name, wanted) && !says(name, &HAVING))
}
