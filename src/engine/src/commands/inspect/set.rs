use clap::{Subcommand, ValueEnum};
use domshell_browser::{TabInfo, parse_address};
use domshell_inspect::emulation::{Media, Screen};
use domshell_inspect::rules::{Effect, Login, Origin};
use domshell_inspect::setup;

use super::settings::{add, confirm, list};
use crate::commands::browse::page_options::parse_headers;
use crate::commands::prelude::*;

const MAX_SIDE: i64 = 10_000;

/// Change what the lane's tabs send, and the device that they seem to be on; with no arguments, list what is set
#[derive(Parser)]
#[command(
    name = "set",
    before_help = "`set SETTING off` undoes one. For `set -e` and the like, see the shell's manual."
)]
pub struct Set {
    #[command(subcommand)]
    setting: Option<Setting>,
}

#[derive(Subcommand)]
enum Setting {
    /// The page's size in CSS pixels
    Viewport {
        #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_SIDE))]
        width: u32,
        #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_SIDE))]
        height: u32,
        /// Device pixels to a CSS pixel
        #[arg(default_value_t = 1.0, value_parser = |text: &str| number_in(text, 0.1, 8.0))]
        scale: f64,
    },
    /// The size, touch and user agent of a phone or tablet, such as "iPhone 14"
    Device {
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// The position that pages are told
    #[command(visible_alias = "geolocation", allow_negative_numbers = true)]
    Geo {
        #[arg(value_parser = |text: &str| number_in(text, -90.0, 90.0))]
        latitude: f64,
        #[arg(value_parser = |text: &str| number_in(text, -180.0, 180.0))]
        longitude: f64,
    },
    /// What media queries match
    Media {
        #[arg(required = true, value_enum, ignore_case = true)]
        features: Vec<Feature>,
    },
    /// Cut the lane's tabs off the network
    Offline {
        #[arg(value_parser = ["on", "true"], ignore_case = true)]
        on: Option<String>,
    },
    /// Headers for requests to one origin, as in '{"X-Key": "v"}'
    Headers {
        #[arg(value_name = "JSON")]
        headers: String,
        /// Instead of the current page's
        #[arg(long, value_name = "URL")]
        origin: Option<String>,
    },
    /// HTTP authentication for one origin
    #[command(visible_alias = "auth")]
    Credentials {
        username: String,
        #[arg(allow_hyphen_values = true)]
        password: String,
        /// Instead of the current page's
        #[arg(long, value_name = "URL")]
        origin: Option<String>,
        /// For the proxy, not a site
        #[arg(long, conflicts_with = "origin")]
        proxy: bool,
    },
    /// Undo one setting, or all of them
    Off {
        #[arg(value_enum)]
        setting: Option<Name>,
    },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Feature {
    Dark,
    Light,
    ReducedMotion,
    Print,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    #[value(alias = "device")]
    Viewport,
    #[value(alias = "geolocation")]
    Geo,
    Media,
    Offline,
    Headers,
    #[value(alias = "auth")]
    Credentials,
}

impl Command for Set {
    const NEEDS: Needs = Needs::WRITE;
    const TAKES_SECRETS: bool = true;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &[
        "set device 'iPhone 14' && set device off",
        "set media dark reduced-motion && set geo 37.77 -122.42 && set && set off",
        r#"set headers '{"X-Key": "v"}' && reload && set headers off"#,
    ];

    fn needs(&self) -> Needs {
        if self.setting.is_some() { Self::NEEDS } else { Needs::READ }
    }

    fn secrets(&self) -> Vec<String> {
        match &self.setting {
            Some(Setting::Headers { headers: secret, .. } | Setting::Credentials { password: secret, .. }) => {
                vec![secret.clone()]
            }
            _ => Vec::new(),
        }
    }

    fn respell(args: Vec<String>) -> Vec<String> {
        let (json, words): (Vec<_>, Vec<_>) = args.iter().cloned().partition(|word| word == "--json");
        match words.as_slice() {
            [name, off] if ["off", "false", "reset", "{}"].contains(&off.to_lowercase().as_str()) => {
                [vec!["off".into(), name.clone()], json].concat()
            }
            _ => args,
        }
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        self.secrets().iter().for_each(|secret| cx.call.mark_secret(secret));
        let Some(setting) = self.setting else { return list(cx, |_| true) };
        let page = setup::own_tab(cx).await?;
        let effect = match setting {
            Setting::Off { setting } => return unset(cx, setting).await,
            Setting::Viewport { width, height, scale } => {
                Effect::Screen(Screen { width, height, scale, user_agent: None })
            }
            Setting::Device { name } => Effect::Screen(Screen::of_device(&name.join(" "))?),
            Setting::Geo { latitude, longitude } => {
                let (source, place) = (cx.session.injected_script("geo").await?, format!("{latitude}, {longitude}"));
                Effect::Geo { script: format!("{source};domshellGeo([{place}])"), place }
            }
            Setting::Media { features } => Effect::Media(media(&features)),
            Setting::Offline { .. } => Effect::Offline,
            Setting::Headers { headers, origin } => Effect::Headers {
                headers: parse_headers(&headers)?,
                origin: origin_for(cx, origin, page.as_deref()).await?,
            },
            Setting::Credentials { username, password, proxy: true, .. } => {
                Effect::ProxyCredentials(Login { username, password })
            }
            Setting::Credentials { username, password, origin, .. } => Effect::Credentials {
                login: Login { username, password },
                origin: origin_for(cx, origin, page.as_deref()).await?,
            },
        };
        add(cx, page, effect).await
    }
}

async fn unset(cx: &Context<'_>, name: Option<Name>) -> Result<()> {
    let names = name.as_ref().map_or(Name::value_variants(), std::slice::from_ref);
    let names: Vec<_> = names.iter().filter_map(Name::to_possible_value).collect();
    setup::remove(cx.inspector(), &cx.lane(), |effect| names.iter().any(|name| name.get_name() == effect.kind()))
        .await?;
    confirm(cx, &format!("Turned off {}", names.iter().map(|name| name.get_name()).collect::<Vec<_>>().join(", ")))
}

async fn origin_for(cx: &Context<'_>, typed: Option<String>, page: Option<&TabInfo>) -> Result<Origin> {
    let Some(typed) = typed else {
        return Ok(page.and_then(|page| page.address().parse().ok()).map(|url| Origin::of(&url)).unwrap_or_default());
    };
    let url = parse_address(&typed)?;
    cx.reach(url.as_str()).await?;
    Some(Origin::of(&url))
        .filter(|origin| !origin.is_open_ended())
        .ok_or_else(|| Error::Usage("--origin takes a web address, such as https://api.example.com".into()))
}

fn media(features: &[Feature]) -> Media {
    let scheme = features.iter().rev().find_map(|feature| match feature {
        Feature::Dark => Some("dark".to_owned()),
        Feature::Light => Some("light".to_owned()),
        _ => None,
    });
    let has = |feature| features.contains(&feature);
    Media { color_scheme: scheme, reduced_motion: has(Feature::ReducedMotion), print: has(Feature::Print) }
}

fn number_in(text: &str, low: f64, high: f64) -> Result<f64, String> {
    let number = text.trim_end_matches(',').parse().ok();
    number.filter(|number| (low..=high).contains(number)).ok_or_else(|| format!("give a number from {low} to {high}"))
}
