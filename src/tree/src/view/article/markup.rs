//! What an element's tag, role, class and id say of it.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::clue::Clue::{self, *};
use super::clue::Clues;
use super::weights::FURNITURE;
use crate::{DomNode, Role, WhiteSpace};

/// Words of a class or id.
const NAMES: &[(Clue, &str)] = &[
    (NamedMenu, "nav navbar navbox navigation menu menus submenu megamenu dropdown toolbar topbar drawer offcanvas"),
    (NamedTrail, "breadcrumb breadcrumbs crumbs pagination pager paging prev previous next skip jump catlinks"),
    (NamedFooter, "footer foot copyright colophon"),
    (NamedSidebar, "sidebar aside rail"),
    (NamedAdvert, "ad ads advert advertisement sponsor sponsored promo promotion cta"),
    (NamedPopup, "modal popup dialog tooltip popover lightbox toast"),
    (NamedConsent, "cookie cookies consent gdpr"),
    (NamedSignup, "newsletter subscribe subscription signup login register optin"),
    (NamedSharing, "share sharing social follow"),
    (NamedRelated, "related recommended recommendations recommendation similar popular trending upsell upsells recirc"),
    (NamedComments, "comment comments respond replies commentlist"),
    (NamedSignature, "signature"),
    (NamedActions, "btn button buttons actions controls reactions vote"),
    (NamedUnprinted, "noprint editsection"),
    (NamedHeader, "header masthead announcement banner"),
    (NamedContents, "toc"),
    (NamedReviews, "review reviews rating ratings"),
    (NamedAuthor, "author bio byline profile avatar"),
    (NamedDetails, "meta metadata tags tag categories stats badge badges"),
    (NamedDate, "date time published username"),
    (NamedFilter, "filter filters facet facets sort sorting refinement refinements search"),
    (NamedCart, "cart minicart basket wishlist shipping delivery swatch swatches variant compare"),
    (NamedCaption, "caption credit credits attribution gallery video"),
    (NamedSmallPrint, "disclaimer disclosure legal footnote footnotes references reflist"),
    (NamedCarousel, "carousel slider swiper slick slide recent latest"),
    (NamedHidden, "hidden hide overlay"),
    (NamedSpoken, "sr visually visuallyhidden screenreader reader assistive"),
    (NamedProduct, "product products"),
    (NamedArticle, "article entry post story blog"),
    (NamedText, "prose markdown richtext rich rte wysiwyg text editor"),
    (NamedDescription, "description desc summary excerpt intro overview features spec specs specifications details"),
    (NamedQuestions, "faq faqs accordion question answer"),
    (NamedTestimonial, "testimonial testimonials"),
    (NamedTitle, "title name headline"),
    (NamedNote, "note warning caution admonition callout"),
    (NamedPost, "message thread topic forum postbody postbit discussion"),
];

static CLUE_OF_NAME: LazyLock<HashMap<&str, Clue>> =
    LazyLock::new(|| NAMES.iter().flat_map(|(clue, words)| words.split(' ').map(|word| (word, *clue))).collect());

/// Classes that tell of something else than the element, as `has-sidebar` or a post's `tag-cookies` do.
const BESIDE_THE_POINT: [&str; 7] = ["has-", "no-", "with-", "tag-", "category-", "text-", "overflow-"];

pub fn marks_of(element: DomNode<'_>, role: Option<Role>) -> Clues {
    let marks: Clues = role.and_then(by_role).into_iter().chain(by_tag(element.tag())).collect();
    // Highlighted code has classes such as `comment`, and the body's classes tell of the whole site.
    if element.white_space() == WhiteSpace::Keep && !element.is_block() || matches!(element.tag(), "html" | "body") {
        return marks;
    }
    let id = element.attr("id").filter(|id| !marks.has(Heading) && !is_anchor(element, id));
    let own_tag = Some(element.tag()).filter(|tag| tag.contains('-'));
    let names = [element.attr("class"), id, element.attr("data-testid"), own_tag].into_iter().flatten();
    // A utility class such as `md:hidden` holds only under a condition.
    let tells = |name: &&str| !name.contains([':', '[']) && !BESIDE_THE_POINT.iter().any(|it| name.starts_with(it));
    let words: String = names.flat_map(str::split_ascii_whitespace).filter(tells).flat_map(spaced).collect();
    let marks = marks | words.split_ascii_whitespace().filter_map(|word| CLUE_OF_NAME.get(word).copied()).collect();
    match marks {
        // A manual's warning may be an `aside`.
        _ if marks.has(NamedNote) => marks - Clues::of(&[Aside, NamedSidebar]),
        _ if marks.has(Heading) => marks - Clues::of(&[NamedHeader]),
        _ => marks,
    }
}

/// Whether an inline element's text is judged apart from the rest of its line.
pub fn stands_apart(marks: Clues, in_sentence: bool) -> bool {
    const LABELS: Clues =
        Clues::of(&[NamedHidden, NamedSpoken, NamedCaption, NamedAuthor, NamedDate, NamedDetails, NamedFilter]);
    marks.has(NamedUnprinted) || !in_sentence && marks.has_any(FURNITURE | LABELS)
}

fn by_role(role: Role) -> Option<Clue> {
    Some(match role {
        Role::Navigation | Role::Menu | Role::MenuBar | Role::Toolbar | Role::Search => Navigation,
        Role::Banner => Banner,
        Role::ContentInfo => Footer,
        Role::Complementary => Aside,
        Role::Dialog | Role::AlertDialog | Role::Tooltip => Dialog,
        Role::Button | Role::Tab => Button,
        Role::Combobox | Role::Listbox | Role::Searchbox | Role::Textbox => Field,
        Role::Note => NamedNote,
        Role::Main => Main,
        Role::Heading => Heading,
        Role::Table | Role::Grid => Table,
        _ => return None,
    })
}

fn by_tag(tag: &str) -> Option<Clue> {
    Some(match tag {
        "nav" => Navigation,
        "footer" => Footer,
        "aside" | "iframe" => Aside,
        "label" | "legend" | "select" | "textarea" => Field,
        "header" => Header,
        "form" => Form,
        "time" => NamedDate,
        "p" => Paragraph,
        "li" => Item,
        "pre" => Code,
        "blockquote" => Quotation,
        "figcaption" => Caption,
        _ => return None,
    })
}

/// Whether an id is made from a title: `cookies` in a manual is no consent banner.
fn is_anchor(element: DomNode<'_>, id: &str) -> bool {
    const NODES_TO_TITLE: usize = 8;
    const LETTERS: usize = 200;
    let is_heading = |it: DomNode| matches!(it.tag(), "h1" | "h2" | "h3" | "h4" | "h5" | "h6");
    let letters = |text: &str| -> String {
        text.chars().take(LETTERS).filter(|it| it.is_alphabetic()).flat_map(char::to_lowercase).collect()
    };
    let title = || element.descendants().take(NODES_TO_TITLE).skip_while(|it| !is_heading(*it)).find_map(DomNode::text);
    let is_section = element.tag() == "section" || element.attr("class") == Some("section");
    element.tag() == "dt"
        || element.parent().is_some_and(is_heading)
        || is_section && title().is_some_and(|title| letters(id).ends_with(&letters(title)))
}

/// `siteFooter__links` gives ` site footer  links`.
fn spaced(name: &str) -> impl Iterator<Item = char> {
    let starts_word = |(before, letter): (char, char)| before == ' ' || before.is_lowercase() && letter.is_uppercase();
    " ".chars().chain(name.chars()).zip(name.chars()).flat_map(move |pair @ (_, letter)| {
        let plain = if letter.is_ascii_alphabetic() { letter.to_ascii_lowercase() } else { ' ' };
        starts_word(pair).then_some(' ').into_iter().chain([plain])
    })
}
