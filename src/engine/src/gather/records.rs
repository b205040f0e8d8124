//! The records of a list of repeated things: taken apart by the tree, or by the fields that the user has named.

use std::collections::HashSet;
use std::rc::Rc;
use std::str::FromStr;

use domshell_probe::AttributeOfEach;
use domshell_session::error::{Error, Result, fail};
use domshell_tree::records::{self, List};
use domshell_tree::view::{self, TextOptions};
use domshell_tree::{DomId, DomNode, Extent, SharedSort};
use futures::future::LocalBoxFuture;

use super::Source;
use super::drawing::Drawing;
use super::row::{COLUMN_STEP, Content, Row};
use crate::command::Context;
use crate::fs::{Entry, Resolver, Target, by_selector};

/// `NAME=SELECTOR[@ATTR]`. With no selector it is the record itself.
#[derive(Clone)]
pub struct Field {
    name: String,
    selector: String,
    attribute: Option<String>,
}

enum Items {
    /// Those of this shape, in this element or else anywhere on a later page.
    Alike(u64, Target),
    /// All that the word names.
    Named(String),
}

pub struct RecordSource {
    items: Items,
    fields: Vec<Field>,
    options: TextOptions<'static>,
}

impl FromStr for Field {
    type Err = ();

    fn from_str(word: &str) -> Result<Self, ()> {
        let is_name =
            |name: &str| !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || "_- ".contains(it));
        let (name, rest) = word.split_once('=').filter(|(name, _)| is_name(name) && *name != "css").ok_or(())?;
        let attribute = rest.rsplit_once('@').filter(|(_, attribute)| is_name(&attribute.replace(':', "")));
        let (selector, attribute) =
            attribute.map_or((rest, None), |(selector, it)| (selector, Some(it.to_lowercase())));
        Ok(Self { name: name.into(), selector: selector.trim().trim_start_matches("css=").into(), attribute })
    }
}

/// Best first.
pub fn lists_in(target: &Target) -> Vec<List<'_>> {
    records::lists(&target.page.tree, target.extent())
}

impl RecordSource {
    /// `found` is all that `word` names, or else the current directory.
    pub async fn new(
        word: Option<&str>,
        found: &[Target],
        fields: Vec<Field>,
        options: TextOptions<'static>,
    ) -> Result<Self> {
        let named = |fields| Ok(Self { items: Items::Named(word.unwrap_or(".").into()), fields, options });
        check_fields(found, &fields).await?;
        let [place] = found else { return named(fields) };
        let mut matches = Vec::new();
        for field in fields.iter().filter(|field| !field.selector.is_empty()) {
            matches.push(field.matches(place).await?);
        }
        let filled = |list: &List| -> usize {
            let has = |ids: &Vec<DomId>| list.items().iter().filter(|item| !within(ids, item).is_empty()).count();
            matches.iter().map(has).sum()
        };
        let mut lists = lists_in(place);
        lists.retain(|list| !(list.is_menu() && place.is_root() && fields.is_empty()));
        let most = lists.iter().map(filled).max().unwrap_or_default();
        let has_one_each =
            word.is_some() && !matches.is_empty() && matches.iter().all(|ids| within(ids, &place.extent()).len() <= 1);
        match lists.iter().find(|list| filled(list) == most && (most > 0 || matches.is_empty())) {
            Some(list) if !has_one_each => {
                Ok(Self { items: Items::Alike(list.shape(), place.clone()), fields, options })
            }
            _ if has_one_each || word.is_some_and(|word| word.contains("css=")) => named(fields),
            _ => Err(Error::NotFound(format!(
                "there is no list of repeated things in {}; name the records, as in `extract_records css=.card`",
                place.name()
            ))),
        }
    }

    /// The element that holds them, and each one's extent.
    async fn items(&self, cx: &Context<'_>, page: &Target) -> Result<Option<(Target, Vec<Extent>)>> {
        let tree = &page.page.tree;
        match &self.items {
            Items::Alike(shape, place) => {
                let same = place
                    .in_reading(page)
                    .filter(|same| same.dom().is_some() && page.has_document_of(place.identity()));
                let within = same.map_or_else(|| tree.dom().extent(), |same| same.extent());
                let list = if Rc::ptr_eq(&place.page, &page.page) {
                    records::lists(tree, within).into_iter().find(|list| list.shape() == *shape)
                } else {
                    records::list_like(tree, within, *shape)
                };
                Ok(list.map(|list| (page.at_element(list.container().element()), list.items().to_vec())))
            }
            Items::Named(word) => {
                let resolver = Resolver { acting: false, patient_until: 0.0, ..cx.resolver() };
                let found = match resolver.all(word).await {
                    Err(Error::NotFound(_)) => return Ok(None),
                    found => found?,
                };
                let elements =
                    found.iter().filter_map(|entry| if let Entry::Element(it) = entry { Some(it) } else { None });
                let mut items: Vec<_> = elements.filter_map(|it| tree.dom().element(it.element())).collect();
                items.retain(|item| self.options.hidden || item.is_visible());
                items.shared_sort_by_key(|item| item.id());
                let holder = items
                    .first()
                    .zip(items.last())
                    .and_then(|(first, last)| first.ancestors().find(|it| it.contains(*last)));
                Ok(holder.map(|holder| {
                    (page.at_element(holder.element()), items.iter().map(|item| item.extent()).collect())
                }))
            }
        }
    }

    async fn drawing(&self, cx: &Context<'_>, page: &Target) -> Result<Option<Drawing>> {
        let Some((list, items)) = self.items(cx, page).await? else { return Ok(None) };
        let (tree, mut columns) = (&page.page.tree, Vec::new());
        for field in &self.fields {
            columns.push(field.values(&list, &items, self.options).await?);
        }
        let row = |(at, item): (usize, &Extent)| {
            let content = match &columns[..] {
                [] => Content::Record(records::read(tree, item.clone(), self.options.hidden)),
                _ => cells(columns.iter().map(|values| values.get(at).map_or("", String::as_str))),
            };
            Row::new(tree, item.clone(), content)
        };
        let body: Vec<_> = items.iter().enumerate().map(row).collect();
        let names = body.first().filter(|_| !self.fields.is_empty());
        let head =
            names.map(|row| Row { content: cells(self.fields.iter().map(|it| it.name.as_str())), ..row.clone() });
        let first = items.first().and_then(|item| tree.dom().get(item.start));
        let declared_rows = first.and_then(|first| first.attr("aria-setsize")?.parse().ok());
        Ok(Some(Drawing { head: head.into_iter().collect(), declared_rows, ..Drawing::new(list, body, items) }))
    }
}

impl Source for RecordSource {
    fn read<'a>(&'a self, cx: &'a Context<'a>, page: &'a Target) -> LocalBoxFuture<'a, Result<Option<Drawing>>> {
        Box::pin(self.drawing(cx, page))
    }
}

fn cells<'a>(texts: impl Iterator<Item = &'a str>) -> Content {
    Content::Cells((0..).step_by(COLUMN_STEP as usize).zip(texts.map(Rc::from)).collect())
}

/// Those of the sorted `ids` that lie in the item.
fn within<'a>(ids: &'a [DomId], item: &Extent) -> &'a [DomId] {
    ids.get(ids.partition_point(|id| *id < item.start)..ids.partition_point(|id| *id < item.end)).unwrap_or_default()
}

/// A slip in a selector would otherwise give an empty column.
async fn check_fields(places: &[Target], fields: &[Field]) -> Result<()> {
    let mut names = HashSet::new();
    for field in fields {
        if !names.insert(&field.name) {
            return Err(Error::Usage(format!("two fields are named {}; give each a name of its own", field.name)));
        }
        let Some(first) = places.first().filter(|_| !field.selector.is_empty()) else { continue };
        let ids = field.matches(first).await?;
        if places.iter().all(|place| within(&ids, &place.extent()).is_empty()) {
            fail!("{}={} matches nothing there; `get html` shows a record's markup", field.name, field.selector);
        }
    }
    Ok(())
}

impl Field {
    /// All on the page, in its order.
    async fn matches(&self, page: &Target) -> Result<Vec<DomId>> {
        if page.page.is_document {
            fail!("selectors work only on a page that the browser has drawn; `open` it");
        }
        let found = by_selector(&page.at(page.page.tree.root()), &self.selector).await?;
        let mut ids: Vec<_> = found.iter().filter_map(|it| Some(it.dom()?.id())).collect();
        ids.shared_sort();
        Ok(ids)
    }

    /// One for each item, from its first match that is shown and not struck out.
    async fn values(&self, list: &Target, items: &[Extent], options: TextOptions<'_>) -> Result<Vec<String>> {
        let tree = &list.page.tree;
        let ids = if self.selector.is_empty() {
            items.iter().map(|item| item.start).collect()
        } else {
            self.matches(list).await?
        };
        let choose = |item: &Extent| {
            let found = || within(&ids, item).iter().filter_map(|id| tree.dom().get(*id));
            let shown = || found().filter(|it| it.is_visible() || options.hidden || self.attribute.is_some());
            shown().find(|it| it.is_visible() && !is_struck(*it)).or_else(|| shown().next())
        };
        let chosen: Vec<_> = items.iter().map(choose).collect();
        let Some(name) = self.attribute.clone() else {
            let text = |it: DomNode| view::text(tree, it.extent(), TextOptions { one_line: true, ..options });
            return Ok(chosen.into_iter().map(|it| it.map(text).unwrap_or_default()).collect());
        };
        if ["href", "src"].contains(&name.as_str()) {
            return Ok(chosen.into_iter().map(|it| it.and_then(|it| it.url(&name)).unwrap_or_default()).collect());
        }
        let ids = chosen.iter().flatten().map(|it| it.element().id).collect();
        let mut values = list.tab.probe(list.frame(), &AttributeOfEach { ids, name }).await?.into_iter();
        Ok(chosen.into_iter().map(|it| it.and_then(|_| values.next()?).unwrap_or_default()).collect())
    }
}

fn is_struck(element: DomNode<'_>) -> bool {
    element.descendants().filter(|it| it.text().is_some_and(|text| !text.trim().is_empty())).all(DomNode::is_struck)
}
