//! Listings of what lies outside pages: `~`, tabs, windows and files.

use domshell_browser::{TabInfo, WindowId, WindowInfo};
use domshell_filters::wording::{clipped, counted, fitted};
use domshell_protocol::FileInfo;
use domshell_session::files::FilePath;
use domshell_session::style::Style;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::commands::prelude::*;
use crate::fs::Entry;

const TITLE_WIDTH: usize = 60;
const URL_WIDTH: usize = 120;

/// Lists any entry that is not a page or in one.
pub async fn list(cx: &Context<'_>, entry: &Entry) -> Result<()> {
    match entry {
        Entry::Home => home(cx).await,
        Entry::Windows => windows(cx).await,
        Entry::Window(window) => tabs(cx, Some(*window)).await,
        Entry::Tmp | Entry::Downloads | Entry::Folder(_) | Entry::File(_) => files(cx, entry).await,
        Entry::Tabs | Entry::Tab { .. } | Entry::Element(_) => tabs(cx, None).await,
    }
}

async fn home(cx: &Context<'_>) -> Result<()> {
    let tabs = cx.tabs().await?;
    let windows = cx.windows_of(&tabs).await?.len();
    let downloads = cx.files_in(&FilePath::Download(String::new())).await?.len();
    let folders = [
        ("windows", Some(windows), "window"),
        ("tabs", Some(tabs.len()), "tab"),
        ("tmp", Some(cx.lane().files.list().len()), "file"),
        ("downloads", Some(downloads), "file"),
        ("files", None, "this computer"),
    ];
    if cx.wants_json() {
        let children =
            folders.map(|(name, count, _)| json!({ "name": name, "type": "directory", "childCount": count }));
        return cx.print_json(&json!({ "children": children }));
    }
    folders.into_iter().try_for_each(|(name, count, noun)| {
        let folder = cx.paint(Style::Blue, &format!("{:10}", format!("{name}/")));
        cx.println(format_args!("{folder} ({})", count.map_or(noun.to_owned(), |count| counted(count, noun))))
    })
}

async fn tabs(cx: &Context<'_>, window: Option<WindowId>) -> Result<()> {
    let mut tabs = cx.tabs().await?;
    tabs.retain(|tab| window.is_none_or(|window| tab.window_id == window));
    if cx.wants_json() {
        return cx.print_json(&json!({ "tabs": tabs.iter().map(|tab| tab_json(cx, tab)).collect::<Vec<_>>() }));
    }
    if tabs.is_empty() {
        return cx.println("(no tabs; `open URL` makes one)");
    }
    print_tabs(cx, &tabs, true)
}

async fn windows(cx: &Context<'_>) -> Result<()> {
    let tabs = cx.tabs().await?;
    let windows = cx.windows_of(&tabs).await?;
    let tabs_in =
        |window: &WindowInfo| tabs.iter().filter(|tab| tab.window_id == window.id).cloned().collect::<Vec<_>>();
    if cx.wants_json() {
        let describe = |window: &WindowInfo| {
            let tabs: Vec<_> = tabs_in(window).iter().map(|tab| tab_json(cx, tab)).collect();
            json!({ "id": window.id, "focused": window.focused, "type": window.kind, "tabs": tabs })
        };
        return cx.print_json(&json!({ "windows": windows.iter().map(describe).collect::<Vec<_>>() }));
    }
    windows.iter().try_for_each(|window| {
        let focus = if window.focused { ", focused" } else { "" };
        cx.println(format_args!(
            "{} ({}{focus})",
            cx.paint(Style::Blue, &format!("Window {}", window.id)),
            window.kind
        ))?;
        print_tabs(cx, &tabs_in(window), false)
    })
}

async fn files(cx: &Context<'_>, entry: &Entry) -> Result<()> {
    let files = match (entry, entry.as_folder()) {
        (Entry::File(file), _) => {
            vec![FileInfo { name: file.name().into(), ..cx.describe_file(file).await?.unwrap_or_default() }]
        }
        (_, Some(folder)) => cx.files_in(&folder).await?,
        _ => Vec::new(),
    };
    let mut shown = files.iter().filter(|file| !(matches!(entry, Entry::Folder(_)) && file.name.starts_with('.')));
    if cx.wants_json() {
        let describe = |FileInfo { name, is_folder, size }: &FileInfo| json!({ "name": name, "type": if *is_folder { "directory" } else { "file" }, "size": size });
        return cx.print_json(&json!({ "children": shown.map(describe).collect::<Vec<_>>() }));
    }
    shown.try_for_each(|file| cx.println(format_args!("{}{}", file.name, if file.is_folder { "/" } else { "" })))
}

fn labels_of(cx: &Context<'_>, tab: &TabInfo) -> Vec<String> {
    cx.lane().state().labels.iter().filter(|(_, id)| **id == tab.id).map(|(label, _)| label.clone()).collect()
}

fn tab_json(cx: &Context<'_>, tab: &TabInfo) -> Value {
    let mut object = json!({
        "id": tab.id, "title": tab.title, "url": tab.address(), "windowId": tab.window_id, "active": tab.active,
        "current": cx.position().page() == Some(tab.id),
    });
    for label in labels_of(cx, tab) {
        let key = if super::tab::is_short_id(&label) { "tabId" } else { "label" };
        object[key] = label.into();
    }
    object
}

fn print_tabs(cx: &Context<'_>, tabs: &[TabInfo], with_windows: bool) -> Result<()> {
    let id_width = tabs.iter().map(|tab| tab.id.to_string().len()).max().unwrap_or_default();
    let narrow = cx.columns().filter(|columns| *columns < TITLE_WIDTH + URL_WIDTH / 2);
    let title_width = tabs.iter().map(|tab| clipped(&tab.title, TITLE_WIDTH).width()).max().unwrap_or_default();
    let pad = |text: &str| format!("{text}{}", " ".repeat(title_width.saturating_sub(text.width())));
    if with_windows && narrow.is_none() {
        cx.println(format_args!(" {:id_width$}  {}  URL  WIN", "ID", pad("TITLE")))?;
    }
    for tab in tabs {
        let id = format!("{}{}", if tab.active { '*' } else { ' ' }, cx.paint(Style::Blue, &tab.id.to_string()));
        let label: String = labels_of(cx, tab).iter().map(|label| format!("  [{label}]")).collect();
        let marks = format!("{label}{}", if cx.position().page() == Some(tab.id) { "  *current" } else { "" });
        let (title, url) = (clipped(&tab.title, TITLE_WIDTH), clipped(tab.address(), URL_WIDTH));
        match narrow {
            Some(columns) => {
                let title = fitted(&title, columns.saturating_sub(id_width + 3));
                let url = fitted(&url, columns.saturating_sub(marks.width() + 3));
                cx.println(format_args!(
                    "{id} {title}\n  {}{}",
                    cx.paint(Style::Dim, &url),
                    cx.paint(Style::Green, &marks)
                ))?;
            }
            None if with_windows => {
                cx.println(format_args!("{id}  {}  {url}  {}{marks}", pad(&title), tab.window_id))?
            }
            None => cx.println(format_args!("{id}  {}  {url}{marks}", pad(&title)))?,
        }
    }
    Ok(())
}
