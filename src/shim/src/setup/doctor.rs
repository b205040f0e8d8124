//! `domshell doctor`: follows the links from a client to the engine, and names the broken one with its fix.

use anyhow::{Result, ensure};

use super::native_host::Registration;
use super::{clients, extension, program, upgrade};
use crate::args::LaunchOptions;
use crate::client::browsers;
use crate::home::Home;
use crate::launch::{self, LAUNCHED};
use crate::{VERSION, say, status};

/// Enough of a tab listing to tell two profiles apart.
const TAB_LINES: usize = 4;

enum Finding {
    Good(String),
    /// Missing, which matters only to some.
    Note(String),
    Broken(String),
}

pub fn run(home: &Home) -> Result<u8> {
    let connected = browsers::connected(home);
    let mut findings = vec![
        Finding::Good(format!("domshell {VERSION}, with its state in {}", home.root().display())),
        match launch::program(home, &LaunchOptions::default()) {
            Ok(program) => Finding::Good(format!("`domshell launch` starts {}", program.display())),
            Err(error) => Finding::Note(format!("`domshell launch` cannot work: {error:#}")),
        },
    ];
    findings.extend(home.with_snaps().iter().map(installed_files));
    let hosts = Registration::for_own_browsers(home)?;
    findings.extend(native_hosts(&hosts));
    findings.extend(connected.iter().map(|name| match engine(home, name) {
        Ok(tabs) => Finding::Good(format!("the browser '{name}' answers{tabs}")),
        Err(error) => Finding::Broken(format!("the browser '{name}': {error:#}")),
    }));
    findings.extend(choice_of_browser(home, &connected, hosts.iter().any(Registration::is_current)));
    findings.extend(clients::all(&home.system)?.iter().filter_map(client));

    for finding in &findings {
        say(match finding {
            Finding::Good(text) => format!("ok      {text}"),
            Finding::Note(text) => format!("note    {text}"),
            Finding::Broken(text) => format!("BROKEN  {text}"),
        })?;
    }
    Ok(if findings.iter().any(|finding| matches!(finding, Finding::Broken(_))) { status::FAILED } else { 0 })
}

fn installed_files(site: &Home) -> Finding {
    let folder = site.extension();
    let outdated = |what| Finding::Broken(format!("{what} is not this program's version; run `domshell init`"));
    if !folder.exists() {
        Finding::Note(format!("{} is not there; `domshell init` and `domshell launch` unpack it", folder.display()))
    } else if !extension::is_current(site) {
        outdated(format!("the extension in {}", folder.display()))
    } else if !program::is_current(site) {
        outdated(format!("the program in {}", site.bin().display()))
    } else {
        Finding::Good(format!("the extension is unpacked in {}", folder.display()))
    }
}

fn native_hosts(hosts: &[Registration]) -> Vec<Finding> {
    if !hosts.iter().any(Registration::exists) {
        let advice = "the native host is not registered for your own browser; `domshell init` does that";
        return vec![Finding::Note(advice.to_owned())];
    }
    let finding = |host @ Registration { title, manifest, .. }: &Registration| match (host.is_current(), host.exists())
    {
        (true, _) => Finding::Good(format!("the native host is registered for {title}")),
        (false, true) => Finding::Broken(format!(
            "the native host of {title} ({}) does not lead to this program; run `domshell init`",
            manifest.display()
        )),
        (false, false) => Finding::Note(format!("the native host is not registered for {title}; run `domshell init`")),
    };
    hosts.iter().map(finding).collect()
}

/// Gives the first lines of the browser's tab listing.
fn engine(home: &Home, name: &str) -> Result<String> {
    let (mut connection, version) = upgrade::greet(home, name)?;
    ensure!(
        version == VERSION,
        "version mismatch: its extension is {version} and this program {VERSION}; run `domshell init`"
    );
    let listing = connection.output_of(&["tabs"])?;
    Ok(listing.lines().take(TAB_LINES).map(|line| format!("\n          {line}")).collect())
}

fn choice_of_browser(home: &Home, connected: &[String], is_registered: bool) -> Option<Finding> {
    let has_launched = connected.iter().any(|name| name == LAUNCHED);
    Some(match connected.len() {
        _ if !has_launched && launch::is_running(home) => Finding::Broken(format!(
            "the launched browser runs, but its extension is not connected; run `domshell quit` and launch again \
             (its log is {})",
            home.browser_log().display()
        )),
        0 if is_registered => Finding::Broken(format!(
            "no browser is connected. Start yours and check at chrome://extensions that {} is loaded and enabled, \
             or run `domshell launch`. {}",
            home.extension().display(),
            browsers::IF_CRASHED
        )),
        0 => Finding::Broken(
            "no browser is connected; run `domshell launch`, or `domshell init` for your own".to_owned(),
        ),
        1 => return None,
        _ if has_launched => {
            Finding::Note("calls go to 'launched' unless --browser or DOMSHELL_BROWSER names another".to_owned())
        }
        _ => Finding::Note("several browsers are connected; choose with --browser NAME or DOMSHELL_BROWSER".to_owned()),
    })
}

fn client(client: &clients::Client) -> Option<Finding> {
    let (name, path) = (client.name, client.config.path.display());
    let fix = format!("run `domshell init --client '{name}'`");
    Some(match client.config.entry() {
        Err(error) => Finding::Broken(format!("{name}: cannot read {path}: {error:#}")),
        Ok(None) if client.is_installed() => Finding::Note(format!("{name} has no entry for domshell; {fix}")),
        Ok(None) => return None,
        Ok(Some(entry)) if !entry.runs_domshell() => {
            Finding::Note(format!("{name}: the entry in {path} does not start this program; to change that, {fix}"))
        }
        Ok(Some(entry)) if which::which(&entry.command).is_err() => {
            Finding::Broken(format!("{name} starts {}, which is not there; {fix}", entry.command))
        }
        Ok(Some(entry)) => Finding::Good(format!("{name} runs `{}`", entry.summary())),
    })
}
