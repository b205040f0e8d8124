//! Captures every frame of a tab, and works out which element holds which.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use domshell_probe::Captured;
use domshell_tree::{Capture, CaptureError, ElementRef, Frame, FrameHolder};
use futures::future::join_all;

use super::pacing::Pace;
use super::written::WrittenFrames;
use crate::fault::Result;
use crate::{Fault, FrameId, FrameInfo, Reach, TOP_FRAME, Tab};

const PAGE_LIMIT: Duration = Duration::from_secs(25);
/// Counted from the last answer of any frame.
const FRAME_LIMIT: Duration = Duration::from_secs(3);
/// For a frame that gave no answer last time, so that it does not hold up every command.
const RETRY_LIMIT: Duration = Duration::from_millis(500);
/// Stands for a frame that Chrome has not told of.
const NO_FRAME: FrameId = -1;

#[derive(Clone, PartialEq)]
pub(super) struct Reading {
    pub id: FrameId,
    pub frame: Frame,
    /// Its address, if all that it lacks is the user's consent.
    pub withheld: Option<String>,
}

#[derive(Default)]
pub(super) struct Captures {
    /// Each frame's last capture, or `None` if it could not be read.
    latest: RefCell<HashMap<FrameId, Option<Rc<Capture>>>>,
    distrusted: Cell<bool>,
    written: WrittenFrames,
}

type Child<'a> = (&'a FrameInfo, Result<Rc<Capture>, String>);

impl Captures {
    pub fn distrust(&self) {
        self.distrusted.set(true);
        self.written.forget();
    }
}

/// The top frame, then the others, each after the one that holds it.
pub(super) async fn read(tab: &Tab, reach: &dyn Reach) -> Result<Vec<Reading>> {
    let memory = &tab.state.page.captures;
    let reader = Reader { tab, reach, memory, pace: Pace::new(tab.clock()), fresh: memory.distrusted.take() };
    let top = reader.capture(TOP_FRAME, PAGE_LIMIT).await?;
    // The tab may have moved on since its address was checked.
    reach.refusal(top.url()).map_or(Ok(()), |reason| Err(Fault::OutOfReach(reason)))?;
    let mut known: Vec<FrameInfo> = Vec::new();
    if top.frame_holders().any(|holder| holder.is_rendered) {
        known = tab.frames().await?;
        known.sort_by_key(|info| info.frame_id);
    }
    let mut readings = vec![Reading { id: TOP_FRAME, frame: Frame::top(top), withheld: None }];
    let mut done = 0;
    while done < readings.len() {
        let level = readings.iter().enumerate().skip(done);
        let below = join_all(level.map(|(index, parent)| reader.children(index, parent, &known))).await;
        done = readings.len();
        readings.extend(below.into_iter().flatten());
    }
    let is_present = |id: &FrameId| {
        readings.iter().any(|reading| reading.id == *id) || known.iter().any(|info| info.frame_id == *id)
    };
    memory.latest.borrow_mut().retain(|id, _| is_present(id));
    Ok(readings)
}

struct Reader<'a> {
    tab: &'a Tab,
    reach: &'a dyn Reach,
    memory: &'a Captures,
    pace: Pace<'a>,
    fresh: bool,
}

impl Reader<'_> {
    async fn capture(&self, frame: FrameId, limit: Duration) -> Result<Rc<Capture>> {
        let last = self.memory.latest.borrow().get(&frame).cloned().flatten();
        let since = last.as_deref().map(|last| last.revision().to_owned());
        let method = domshell_probe::Capture { since, fresh: self.fresh };
        let asking = self.tab.probe_within(PAGE_LIMIT, frame, &method);
        let answer = match frame {
            TOP_FRAME => asking.await,
            _ => self.pace.unless_silent(limit, asking).await.unwrap_or(Err(Fault::Hung(limit))),
        };
        let capture = answer.and_then(|answer| {
            let parsed = match (answer, last) {
                (Captured::Pdf, _) => return Err(Fault::Pdf),
                (Captured::Whole(text), _) => Capture::parse(text),
                (Captured::Edits(edits), Some(last)) if edits.is_empty() => return Ok(last),
                (Captured::Edits(edits), last) => last.map_or(Err(CaptureError::Malformed), |last| last.edited(&edits)),
            };
            parsed.map(Rc::new).map_err(|problem| Fault::Probe(problem.to_string()))
        });
        self.memory.latest.borrow_mut().insert(frame, capture.as_ref().ok().cloned());
        capture
    }

    /// The frames directly within `parent`, which is at `index` among the page's frames.
    async fn children(&self, index: usize, parent: &Reading, known: &[FrameInfo]) -> Vec<Reading> {
        let holders: Vec<_> = parent.frame.content.iter().flat_map(|capture| capture.frame_holders()).collect();
        if !holders.iter().any(|holder| holder.is_rendered) {
            return Vec::new();
        }
        let infos = known.iter().filter(|info| info.parent_frame_id == parent.id);
        let is_new = |info: &FrameInfo| !self.memory.latest.borrow().contains_key(&info.frame_id);
        let tasks = infos.map(|info| (is_new(info), async move { (info, self.child(info).await) }));
        let mut children = self.pace.run(tasks).await;
        children.sort_unstable_by_key(|(info, _)| info.frame_id);
        let is_unmet = |holder: &&FrameHolder| !children.iter().any(|child| by_key(holder, child) == Some(true));
        let unmet = holders.iter().filter(|holder| holder.is_rendered && holder.holds_content).filter(is_unmet);
        let keys: Vec<_> = unmet.map(|holder| holder.key).collect();
        let blank = |frame_id| FrameInfo { frame_id, url: "about:blank".into(), ..FrameInfo::default() };
        let written: Vec<_> =
            self.memory.written.with_keys(self.tab, &keys, known).await.into_iter().map(blank).collect();
        children.extend(join_all(written.iter().map(async |info| (info, self.child(info).await))).await);
        let paired = pair(&holders, children).into_iter().zip(&holders).filter(|(_, holder)| holder.is_rendered);
        let readings = paired.map(|(child, holder)| {
            let withheld = child.as_ref().map(|(info, _)| info.url.clone()).filter(|url| self.reach.lacks_consent(url));
            let absent = (NO_FRAME, Err("it has not loaded".to_owned()));
            let (id, content) = child.map_or(absent, |(info, content)| (info.frame_id, content));
            Reading { id, frame: Frame::child(ElementRef { frame: index, id: holder.element }, content), withheld }
        });
        readings.collect()
    }

    async fn child(&self, info: &FrameInfo) -> Result<Rc<Capture>, String> {
        let allowed = |url| match url {
            _ if self.reach.allows_frame(url) => Ok(()),
            _ if self.reach.lacks_consent(url) => Err("its site needs the user's consent; name this frame to ask them"),
            _ => Err("its site is not allowed"),
        };
        allowed(&info.url)?;
        let failed_before = matches!(self.memory.latest.borrow().get(&info.frame_id), Some(None));
        let limit = if failed_before && !self.fresh { RETRY_LIMIT } else { FRAME_LIMIT };
        let capture = self.capture(info.frame_id, limit).await.map_err(|fault| match fault {
            _ if info.error_occurred => "it failed to load".to_owned(),
            Fault::Hung(_) => "it does not answer".to_owned(),
            _ => fault.to_string(),
        })?;
        allowed(capture.url())?;
        Ok(capture)
    }
}

fn by_key(holder: &FrameHolder, (_, content): &Child) -> Option<bool> {
    holder.holds(content.as_ref().ok()?)
}

/// The frame in each holder: by the probes' keys, or failing that by address, or failing that in order.
fn pair<'a>(holders: &[FrameHolder<'_>], mut children: Vec<Child<'a>>) -> Vec<Option<Child<'a>>> {
    let rules: [fn(&FrameHolder, &Child) -> bool; 3] = [
        |holder, child| by_key(holder, child) == Some(true),
        |holder, child| by_key(holder, child).is_none() && holder.source.as_ref() == Some(&child.0.url),
        |holder, child| by_key(holder, child).is_none(),
    ];
    let mut paired = vec![None; holders.len()];
    for fits in rules {
        for (slot, holder) in paired.iter_mut().zip(holders).filter(|(slot, _)| slot.is_none()) {
            *slot = children.iter().position(|child| fits(holder, child)).map(|found| children.remove(found));
        }
    }
    paired
}
