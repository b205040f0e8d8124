//! A report's lines as a step of a chain, with nothing in them that was typed or is secret.

use domshell_session::error::Result;

use super::Action;
use super::changes::{Changes, PASSED_VIEW_BUDGET, VIEW_BUDGET};
use super::glance::opening;
use super::report::Report;
use crate::command::{Start, Steps};
use crate::fs::Target;

const KEPT_VIEWS: usize = 3;

/// Whether both are readings of one document.
pub(super) fn is_later(page: &Target, earlier: &Target) -> bool {
    page.has_document_of(earlier.at(earlier.page.tree.root()).identity())
}

pub(super) fn barred(text: &str) -> Vec<String> {
    text.lines().map(|line| format!("| {line}")).collect()
}

impl Action<'_> {
    /// The view goes back to what the reader last saw, and is held back in case another step follows.
    pub(super) fn print_details(&self, report: Report, earlier: Option<Steps>) -> Result<()> {
        let Report { lines, after, view: (at, mut view), announced, has_view, .. } = report;
        let was_in_dialog = self.before.as_ref().is_some_and(|before| before.page.tree.front().is_some());
        let is_clear = after.as_ref().is_some_and(|after| after.page.tree.front().is_none());
        // Who has just finished something in a view wants to know what came of it, not to see that view.
        let has_finished = is_clear && (was_in_dialog || !announced.is_empty());
        let budget = if has_view && !has_finished { VIEW_BUDGET } else { PASSED_VIEW_BUDGET };
        let is_read = self.cx.io.stdout.is_sink();
        let is_same_page =
            |start: &Target| after.as_ref().is_some_and(|after| after.tab.id == start.tab.id && is_later(after, start));
        if let (Some(Steps { start, told, arrived, .. }), Some(after)) = (&earlier, &after) {
            let first = if let Start::Page(first) = start { Some(first) } else { None };
            let is_this_view = |page: &&Target| has_finished && page.page.tree.url() == after.page.tree.url();
            let arrived = arrived.iter().rev().chain(first).find(is_this_view).cloned().map(Start::Page);
            view = match arrived.as_ref().unwrap_or(start) {
                Start::Page(start) if is_same_page(start) => {
                    Changes::except(start, after, self.typed.is_some(), &self.cx.chain.typed.borrow(), told, budget)
                        .lines()
                }
                Start::Page(start) => barred(&opening(after, Some(start), budget)),
                Start::Elsewhere => barred(&opening(after, None, budget)),
            };
        }
        let start = self.before.clone().map_or(Start::Elsewhere, Start::Page);
        let mut steps = earlier.unwrap_or(Steps { start, told: Vec::new(), shows_view: false, arrived: Vec::new() });
        steps.shows_view = has_view && !has_finished;
        if has_view && is_clear && !has_finished {
            steps.arrived.extend(after.clone());
            steps.arrived.drain(..steps.arrived.len().saturating_sub(KEPT_VIEWS));
        }

        let written = |middle: Vec<String>| {
            let all = lines.iter().take(at).chain(&middle).chain(lines.iter().skip(at));
            self.hide(
                &all.flat_map(|text| text.lines())
                    .map(|line| format!("{}{line}\n", if line.starts_with('|') { "" } else { "  " }))
                    .collect::<String>(),
            )
        };
        let (whole, short) = (written(view), written(announced.iter().map(|text| format!("+ {text}")).collect()));
        if !is_read {
            return self.cx.print(&whole);
        }
        steps.told.extend(announced);
        self.cx.chain.hold(&self.cx.io.stdout, whole, short, steps);
        Ok(())
    }

    /// The text without secrets, and without the values that the call has typed.
    pub(super) fn hide(&self, text: &str) -> String {
        self.hide_secrets(&self.cx.chain.without_typed(text))
    }

    /// Those that earlier calls have typed on this page too.
    pub(super) fn hide_secrets(&self, text: &str) -> String {
        let redactor = &self.cx.session.redactor;
        let typed_before = self.before.iter().flat_map(|before| redactor.typed_on(before.page.tree.url()));
        let secrets: Vec<_> = self.cx.call.secrets().into_iter().chain(typed_before).collect();
        redactor.text(text, &secrets)
    }
}
