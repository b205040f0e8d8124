//! A short view of the whole page, for whoever has just arrived there or has missed a target.

use domshell_session::error::Result;
use domshell_tree::{Role, view};

use super::changes::{MAX_ANNOUNCED, refs_of, shown};
use crate::command::{Context, Start, Steps};
use crate::fs::Target;

/// In letters. Whoever opens a page often goes on to read it in their own way.
const ARRIVAL_BUDGET: usize = 700;
/// The words were in no row, so fewer rows will do.
const MISS_BUDGET: usize = 1500;
/// For the menus around the main content.
const MENU_BUDGET: usize = 900;
/// In lines.
const MIN_SHARED: usize = 8;
/// A page has its messages near its start. In nodes.
const MAX_SEARCHED: usize = 2000;

/// The main content of a page that an action has led to, without a long start that it shares with the `last` one.
pub(super) fn opening(page: &Target, last: Option<&Target>, budget: usize) -> String {
    let unreferenced = |page: &Target| view::glance(&page.page.tree, budget, 0, &mut |_| "@e".into()).text;
    let (text, own, its) = (of(page, budget, 0), unreferenced(page), last.map(unreferenced).unwrap_or_default());
    let lines = |text| str::lines(text).filter(|line| !line.trim().is_empty());
    // The chosen tab differs from page to page, and so does the label of the whole.
    let bare = |line: &str| if line.starts_with('[') { line.replace(" [selected]", "") } else { line.to_owned() };
    let shared = lines(&own)
        .zip(lines(&its))
        .enumerate()
        .take_while(|(at, (own, its))| bare(own) == bare(its) || *at == 0 && own.starts_with("main"))
        .count();
    if shared < MIN_SHARED || shared >= lines(&own).count() {
        return text;
    }
    std::iter::once("(starts as the page before)").chain(text.lines().skip(shared)).collect::<Vec<_>>().join("\n")
}

/// The messages that a new page shows, such as "Saved" or why a form came back.
pub(super) fn announcements(page: &Target) -> Vec<String> {
    let runs = page
        .page
        .tree
        .root()
        .subtree()
        .take(MAX_SEARCHED)
        .filter(|run| run.role() == Role::Text && view::is_announcement(*run));
    let mut holders: Vec<_> =
        runs.map(|run| run.container().filter(|outer| view::is_announcement(*outer)).unwrap_or(run)).collect();
    holders.dedup_by(|inner, outer| outer.contains(*inner));
    holders
        .into_iter()
        .map(|holder| view::words(holder, 200))
        .filter(|text| text.contains(' '))
        .take(MAX_ANNOUNCED)
        .collect()
}

/// Shows the page that `open` or the like has reached, unless a later step of the chain shows a newer one.
pub fn show_arrival(cx: &Context<'_>, page: &Target) {
    cx.chain.note_action(cx.clock().now(), None);
    if cx.io.stdout.is_sink() {
        let steps = Steps { start: Start::Elsewhere, told: Vec::new(), shows_view: false, arrived: Vec::new() };
        cx.chain.hold(&cx.io.stdout, barred(cx, &of(page, ARRIVAL_BUDGET, MENU_BUDGET / 2)), String::new(), steps);
    }
}

/// What is there in place of a target that was not.
pub async fn after_miss(cx: &Context<'_>) -> Result<String> {
    let page = cx.read_page(&cx.current_tab().await?).await?;
    if !cx.chain.note_glance(&page) {
        return Ok(String::new());
    }
    // The last step's view has the content, and lacks only what lies around it.
    if cx.chain.holds_new_view() {
        return Ok(barred(cx, &view::menus(&page.page.tree, MENU_BUDGET, &mut refs_of(&page)).text));
    }
    cx.chain.shorten();
    Ok(barred(cx, &of(&page, MISS_BUDGET, MENU_BUDGET)))
}

fn of(page: &Target, budget: usize, menus: usize) -> String {
    shown(None, view::glance(&page.page.tree, budget, menus, &mut refs_of(page)))
}

fn barred(cx: &Context<'_>, text: &str) -> String {
    cx.redact(&cx.chain.without_typed(text).lines().map(|line| format!("| {line}\n")).collect::<String>())
}
