//! What the elements around a control say that it is for.

use super::list::List;
use crate::sight::classes::{self, classes, is_among};
use crate::{DomNode, Role, Tree};

/// How words for "pagination" start.
const PAGER_STEMS: [&str; 14] = [
    "pagina",
    "pager",
    "paging",
    "pagenav",
    "pagenumber",
    "pagelink",
    "pagebar",
    "seitennav",
    "paginering",
    "пагинац",
    "分页",
    "分頁",
    "ページ送り",
    "ページネーション",
];
/// Widgets whose arrows and numbers are never a list's, even where they are called its pagination.
const WIDGETS: [&str; 12] = [
    "carousel",
    "swiper",
    "slick",
    "slider",
    "slideshow",
    "splide",
    "owl",
    "glide",
    "flickity",
    "lightbox",
    "calendar",
    "datepicker",
];
const STEPS: [&str; 5] = ["wizard", "stepper", "steps", "checkout", "onboarding"];
const SIDE_PARTS: [&str; 12] = [
    "gallery",
    "filter",
    "filters",
    "facet",
    "facets",
    "refinement",
    "breadcrumb",
    "breadcrumbs",
    "limiter",
    "picker",
    "rating",
    "stars",
];

/// How far above a control its pager's name is looked for.
const NAME_REACH: usize = 5;

fn names(element: DomNode<'_>) -> impl Iterator<Item = &str> {
    let stated =
        ["id", "aria-label", "aria-roledescription", "data-testid"].into_iter().filter_map(move |it| element.attr(it));
    classes(element).chain(stated).chain([element.tag()])
}

fn name_words(element: DomNode<'_>) -> impl Iterator<Item = &str> {
    names(element).flat_map(str::split_ascii_whitespace).flat_map(classes::words)
}

fn is_called(element: DomNode<'_>, wanted: &[&str]) -> bool {
    name_words(element).any(|word| is_among(word, wanted))
}

/// Whether the control, or something around it that does not hold the list, is called a pager.
pub(super) fn is_in_named_pager(control: DomNode<'_>, list: &List) -> bool {
    let around = std::iter::once(control).chain(control.ancestors()).take(1 + NAME_REACH);
    around.take_while(|outer| !list.is_within(*outer)).any(is_called_pager)
}

fn is_called_pager(element: DomNode<'_>) -> bool {
    names(element).any(|name| {
        let joined = name.to_lowercase().replace(['-', '_', ' '], "");
        // "Page right" and "page row" are no pagers.
        let has = |stem: &&str| if *stem == "pager" { is_called(element, &["pager"]) } else { joined.contains(stem) };
        PAGER_STEMS.iter().any(has)
    })
}

pub(super) fn is_widget(element: DomNode<'_>) -> bool {
    is_called(element, &WIDGETS)
}

/// Whether it shows that the list is on one step of several.
pub(super) fn tells_of_steps(element: DomNode<'_>, list: &List) -> bool {
    // Any shop has a checkout somewhere, and any advertisement three easy steps.
    let names = if list.is_within(element) { &STEPS[..] } else { &["wizard", "stepper"] };
    element.attr_is("aria-current", "step") || is_called(element, names)
}

pub(super) fn is_address_of_step(address: &str) -> bool {
    address.split(|letter: char| !letter.is_alphabetic()).any(|word| word == "step" || is_among(word, &STEPS))
}

/// For an element beside the list: whether its controls serve something else.
pub(super) fn serves_another(tree: &Tree, element: DomNode<'_>) -> bool {
    let words: Vec<_> = name_words(element).collect();
    let has = |wanted: &[&str]| words.iter().any(|word| is_among(word, wanted));
    let role = tree.node_of(element).map(|node| node.role());
    let is_side_part = has(&SIDE_PARTS) || matches!(role, Some(Role::Complementary | Role::TabList | Role::Menu));
    has(&WIDGETS) || has(&STEPS) || tree.is_dialog(element) || is_side_part && !is_called_pager(element)
}

/// The form that pressing the control would send.
pub(super) fn form_sent_by(control: DomNode<'_>) -> Option<DomNode<'_>> {
    let submits = match control.tag() {
        "button" => !control.attr_is("type", "button"),
        "input" => control.attr_is("type", "submit") || control.attr_is("type", "image"),
        _ => false,
    };
    control.form().filter(|_| submits)
}

pub(super) fn posts_form(control: DomNode<'_>) -> bool {
    form_sent_by(control).is_some_and(|form| form.attr_is("method", "post"))
}
