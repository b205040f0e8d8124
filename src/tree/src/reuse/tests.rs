use std::fmt::Write;
use std::rc::Rc;

use fastrand::Rng;

use crate::fixture::{capture, parsed};
use crate::view::{Change, diff};
use crate::{Capture, Frame, Tree};

const TAGS: &str = "div div div div p span span ul li table tr td td th button a label input h2 fieldset legend dialog";
const FACTS: [&str; 14] = ["", "", "", "", "", "p", "n", "v", "P", "P", "f", "j", "m", "BA"];
const WORDS: [&str; 6] = ["Tea", "Tea", " two words ", "7", "é🌱", "▾"];
const RELATIONS: [&str; 4] = [".aria-labelledby", ".aria-describedby", ".control", ".aria-owns"];
const ATTRIBUTES: [&str; 14] = [
    "role grid",
    "role list",
    "role row",
    "role dialog",
    "role option",
    "role listbox",
    "aria-hidden true",
    "aria-hidden true",
    "aria-disabled true",
    "contenteditable true",
    "onclick ",
    "class active",
    "class select",
    "summary x",
];

#[derive(Clone)]
enum Part {
    Text(&'static str),
    /// Its tag, id and facts; its attributes; its children.
    Element(String, Vec<String>, Vec<Part>),
}

struct Page {
    random: Rng,
    last_id: u32,
}

impl Page {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())]
    }

    fn attribute(&mut self) -> String {
        let near = self.last_id.saturating_sub(self.random.u32(..8));
        let target = if self.random.u8(..4) == 0 { self.random.u32(..=self.last_id) } else { near };
        if self.random.u8(..4) == 0 {
            format!("{} {target}", self.pick(&RELATIONS))
        } else {
            self.pick(&ATTRIBUTES).into()
        }
    }

    fn grow(&mut self, depth: u8) -> Part {
        if depth == 0 || self.random.u8(..4) == 0 {
            return Part::Text(self.pick(&WORDS));
        }
        self.last_id += 1;
        let tag = self.pick(&TAGS.split(' ').collect::<Vec<_>>());
        let display = if ["span", "a", "label", "button", "input"].contains(&tag) { "" } else { "b" };
        let facts = if self.random.u8(..3) == 0 { self.pick(&FACTS) } else { "" };
        let mut attributes: Vec<_> = (self.random.u8(..3) == 0).then(|| self.attribute()).into_iter().collect();
        attributes.extend((facts == "P").then(|| "aria-hidden true".into()));
        let opening = format!("{tag} {} {display}{facts}", self.last_id);
        Part::Element(opening, attributes, (0..self.random.u8(1..4)).map(|_| self.grow(depth - 1)).collect())
    }

    fn change(&mut self, part: &mut Part) {
        let Part::Element(opening, attributes, children) = part else { return *part = self.grow(1) };
        let at = self.random.usize(..=children.len());
        match self.random.u8(..20) {
            0 => children.insert(at, self.grow(2)),
            1 if at < children.len() => drop(children.remove(at)),
            2 => children.reverse(),
            3 => *attributes = vec![self.attribute()],
            4 => attributes.clear(),
            5 => opening.push_str(self.pick(&FACTS)),
            6 => *opening = opening.trim_end_matches(|letter: char| letter.is_alphabetic() && letter != 'b').into(),
            _ if children.is_empty() => children.push(self.grow(1)),
            _ => {
                let at = at % children.len();
                self.change(&mut children[at]);
            }
        }
    }
}

fn write(part: &Part, out: &mut String) {
    match part {
        Part::Text(text) => write!(out, "\"{text}\x7f").unwrap(),
        Part::Element(opening, attributes, children) => {
            write!(out, "<{opening}\x7f").unwrap();
            attributes.iter().for_each(|attribute| write!(out, "@{attribute}\x7f").unwrap());
            children.iter().for_each(|child| write(child, out));
            out.push_str(">\x7f");
        }
    }
}

fn source_of(parts: &[Part]) -> String {
    let mut body = String::new();
    parts.iter().for_each(|part| write(part, &mut body));
    capture("|").replace("\"|\x7f", &body)
}

/// By one edit between the common start and end, which may cut a field anywhere.
fn edited(before: &Capture, after: &str) -> Capture {
    let (old, new): (Vec<_>, Vec<_>) = (before.source.chars().collect(), after.chars().collect());
    let start = old.iter().zip(&new).take_while(|(own, its)| own == its).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(own, its)| own == its).count();
    let units = |letters: &[char]| letters.iter().map(|letter| letter.len_utf16()).sum();
    let (gone, tail) = old[start..].split_at(old.len() - start - end);
    let added = new[start..new.len() - end].iter().collect();
    before.edited(&[(0, units(&old[..start]), added), (units(gone), units(tail), String::new())]).unwrap()
}

fn described(tree: &Tree) -> Vec<String> {
    let nodes = tree.root().subtree().map(|node| {
        let (data, words) =
            (node.data, (node.name(), node.label(), node.description(), node.value(), node.seen_text()));
        let marks = (data.is_inner_action, data.reads_otherwise, data.gap, data.label_is_content, data.repeats_label);
        format!("{:?}", (data.role, words, data.states, data.looks, marks, &data.extent, data.container, data.end))
    });
    nodes.chain([format!("{:?}", (&tree.enclosing, &tree.sheets, tree.has_dialogs))]).collect()
}

fn changes(before: &Tree, after: &Tree) -> Vec<String> {
    let described = |change| match change {
        Change::Added(node) => format!("+{:?}", node.id()),
        Change::Removed(node) => format!("-{:?}", node.id()),
        Change::Changed { before, after } => format!("{:?}~{:?}", before.id(), after.id()),
        Change::Reordered(node) => format!("^{:?}", node.id()),
    };
    diff(before, after).into_iter().map(described).collect()
}

fn copies(tree: &Tree) -> usize {
    tree.nodes.iter().filter(|data| data.origin != tree.root.origin).count()
}

#[test]
fn a_tree_built_after_another_equals_one_built_from_nothing() {
    let (mut copied, mut all) = (0, 0);
    for seed in 0..150 {
        let mut page = Page { random: Rng::with_seed(seed), last_id: 2 };
        let mut parts: Vec<_> = (0..3).map(|_| page.grow(5)).collect();
        let mut last = Rc::new(Capture::parse(source_of(&parts)).unwrap());
        let [mut kept, mut fresh] = [0; 2].map(|_| Tree::build(vec![Frame::top(last.clone())]));
        for step in 0..20 {
            for _ in 0..page.random.u8(1..3) {
                let at = page.random.usize(..parts.len());
                page.change(&mut parts[at]);
            }
            let source = source_of(&parts);
            last = Rc::new(edited(&last, &source));
            let next = Tree::build_after(vec![Frame::top(last.clone())], Some(&kept));
            let anew = Tree::build(vec![Frame::top(Rc::new(Capture::parse(source).unwrap()))]);
            for (own, its) in described(&next).iter().zip(described(&anew)) {
                assert_eq!(*own, its, "seed {seed}, step {step}");
            }
            assert_eq!(changes(&kept, &next), changes(&fresh, &anew), "seed {seed}, step {step}");
            (copied, all) = (copied + copies(&next), all + next.nodes.len());
            (kept, fresh) = (next, anew);
        }
    }
    assert!(copied > all / 5, "only {copied} of {all} nodes were copied");
}

#[test]
fn a_change_in_a_long_table_builds_little_more_than_its_row() {
    let table = |state: &str| {
        let row =
            |at| format!("<tr><td>{}</td><td><button>Mark</button></td></tr>", if at == 70 { state } else { "new" });
        vec![Frame::top(parsed(&format!("<table><tbody>{}</tbody></table>", (0..500).map(row).collect::<String>())))]
    };
    let before = Tree::build(table("new"));
    let after = Tree::build_after(table("done"), Some(&before));
    assert_eq!(after.nodes.len() - copies(&after), 4);
    assert_eq!(described(&after), described(&Tree::build(table("done"))));
}

#[test]
fn strings_that_no_node_uses_do_not_pile_up() {
    let page = |tick: usize| vec![Frame::top(parsed(&format!("<p>Still</p><p>{tick} {}</p>", "x".repeat(1000))))];
    let last = (1..200).fold(Tree::build(page(0)), |tree, tick| Tree::build_after(page(tick), Some(&tree)));
    assert!(last.strings.len() < 30_000);
}
