//! Choosing options, and checking that a control keeps what it was given.

use domshell_probe::{ChosenOptions, Offer, OfferedOptions, OptionList, SuggestedOptions};
use domshell_session::error::{Error, Result, fail};
use domshell_tree::{DomNode, ElementRef};

use super::text::TextMode;
use super::{Action, Need, options};
use crate::act::action::RECHECK;
use crate::fs::Target;

/// For a control that answers late, and for a menu that nothing promises.
pub(super) const REFUSAL_LIMIT_MS: f64 = 400.0;
/// For one that says that it is still working.
const BUSY_LIMIT_MS: f64 = 5000.0;
/// How often a select's options are read again while the page keeps changing them.
const MAX_REREADS: usize = 5;

/// What stands at the target's path in a newer reading, for a page that has drawn itself anew.
pub(super) fn same_path(target: &Target, page: &Target) -> Option<Target> {
    let path = target.own_node()?.path();
    let node = path.split('/').skip(1).try_fold(page.node(), |node, name| node.child(name))?;
    // A twin that was there before has only moved up to this name.
    (!was_shown(target, node.element()) || node.element() == target.element()).then(|| page.at(node))
}

/// The element in a newer reading, or its like.
fn again(target: &Target, page: &Target) -> Option<Target> {
    target.in_reading(page).filter(|same| same.dom().is_some()).or_else(|| same_path(target, page))
}

fn was_shown(earlier: &Target, element: ElementRef) -> bool {
    earlier.page.tree.dom().element(element).is_some_and(DomNode::is_visible)
}

impl Action<'_> {
    pub async fn select(&mut self, target: &Target, values: &[String]) -> Result<()> {
        self.mark_verified(true);
        if let ([value], Some(_)) = (values, target.node().attr(".list")) {
            let suggested = target.ask(&SuggestedOptions).await?;
            let (_, Offer(text, ..)) = options::find(&suggested, value).map_err(|refusal| target.refuses(&refusal))?;
            return self.type_into_field(target, text, TextMode::Fill).await;
        }
        match target.ask(&OfferedOptions).await? {
            Some(offered) => self.select_native(target, &offered, values).await,
            None => Box::pin(self.select_in_widget(target, values)).await,
        }
    }

    pub(super) async fn select_native(
        &mut self,
        target: &Target,
        offered: &OptionList,
        values: &[String],
    ) -> Result<()> {
        let list = target.beside(offered.id);
        self.aim(&list, Need::Keys).await?;
        if offered.options.len() <= 1 && options::choice(offered, values).is_err() {
            // Some lists fetch their options when they get the focus.
            self.focus(&list).await?;
            self.settle().await?;
        }
        self.will_press();
        let labels = choose_native(target, &list, offered, values).await?;
        let holds = async |now: &Target| Ok(now.ask(&ChosenOptions).await?.is_none_or(|chosen| chosen == labels));
        if !self.comes_to_hold(&list, holds).await? {
            fail!("{} did not keep the choice: the page changed it back", target.name());
        }
        Ok(())
    }

    /// True also where the input has taken the element away, which the report then shows.
    pub(super) async fn comes_to_hold(
        &mut self,
        target: &Target,
        holds: impl AsyncFn(&Target) -> Result<bool>,
    ) -> Result<bool> {
        self.settle().await?;
        let start = self.cx.clock().now();
        while self.happenings.arrival.is_none() {
            let Some(now) = again(target, &self.cx.read_page(&self.tab).await?) else { break };
            let is_busy = |it: DomNode| it.attr("aria-busy") == Some("true");
            let is_working =
                now.node().states().disabled || now.dom().is_some_and(|it| is_busy(it) || it.ancestors().any(is_busy));
            let give_up = start + if is_working { BUSY_LIMIT_MS } else { REFUSAL_LIMIT_MS };
            match holds(&now).await {
                Ok(true) => break,
                Ok(false) | Err(Error::NotFound(_)) if self.cx.clock().now() < give_up => {
                    self.cx.clock().sleep(RECHECK).await
                }
                outcome => return outcome,
            }
        }
        Ok(true)
    }
}

/// Gives the labels of what is then chosen. `offered` may be stale, since a select is often filled as it is enabled.
async fn choose_native(named: &Target, list: &Target, offered: &OptionList, values: &[String]) -> Result<Vec<String>> {
    let mut choice = options::choice(offered, values).ok();
    for _ in 0..=MAX_REREADS {
        if let Some(choice) = &choice
            && let Some(labels) = list.ask(choice).await?
        {
            return Ok(labels);
        }
        let Some(offered) = list.ask(&OfferedOptions).await? else { break };
        choice = Some(options::choice(&offered, values).map_err(|refusal| named.refuses(&refusal))?);
    }
    fail!("{} keeps changing its options, so none was chosen", named.name())
}
