//! Goes on through a list's pages: by its pager, or by scrolling to its end.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use domshell_filters::wording::{counted, quoted};
use domshell_session::error::{Error, Result, fail};
use domshell_tree::DomNode;
use domshell_tree::pager::Pager;
use domshell_tree::pick::Use;

use super::Gatherer;
use super::drawing::Drawing;
use super::panes::offset;
use super::row::State;
use super::stitch::sequel_in_view;
use crate::act::Action;
use crate::act::pointer::Click;
use crate::fs::{Entry, Resolver, Target};

const MAX_PAGES: usize = 2000;
const RECHECK: Duration = Duration::from_millis(40);
/// A control may be disabled, or away, for a moment after its rows have come.
const SECOND_LOOK: Duration = Duration::from_millis(300);
/// How long a page that asks its server for nothing may take to show more rows.
const PRESS_PATIENCE_MS: f64 = 5000.0;
const SCROLL_PATIENCE_MS: f64 = 2500.0;
/// For a list with a pager, which seldom grows by scrolling as well.
const BRIEF_PATIENCE_MS: f64 = 150.0;
const LOADING_LIMIT_MS: f64 = 30_000.0;

enum Way {
    /// With whether it leads to another page, where that is known.
    Press(Target, Option<bool>),
    Scroll,
    End(String),
}

impl Gatherer<'_> {
    /// Says why it has ended.
    pub(super) async fn follow(&mut self, mut drawing: Drawing, next: Option<&str>) -> Result<String> {
        let began_late = !drawing.is_first_page();
        let (mut seen, mut pages, mut may_grow) = (HashSet::from([digest(&drawing)]), 1, next.is_none());
        let reason = loop {
            self.take(drawing).await?;
            let count = self.haul.borrow().count();
            self.cx.call.progress(&format!("page {pages}, {}", counted(count, "row")));
            if self.haul.borrow().is_full() {
                break "-n is reached".to_owned();
            } else if pages >= MAX_PAGES {
                fail!("stopped after {MAX_PAGES} pages; the same command goes on from this one");
            }
            match Box::pin(self.go_on(next, pages, &mut may_grow)).await? {
                Ok(more) if self.haul.borrow().is_turned && !seen.insert(digest(&more)) => {
                    break "the pager has led back to an earlier page".to_owned();
                }
                Ok(more) => (drawing, pages) = (more, pages + 1),
                Err(reason) => break reason,
            }
        };
        let haul = self.haul.borrow();
        let start = if began_late { ", which began after the list's first" } else { "" };
        if let Some(declared) = haul.missed_total() {
            fail!("the list has {}, but {reason}{start}", counted(declared, "row"));
        }
        Ok(format!("{} from {}{start}; {reason}", counted(haul.count(), "row"), counted(pages, "page")))
    }

    /// The list with more or other rows, or else why there are none.
    async fn go_on(
        &mut self,
        next: Option<&str>,
        pages: usize,
        may_grow: &mut bool,
    ) -> Result<Result<Drawing, String>> {
        let mut before = self.present().await?;
        let mut way = self.way_on(&before, next, pages).await?;
        if matches!(way, Way::Scroll) || *may_grow && matches!(way, Way::Press(_, Some(true)) | Way::End(_)) {
            let patience = if matches!(way, Way::Scroll) { SCROLL_PATIENCE_MS } else { BRIEF_PATIENCE_MS };
            if let Some(more) = Box::pin(self.scroll_to_end(&before, patience)).await? {
                return Ok(Ok(more));
            }
            *may_grow &= pages > 1;
            before = self.present().await?;
            way = self.way_on(&before, next, pages).await?;
        }
        if matches!(way, Way::End(_)) && pages > 1 {
            self.cx.clock().sleep(SECOND_LOOK).await;
            before = self.present().await?;
            way = self.way_on(&before, next, pages).await?;
        }
        match way {
            Way::Press(control, turns) => Box::pin(self.press(&before, &control, turns, pages)).await,
            Way::Scroll => Ok(Err("there is no pager, and scrolling brings no more".into())),
            Way::End(reason) => Ok(Err(reason)),
        }
    }

    async fn present(&self) -> Result<Drawing> {
        self.drawing().await?.ok_or_else(|| Error::Failed("the list has gone from the page".into()))
    }

    async fn way_on(&self, drawing: &Drawing, next: Option<&str>, pages: usize) -> Result<Way> {
        let control = |element: DomNode| drawing.list.at_element(element.element());
        let Some(word) = next else {
            return Ok(match drawing.pager() {
                Pager::Next(element) => Way::Press(control(element), Some(true)),
                Pager::More(element) => Way::Press(control(element), Some(false)),
                Pager::Last => Way::End("the pager is at its last page".into()),
                Pager::None => Way::Scroll,
                Pager::Unsure(elements) => {
                    let named = |element| {
                        let control = control(element);
                        format!("{} {}", control.reference(), title(&control))
                    };
                    let names: Vec<_> = elements.into_iter().take(4).map(named).collect();
                    fail!("{} may lead on, or do something else; name the pager with --next", names.join(" or "))
                }
            });
        };
        let resolver = Resolver { acting: false, patient_until: 0.0, ..self.cx.resolver_for(Use::Click) };
        let found = match resolver.all(word).await {
            Err(Error::NotFound(_)) if pages > 1 => return Ok(Way::End(format!("{word} is gone"))),
            found => found?,
        };
        // A pager may stand both above and below its list.
        let targets: Vec<_> =
            found.iter().filter_map(|it| if let Entry::Element(it) = it { Some(it) } else { None }).collect();
        let sameness = |it: &&Target| (it.node().label().to_owned(), it.dom().and_then(|dom| dom.url("href")));
        match targets.as_slice() {
            [.., last] if targets.len() <= 2 && targets.iter().all(|it| sameness(it) == sameness(last)) => {
                // On the last page, the words of a link often stay as plain text.
                let is_spent = is_disabled(last) || pages > 1 && !(last.is_shown().await && last.node().is_control());
                Ok(if is_spent {
                    Way::End(format!("{word} leads no further"))
                } else {
                    Way::Press((*last).clone(), None)
                })
            }
            _ => Err(resolver.several(word, found)),
        }
    }

    async fn press(
        &mut self,
        before: &Drawing,
        control: &Target,
        turns: Option<bool>,
        pages: usize,
    ) -> Result<Result<Drawing, String>> {
        if turns == Some(false) {
            self.panes.take_hold(before).await?;
        }
        let mut action = Action::begin(self.cx, control).await?;
        match Box::pin(action.click(control, Click::default())).await {
            // Scrolling it into view was enough to set it off.
            Err(Error::NotFound(_)) if turns == Some(false) => {}
            outcome => outcome?,
        }
        let Some(after) =
            self.await_rows(&mut action, &|after| has_other_rows(before, after), PRESS_PATIENCE_MS).await?
        else {
            if pages == 1 {
                fail!("{} was pressed, but no rows came; name the pager with --next", title(control));
            }
            return Ok(Err(format!("{} brings no more", title(control))));
        };
        let is_turned = turns
            .unwrap_or_else(|| after.body.len() <= before.body.len() && after.survey.end <= before.survey.end)
            || after.lacks_rows() && sequel_in_view(&before.body, &after.body).is_none();
        self.haul.borrow_mut().is_turned = is_turned;
        if is_turned || !after.list.has_document_of(before.list.identity()) {
            self.panes.forget();
        }
        Ok(Ok(after))
    }

    async fn scroll_to_end(&mut self, before: &Drawing, patience: f64) -> Result<Option<Drawing>> {
        self.panes.take_hold(before).await?;
        let mut action = Action::begin(self.cx, &before.list.at(before.list.page.tree.root())).await?;
        action.will_act();
        if let Some(pane) = before.survey.down {
            // What sets the loading off lies at the list's end or the page's, and must come into view anew.
            let end = before.survey.end - pane.screen;
            for top in [end.min(pane.most) - pane.screen / 2.0, end + pane.screen / 3.0, pane.most] {
                self.panes.move_to(vec![offset(pane, false, top)]).await?;
            }
        }
        // A list that draws only what is in view shows other rows wherever it is scrolled.
        let is_more = |after: &Drawing| {
            if before.lacks_rows() { has_grown(before, after) } else { has_other_rows(before, after) }
        };
        self.await_rows(&mut action, &is_more, patience).await
    }

    /// `None` if the list stays as it was.
    async fn await_rows(
        &self,
        action: &mut Action<'_>,
        is_more: &dyn Fn(&Drawing) -> bool,
        patience: f64,
    ) -> Result<Option<Drawing>> {
        let (clock, started) = (self.cx.clock(), self.cx.clock().now());
        let mut busy_at = started;
        loop {
            Box::pin(action.settle_on_a_page()).await?;
            let (drawing, now) = (self.drawing().await?, clock.now());
            let rows = drawing.iter().flat_map(|it| &it.body).filter(|row| row.state == State::Filled).count();
            let is_waiting = drawing
                .as_ref()
                .is_some_and(|it| rows * 2 < it.body.len() && it.body.iter().any(|row| row.state == State::Loading));
            if action.is_loading() || is_waiting {
                busy_at = now;
            }
            let is_over = now - busy_at > patience;
            match drawing {
                Some(after) if rows > 0 && !is_waiting && is_more(&after) => return Ok(Some(after)),
                _ if now - started > LOADING_LIMIT_MS => {
                    fail!("more rows were still loading after {} s", LOADING_LIMIT_MS / 1000.0)
                }
                None if is_over => fail!("the next page has no such list; it is {}", self.page_title().await),
                Some(_) if is_over => return action.refused_request().map_or(Ok(None), |why| Err(Error::Failed(why))),
                _ => clock.sleep(RECHECK).await,
            }
        }
    }

    async fn page_title(&self) -> String {
        let info = self.tab.info().await.map(|info| self.cx.shown(info)).unwrap_or_default();
        format!("{} ({})", quoted(&info.title, 80), info.url)
    }
}

fn has_grown(before: &Drawing, after: &Drawing) -> bool {
    after.survey.end - after.survey.start > before.survey.end - before.survey.start + before.row_height() / 2.0
        || after.declared_rows > before.declared_rows
}

/// A value that ticks in a few rows makes no other page.
fn has_other_rows(before: &Drawing, after: &Drawing) -> bool {
    let filled = |it: &Drawing| it.body.iter().filter(|row| row.state == State::Filled).count();
    if if before.lacks_rows() { has_grown(before, after) } else { filled(after) > filled(before) } {
        return true;
    }
    let known: HashSet<_> = before.body.iter().map(|row| &row.content).collect();
    let fresh = after.body.iter().filter(|row| row.state == State::Filled && !known.contains(&row.content));
    let is_new_element = |row: &&super::row::Row| before.body.iter().all(|old| old.element != row.element);
    fresh.clone().count() * 2 > filled(after) || fresh.clone().next_back().filter(is_new_element).is_some()
}

fn digest(drawing: &Drawing) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default()
        .hash_one(drawing.body.iter().map(|row| &row.content).collect::<Vec<_>>())
}

fn title(control: &Target) -> String {
    Some(control.node().label())
        .filter(|label| control.has_node() && !label.is_empty())
        .map_or_else(|| control.name(), |label| quoted(label, 40))
}

fn is_disabled(control: &Target) -> bool {
    let says_so = |element: DomNode| {
        element.attr("aria-disabled") == Some("true")
            || element.attr("class").is_some_and(|class| class.split([' ', '-', '_']).any(|word| word == "disabled"))
    };
    control.own_node().is_some_and(|node| node.states().disabled)
        || control.dom().is_some_and(|dom| dom.ancestors().take(2).chain([dom]).any(says_so))
}
