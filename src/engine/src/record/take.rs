//! The steps of a recording. Those of the widget in hand are a draft, which more input may rewrite.

use crate::script::Step;

#[derive(Default)]
pub struct Take {
    kept: Vec<Step>,
    group: Option<u32>,
    draft: Vec<Drafted>,
    /// Stands for the whole draft.
    summary: Option<Vec<Step>>,
    /// The focus has been moved in a way that a replay leaves out, or that may end elsewhere on other data.
    is_focus_loose: bool,
}

struct Drafted {
    step: Step,
    /// It is left out unless it is seen to change the page.
    is_doubtful: bool,
}

impl Take {
    /// What can no longer change.
    pub fn kept(&self) -> &[Step] {
        &self.kept
    }

    pub fn steps(&self) -> Vec<Step> {
        let sure = || self.draft.iter().filter(|it| !it.is_doubtful).map(|it| it.step.clone()).collect();
        [self.kept.clone(), self.summary.clone().unwrap_or_else(sure)].concat()
    }

    pub fn is_empty(&self) -> bool {
        self.kept.is_empty() && self.draft.is_empty()
    }

    pub fn is_at(&self, group: u32) -> bool {
        self.group == Some(group)
    }

    pub fn is_focus_loose(&self) -> bool {
        self.is_focus_loose
    }

    pub fn last_is(&self, command: &str) -> bool {
        self.steps().last().is_some_and(|step| step.is(command))
    }

    pub fn close(&mut self) {
        self.kept = self.steps();
        (self.group, self.summary) = (None, None);
        self.draft.clear();
    }

    pub fn turn_to(&mut self, group: u32) {
        if !self.is_at(group) {
            self.close();
            self.group = Some(group);
        }
    }

    /// A step that belongs to no widget.
    pub fn begin(&mut self, step: Step) {
        self.close();
        self.kept.push(step);
    }

    pub fn add(&mut self, step: Step, is_doubtful: bool) {
        // Within one widget, a key builds on the press or the arrow before it.
        if step.is("press") {
            self.draft.iter_mut().for_each(|earlier| earlier.is_doubtful &= is_doubtful);
        }
        self.is_focus_loose =
            is_doubtful && self.draft.is_empty() && !step.is("click") || is_doubtful && self.is_focus_loose;
        self.summary = None;
        self.draft.push(Drafted { step, is_doubtful });
    }

    pub fn loosen_focus(&mut self) {
        self.is_focus_loose = true;
    }

    /// A value takes the place of the last one for its field, and of the press and the keys that led to it.
    pub fn fill(&mut self, group: u32, step: Step) {
        // A page may draw the field anew after each key.
        let is_sequel = self.summary.is_none() && self.draft.last().is_some_and(|last| last.step.is_like(&step));
        if is_sequel {
            self.group = Some(group);
        }
        self.turn_to(group);
        let first = self.draft.iter().position(|it| it.step.is_like(&step) || it.step.is_on_same(&step));
        self.draft.truncate(first.unwrap_or(self.draft.len()));
        self.add(step, false);
    }

    /// A second click makes one step with the first.
    pub fn double(&mut self, group: u32) {
        if self.draft.pop_if(|last| last.step.is("click") || last.step.is("ask")).is_some() {
            self.group = Some(group);
        }
    }

    pub fn sum_up(&mut self, steps: Vec<Step>) {
        self.is_focus_loose = true;
        self.summary = Some(steps);
    }

    /// The last step has changed the page.
    pub fn confirm(&mut self) {
        self.draft.last_mut().into_iter().for_each(|last| last.is_doubtful = false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::lines_of;

    fn step(line: &str) -> Step {
        line.split(' ').fold(Step::default(), Step::with)
    }

    #[test]
    fn a_press_and_keystrokes_are_one_fill() {
        let mut take = Take::default();
        take.turn_to(1);
        take.add(step("click Name"), true);
        take.confirm();
        ["A", "An", "Ann"]
            .into_iter()
            .zip([1, 1, 2])
            .for_each(|(text, group)| take.fill(group, step("fill Name").with(text)));
        take.turn_to(3);
        take.add(step("press Tab"), true);
        take.fill(4, step("fill Town Ely"));
        assert_eq!(lines_of(&take.steps()), ["fill Name Ann", "fill Town Ely"]);
        assert_eq!(take.kept().len(), 1);
    }

    #[test]
    fn a_summary_lapses_with_the_next_input() {
        let mut take = Take::default();
        take.turn_to(1);
        take.add(step("click Soil"), false);
        take.add(step("click Loam"), false);
        take.sum_up(vec![step("select Soil Loam")]);
        assert_eq!(lines_of(&take.steps()), ["select Soil Loam"]);
        take.add(step("click Clay"), false);
        assert_eq!(lines_of(&take.steps()), ["click Soil", "click Loam", "click Clay"]);
    }
}
