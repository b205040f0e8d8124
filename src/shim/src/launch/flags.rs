//! Chrome's command line.

use std::path::Path;

use anyhow::Result;

use super::cookie_key;
use crate::args::LaunchOptions;
use crate::home::Home;
use crate::platform;
use crate::system::Os;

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

/// Without these the browser may start itself again, and the new process has no pipe.
const ON_WINDOWS: [&str; 2] = ["--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"];

const ENABLE: &str = "--enable-features=";

/// The user's own arguments come last, so they win.
pub fn for_chrome(home: &Home, profile: &Path, options: &LaunchOptions, chrome_args: &[String]) -> Result<Vec<String>> {
    let headless = options.headless || super::lacks_display(home, options);
    let mut flags = vec![format!("{}{}", super::profile::FLAG, profile.display())];
    flags.extend(ALWAYS.iter().chain(HEADLESS.iter().filter(|_| headless)).map(|flag| flag.to_string()));
    flags.extend(ON_WINDOWS.iter().filter(|_| home.system.os == Os::Windows).map(|flag| flag.to_string()));
    flags.extend(cookie_key::flags(&home.system, profile, chrome_args)?.iter().map(|flag| flag.to_string()));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::home::tests::home_on;
    use crate::system::tests::system;

    #[test]
    fn each_system_gets_its_flags() {
        for (os, is_headless, stays_put) in
            [(Os::Linux, true, false), (Os::Mac, false, false), (Os::Windows, false, true)]
        {
            let home = home_on(system(os, "nobody", &[]));
            let flags = for_chrome(&home, &home.profile(), &LaunchOptions::default(), &[]).unwrap();
            let has = |flag: &str| flags.iter().any(|given| given == flag);
            let found = ["--headless=new", "--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"].map(has);
            assert_eq!(found, [is_headless, stays_put, stays_put], "{os:?}");
        }
    }
}
