//! Goes on through a list's pages: by its pager, or by scrolling to its end.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use domshell_filters::wording::{counted, quoted};
use domshell_session::error::{Error, Result, fail};

use super::Gatherer;
use super::drawing::Drawing;
use super::panes::offset;
use super::row::{Row, State};
use super::way::{self, Leads, Way, title};
use crate::act::Action;
use crate::act::pointer::Click;
use crate::fs::Target;

const MAX_PAGES: usize = 2000;
const RECHECK: Duration = Duration::from_millis(40);
/// A control may be disabled, or away, for a moment after its rows have come.
const SECOND_LOOK: Duration = Duration::from_millis(300);
/// How long a page that asks its server for nothing may take to show more rows.
const PRESS_PATIENCE_MS: f64 = 5000.0;
const SCROLL_PATIENCE_MS: f64 = 2500.0;
/// For a list with a pager, which seldom grows by scrolling as well.
const BRIEF_PATIENCE_MS: f64 = 150.0;
/// Once rows have come, a request that goes on for longer is about something else.
const STRAGGLER_MS: f64 = 3000.0;
const LOADING_LIMIT_MS: f64 = 30_000.0;

/// The list with more or other rows, or else why there are none.
type Step = ControlFlow<String, Drawing>;

struct Journey<'a> {
    next: Option<&'a str>,
    pages: usize,
    /// Scrolling may add rows, although there is a pager.
    may_grow: bool,
}

impl Gatherer<'_> {
    /// Says why it has ended.
    pub(super) async fn follow(&mut self, mut drawing: Drawing, next: Option<&str>) -> Result<String> {
        let start = if drawing.is_first_page() { "" } else { ", which began after the list's first" };
        let (mut seen, mut journey) =
            (HashSet::from([digest(&drawing)]), Journey { next, pages: 1, may_grow: next.is_none() });
        let reason = loop {
            let (taken, pages) = (drawing.body.len(), journey.pages);
            self.take(drawing).await?;
            self.cx.call.progress(&format!("page {pages}, {}", counted(self.haul.borrow().count(), "row")));
            if self.haul.borrow().is_full() {
                break "-n is reached".to_owned();
            } else if pages >= MAX_PAGES {
                fail!("stopped after {MAX_PAGES} pages; the same command goes on from this one");
            }
            match Box::pin(self.go_on(&mut journey, taken)).await? {
                Continue(more) if !seen.insert(digest(&more)) && self.haul.borrow().is_turned => {
                    break "the pager has led back to an earlier page".to_owned();
                }
                Continue(more) => (drawing, journey.pages) = (more, pages + 1),
                Break(reason) => break reason,
            }
        };
        let haul = self.haul.borrow();
        if let Some(declared) = haul.missed_total() {
            fail!("the list has {}, but {reason}{start}", counted(declared, "row"));
        }
        Ok(format!("{} from {}{start}; {reason}", counted(haul.kept(), "row"), counted(journey.pages, "page")))
    }

    /// `taken` is how many rows were drawn when they were last read.
    async fn go_on(&mut self, journey: &mut Journey<'_>, mut taken: usize) -> Result<Step> {
        let (mut before, mut way) = self.look(journey, &mut taken).await?;
        let has_no_pager = matches!(way, Way::Scroll);
        if has_no_pager || journey.may_grow && matches!(way, Way::Press(_, Leads::ToNextPage) | Way::End(_)) {
            let patience = if has_no_pager { SCROLL_PATIENCE_MS } else { BRIEF_PATIENCE_MS };
            if let Some(more) = Box::pin(self.scroll_to_end(&before, patience)).await? {
                return Ok(Continue(more));
            }
            journey.may_grow &= journey.pages > 1;
            (before, way) = self.look(journey, &mut taken).await?;
        }
        if matches!(way, Way::End(_)) && journey.pages > 1 {
            self.cx.clock().sleep(SECOND_LOOK).await;
            (before, way) = self.look(journey, &mut taken).await?;
        }
        match way {
            Way::Press(control, leads) => Box::pin(self.press(&before, &control, leads, journey.pages)).await,
            Way::Scroll => Ok(Break("no control leads on, and scrolling brings no more".into())),
            Way::End(reason) => Ok(Break(reason)),
        }
    }

    /// The list as it is now, with any rows that have come late added, and the way on from it.
    async fn look(&self, journey: &Journey<'_>, taken: &mut usize) -> Result<(Drawing, Way)> {
        let Some(drawing) = Box::pin(self.drawing_on(self.cx.read_page(&self.tab).await?)).await? else {
            fail!("the list has gone from the page")
        };
        if drawing.body.len() > *taken && !drawing.is_partly_drawn() {
            *taken = drawing.body.len();
            self.haul.borrow_mut().add_whole(drawing.clone())?;
        }
        let way = match journey.next {
            Some(word) => Box::pin(way::by_word(self.cx, &drawing, word, journey.pages > 1)).await?,
            None => way::by_pager(&drawing)?,
        };
        Ok((drawing, way))
    }

    async fn press(&mut self, before: &Drawing, control: &Target, leads: Leads, pages: usize) -> Result<Step> {
        self.panes.take_hold(before).await?;
        let mut action = Action::begin(self.cx, control).await?;
        match Box::pin(action.click(control, Click::default())).await {
            // Scrolling it into view was enough to set it off.
            Err(Error::NotFound(_)) if leads == Leads::ToMoreRows => {}
            outcome => outcome?,
        }
        let is_more =
            |after: &Drawing| has_grown(before, after) || !keeps_rows(after, before) || has_new_row(before, after);
        let Some(after) = self.await_rows(&mut action, &is_more, PRESS_PATIENCE_MS).await? else {
            if pages == 1 {
                fail!("{} was pressed, but no rows came; name the pager with --next", title(control));
            }
            return Ok(Break(format!("{} brings no more", title(control))));
        };
        let is_turned = match (keeps_rows(before, &after), has_grown(before, &after)) {
            (keeps, grows) if leads == Leads::ToMoreRows => !(keeps || grows),
            (keeps, grows) => !(keeps && grows),
        };
        self.haul.borrow_mut().is_turned = is_turned;
        if is_turned || after.document() != before.document() {
            self.panes.forget();
        }
        Ok(Continue(after))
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
        let is_more = |after: &Drawing| has_grown(before, after) || !before.lacks_rows() && has_new_row(before, after);
        match self.await_rows(&mut action, &is_more, patience).await {
            // With a pager to go on by, whatever else the page has asked for does not matter.
            Err(Error::Failed(_)) if patience <= BRIEF_PATIENCE_MS => Ok(None),
            outcome => outcome,
        }
    }

    /// `None` if the list stays as it was.
    async fn await_rows(
        &self,
        action: &mut Action<'_>,
        is_more: &dyn Fn(&Drawing) -> bool,
        patience: f64,
    ) -> Result<Option<Drawing>> {
        let (clock, started) = (self.cx.clock(), self.cx.clock().now());
        let (mut busy_at, mut came_at) = (started, None);
        loop {
            Box::pin(action.settle_on_a_page()).await?;
            let (drawing, now) = (self.drawing().await?, clock.now());
            // One such row may stay at the end for good.
            let waiting = drawing.iter().flat_map(|it| &it.body).filter(|row| row.state == State::Loading).count();
            let is_busy =
                action.is_loading() || waiting > 1 || waiting == 1 && drawing.iter().all(|it| filled(it).count() == 0);
            if is_busy && (patience > BRIEF_PATIENCE_MS || now - started < STRAGGLER_MS) {
                busy_at = now;
            }
            let has_come = drawing.as_ref().is_some_and(|after| filled(after).count() > 0 && is_more(after));
            if has_come
                && (!is_busy
                    || now - *came_at.get_or_insert(now) > STRAGGLER_MS
                        && (waiting <= 1 || drawing.iter().any(Drawing::lacks_rows)))
            {
                return Ok(drawing);
            } else if now - started > LOADING_LIMIT_MS {
                fail!("more rows were still loading after {} s", LOADING_LIMIT_MS / 1000.0);
            } else if now - busy_at > patience {
                if drawing.is_none() {
                    fail!("the next page has no such list; it is {}", self.page_title().await);
                }
                return action.mishap().map_or(Ok(None), |why| Err(Error::Failed(why)));
            }
            clock.sleep(RECHECK).await;
        }
    }

    async fn page_title(&self) -> String {
        let info = self.tab.info().await.map(|info| self.cx.shown(info)).unwrap_or_default();
        format!("{} ({})", quoted(&info.title, 80), info.url)
    }
}

fn filled(drawing: &Drawing) -> impl DoubleEndedIterator<Item = &Row> {
    drawing.body.iter().filter(|row| row.state == State::Filled)
}

fn has_grown(before: &Drawing, after: &Drawing) -> bool {
    let room = |it: &Drawing| it.survey.end - it.survey.start;
    if before.lacks_rows() || after.lacks_rows() {
        room(after) > room(before) + before.row_height() / 2.0 || after.declared_rows > before.declared_rows
    } else {
        filled(after).count() > filled(before).count()
    }
}

/// Whether most of the rows of `one` are in `other` too. A value that ticks in a few makes no other page.
fn keeps_rows(one: &Drawing, other: &Drawing) -> bool {
    let known: HashSet<_> = filled(other).map(|row| &row.content).collect();
    filled(one).filter(|row| known.contains(&row.content)).count() * 2 > filled(one).count()
}

/// As in a list that drops a row at its start for each that it adds.
fn has_new_row(before: &Drawing, after: &Drawing) -> bool {
    let is_new = |row: &Row| before.body.iter().all(|old| old.element != row.element && old.content != row.content);
    filled(after).next_back().is_some_and(is_new)
}

fn digest(drawing: &Drawing) -> u64 {
    let contents: Vec<_> = drawing.body.iter().map(|row| &row.content).collect();
    BuildHasherDefault::<DefaultHasher>::default().hash_one(contents)
}
