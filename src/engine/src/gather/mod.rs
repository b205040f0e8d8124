//! Gathers a list whole: the rows and columns that it draws only when they are in view, and those of later pages.
//! `docs/data.md` describes it.

mod arrival;
mod drawing;
mod follow;
mod haul;
mod panes;
mod records;
mod row;
mod stitch;
mod stop;
mod sweep;
mod table;
mod way;

use std::cell::RefCell;

use domshell_filters::wording::counted;
use domshell_session::error::{Result, fail};
use domshell_session::reach::Tab;
use domshell_tree::pager::Pager;
use futures::future::LocalBoxFuture;

pub use self::arrival::Patience;
use self::drawing::Drawing;
pub use self::haul::Haul;
use self::panes::Panes;
pub use self::records::{Field, RecordSource, lists_in};
use self::row::State;
pub use self::table::{TableSource, tables_in};
use crate::command::Context;
use crate::fs::Target;

/// Finds one list again on each reading of a page, and reads the rows that are drawn.
pub trait Source {
    /// `None` if the page has no such list.
    fn read<'a>(&'a self, cx: &'a Context<'a>, page: &'a Target) -> LocalBoxFuture<'a, Result<Option<Drawing>>>;
}

/// How much is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Breadth<'a> {
    Drawn,
    Page,
    /// With the word for the control that leads on, if the user has named it.
    Pages(Option<&'a str>),
}

pub struct Gatherer<'a> {
    cx: &'a Context<'a>,
    tab: Tab,
    source: &'a dyn Source,
    /// The caller's, so that it has the rows so far however this ends.
    haul: &'a RefCell<Haul>,
    panes: Panes<'a>,
    follows: bool,
}

/// Gives what a reader should know of how it ended. After a failure `haul` has only some of the rows.
pub async fn gather(
    cx: &Context<'_>,
    page: &Target,
    source: &dyn Source,
    breadth: Breadth<'_>,
    haul: &RefCell<Haul>,
) -> Result<Option<String>> {
    let (tab, follows) = (page.tab.clone(), matches!(breadth, Breadth::Pages(_)));
    let mut gatherer = Gatherer { cx, source, haul, panes: Panes::new(cx, &tab), tab, follows };
    let first = Box::pin(gatherer.first_drawing(page, breadth != Breadth::Drawn)).await?;
    let outcome = match breadth {
        Breadth::Pages(next) if !page.page.is_document => Box::pin(gatherer.follow(first, next)).await.map(Some),
        Breadth::Drawn => haul.borrow_mut().add_whole(first).map(|()| None),
        _ => Box::pin(gatherer.one_page(first)).await,
    };
    gatherer.panes.restore().await;
    outcome
}

impl Gatherer<'_> {
    async fn first_drawing(&self, page: &Target, may_wait: bool) -> Result<Drawing> {
        let (mut drawing, mut patience) = (self.drawing_on(page.clone()).await?, Patience::new(self.cx));
        loop {
            let Some(now) = drawing else { fail!("the page has removed the list; look again") };
            let has_rows = now.body.iter().any(|row| row.state == State::Filled);
            if has_rows || !may_wait || !patience.waits(self.cx, &now.list).await? {
                return Ok(now);
            }
            drawing = self.drawing().await?;
        }
    }

    async fn one_page(&mut self, first: Drawing) -> Result<Option<String>> {
        let has_more = matches!(first.pager(), Pager::Next(_) | Pager::More(_));
        self.take(first).await?;
        let haul = self.haul.borrow();
        if let Some(declared) = haul.missed_total() {
            fail!(
                "the list has {}, and only {} are on this page; --follow goes on through its pages, and --visible takes \
                 these",
                counted(declared, "row"),
                haul.count()
            );
        }
        Ok((has_more && !haul.is_full()).then(|| "there are more pages; --follow takes them all".into()))
    }

    /// Adds the rows of the page that is shown.
    async fn take(&mut self, drawing: Drawing) -> Result<()> {
        if drawing.is_partly_drawn() {
            Box::pin(self.sweep(drawing)).await
        } else {
            self.haul.borrow_mut().add_whole(drawing)
        }
    }

    /// The list as it is now, for its rows alone.
    async fn drawing(&self) -> Result<Option<Drawing>> {
        self.drawing_on(self.words().await?).await
    }

    async fn words(&self) -> Result<Target> {
        Ok(Target::root(&self.tab, self.cx.read_words(&self.tab).await?, &self.cx.toolkit.refs))
    }

    async fn drawing_on(&self, mut page: Target) -> Result<Option<Drawing>> {
        const TRIES: usize = 4;
        for attempt in 1.. {
            let Some(mut drawing) = self.source.read(self.cx, &page).await? else { break };
            // A page that never rests is taken as it is.
            match drawing.survey(attempt >= TRIES).await? {
                true => return Ok(Some(drawing)),
                false if attempt > 2 * TRIES => {
                    fail!("the page keeps replacing the list; try again when it is at rest")
                }
                false => page = self.words().await?,
            }
        }
        Ok(None)
    }
}
