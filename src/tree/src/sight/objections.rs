//! The marks and messages with which a form that was sent says that it was refused.

use std::cell::LazyCell;
use std::collections::HashMap;

use super::classes::{class_ends_in, classes, has_word};
use super::lines::{joined, lines};
use crate::{DomId, DomNode, Node, Role, Tree};

const MARKS: [&str; 3] = ["invalid", "error", "errors"];
const MESSAGES: [&str; 7] = ["error", "errors", "errorlist", "errornote", "invalid", "danger", "failure"];
const NOTICES: [&str; 6] = ["toast", "snackbar", "notice", "notification", "alert", "flash"];
/// How far around a field its mark and message are looked for, in levels and in DOM nodes.
const LEVELS: usize = 6;
const REACH: usize = 80;

pub struct Objection<'a> {
    /// `None` for one about the form as a whole.
    pub field: Option<Node<'a>>,
    pub message: String,
}

/// What `after` objects to in the form or dialog that `sender`, an element of `before`, has sent.
pub fn objections<'a>(before: &Tree, sender: DomNode<'_>, after: &'a Tree, has_come_back: bool) -> Vec<Objection<'a>> {
    let form = sender.form();
    let scope = form.or_else(|| before.dialog_around(sender));
    if scope.is_none() && has_come_back {
        return Vec::new();
    }
    let is_sent = |field: &Node| scope.is_none_or(|scope| scope.extent().contains(&field.extent().start));
    let sent: HashMap<_, _> = fields(before).filter(is_sent).map(|field| (key(field), field)).collect();
    let is_in_sight = |field: &Node| field.dom().is_some_and(|it| !after.is_covered(it));
    let pair = |field: Node<'a>| Some((field, *sent.get(&key(field))?));
    let shown: Vec<_> = fields(after).take_while(|_| !sent.is_empty()).filter(is_in_sight).filter_map(pair).collect();
    let is_filled = |field: Node| field.states().editable && field.value().is_some_and(|value| !value.is_empty());
    // A form that has gone through may be emptied, and then finds its required fields missing.
    if !has_come_back && shown.iter().any(|(_, was)| is_filled(*was)) && !shown.iter().any(|(now, _)| is_filled(*now)) {
        return Vec::new();
    }
    let objection = |&(field, was): &(Node<'a>, Node)| {
        let (is_stated, element) = (is_stated_invalid(field), field.dom()?);
        if !is_stated && !has_marking_class(element) {
            return None;
        }
        let message = message_near(after, element)
            .or(Some(field.description().to_owned()).filter(|it| is_stated && !it.is_empty()))
            .or_else(|| is_stated.then(|| message_of_group(after, element))?);
        let was_marked = is_stated_invalid(was) || was.dom().is_some_and(has_marking_class);
        let counts = !was_marked || message.is_some() || is_stated && is_filled(field);
        counts.then(|| Objection { field: Some(field), message: message.unwrap_or("Marked as invalid.".into()) })
    };
    let mut found: Vec<_> = shown.iter().filter_map(objection).collect();
    found.dedup_by(|next, last| next.message == last.message && next.field.map(key) == last.field.map(key));
    if let Some(form) = form.filter(|form| found.is_empty() && has_come_back && form.attr_is("method", "post"))
        && let Some(again) = shown.first().and_then(|(field, _)| field.dom()?.form())
    {
        // A form may always have red words, such as "Required", while an alert is one each time that it comes.
        let standing: Vec<_> = errors_at(before, form).into_iter().map(|(_, words)| words).collect();
        let is_news = |(element, words): &(DomNode, String)| {
            !standing.contains(words) || has_word(*element, &["alert", "error", "errornote", "errorlist"])
        };
        found.extend(
            errors_at(after, again).into_iter().find(is_news).map(|(_, message)| Objection { field: None, message }),
        );
    }
    found
}

/// The words of a toast or alert that has appeared in an error's colours, unless one of success has too.
pub fn new_error_notice(before: &Tree, after: &Tree) -> Option<String> {
    let appeared = |kinds: &[&str]| {
        let earlier = LazyCell::new(|| notices(before, kinds).collect::<Vec<_>>());
        notices(after, kinds).find(|notice| !earlier.contains(notice)).map(|(_, words)| words)
    };
    appeared(&["error", "danger"]).filter(|_| appeared(&["success"]).is_none())
}

/// Each with the probe's id for it.
fn notices<'a>(tree: &'a Tree, kinds: &'a [&str]) -> impl Iterator<Item = (u32, String)> {
    // A search within the text comes first, since it is far quicker than parting the classes into words.
    let may_fit = |class: &str| kinds.iter().any(|kind| class.contains(kind.get(1..).unwrap_or_default()));
    let is_notice = |it: DomNode| has_word(it, &NOTICES) || it.attr_is("role", "alert");
    let fits = move |it: &DomNode| {
        it.attr("class").is_some_and(may_fit)
            && it.is_visible()
            && has_word(*it, kinds)
            && it.descendants().nth(REACH).is_none()
            && (is_notice(*it) || it.ancestors().take(2).any(is_notice))
            && !it.ancestors().take(LEVELS).any(|outer| outer.tag() == "tr")
    };
    tree.dom()
        .nodes(tree.dom().extent())
        .filter(fits)
        .filter_map(|it| Some((it.element().id, words_of(tree, it)?)))
        .take(REACH)
}

fn fields(tree: &Tree) -> impl Iterator<Item = Node<'_>> {
    tree.root().subtree().filter(|node| node.is_field())
}

/// By the page, and not only by the browser's own validation.
fn is_stated_invalid(field: Node<'_>) -> bool {
    field.attr("aria-invalid").is_some() && field.states().invalid
}

fn key(field: Node<'_>) -> (Role, String) {
    (field.role(), field.attr("name").unwrap_or(field.label()).to_owned())
}

/// The field, and the elements around it that hold no other.
fn wrappers(field: DomNode<'_>) -> impl Iterator<Item = DomNode<'_>> {
    let is_other = move |inner: DomNode| {
        matches!(inner.tag(), "input" | "select" | "textarea")
            && inner != field
            && !field.contains(inner)
            && (inner.attr("name").is_none() || inner.attr("name") != field.attr("name"))
    };
    let is_own =
        move |outer: &DomNode| outer.tag() != "form" && outer.rendered().take(10 * REACH).all(|inner| !is_other(inner));
    std::iter::once(field).chain(field.ancestors().take(LEVELS).take_while(is_own))
}

/// Angular calls every required field invalid until it is filled.
fn has_marking_class(field: DomNode<'_>) -> bool {
    let is_marked = |it: &DomNode| class_ends_in(classes(*it).filter(|class| !class.starts_with("ng-")), &MARKS);
    // The cheap test first, since a page may have thousands of fields.
    std::iter::once(field).chain(field.ancestors().take(LEVELS)).any(|it| is_marked(&it))
        && wrappers(field).any(|it| is_marked(&it))
}

fn message_near(tree: &Tree, field: DomNode<'_>) -> Option<String> {
    message_in(tree, wrappers(field).last()?, field)
}

/// A date and a time, say, share one marked row and one message.
fn message_of_group(tree: &Tree, field: DomNode<'_>) -> Option<String> {
    let mut around = field.ancestors().take(LEVELS).take_while(|outer| outer.tag() != "form");
    let group = around.find(|outer| class_ends_in(classes(*outer), &MARKS))?;
    let is_valid_field = |node: Node| node.is_field() && !is_stated_invalid(node);
    let is_all_marked = !tree.nodes_in(group.extent()).into_iter().flat_map(Node::subtree).any(is_valid_field);
    message_in(tree, group, field).filter(|_| is_all_marked)
}

fn message_in(tree: &Tree, part: DomNode<'_>, field: DomNode<'_>) -> Option<String> {
    let is_message = |it: &DomNode| {
        !it.contains(field) && it.tag() != "label" && (has_word(*it, &MESSAGES) || it.attr_is("role", "alert"))
    };
    part.rendered().filter(is_message).find_map(|it| words_of(tree, it))
}

/// The errors at the top of a form or just before it, unless the page tells of a success there too.
fn errors_at<'a>(tree: &'a Tree, form: DomNode<'_>) -> Vec<(DomNode<'a>, String)> {
    let from = DomId(form.id().0.saturating_sub(REACH as u32));
    let near = || {
        tree.dom()
            .nodes(from..form.extent().end)
            .take(3 * REACH)
            .filter(|it| it.is_visible() && it.descendants().nth(REACH).is_none())
    };
    let is_control = |it: DomNode| matches!(it.tag(), "a" | "button" | "input");
    let sentence = |it: DomNode| words_of(tree, it).filter(|words| words.contains(' ') && !is_control(it));
    let is_error =
        |it: &DomNode| has_word(*it, &MESSAGES) && (!has_word(*it, &["danger"]) || has_word(*it, &["alert", "text"]));
    let has_success = near().filter(|it| has_word(*it, &["success"])).any(|it| sentence(it).is_some());
    near().filter(|it| !has_success && is_error(it)).filter_map(|it| Some((it, sentence(it)?))).collect()
}

fn words_of(tree: &Tree, element: DomNode<'_>) -> Option<String> {
    Some(joined(lines(tree, element.extent(), |_| false), 200)).filter(|words| !words.is_empty())
}
