//! What an element's tag and classes say that its text is.

use crate::DomNode;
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
const NAMES: [(&str, &[&str]); 19] = [
    ("author", &["author", "byline", "username", "user", "poster", "creator", "hnuser"]),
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
    ("replies", &["replies"]),
    ("views", &["views"]),
    ("sku", &["sku"]),
];
const TITLE: [&str; 5] = ["title", "name", "headline", "subject", "heading"];
const PRICE: [&str; 5] = ["price", "prices", "pricing", "cost", "money"];
const OLD: [&str; 12] = [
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
        let says = |wanted: &[&str]| names().flat_map(words).any(|word| is_among(word, wanted));
        if outer.is_some_and(Self::is_price) || says(&PRICE) {
            let kinds = [(&OLD[..], Self::OldPrice), (&OTHER, Self::OtherPrice), (&SALE, Self::SalePrice)];
            let said = kinds.into_iter().find(|(words, _)| says(words)).map(|(_, hint)| hint);
            let outer = outer.filter(|outer| outer.is_price());
            return outer.filter(|outer| *outer == Self::OtherPrice).or(said).or(outer).or(Some(Self::Price));
        }
        if element.tag() == "time" {
            return Some(Self::Named("date"));
        }
        // In `review-card__date` the last word counts, and in `author-name` the one before it.
        let own_words = |name| words(str::rsplit(name, "__").find(|part| !is_hash(part)).unwrap_or(name));
        let named = |word| NAMES.iter().find(|(_, words)| is_among(word, words)).map(|(name, _)| Self::Named(name));
        let is_title = || names().any(|name| own_words(name).last().is_some_and(|word| is_among(word, &TITLE)));
        let said = names().find_map(|name| own_words(name).filter_map(named).last());
        let is_person = outer == Some(Self::Named("author")) && says(&["name"]);
        said.or_else(|| (is_title() && !is_person).then_some(Self::Title)).or(outer)
    }

    pub fn is_price(self) -> bool {
        matches!(self, Self::Price | Self::OldPrice | Self::SalePrice | Self::OtherPrice)
    }
}

/// As CSS modules put at the end of a class.
fn is_hash(part: &str) -> bool {
    part.len() <= 6 && part.contains(|letter: char| letter.is_ascii_digit() || letter.is_ascii_uppercase())
}
