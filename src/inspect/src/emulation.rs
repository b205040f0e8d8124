//! Screens, devices and media features to pretend.

use std::fmt;

use domshell_browser::devtools::{
    AnySetup, EmulateMedia, EmulateScreen, EmulateTouch, EmulateUserAgent, MediaFeature, StopEmulatingScreen,
};
use domshell_filters::wording::clipped;
use domshell_session::error::{Error, Result};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Screen {
    pub width: u32,
    pub height: u32,
    pub scale: f64,
    /// Set for a phone or a tablet, which also has touch and honours a page's viewport tag.
    pub user_agent: Option<String>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Media {
    pub color_scheme: Option<String>,
    pub reduced_motion: bool,
    pub print: bool,
}

const IPHONE: &str = "(iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) \
    Version/18.0 Mobile/15E148 Safari/604.1";
const IPAD: &str = "(iPad; CPU OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) \
    Version/18.0 Mobile/15E148 Safari/604.1";
const ANDROID: &str =
    "(Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36";

/// Name, width and height in CSS pixels, pixel ratio, and the user agent after `Mozilla/5.0`.
const DEVICES: [(&str, u32, u32, f64, &str); 21] = [
    ("iPhone SE", 375, 667, 2.0, IPHONE),
    ("iPhone 12", 390, 844, 3.0, IPHONE),
    ("iPhone 13", 390, 844, 3.0, IPHONE),
    ("iPhone 14", 390, 844, 3.0, IPHONE),
    ("iPhone 14 Pro", 393, 852, 3.0, IPHONE),
    ("iPhone 14 Pro Max", 430, 932, 3.0, IPHONE),
    ("iPhone 15", 393, 852, 3.0, IPHONE),
    ("iPhone 15 Pro", 393, 852, 3.0, IPHONE),
    ("iPhone 15 Pro Max", 430, 932, 3.0, IPHONE),
    ("iPhone 16", 393, 852, 3.0, IPHONE),
    ("iPhone 16 Pro", 402, 874, 3.0, IPHONE),
    ("iPhone 17", 402, 874, 3.0, IPHONE),
    ("iPad", 820, 1180, 2.0, IPAD),
    ("iPad Air", 820, 1180, 2.0, IPAD),
    ("iPad Mini", 768, 1024, 2.0, IPAD),
    ("iPad Pro", 1024, 1366, 2.0, IPAD),
    ("Pixel 5", 393, 851, 2.75, ANDROID),
    ("Pixel 7", 412, 915, 2.625, ANDROID),
    ("Pixel 9", 412, 923, 2.625, ANDROID),
    ("Galaxy S21", 360, 800, 3.0, ANDROID),
    ("Galaxy S25", 360, 780, 3.0, ANDROID),
];

impl Screen {
    /// Letter case, spaces and hyphens do not matter, and `landscape` may follow the name.
    pub fn of_device(typed: &str) -> Result<Self> {
        let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
        let wanted = plain(typed);
        let upright = wanted.trim_end_matches("landscape");
        let Some(&(_, width, height, scale, agent)) = DEVICES.iter().find(|(name, ..)| plain(name) == upright) else {
            let names = DEVICES.map(|(name, ..)| name).join(", ");
            return Err(Error::Usage(format!("no device '{}'; use `set viewport`, or {names}", clipped(typed, 60))));
        };
        let (width, height) = if upright == wanted { (width, height) } else { (height, width) };
        Ok(Self { width, height, scale, user_agent: Some(format!("Mozilla/5.0 {agent}")) })
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mobile = if self.user_agent.is_some() { ", mobile" } else { "" };
        write!(out, "{}x{} at {}x{mobile}", self.width, self.height, self.scale)
    }
}

impl fmt::Display for Media {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let words = [
            self.color_scheme.as_deref(),
            self.reduced_motion.then_some("reduced-motion"),
            self.print.then_some("print"),
        ];
        out.write_str(&words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

pub(crate) fn commands(screen: Option<&Screen>, media: Option<&Media>, is_page: bool) -> Vec<AnySetup> {
    let Media { color_scheme, reduced_motion, print } = media.cloned().unwrap_or_default();
    let features = vec![
        MediaFeature { name: "prefers-color-scheme", value: color_scheme.as_deref().unwrap_or_default() },
        MediaFeature { name: "prefers-reduced-motion", value: if reduced_motion { "reduce" } else { "" } },
    ];
    let user_agent = screen.and_then(|screen| screen.user_agent.as_deref());
    let mut commands = vec![
        AnySetup::of(EmulateMedia { media: if print { "print" } else { "" }, features }),
        AnySetup::of(EmulateUserAgent { user_agent: user_agent.unwrap_or_default() }),
        AnySetup::of(EmulateTouch { enabled: user_agent.is_some(), max_touch_points: 5 }),
    ];
    commands.extend(is_page.then(|| match screen {
        Some(&Screen { width, height, scale, .. }) => {
            AnySetup::of(EmulateScreen { width, height, device_scale_factor: scale, mobile: user_agent.is_some() })
        }
        None => AnySetup::of(StopEmulatingScreen {}),
    }));
    commands
}
