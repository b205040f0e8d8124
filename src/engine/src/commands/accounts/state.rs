use clap::Subcommand;
use domshell_browser::parse_address;
use domshell_filters::wording::{clipped, counted};
use domshell_session::files::FilePath;
use domshell_session::policy::site_of;
use domshell_session::reach::{Site, Tab};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::accounts::{Area, Cookie, Item, Jar, SiteArgs, WebStorage, malformed};
use crate::commands::prelude::*;

const VERSION: u32 = 1;
/// Pages from which to reach an origin's storage: first one that runs none of the site's scripts.
const DOORWAYS: [&str; 2] = ["/robots.txt", "/"];

/// Save the current site's cookies and storage to a file, or load them from one
#[derive(Parser)]
#[command(name = "state")]
pub struct State {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Write a file that only you can read, in the shape of Playwright's storage state
    Save { file: String },
    /// Load one site's part of such a file
    Load {
        file: String,
        #[command(flatten)]
        site: SiteArgs,
    },
}

#[derive(Serialize, Deserialize)]
struct StateFile {
    /// Playwright's own files have none.
    #[serde(default)]
    version: u32,
    cookies: Vec<Cookie>,
    #[serde(default)]
    origins: Vec<Stored>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stored {
    origin: String,
    local_storage: Vec<Item>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    session_storage: Vec<Item>,
}

impl Command for State {
    const NEEDS: Needs = Needs::SENSITIVE;
    const SUBJECT: Subject = Subject::Found;
    const EXAMPLES: &[&str] = &["cookies set theme dark && state save ~/tmp/state.json && state load ~/tmp/state.json"];

    fn needs(&self) -> Needs {
        match self.action {
            Action::Save { .. } => Self::NEEDS,
            Action::Load { .. } => Self::NEEDS | Needs::NAVIGATE | Needs::WRITE,
        }
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        match self.action {
            Action::Save { file } => save(cx, &file).await,
            Action::Load { file, site } => load(cx, &file, &site).await,
        }
    }
}

async fn save(cx: &Context<'_>, path: &str) -> Result<()> {
    let (tab, site) = (cx.current_tab().await?, cx.current_site().await?);
    let origin = site.origin();
    let storage = WebStorage { scope: cx, tab: &tab, origin: &origin };
    let (local_storage, session_storage) = (storage.items(Area::Local).await?, storage.items(Area::Session).await?);
    let cookies = Jar { cx, site: &site }.cookies().await?;
    let what = summary(cookies.len(), local_storage.len() + session_storage.len(), &site);
    let file =
        StateFile { version: VERSION, cookies, origins: vec![Stored { origin, local_storage, session_storage }] };
    let path = cx.write_bytes(&FilePath::of_argument(path)?, format!("{:#}\n", json!(file)).as_bytes(), true).await?;
    cx.println(format_args!("✓ Saved {what} to {path}"))
}

async fn load(cx: &Context<'_>, path: &str, args: &SiteArgs) -> Result<()> {
    let file: StateFile = serde_json::from_str(&cx.read_text(&FilePath::of_argument(path)?).await?)
        .map_err(|error| malformed(&error, "give a file that `state save` or Playwright wrote"))?;
    if file.version > VERSION {
        fail!("the file is of version {}, which needs a newer domshell", file.version);
    }
    let site = args.site_or(cx, file.only_site()).await?;
    let cookies = Jar { cx, site: &site }.import(file.cookies).await?;
    let mut items = 0;
    for stored in file.origins.iter().filter(|it| !(it.local_storage.is_empty() && it.session_storage.is_empty())) {
        if site_of(&stored.origin).is_some_and(|host| host == site.host()) {
            items += stored.restore(cx).await?;
        } else {
            cx.warn(format_args!("left out the storage of {}; --url loads it", clipped(&stored.origin, 80)));
        }
    }
    if cookies + items == 0 {
        fail!("the file holds nothing to load for {}", site.host());
    }
    cx.println(format_args!("✓ Loaded {}; an open page sees them after `reload`", summary(cookies, items, &site)))
}

fn summary(cookies: usize, items: usize, site: &Site) -> String {
    format!("{} and {} of {}", counted(cookies, "cookie"), counted(items, "storage item"), site.host())
}

/// Whether the current page has this origin. A page of another site is not asked about.
async fn is_on(cx: &Context<'_>, origin: &str) -> bool {
    let page = async { Ok::<_, Error>(parse_address(cx.listed_tab(cx.here().await?).await?.address())?) };
    page.await.is_ok_and(|url| url.origin().ascii_serialization() == origin)
}

impl StateFile {
    fn only_site(&self) -> Option<&str> {
        let Some(first) = self.origins.first() else { return Cookie::common_host(&self.cookies) };
        let host = site_of(&first.origin)?;
        let is_alone = self.origins.iter().all(|other| site_of(&other.origin).as_ref() == Some(&host));
        (is_alone && self.cookies.iter().all(|cookie| cookie.goes_to(&host))).then_some(&first.origin)
    }
}

impl Stored {
    /// Only a page can reach storage, so an origin that is not open gets a tab for a moment. Returns the count.
    async fn restore(&self, cx: &Context<'_>) -> Result<usize> {
        let origin = cx.site_at(&self.origin).await?.origin();
        let write = async |tab: &Tab, area, items: &[Item]| {
            WebStorage { scope: cx, tab, origin: &origin }.change(area, items, &[]).await.map(|()| items.len())
        };
        if is_on(cx, &origin).await {
            let tab = cx.current_tab().await?;
            let local = write(&tab, Area::Local, &self.local_storage).await?;
            return Ok(local + write(&tab, Area::Session, &self.session_storage).await?);
        }
        if !self.session_storage.is_empty() {
            cx.warn(format_args!("left out sessionStorage, which belongs to a tab; open {origin} and load again"));
        }
        for doorway in DOORWAYS {
            let address = cx.loadable(parse_address(&format!("{origin}{doorway}"))?).await?;
            let (tab, _) = cx.open_tab(Some(&address)).await?;
            let written = async { write(&cx.landing(&tab).await?.page?, Area::Local, &self.local_storage).await }.await;
            tab.close().await?;
            if written.is_ok() {
                return written;
            }
        }
        fail!("the cookies are loaded, but no page of {origin} took its storage; open one and load again")
    }
}
