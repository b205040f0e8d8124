use std::time::Duration;

use clap::{Args, Subcommand};
use domshell_browser::Arrival;
use domshell_filters::wording::{clipped, quoted};
use domshell_protocol::{ClientKind, Credential, Login, VaultRequest};
use serde_json::json;
use url::Url;

use crate::accounts::{Form, ask_vault, sign_in};
use crate::commands::prelude::*;

/// Keep sign-ins in an encrypted file, and use them without showing the password
#[derive(Parser)]
#[command(name = "auth")]
pub struct Auth {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Save a sign-in, replacing any of that name
    Save(Save),
    /// Open the sign-in page in a new tab, fill its form and send it
    Login(Use),
    /// List the saved sign-ins
    List,
    /// Show one, without its password
    Show { name: String },
    /// Forget one
    Delete { name: String },
}

#[derive(Args)]
struct Save {
    name: String,
    /// The sign-in page; the password is filled on its origin alone
    #[arg(long)]
    url: String,
    /// The account's name or address
    #[arg(long)]
    username: String,
    /// Read the password from standard input
    #[arg(long, required_unless_present = "password", conflicts_with = "password")]
    password_stdin: bool,
    /// The password, where other programs and your shell's history can see it
    #[arg(long, allow_hyphen_values = true)]
    password: Option<String>,
    #[command(flatten)]
    selectors: Selectors,
}

#[derive(Args)]
struct Use {
    name: String,
    /// Ask this plugin instead of the saved sign-ins
    #[arg(long, value_name = "PLUGIN")]
    credential_provider: Option<String>,
    /// Which of the plugin's items
    #[arg(long, requires = "credential_provider")]
    item: Option<String>,
    /// Another page of the same origin
    #[arg(long)]
    url: Option<String>,
    #[command(flatten)]
    selectors: Selectors,
}

#[derive(Args)]
struct Selectors {
    /// The name's field, where it is not found by itself
    #[arg(long, value_name = "CSS")]
    username_selector: Option<String>,
    /// The password's field
    #[arg(long, value_name = "CSS")]
    password_selector: Option<String>,
    /// The button that sends the form
    #[arg(long, value_name = "CSS")]
    submit_selector: Option<String>,
}

impl Command for Auth {
    const NEEDS: Needs = Needs::SENSITIVE;
    const TAKES_SECRETS: bool = true;
    const TAKES_JSON: bool = true;
    const SUBJECT: Subject = Subject::NoPage;
    const EXAMPLES: &[&str] = &[
        "echo s3cret | auth save shop --url shop.example/login --username ada --password-stdin && auth delete shop",
        "auth list",
    ];

    fn needs(&self) -> Needs {
        match self.action {
            Action::List | Action::Show { .. } => Self::NEEDS,
            Action::Save(_) | Action::Delete { .. } => Self::NEEDS | Needs::WRITE,
            Action::Login(_) => Self::NEEDS | Needs::NAVIGATE | Needs::WRITE,
        }
    }

    /// A plugin is a program, so it is asked about before it names the page.
    fn subject(&self) -> Subject {
        let is_saved = matches!(self.action, Action::Login(Use { credential_provider: None, .. }));
        if is_saved { Subject::Found } else { Self::SUBJECT }
    }

    /// Standard input, a plugin and each step of signing in have limits of their own.
    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn secrets(&self) -> Vec<String> {
        if let Action::Save(save) = &self.action { Vec::from_iter(save.password.clone()) } else { Vec::new() }
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let saved = async || ask_vault::<Vec<Login>>(cx, VaultRequest::ListLogins).await;
        match self.action {
            Action::Save(save) => save.run(cx).await,
            Action::Login(login) => login.run(cx).await,
            Action::List if cx.wants_json() => cx.print_json(&json!({ "profiles": saved().await? })),
            Action::List => saved().await?.into_iter().try_for_each(|login| {
                cx.println(format_args!("{}  {}  {}", login.name, login.username, login.url.unwrap_or_default()))
            }),
            Action::Show { name } => match saved().await?.iter().find(|login| login.name == name) {
                Some(login) if cx.wants_json() => cx.print_json(login),
                Some(login) => show(cx, login),
                None => fail!("no sign-in named {}; `auth list` lists them", quoted(&name, 60)),
            },
            Action::Delete { name } => {
                ask_vault::<()>(cx, VaultRequest::DeleteLogin { name: name.clone() }).await?;
                cx.println(format_args!("✓ Deleted {name}"))
            }
        }
    }
}

fn show(cx: &Context<'_>, login: &Login) -> Result<()> {
    cx.println(format_args!("Name: {}\nUsername: {}", login.name, login.username))?;
    let rest = [
        ("URL", &login.url),
        ("Username selector", &login.username_selector),
        ("Password selector", &login.password_selector),
        ("Submit selector", &login.submit_selector),
    ];
    rest.iter()
        .filter_map(|(label, value)| Some(format!("{label}: {}", value.as_ref()?)))
        .try_for_each(|line| cx.println(line))
}

impl Selectors {
    fn over(self, login: Login) -> Login {
        Login {
            username_selector: self.username_selector.or(login.username_selector),
            password_selector: self.password_selector.or(login.password_selector),
            submit_selector: self.submit_selector.or(login.submit_selector),
            ..login
        }
    }
}

impl Save {
    async fn run(self, cx: &Context<'_>) -> Result<()> {
        let password = match self.password {
            Some(password) => password,
            None => cx.io.stdin.read_to_end().await.trim_end_matches(['\r', '\n']).to_owned(),
        };
        cx.call.mark_secret(&password);
        if password.is_empty() || password.contains('\n') {
            fail!("the password must be one line, and not empty; pipe it to `auth save … --password-stdin`");
        }
        if self.name.is_empty() || self.name.contains(char::is_whitespace) {
            return Err(Error::Usage("a sign-in's name is one word, such as shop".into()));
        }
        let url = cx.web_address(&self.url)?;
        let done = format!("✓ Saved {} for {}", self.name, url.origin().ascii_serialization());
        let login = Login { name: self.name, url: Some(url.into()), username: self.username, ..Login::default() };
        ask_vault::<()>(cx, VaultRequest::SaveLogin { login: self.selectors.over(login), password }).await?;
        cx.println(done)
    }
}

impl Use {
    async fn run(self, cx: &Context<'_>) -> Result<()> {
        let asked = self.url.as_deref().map(|url| cx.web_address(url)).transpose()?;
        let request = match self.credential_provider {
            Some(plugin) => VaultRequest::ResolveCredential { plugin, name: self.name, item: self.item, url: self.url },
            None => VaultRequest::ReadCredential { name: self.name },
        };
        let mut credential: Credential = ask_vault(cx, request).await?;
        cx.call.mark_secret(&credential.password);
        credential.login = self.selectors.over(credential.login);
        let site = cx.site_at(sign_in_page(cx, credential.login.url.as_deref(), asked)?.as_str()).await?;
        let (tab, arrival) = cx.open_tab(Some(&cx.loadable(site.url().clone()).await?)).await?;
        cx.change_position(|position| position.enter(tab.id));
        if let Arrival::Failed(code) = arrival {
            fail!("{} did not load ({code})", site.url());
        }
        sign_in(&Form { clock: cx.clock(), tab: &tab, site: &site, credential: &credential }).await?;
        let info = cx.shown(tab.info().await?);
        cx.println(format_args!(
            "✓ Sent the sign-in of {}; the page no longer asks for a password\n  URL:   {}\n  Title: {}",
            credential.login.username,
            clipped(info.address(), 2000),
            clipped(&info.title, 200)
        ))
    }
}

/// Whoever keeps a password says where it may go. Only the user may say so in a silent plugin's place.
fn sign_in_page(cx: &Context<'_>, saved: Option<&str>, asked: Option<Url>) -> Result<Url> {
    let deny = |reason: String| Err(Error::Denied(format!("not allowed: {reason}")));
    match (saved.map(|url| cx.web_address(url)).transpose()?, asked) {
        (Some(saved), Some(asked)) if saved.origin() != asked.origin() => {
            let [saved, asked] = [saved, asked].map(|url| url.origin().ascii_serialization());
            deny(format!("this password is for {saved}, not {asked}"))
        }
        (None, _) if cx.call.client.hello.kind == ClientKind::Mcp => {
            deny("the plugin names no address for this password, and an MCP client may not choose one".into())
        }
        (saved, asked) => asked.or(saved).ok_or(Error::Usage("the plugin names no sign-in page; give --url".into())),
    }
}
