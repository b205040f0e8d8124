//! What an element's tag and classes say that its text is.

use super::setting::has_more_texts;
use crate::DomNode;
use crate::records::find::is_heading;
use crate::sight::classes::{classes, is_among, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::records) enum Hint {
    Title,
    Price,
    OldPrice,
    /// A price that is said to be the one to pay.
    SalePrice,
    /// A saving, an instalment or a price by weight.
    OtherPrice,
    /// Anything else, by the name of its column.
    Named(&'static str),
}

/// A column's name, and the words of classes that call for it.
const NAMES: &[(&str, &[&str])] = &[
    ("author", &["author", "byline", "username", "user", "poster", "creator"]),
    ("sender", &["sender"]),
    ("date", &["date", "time", "timestamp", "published", "datetime", "age"]),
    ("reviews", &["reviews", "review"]),
    ("rating", &["rating", "ratings", "stars", "star"]),
    ("description", &["description", "desc", "summary", "excerpt", "snippet", "dek", "abstract"]),
    ("subtitle", &["subtitle", "subheading", "tagline"]),
    ("brand", &["brand", "vendor", "manufacturer"]),
    ("company", &["company", "employer"]),
    ("location", &["location", "address", "city"]),
    ("category", &["category", "categories", "kicker", "eyebrow"]),
    ("tags", &["tags", "tag", "chip", "labels"]),
    ("badge", &["badge", "badges", "ribbon", "sticker"]),
    ("status", &["status", "stock", "availability"]),
    ("options", &["swatch", "swatches", "variants", "colors", "colours", "sizes"]),
    ("score", &["score", "votes", "vote", "points", "likes"]),
];
/// Words of classes that are good names as they are.
const OWN_NAMES: &str = "replies views comments sku avatar assignee priority duration year source salary level role \
    rank reputation signature email phone language version genre artist quantity domain department";
/// In `author-name` the word before these counts.
const FILLERS: [&str; 16] = [
    "name",
    "link",
    "text",
    "count",
    "label",
    "value",
    "wrapper",
    "wrap",
    "container",
    "item",
    "list",
    "info",
    "content",
    "inner",
    "number",
    "display",
];
/// These may hold any number of texts. An element with another name and many texts is a whole panel.
const OPEN_ENDED: [&str; 4] = ["tags", "options", "description", "rating"];
const TITLE: [&str; 5] = ["title", "name", "headline", "subject", "heading"];
const PRICE: [&str; 5] = ["price", "prices", "pricing", "cost", "money"];
const OLD: [&str; 14] = [
    "high",
    "regular",
    "old",
    "was",
    "compare",
    "original",
    "previous",
    "rrp",
    "msrp",
    "strike",
    "strikethrough",
    "crossed",
    "before",
    "retail",
];
const SALE: [&str; 7] = ["sale", "special", "final", "now", "current", "new", "discounted"];
const OTHER: [&str; 8] = ["save", "saving", "savings", "unit", "shipping", "ship", "installment", "monthly"];
/// Further classes of an element are passed over.
const MAX_CLASSES: usize = 8;

impl Hint {
    /// The hint for what an element holds, given that of the element around it.
    pub(super) fn within(element: DomNode<'_>, outer: Option<Self>) -> Option<Self> {
        let names = || classes(element).take(MAX_CLASSES).chain(element.attr("data-testid"));
        let says = |wanted: &[&str]| names().flat_map(own_words).any(|word| is_among(word, wanted));
        let outer_price = outer.filter(|outer| outer.is_price());
        let is_title = || names().any(|name| own_words(name).last().is_some_and(|word| is_among(word, &TITLE)));
        if classes(element).any(|class| class.ends_with("line-through")) {
            return Some(Self::OldPrice);
        }
        let is_price = || names().flat_map(words).any(|word| is_among(word, &PRICE)) && !has_more_texts(element, 12);
        if (outer_price.is_some() || is_price()) && !is_heading(element) && !is_title() {
            let kinds = [(&OLD[..], Self::OldPrice), (&OTHER, Self::OtherPrice), (&SALE, Self::SalePrice)];
            let said = kinds.into_iter().find(|(words, _)| says(words)).map(|(_, hint)| hint);
            return outer_price.filter(|it| *it == Self::OtherPrice).or(said).or(outer_price).or(Some(Self::Price));
        }
        if element.tag() == "time" {
            return Some(Self::Named("date"));
        }
        let named = |class| name_for(own_words(class).filter(|word| !is_among(word, &FILLERS)).last()?);
        let said = names().filter_map(named).find(|name| OPEN_ENDED.contains(name) || !has_more_texts(element, 3));
        let is_person = outer == Some(Self::Named("author")) && says(&["name"]);
        let kind = || if says(&["user", "member"]) { Self::Named("role") } else { Self::Title };
        let title = || (is_title() && !is_person && !has_more_texts(element, 4)).then(kind);
        said.map(Self::Named).or_else(title).or(outer.filter(|_| outer_price.is_none()))
    }

    pub fn is_price(self) -> bool {
        matches!(self, Self::Price | Self::OldPrice | Self::SalePrice | Self::OtherPrice)
    }
}

fn name_for(word: &str) -> Option<&'static str> {
    let own = || OWN_NAMES.split(' ').find(|name| name.eq_ignore_ascii_case(word));
    NAMES.iter().find(|(_, words)| is_among(word, words)).map(|(name, _)| *name).or_else(own)
}

/// In `review-card__date`, only what follows the name of the block speaks of the element.
fn own_words(class: &str) -> impl Iterator<Item = &str> {
    words(class.rsplit("__").find(|part| !is_hash(part)).unwrap_or(class))
}

/// As CSS modules put at the end of a class.
fn is_hash(part: &str) -> bool {
    part.len() <= 6 && part.contains(|letter: char| letter.is_ascii_digit() || letter.is_ascii_uppercase())
}
