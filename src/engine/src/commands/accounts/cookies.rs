use clap::{Args, Subcommand};
use domshell_filters::wording::{counted, quoted};
use domshell_session::files::FilePath;
use domshell_session::policy::site_of;
use domshell_session::reach::Site;
use serde_json::json;

use crate::accounts::{Cookie, Dump, Jar, SameSite, SiteArgs};
use crate::commands::prelude::*;

/// Show, set or clear the cookies of the current site
#[derive(Parser)]
#[command(name = "cookies")]
pub struct Cookies {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    site: SiteArgs,
}

#[derive(Subcommand)]
enum Action {
    /// Print NAME=VALUE for each cookie (the default), or the value of one
    Get { name: Option<String> },
    /// Set one cookie, or import many
    Set(Set),
    /// Remove the site's cookies, or one of them
    Clear { name: Option<String> },
}

#[derive(Args)]
struct Set {
    name: Option<String>,
    #[arg(allow_hyphen_values = true)]
    value: Option<String>,
    /// Taken in so that no usage error repeats a part of an unquoted value.
    #[arg(hide = true)]
    surplus: Vec<String>,
    /// Import JSON, the text of "Copy as cURL", a cookies.txt or a Cookie header from this file; - is standard input
    #[arg(long, value_name = "FILE")]
    curl: Option<String>,
    /// The path that gets the cookie [default: /]
    #[arg(long)]
    path: Option<String>,
    /// Hide it from the page's scripts
    #[arg(long, alias = "httpOnly")]
    http_only: bool,
    /// Send it over https only
    #[arg(long)]
    secure: bool,
    /// Whether requests from other sites carry it
    #[arg(long, alias = "sameSite", ignore_case = true)]
    same_site: Option<SameSite>,
    /// When it ends, in seconds since 1970 [default: with the session]
    #[arg(long, value_name = "TIME")]
    expires: Option<u64>,
}

impl Command for Cookies {
    const NEEDS: Needs = Needs::SENSITIVE;
    const TAKES_SECRETS: bool = true;
    const TAKES_JSON: bool = true;
    const SUBJECT: Subject = Subject::Found;
    const EXAMPLES: &[&str] = &[
        "cookies",
        "cookies set theme dark && cookies get theme",
        "echo 'Cookie: a=1; b=2' | cookies set --curl -",
        "cookies clear",
    ];

    fn needs(&self) -> Needs {
        if matches!(self.action, None | Some(Action::Get { .. })) { Self::NEEDS } else { Self::NEEDS | Needs::WRITE }
    }

    fn secrets(&self) -> Vec<String> {
        let Some(Action::Set(set)) = &self.action else { return Vec::new() };
        let misplaced = set.name.iter().chain(&set.curl).filter(|word| word.contains('='));
        set.value.iter().chain(&set.surplus).chain(misplaced).cloned().collect()
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        match self.action.unwrap_or(Action::Get { name: None }) {
            Action::Get { name } => {
                let cookies = named(&Jar { cx, site: &self.site.site(cx).await? }, name.as_deref()).await?;
                if cx.wants_json() {
                    return cx.print_json(&json!({ "cookies": cookies }));
                }
                cookies.iter().try_for_each(|cookie| match name {
                    Some(_) => cx.println(&cookie.value),
                    None => cx.println(format_args!("{}={}", cookie.name, cookie.value)),
                })
            }
            Action::Set(set) => {
                cx.call.keep_out_of_history();
                set.run(cx, &self.site).await
            }
            Action::Clear { name } => {
                let jar = Jar { cx, site: &self.site.site(cx).await? };
                let cookies = named(&jar, name.as_deref()).await?;
                for cookie in &cookies {
                    jar.remove(cookie).await?;
                }
                cx.println(format_args!("✓ Removed {} of {}", counted(cookies.len(), "cookie"), jar.site.host()))
            }
        }
    }
}

/// With no name, all of them.
async fn named(jar: &Jar<'_>, name: Option<&str>) -> Result<Vec<Cookie>> {
    let mut cookies = jar.cookies().await?;
    let Some(name) = name else { return Ok(cookies) };
    cookies.retain(|cookie| cookie.name == name);
    if cookies.is_empty() {
        return Err(Error::NotFound(format!("{} has no cookie {}", jar.site.host(), quoted(name, 40))));
    }
    Ok(cookies)
}

impl Set {
    async fn run(self, cx: &Context<'_>, args: &SiteArgs) -> Result<()> {
        let Dump { cookies, url } = self.given(cx).await?;
        let own_site = url.as_deref().or(Cookie::common_host(&cookies));
        let site = args.site_or(cx, own_site).await?;
        check_same_site(args, &site, url.as_deref())?;
        let domain = args.domain.as_deref().and_then(site_of).map(|host| format!(".{host}"));
        let cookies = cookies.into_iter().map(|cookie| self.complete(cookie, domain.as_deref())).collect();
        match (Jar { cx, site: &site }).import(cookies).await? {
            0 => fail!("no cookie was set on {}", site.host()),
            count => cx.println(format_args!("✓ Set {} on {}", counted(count, "cookie"), site.host())),
        }
    }

    async fn given(&self, cx: &Context<'_>) -> Result<Dump> {
        match (&self.curl, &self.name, &self.value) {
            (None, Some(name), Some(value)) if self.surplus.is_empty() && !name.contains('=') => {
                Ok(Dump { cookies: vec![Cookie::new(name, value)], url: None })
            }
            (Some(file), None, _) if file == "-" => Dump::parse(&cx.io.stdin.read_to_end().await),
            (Some(file), None, _) => match cx.read_text(&FilePath::of_argument(file)?).await {
                Err(_) if file.contains('=') => fail!("--curl takes a file; pipe the text itself to `--curl -`"),
                text => Dump::parse(&text?),
            },
            _ => Err(Error::Usage("give NAME and VALUE, in quotes if it has spaces, or else --curl FILE".into())),
        }
    }

    fn complete(&self, cookie: Cookie, domain: Option<&str>) -> Cookie {
        Cookie {
            domain: domain.filter(|_| cookie.domain.is_empty()).map_or(cookie.domain, str::to_owned),
            path: self.path.clone().unwrap_or(cookie.path),
            expires: self.expires.map(|seconds| seconds.max(1) as f64).or(cookie.expires),
            http_only: self.http_only || cookie.http_only,
            secure: self.secure || cookie.secure || self.same_site == Some(SameSite::None),
            same_site: self.same_site.or(cookie.same_site),
            ..cookie
        }
    }
}

/// One site's cookies must not go to another just because its page happens to be open.
fn check_same_site(args: &SiteArgs, site: &Site, copied_from: Option<&str>) -> Result<()> {
    match copied_from.and_then(site_of) {
        Some(host) if host != site.host() && !args.is_given() => {
            fail!("these cookies are for {host}, but the page is on {}; choose with --domain", site.host())
        }
        _ => Ok(()),
    }
}
