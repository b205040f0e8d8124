//! A document's elements, and their capture in the format of `extension/probe/capture/format.js`.

use domshell_probe::{ElementId, Fact};
use ego_tree::NodeId;
use scraper::{ElementRef, Html, Node, Selector};

pub struct Markup(Html);

impl Markup {
    pub fn parse(html: &str) -> Self {
        Self(Html::parse_document(html))
    }

    pub fn title(&self) -> String {
        self.select("title").iter().flat_map(ElementRef::text).collect()
    }

    pub fn frame_sources(&self) -> Vec<String> {
        self.select("iframe").iter().map(|frame| frame.attr("src").unwrap().to_owned()).collect()
    }

    /// `None` once it has left the page.
    pub fn element(&self, id: ElementId) -> Option<ElementRef<'_>> {
        self.0.root_element().descendent_elements().find(|element| self.id_of(*element) == id)
    }

    /// Its place in the tree's arena, which only grows: it stays with the element, and no other gets it.
    pub fn id_of(&self, element: ElementRef<'_>) -> ElementId {
        self.0.tree.nodes().position(|node| node.id() == element.id()).unwrap() as ElementId
    }

    pub fn select(&self, selector: &str) -> Vec<ElementRef<'_>> {
        self.try_select(selector).unwrap_or_else(|| panic!("{selector} is no selector"))
    }

    pub fn try_select(&self, selector: &str) -> Option<Vec<ElementRef<'_>>> {
        Some(self.0.root_element().select(&Selector::parse(selector).ok()?).collect())
    }

    pub fn remove(&mut self, selector: &str) {
        let element = self.only(selector);
        self.0.tree.get_mut(element).unwrap().detach();
    }

    pub fn fill(&mut self, selector: &str, html: &str) {
        let holder = self.only(selector);
        while let Some(mut child) = self.0.tree.get_mut(holder).unwrap().first_child() {
            child.detach();
        }
        self.copy_children(Html::parse_fragment(html).root_element(), holder);
    }

    pub fn prepend(&mut self, selector: &str, html: &str) {
        let holder = self.only(selector);
        let old: Vec<_> = self.0.tree.get(holder).unwrap().children().map(|child| child.id()).collect();
        self.fill(selector, html);
        for child in old {
            self.0.tree.get_mut(holder).unwrap().append_id(child);
        }
    }

    /// The fields that follow the header.
    pub fn capture(&self) -> Vec<String> {
        self.fields_of(self.0.root_element())
    }

    fn fields_of(&self, element: ElementRef<'_>) -> Vec<String> {
        let tag = element.value().name();
        let facts: String = display_of(element).into_iter().map(|fact| char::from(fact as u8)).collect();
        let mut fields = vec![format!("<{tag} {} {facts}", self.id_of(element))];
        fields.extend(element.value().attrs().map(|(name, value)| format!("@{name} {value}")));
        fields.extend((tag == "iframe").then(|| "@.frame ".to_owned()));
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => fields.push(format!("\"{}", &**text)),
                (_, Some(inner)) if inner.value().name() != "head" => fields.extend(self.fields_of(inner)),
                _ => {}
            }
        }
        fields.push(">".to_owned());
        fields
    }

    fn only(&self, selector: &str) -> NodeId {
        let [element] = self.select(selector)[..] else { panic!("{selector} must match one element") };
        element.id()
    }

    fn copy_children(&mut self, source: ElementRef<'_>, holder: NodeId) {
        for child in source.children() {
            let copy = self.0.tree.get_mut(holder).unwrap().append(child.value().clone()).id();
            if let Some(inner) = ElementRef::wrap(child) {
                self.copy_children(inner, copy);
            }
        }
    }
}

/// `None` is inline.
fn display_of(element: ElementRef<'_>) -> Option<Fact> {
    match element.value().name() {
        _ if element.attr("hidden").is_some() => Some(Fact::Unrendered),
        "a" | "b" | "i" | "img" | "label" | "span" => None,
        "button" | "iframe" | "input" | "select" | "textarea" => Some(Fact::InlineBlock),
        "li" => Some(Fact::ListItem),
        "td" | "th" => Some(Fact::TableCell),
        _ => Some(Fact::Block),
    }
}
