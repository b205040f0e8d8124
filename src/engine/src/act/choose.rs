//! Ticking boxes and choosing options, native or built from ARIA roles.

use std::time::Duration;

use domshell_filters::wording::quoted;
use domshell_probe::{
    ChosenOptions, Offer, OfferedOptions, OptionList, ScrollAround, ShownAround, SuggestedOptions, Tick, ToggleState,
};
use domshell_session::error::{Error, Result, fail};
use domshell_tree::view::{single_spaced, words};
use domshell_tree::{DomNode, ElementRef, Node, Role, Toggle};

use super::pointer::Click;
use super::text::TextMode;
use super::{Action, Need, options};
use crate::fs::Target;

/// For a list that is open and still empty, and for a control that answers late.
const LATE_LIMIT_MS: f64 = 2000.0;
const REFUSAL_LIMIT_MS: f64 = 400.0;
const RECHECK: Duration = Duration::from_millis(40);
/// How far a list that draws only its visible options is searched.
const MAX_SCREENS: usize = 200;
/// How far above a combobox the element that also holds its list may be.
const WIDGET_LEVELS: usize = 2;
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
    pub async fn set_checked(&mut self, target: &Target, wanted: bool) -> Result<()> {
        let (name, state) = (target.name(), if wanted { "checked" } else { "unchecked" });
        let Some(first) = tick_of(target).await? else {
            fail!("{name} is not a checkbox, radio button or switch; `click` it")
        };
        self.mark_verified(true);
        if first.on == wanted && !first.mixed {
            self.will_act();
            self.note(format!("It was {state} already"));
            return Ok(());
        }
        if first.radio && !wanted {
            fail!("{name} is a radio button; `check` another one of its group");
        }
        let control = target.beside(first.id);
        let face = if control.has_node() { &control } else { target };
        // From "mixed", one click may lead to either state.
        for _ in 0..=u8::from(first.mixed) {
            self.click(face, Click::default()).await?;
            let holds =
                async |now: &Target| Ok(tick_of(now).await?.is_none_or(|tick| tick.on == wanted && !tick.mixed));
            if self.comes_to_hold(&control, holds).await? {
                return Ok(());
            }
        }
        fail!("{name} was clicked but is not {state}: the page refused the change")
    }

    pub async fn select(&mut self, target: &Target, values: &[String]) -> Result<()> {
        self.mark_verified(true);
        if let ([value], Some(_)) = (values, target.node().attr(".list")) {
            let suggested = target.ask(&SuggestedOptions).await?;
            let (_, Offer(text, ..)) = options::find(&suggested, value).map_err(|refusal| target.refuses(&refusal))?;
            return self.enter_text(target, text, TextMode::Fill).await;
        }
        let Some(offered) = target.ask(&OfferedOptions).await? else {
            return self.select_all_custom(target, values).await;
        };
        let list = target.beside(offered.id);
        self.aim(&list, Need::Keys).await?;
        self.will_act();
        let labels = choose_native(target, &list, &offered, values).await?;
        let holds = async |now: &Target| Ok(now.ask(&ChosenOptions).await?.is_none_or(|chosen| chosen == labels));
        if !self.comes_to_hold(&list, holds).await? {
            fail!("{} did not keep the choice: the page changed it back", target.name());
        }
        Ok(())
    }

    /// True also where the input has taken the element away, which the report then shows.
    async fn comes_to_hold(&mut self, target: &Target, holds: impl AsyncFn(&Target) -> Result<bool>) -> Result<bool> {
        self.settle().await?;
        let give_up = self.cx.clock().now() + REFUSAL_LIMIT_MS;
        while self.happenings.arrival.is_none() {
            let Some(now) = again(target, &self.cx.read_page(&self.tab).await?) else { break };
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

    async fn select_all_custom(&mut self, list: &Target, values: &[String]) -> Result<()> {
        let mut now = list.clone();
        for value in values {
            // An open list may hide its box, with the rest of the page.
            let shown = Some(now).filter(Target::has_node).unwrap_or(list.clone());
            self.select_custom(&shown, value).await?;
            let page = self.cx.read_page(&self.tab).await.ok().filter(|_| self.happenings.arrival.is_none());
            now = page.and_then(|page| again(list, &page)).unwrap_or(list.clone());
        }
        // One that takes several choices stays open.
        let hides_box = list.has_node() && !now.has_node() && now.dom().is_some_and(DomNode::is_visible);
        if hides_box && self.options(list).await?.iter().any(|option| is_option(option.node())) {
            self.press(&"Escape".parse().map_err(Error::Failed)?).await?;
        }
        Ok(())
    }

    async fn select_custom(&mut self, list: &Target, value: &str) -> Result<()> {
        let (name, node) = (list.name(), list.node());
        let has_options = list.descendants().any(|inner| is_option(inner) || inner.role() == Role::Combobox);
        let opens = node.role() == Role::Combobox || node.attr("aria-haspopup").is_some() || node.states().editable;
        if !has_options && !opens && node.role() != Role::Listbox && node.states().expanded.is_none() {
            fail!("{name} is not a select, combobox or listbox; `click` it, then the option");
        }
        let shown = list.ask(&ShownAround).await?;
        let option = self.find_option(list, value).await?;
        let is_chosen = |node: Node| node.states().selected == Some(true) || node.states().checked == Some(Toggle::On);
        let is_multiple = option.node().ancestors().any(|outer| outer.attr("aria-multiselectable") == Some("true"));
        if is_chosen(option.node()) && (is_multiple || node.role() == Role::Listbox) {
            self.will_act();
            return Ok(());
        }
        let label = text_of(option.node());
        let rivals: Vec<_> = self.options(list).await?.iter().map(|option| text_of(option.node())).collect();
        self.click(&option, Click::default()).await?;
        let holds = async |now: &Target| {
            if again(&option, &now.at(now.page.tree.root()))
                .is_some_and(|option| option.own_node().is_some_and(is_chosen))
            {
                return Ok(true);
            }
            let after = now.ask(&ShownAround).await?;
            let own = plain(&after.own);
            let gains_label =
                plain(&after.around).matches(&label).count() > plain(&shown.around).matches(&label).count();
            // It may show a short form, such as a country's code.
            let shows_other_words = after.own != shown.own && !own.is_empty() && !now.node().states().editable;
            let shows_rival = own != label && rivals.contains(&own);
            Ok(now.node().role() != Role::Listbox
                && !shows_rival
                && (own.contains(&label) || gains_label || shows_other_words))
        };
        if !self.comes_to_hold(list, holds).await? {
            fail!("the option {} was clicked, but {name} does not show it as chosen", quoted(value, 60));
        }
        Ok(())
    }

    /// Opens the list, then types into it or scrolls it, until the option is there.
    async fn find_option(&mut self, list: &Target, value: &str) -> Result<Target> {
        let mut options = self.options(list).await?;
        if options.is_empty() && list.node().states().expanded != Some(true) {
            self.click(list, Click::default()).await?;
            self.settle().await?;
            options = self.options(list).await?;
        }
        if matching(&options, value).is_none() {
            let focused = super::keyboard::focused(self.cx).await?;
            let is_new = !was_shown(list, focused.element());
            let is_own = focused.element() == list.element()
                || list.descendants().any(|inner| inner.element() == focused.element());
            if focused.has_node()
                && focused.node().states().editable
                && !focused.node().states().readonly
                && (is_new || is_own)
            {
                self.enter_text(&focused, value, TextMode::Fill).await?;
                options = self.options(list).await?;
            }
        }
        let give_up = self.cx.clock().now() + LATE_LIMIT_MS;
        let is_waiting = |options: &[Target]| options.iter().filter(|option| is_option(option.node())).count() < 2;
        while matching(&options, value).is_none() && is_waiting(&options) && self.cx.clock().now() < give_up {
            self.cx.clock().sleep(RECHECK).await;
            options = self.options(list).await?;
        }
        let offered: Vec<_> = options.iter().take(12).map(|option| quoted(&words(option.node(), 40), 40)).collect();
        for screen in 0..MAX_SCREENS {
            let (None, Some(first)) = (matching(&options, value), options.first()) else { break };
            let amount = if screen == 0 { -1e6 } else { 0.9 };
            let how = ScrollAround { amount, in_pixels: false, sideways: false, whole_page: false, nearby: true };
            if first.ask(&how).await?.is_none_or(|scrolled| scrolled.moved == 0) && screen > 0 {
                break;
            }
            self.will_act();
            self.settle().await?;
            options = self.options(list).await?;
        }
        matching(&options, value).ok_or_else(|| {
            let offered = if offered.is_empty() { "none".into() } else { offered.join(", ") };
            Error::Failed(format!("{} has no option {}; it shows {offered}", list.name(), quoted(value, 60)))
        })
    }

    /// The options in the list, in what it controls, new on the page or beside it; failing those, any new text.
    async fn options(&self, list: &Target) -> Result<Vec<Target>> {
        let page = self.cx.read_page(&self.tab).await?;
        let now = again(list, &page).unwrap_or(list.clone());
        let owned = ["aria-controls", "aria-owns"].into_iter().filter_map(|name| now.dom()?.attr(name));
        let owned: Vec<_> = owned.flat_map(str::split_whitespace).collect();
        let is_own = |node: &Node| {
            node.dom()
                .into_iter()
                .flat_map(|dom| dom.ancestors())
                .any(|outer| outer.element() == now.element() || outer.attr("id").is_some_and(|id| owned.contains(&id)))
        };
        let is_new = |node: &Node| !was_shown(list, node.element());
        let all = || page.descendants().filter(|node| node.element().frame == list.element().frame);
        let mut found: Vec<_> = all().filter(|node| is_option(*node) && is_own(node)).collect();
        if found.is_empty() {
            found.extend(all().filter(|node| is_option(*node) && is_new(node)));
        }
        if found.is_empty() && owned.is_empty() && now.node().role() == Role::Combobox {
            // A list that was open already, and that nothing ties to its box but their place.
            let is_rival = |dom: DomNode| dom.attr("role") == Some("combobox") && dom.element() != now.element();
            let around = now.dom().into_iter().flat_map(|dom| dom.ancestors().take(WIDGET_LEVELS));
            let widget = around.take_while(|outer| outer.tag() != "body" && !outer.descendants().any(is_rival)).last();
            let is_near = |node: &Node| widget.zip(node.dom()).is_some_and(|(widget, dom)| widget.contains(dom));
            found.extend(all().filter(|node| node.role() == Role::Option && is_option(*node) && is_near(node)));
        }
        if found.is_empty() {
            found.extend(
                all().filter(|node| is_new(node) && node.children().next().is_none() && !text_of(*node).is_empty()),
            );
        }
        Ok(found.into_iter().map(|node| page.at(node)).collect())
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

async fn tick_of(target: &Target) -> Result<Option<Tick>> {
    // Only the tree knows what a custom element says through its internals.
    let state = target.own_node().and_then(|node| node.states().checked);
    let (id, radio) = (target.element().id, target.node().role() == Role::Radio);
    match state {
        Some(state) => Ok(Some(Tick { id, on: state == Toggle::On, mixed: state == Toggle::Mixed, radio })),
        None => target.ask(&ToggleState).await,
    }
}

fn is_option(node: Node<'_>) -> bool {
    let roles = [Role::Option, Role::MenuItem, Role::MenuItemRadio, Role::MenuItemCheckbox, Role::TreeItem];
    roles.contains(&node.role()) && node.tag() != "option"
}

fn plain(text: &str) -> String {
    single_spaced(text).to_lowercase()
}

fn text_of(node: Node<'_>) -> String {
    if node.label().is_empty() { plain(&words(node, 200)) } else { plain(node.label()) }
}

/// By label, by value, or as the only one with a line or part of its own that says just this.
fn matching(options: &[Target], value: &str) -> Option<Target> {
    let wanted = plain(value);
    let by_label = options.iter().find(|option| text_of(option.node()) == wanted);
    let has_value =
        |option: &&Target| ["data-value", "value"].iter().any(|name| option.node().attr(name) == Some(value));
    let runs = |option: &&Target| {
        let mut runs = option.dom().into_iter().flat_map(|dom| dom.descendants());
        runs.any(|run| {
            run.parent().is_some_and(|part| part.is_block()) && run.text().is_some_and(|text| plain(text) == wanted)
        })
    };
    let mut by_part = options.iter().filter(runs);
    by_label.or(options.iter().find(has_value)).or(by_part.next().filter(|_| by_part.next().is_none())).cloned()
}
