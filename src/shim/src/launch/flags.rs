//! Chrome's command line.

use std::path::Path;

use anyhow::Result;

use super::cookie_key;
use crate::args::LaunchOptions;
use crate::home::path_variable;
use crate::platform;

const ALWAYS: [&str; 8] = [
    // The extension is loaded over this pipe, since branded Chrome ignores --load-extension.
    "--remote-debugging-pipe",
    "--enable-unsafe-extension-debugging",
    // The pipe would set navigator.webdriver. Undoing that brings a warning bar, which --test-type hides.
    "--disable-blink-features=AutomationControlled",
    "--test-type",
    "--silent-debugger-extension-api",
    "--no-first-run",
    "--no-default-browser-check",
    "--hide-crash-restore-bubble",
];

const HEADLESS: [&str; 3] = [
    "--headless=new",
    "--window-size=1280,800",
    // Loading the address bar's pop-ups, which nobody will see, is a quarter of the time to the first page.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
];

const ENABLE: &str = "--enable-features=";

/// The user's own arguments come last, so they win.
pub fn for_chrome(profile: &Path, options: &LaunchOptions, chrome_args: &[String]) -> Result<Vec<String>> {
    let headless = options.headless || !(options.headed || has_display());
    let mut flags = vec![format!("{}{}", super::profile::FLAG, profile.display())];
    flags.extend(ALWAYS.iter().chain(HEADLESS.iter().filter(|_| headless)).map(|flag| flag.to_string()));
    flags.extend(cookie_key::flags(profile, chrome_args)?.iter().map(|flag| flag.to_string()));
    let switches = [
        ("--no-sandbox", platform::is_root()),
        ("--hide-scrollbars", options.hide_scrollbars.unwrap_or(headless)),
        ("--ignore-certificate-errors", options.ignore_https_errors),
    ];
    flags.extend(switches.into_iter().filter(|(_, on)| *on).map(|(flag, _)| flag.to_owned()));
    flags.extend(options.proxy.iter().map(|proxy| format!("--proxy-server={proxy}")));
    flags.extend(options.proxy_bypass.iter().map(|hosts| format!("--proxy-bypass-list={hosts}")));
    flags.extend(with_webmcp(chrome_args));
    flags.push("about:blank".to_owned());
    Ok(flags)
}

/// Chrome heeds only the last list of features, so ours and the user's become one. Disabling one outranks it.
fn with_webmcp(chrome_args: &[String]) -> Vec<String> {
    let lists = chrome_args.iter().filter_map(|arg| arg.strip_prefix(ENABLE)).filter(|list| !list.is_empty());
    let features = lists.chain(["WebMCP"]).collect::<Vec<_>>().join(",");
    let others = chrome_args.iter().filter(|arg| !arg.starts_with(ENABLE)).cloned();
    std::iter::once(format!("{ENABLE}{features}")).chain(others).collect()
}

fn has_display() -> bool {
    cfg!(any(windows, target_os = "macos")) || path_variable("DISPLAY").or(path_variable("WAYLAND_DISPLAY")).is_some()
}
