//! `domshell init`: connects the user's own browser and MCP clients.

use std::fs;
use std::io::{self, IsTerminal, Write};

use anyhow::{Result, ensure};
use clap::Args;

use super::clients::{self, Client};
use super::config_file::ServerEntry;
use super::native_host::Registration;
use super::{program, upgrade};
use crate::args::DEFAULT_PORT;
use crate::client::browsers;
use crate::home::Home;
use crate::launch::{self, LAUNCHED};
use crate::system::Os;
use crate::{report, say, status};

#[derive(Args)]
pub struct InitArgs {
    /// Ask nothing (also the case without a terminal)
    #[arg(short, long)]
    yes: bool,
    /// Set up the clients whose name holds this, or `none` [default: those that are installed]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    client: Vec<String>,
    /// Let the clients navigate and act (the default)
    #[arg(long)]
    allow_write: bool,
    /// Let the clients read only
    #[arg(long, conflicts_with = "allow_write")]
    read_only: bool,
    /// Ask in the browser before each of their actions
    #[arg(long)]
    confirm: bool,
    /// Send the clients to one shared `domshell serve` that has this token
    #[arg(long, value_name = "TOKEN", allow_hyphen_values = true)]
    token: Option<String>,
    /// Also accept the extension of this id, as chrome://extensions shows it for a copy from a store
    #[arg(long, value_name = "ID", value_parser = extension_id)]
    extension_id: Option<String>,
    /// Undo the set-up, or with --client only those clients' entries
    #[arg(long)]
    uninstall: bool,
}

fn extension_id(text: &str) -> Result<String, &'static str> {
    let is_id = text.len() == 32 && text.bytes().all(|letter| matches!(letter, b'a'..=b'p'));
    is_id.then(|| text.to_owned()).ok_or("an id is 32 letters from a to p; copy it from chrome://extensions")
}

pub fn run(home: &Home, args: &InitArgs) -> Result<u8> {
    let failures = if args.uninstall { uninstall(home, args)? } else { install(home, args)? };
    Ok(if failures == 0 { 0 } else { status::FAILED })
}

/// Gives the number of clients and browsers that could not be set up.
fn install(home: &Home, args: &InitArgs) -> Result<usize> {
    let clients = choose_clients(home, args)?;
    let permissions = if clients.is_empty() { Vec::new() } else { choose_permissions(args)? };
    let are_files_new = upgrade::install_files(&home.with_snaps())?;
    if let Some(id) = &args.extension_id {
        fs::write(home.store_id_file(), id)?;
    }
    let hosts = Registration::for_own_browsers(home)?;
    hosts.iter().try_for_each(Registration::install)?;
    let titles: Vec<_> = hosts.iter().map(|host| host.title.as_str()).collect();
    say(format!("Registered {} for {}.", program::lasting(home)?.display(), titles.join(", ")))?;

    let server_args = match &args.token {
        Some(token) => ["proxy", "--port", &DEFAULT_PORT.to_string(), "--token", token].map(str::to_owned).to_vec(),
        None => ["mcp"].into_iter().chain(permissions.clone()).map(str::to_owned).collect::<Vec<_>>(),
    };
    let mut failures = for_each(&clients, |client| configure(home, client, server_args.clone(), args))?;
    for outcome in upgrade::reload_browsers(home, are_files_new) {
        match outcome {
            Ok(browser) => say(format!("Reloaded the extension in '{browser}'."))?,
            Err(error) => {
                report(&error);
                failures += 1;
            }
        }
    }
    if browsers::connected(home).iter().all(|name| name.starts_with(LAUNCHED)) && !home.store_id_file().exists() {
        say_how_to_load(home)?;
    }
    say("Restart your clients. `domshell doctor` checks it all.")?;
    if let Some(token) = &args.token {
        let (token, permissions) = (token.replace('\'', r"'\''"), permissions.join(" "));
        say(format!("Keep this running for the clients:\n  domshell serve --token '{token}' {permissions}"))?;
    }
    Ok(failures)
}

fn say_how_to_load(home: &Home) -> io::Result<()> {
    say("\nIf your browser does not have the extension yet: open chrome://extensions, turn on Developer mode,")?;
    let key = if home.system.os == Os::Mac { "Command+Shift+G" } else { "Ctrl+L" };
    say(format!("choose \"Load unpacked\", press {key} and paste"))?;
    for site in home.with_snaps() {
        let case = site.snap.map(|snap| format!("or, in the snap of {}:\n", snap.name));
        say(format!("{}  {}", case.unwrap_or_default(), site.extension().display()))?;
    }
    Ok(())
}

fn choose_clients(home: &Home, args: &InitArgs) -> Result<Vec<Client>> {
    if !args.client.is_empty() {
        return clients::matching(&home.system, &args.client);
    }
    let all = clients::all(&home.system)?;
    let none_installed = !all.iter().any(Client::is_installed);
    let mut chosen = Vec::new();
    for (index, client) in all.into_iter().enumerate() {
        if args.ask(&format!("Set up {}?", client.name), client.is_installed() || (none_installed && index == 0))? {
            chosen.push(client);
        }
    }
    Ok(chosen)
}

fn choose_permissions(args: &InitArgs) -> Result<Vec<&'static str>> {
    let write = args.allow_write || (!args.read_only && args.ask("May they navigate, click and type?", true)?);
    let confirm = args.confirm || (write && args.ask("Ask you in the browser before each action?", false)?);
    Ok([("--allow-write", write), ("--confirm", confirm)]
        .into_iter()
        .filter_map(|(flag, on)| on.then_some(flag))
        .collect())
}

/// Running `init` again must not undo limits that the user has put into an entry.
fn configure(home: &Home, client: &Client, mut server_args: Vec<String>, args: &InitArgs) -> Result<String> {
    client.carry_over_earlier_config()?;
    let is_explicit = args.allow_write || args.read_only || args.confirm || args.token.is_some();
    if let Some(old) = client.config.entry()?.filter(|old| old.runs_domshell() && old.args != server_args)
        && !args.ask(&format!("{} has `{}`. Replace that?", client.name, old.summary()), is_explicit)?
    {
        server_args = old.args;
    }
    let command = program::lasting(home)?.display().to_string();
    let home = home.system.path("DOMSHELL_HOME").map(|_| home.root().display().to_string());
    let entry = ServerEntry { command, args: server_args, home };
    client.config.set_entry(Some(&entry))?;
    Ok(format!("runs `{}`", entry.summary()))
}

fn uninstall(home: &Home, args: &InitArgs) -> Result<usize> {
    let everything = args.client.is_empty();
    let clients = if everything { clients::all(&home.system)? } else { clients::matching(&home.system, &args.client)? };
    let mut clients: Vec<_> = clients.into_iter().flat_map(Client::with_each_config).collect();
    // A file that cannot be read stays in the list, so that it is reported.
    clients.retain(|client| client.config.entry().map_or(true, |entry| entry.is_some_and(|it| it.runs_domshell())));
    let failures = for_each(&clients, |client| client.config.set_entry(None).map(|()| "entry removed".to_owned()))?;
    if everything {
        Registration::for_own_browsers(home)?.iter().try_for_each(Registration::remove)?;
        fs::remove_file(home.store_id_file()).ok();
        for site in home.with_snaps().iter().filter(|site| site.extension().exists() && !launch::is_running(home)) {
            fs::remove_dir_all(site.extension())?;
            // Windows keeps a program that is running.
            program::remove_copy(site).ok();
        }
        say(format!(
            "Removed the native host. Remove the extension at chrome://extensions. Logs and the launched profile stay in {}.",
            home.root().display()
        ))?;
    }
    Ok(failures)
}

/// One client's trouble does not stop the others. Gives the number that failed.
fn for_each(clients: &[Client], change: impl Fn(&Client) -> Result<String>) -> Result<usize> {
    let mut failures = 0;
    for client in clients {
        let place = format!("{} ({})", client.name, client.config.path.display());
        match change(client) {
            Ok(outcome) => say(format!("{place}: {outcome}"))?,
            Err(error) => {
                report(&error.context(format!("{place} is unchanged; mend it and run this again")));
                failures += 1;
            }
        }
    }
    Ok(failures)
}

impl InitArgs {
    fn ask(&self, question: &str, default: bool) -> Result<bool> {
        if self.yes || !io::stdin().is_terminal() {
            return Ok(default);
        }
        loop {
            write!(io::stderr(), "{question} [{}] ", if default { "Y/n" } else { "y/N" })?;
            let mut answer = String::new();
            ensure!(io::stdin().read_line(&mut answer)? > 0, "no answer");
            match answer.trim().to_lowercase().as_str() {
                "" => return Ok(default),
                "y" | "yes" => return Ok(true),
                "n" | "no" => return Ok(false),
                _ => {}
            }
        }
    }
}
