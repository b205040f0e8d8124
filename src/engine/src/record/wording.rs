//! One deed of the person, as the lines that would do it again.

use domshell_browser::FrameId;
use domshell_filters::wording::quoted;
use domshell_probe::{Carry, Deed, ElementId, Entered, Press, Stroke};
use domshell_tree::pick::{self, Cell, Use};
use domshell_tree::{DomNode, Node, Role, Toggle, Widget};

use super::take::Take;
use crate::act::widgets::{text_of, word_for};
use crate::command::Scope;
use crate::fs::{Form, Naming, Target};
use crate::input::Chord;
use crate::script::{Secret, Step};

/// They may only move the focus or the view.
const ROAMING_KEYS: [&str; 10] =
    ["Tab", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "PageUp", "PageDown", "Home", "End", "Space"];
const NO_WORDS: &str = "no words name it alone, so the script cannot";
const ONLY_READING: [&str; 6] = ["a", "c", "f", "r", "l", "t"];

pub struct Wording<'a> {
    pub scope: &'a Scope,
    /// As it was just before the deed.
    pub page: &'a Target,
    pub frame: FrameId,
    pub take: &'a mut Take,
    pub group: u32,
}

/// What one would do with the element.
pub fn purpose_of(target: &Target) -> Use {
    let serves = |purpose: &Use| target.own_node().is_some_and(|node| purpose.rank(node) == Some(0));
    [Use::Choice, Use::Text, Use::Tick, Use::Click].into_iter().find(serves).unwrap_or_default()
}

impl Wording<'_> {
    /// True if the last step counts only should it turn out to have changed the page.
    pub async fn note(mut self, deed: Deed, is_summary: bool) -> bool {
        let steps = match deed {
            Deed::Click(press) => return self.click(&press).await,
            Deed::Key(stroke) => return self.key(&stroke).await,
            Deed::Drag(carry) => {
                let step = self.drag(&carry).await;
                self.take.turn_to(self.group);
                self.take.add(step, false);
                return false;
            }
            Deed::Fill(id, entered) if !is_summary => {
                if let Some(step) = self.fill(id, entered).await {
                    self.take.fill(self.group, step);
                }
                return false;
            }
            Deed::Fill(id, entered) => Vec::from_iter(self.fill(id, entered).await),
            Deed::Slide((thumb, value), (slider, values)) => vec![self.slide((thumb, value), (slider, &values)).await],
            Deed::Choose(id, chosen) => {
                let words: Option<Vec<_>> = chosen.iter().map(|(item, items)| word_for(item, items)).collect();
                // The presses themselves are then the better record.
                let Some((words, list)) = words.zip(self.name(id, Use::Choice).await) else { return false };
                vec![words.into_iter().fold(Step::on("select", &list), Step::with)]
            }
            Deed::Select(id, words) => vec![match self.name(id, Use::Choice).await.filter(|_| !words.is_empty()) {
                Some(list) => words.into_iter().fold(Step::on("select", &list), Step::with),
                None => self.by_hand(&format!("choose {} in", quoted(&words.join(", "), 60)), id),
            }],
            Deed::Upload(takers, names) => vec![self.upload(&takers, &names).await],
            Deed::Nothing | Deed::Turn(_) | Deed::Answer(_) => Vec::new(),
        };
        if !steps.is_empty() || self.take.is_at(self.group) {
            self.take.turn_to(self.group);
            self.take.sum_up(steps);
        }
        false
    }

    fn element(&self, id: ElementId) -> Option<Target> {
        self.page.in_frame(self.frame, id).filter(|target| target.dom().is_some())
    }

    /// The control that a press there is for.
    fn pressed(&self, id: ElementId) -> Option<Target> {
        let hit = self.element(id)?;
        Some(hit.at_element(pick::pressed(&hit.page.tree, hit.dom()?).element()))
    }

    async fn naming(&self, target: Option<&Target>, purpose: Use, form: Form) -> Option<Naming> {
        Box::pin(self.scope.resolver().naming(target?, purpose, form)).await
    }

    async fn name(&self, id: ElementId, purpose: Use) -> Option<Naming> {
        self.naming(self.element(id).as_ref(), purpose, Form::Any).await
    }

    fn by_hand(&self, verb: &str, id: ElementId) -> Step {
        Step::by_hand(&format!("{verb} {}; {NO_WORDS}", described(self.pressed(id))))
    }

    async fn click(&mut self, press: &Press) -> bool {
        let target = self.pressed(press.id).filter(|_| !press.is_blank);
        let node = target.as_ref().and_then(Target::own_node);
        let is_plain = press.button == 0 && press.modifiers.is_empty();
        // A drawn switch may hide its state, and a tab or a toggle button is just pressed.
        let is_box =
            |node: &Node| node.is_field() && (node.looks().widget != Some(Widget::Switch) || node.tag() == "input");
        let tick = node.filter(is_box).and_then(Node::tick).filter(|_| is_plain);
        let is_field = node.is_some_and(|node| node.states().editable);
        let is_canvas = target.as_ref().and_then(Target::dom).is_some_and(|it| it.tag() == "canvas");
        let is_doubtful = !is_canvas
            && (is_field || press.button == 2 || !node.is_some_and(Node::is_control) && !is_label(target.as_ref()));
        let purpose = if tick.is_some() { Use::Tick } else { Use::Click };
        let naming = match self.cell_under(press, target.as_ref()) {
            _ if is_canvas => None,
            Some(cell) => self.naming(Some(&cell), purpose, Form::Any).await,
            None => self.naming(target.as_ref().filter(|it| !is_ground(it)), purpose, Form::Any).await,
        };
        self.hover(press, naming.as_ref()).await;
        let step = match (&naming, tick) {
            (Some(naming), Some(Toggle::On)) if node.is_some_and(|it| it.role() != Role::Radio) => {
                Step::on("uncheck", naming)
            }
            (Some(naming), Some(_)) => Step::on("check", naming),
            (Some(naming), None) if press.is_second && is_plain && !is_field => {
                self.take.double(self.group);
                Step::on("dblclick", naming)
            }
            (Some(naming), None) => with_buttons(Step::on("click", naming), press, target.as_ref()),
            // A press beside everything leaves a field, or closes what is open.
            (None, _) if target.as_ref().is_none_or(is_ground) => {
                let is_after_text = self.take.last_is("fill") && self.page.page.tree.front().is_none();
                Step::new("press").with(if is_after_text { "Tab" } else { "Escape" })
            }
            (None, _) if press.is_second => {
                self.take.double(self.group);
                self.by_hand("double-click", press.id)
            }
            (None, _) => self.by_hand("click", press.id),
        };
        self.take.turn_to(self.group);
        self.take.add(step, is_doubtful);
        if is_doubtful && !is_field {
            self.take.loosen_focus();
        }
        is_doubtful
    }

    /// A double click in a row is for the cell, and not for the row's title.
    fn cell_under(&self, press: &Press, target: Option<&Target>) -> Option<Target> {
        let is_row = target?.own_node().is_some_and(|node| !node.role().is_interactive());
        self.element(press.id)
            .filter(|hit| is_row && press.is_second && !is_ground(hit) && hit.dom().and_then(Cell::around).is_some())
    }

    async fn hover(&mut self, press: &Press, pressed: Option<&Naming>) {
        // `--in` hovers over its row by itself.
        let is_implied = press.is_within_hover && pressed.is_some_and(|naming| naming.place.is_some());
        for id in press.hovers.iter().take(press.hovers.len().saturating_sub(is_implied.into())) {
            let Some(naming) = self.naming(self.pressed(*id).as_ref(), Use::Look, Form::Any).await else { continue };
            let step = Step::on("hover", &naming);
            if self.take.is_at(self.group) { self.take.add(step, false) } else { self.take.begin(step) }
        }
    }

    async fn key(&mut self, Stroke { chord, focus }: &Stroke) -> bool {
        let key = chord.rsplit('+').next().unwrap_or_default();
        let is_browsers = chord.starts_with("Alt+Arrow") || key == "F5" || key == "F12";
        if chord.parse::<Chord>().is_err() || is_browsers {
            return false;
        }
        let is_doubtful = ROAMING_KEYS.contains(&key) || chord.contains('+') && ONLY_READING.contains(&key);
        let is_own_widget = self.take.is_at(self.group);
        self.take.turn_to(self.group);
        if self.take.is_focus_loose() && key != "Escape" && key != "Tab" && !(is_own_widget && is_doubtful) {
            match focus {
                Some(id) => {
                    let step = self.name(*id, Use::Look).await.map(|it| Step::on("focus", &it));
                    self.take.add(step.unwrap_or_else(|| self.by_hand("put the focus on", *id)), is_doubtful);
                }
                None => self.take.add(Step::new("js").with("document.activeElement.blur()"), is_doubtful),
            }
        }
        self.take.add(Step::new("press").with(chord), is_doubtful);
        if is_doubtful
            && !self.element(focus.unwrap_or_default()).is_some_and(|it| key != "Tab" && it.node().is_field())
        {
            self.take.loosen_focus();
        }
        is_doubtful
    }

    async fn fill(&self, id: ElementId, entered: Entered) -> Option<Step> {
        let Some(field) = self.name(id, Use::Text).await else { return Some(self.by_hand("fill in", id)) };
        let (step, name) = (Step::on("fill", &field), field.word);
        Some(match entered {
            Entered::Text(text) => step.with_text(self.scope, &name, &text),
            Entered::Sections(sections) => step.with(Some(text_of(&sections)).filter(|text| !text.is_empty())?),
            Entered::Secret => step.with_secret(Secret::Lasting(name)),
            Entered::MoreSecret => step.with_secret(Secret::Continued(name)),
            Entered::Code => step.with_secret(Secret::OneTime(name)),
            Entered::Unknown => {
                Step::by_hand(&format!("fill in {}; it does not give its value away", quoted(&name, 60)))
            }
        })
    }

    async fn slide(&self, (thumb, value): (ElementId, f64), (slider, values): (ElementId, &[f64])) -> Step {
        if let Some(naming) = self.name(thumb, Use::Text).await.filter(|_| thumb != slider) {
            return Step::on("fill", &naming).with(value.to_string());
        }
        let whole = self.element(slider);
        let around = whole.iter().flat_map(|it| it.dom().into_iter().chain(it.dom().and_then(DomNode::parent)));
        for outer in around.map(|outer| self.page.at_element(outer.element())) {
            if let Some(naming) = self.naming(Some(&outer), Use::Text, Form::Any).await {
                return values.iter().map(f64::to_string).fold(Step::on("fill", &naming), Step::with);
            }
        }
        self.by_hand(&format!("set {value} on"), thumb)
    }

    async fn upload(&self, takers: &[ElementId], names: &[String]) -> Step {
        for id in takers {
            if let Some(naming) = self.naming(self.pressed(*id).as_ref(), Use::File, Form::Any).await {
                return names.iter().fold(Step::on("upload", &naming), |step, name| step.with(format!("./{name}")));
            }
        }
        self.by_hand(&format!("give {} to", quoted(&names.join(", "), 60)), takers.first().copied().unwrap_or_default())
    }

    async fn drag(&self, carry: &Carry) -> Step {
        let source = self.naming(self.element(carry.id).as_ref(), Use::Look, Form::Any).await;
        match source.zip(self.destination(carry).await) {
            Some((source, destination)) => Step::on("drag", &source).with(destination.word),
            None => {
                let onto = carry.onto.first().map_or("its place".into(), |id| described(self.element(*id)));
                Step::by_hand(&format!("drag {} to {onto}; {NO_WORDS}", described(self.element(carry.id))))
            }
        }
    }

    /// An area by its own label or id, or failing that by the title above it.
    async fn destination(&self, carry: &Carry) -> Option<Naming> {
        let around: Vec<_> = carry.onto.iter().filter_map(|id| self.element(*id)).collect();
        let holds_source = |it: &&Target| {
            it.dom()
                .zip(self.element(carry.id).as_ref().and_then(Target::dom))
                .is_some_and(|(it, source)| it.contains(source))
        };
        let apart: Vec<_> = around.iter().take_while(|it| !holds_source(it)).collect();
        if !carry.is_onto_area {
            return self.naming(apart.first().copied(), Use::Look, Form::Alone).await;
        }
        for area in &apart {
            if let Some(naming) = self.naming(Some(area), Use::Look, Form::Area).await {
                return Some(naming);
            }
        }
        let (tree, hit) = (&self.page.page.tree, around.first()?.dom()?);
        let leads_there = |title: &DomNode| pick::area_under(tree, *title).is_some_and(|area| area.contains(hit));
        let title = apart
            .last()?
            .dom()?
            .descendants()
            .take_while(|it| it.id() < hit.id())
            .filter(|it| it.text().is_none())
            .find(leads_there);
        match title {
            Some(title) => self.naming(Some(&self.page.at_element(title.element())), Use::Look, Form::Alone).await,
            // Words within it would be another place, unless they are all that it holds.
            None => self.naming(apart.first().copied(), Use::Look, Form::Alone).await,
        }
    }
}

fn described(target: Option<Target>) -> String {
    let Some(target) = target else { return "the element".into() };
    let words = target.dom().and_then(|it| pick::words_for(&target.page.tree, it, Use::Look).into_iter().next());
    let kind = target.own_node().map(Node::role).filter(|role| *role != Role::Generic);
    let kind = kind.map_or_else(|| target.tag(), |role| role.to_string());
    format!("the {kind}{}", words.map(|words| format!(" {}", quoted(&words, 60))).unwrap_or_default())
}

fn is_label(target: Option<&Target>) -> bool {
    target
        .and_then(Target::dom)
        .is_some_and(|it| it.tag() == "label" || it.ancestors().take(3).any(|it| it.tag() == "label"))
}

/// Whether it is only what other things stand on.
fn is_ground(target: &Target) -> bool {
    let has_words = |it: DomNode| it.text().is_some_and(|text| !text.trim().is_empty());
    let holds_control = |it: DomNode| {
        it.descendants().any(|inner| target.page.tree.node_of(inner).is_some_and(Node::is_control) && inner != it)
    };
    let is_control = target.own_node().is_some_and(Node::is_control);
    !is_control
        && target.dom().is_none_or(|it| {
            !it.children().any(has_words)
                && (holds_control(it) || it.descendants().filter(|it| has_words(*it)).nth(3).is_some())
        })
}

fn with_buttons(step: Step, press: &Press, target: Option<&Target>) -> Step {
    let is_link = target.and_then(Target::dom).is_some_and(|it| it.attr("href").is_some());
    let opens_tab = press.button == 1 || press.modifiers.iter().any(|key| key.starts_with("Control") || key == "Meta");
    if is_link && opens_tab {
        return step.with("--new-tab");
    }
    let step = match press.button {
        0 => step,
        other => step.with("--button").with(if other == 1 { "middle" } else { "right" }),
    };
    if press.modifiers.is_empty() {
        step
    } else {
        step.with("--modifiers")
            .with(press.modifiers.join(",").to_lowercase().replace("controlormeta", "ControlOrMeta"))
    }
}
