//! The things that a lane can set in its tabs.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;

use domshell_filters::wording::{clipped, quoted};
use domshell_protocol::{ClientKind, Grant};
use domshell_session::Session;
use domshell_session::oversight::{Holder, Permit};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::emulation::{Media, Screen};
use crate::route::{Action, Route};

/// An effect, which reaches only the sites that its author may reach.
#[derive(Serialize, Deserialize)]
pub struct Rule {
    pub effect: Effect,
    pub grant: Grant,
    pub client: ClientKind,
    pub holder: Holder,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Route(Route),
    Headers {
        origin: Origin,
        headers: BTreeMap<String, String>,
    },
    Credentials {
        origin: Origin,
        login: Login,
    },
    ProxyCredentials(Login),
    Offline,
    Screen(Screen),
    Media(Media),
    Geo {
        place: String,
        script: String,
    },
    Script {
        id: String,
        source: String,
    },
    /// Changes nothing, but has new tabs attached before their first request.
    Har,
}

#[derive(Serialize, Deserialize)]
pub struct Login {
    pub username: String,
    pub password: String,
}

/// Without a value, it takes that of the next address which the lane opens.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Origin(RefCell<Option<String>>);

impl Origin {
    /// Open-ended for an address that has no origin, such as a blank page's.
    pub fn of(url: &Url) -> Self {
        Self(RefCell::new(Some(url.origin()).filter(url::Origin::is_tuple).map(|origin| origin.ascii_serialization())))
    }

    pub fn holds(&self, address: &str) -> bool {
        !self.is_open_ended() && Url::parse(address).is_ok_and(|url| Self::of(&url) == *self)
    }

    pub fn is_open_ended(&self) -> bool {
        self.0.borrow().is_none()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.0.borrow().as_deref().unwrap_or("the next site opened"))
    }
}

impl Rule {
    pub fn is_outside(&self) -> bool {
        self.client != ClientKind::Panel
    }

    /// Whether it holds for a request to `address`, made for one of `pages`.
    pub(crate) fn reaches(&self, session: &Session, address: &str, pages: &[String]) -> bool {
        let sites = session.sites_of(&self.grant, self.client, &self.holder, self.effect.permit());
        sites.without_consent().allows(address) && !pages.iter().any(|page| sites.lacks_consent(page))
    }

    pub(crate) fn settle_origin(&self, url: &Url) {
        if let Effect::Headers { origin, .. } | Effect::Credentials { origin, .. } = &self.effect
            && origin.is_open_ended()
        {
            origin.0.swap(&Origin::of(url).0);
        }
    }
}

impl Effect {
    /// The word by which the user sets and unsets it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Route(_) => "route",
            Self::Headers { .. } => "headers",
            Self::Credentials { .. } | Self::ProxyCredentials(_) => "credentials",
            Self::Offline => "offline",
            Self::Screen(_) => "viewport",
            Self::Media(_) => "media",
            Self::Geo { .. } => "geo",
            Self::Script { .. } => "script",
            Self::Har => "har",
        }
    }

    /// What the user must have allowed where it takes effect.
    pub fn permit(&self) -> Permit {
        match self {
            Self::Script { .. } => Permit::Script,
            Self::Route(Route { action: Action::Answer { body, .. }, .. }) if !body.is_empty() => Permit::Script,
            _ => Permit::Visit,
        }
    }

    pub(crate) fn replaces(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Route(new), Self::Route(old)) => new.pattern == old.pattern && new.types == old.types,
            (Self::Headers { origin: new, .. }, Self::Headers { origin: old, .. })
            | (Self::Credentials { origin: new, .. }, Self::Credentials { origin: old, .. }) => new == old,
            (Self::Script { id: new, .. }, Self::Script { id: old, .. }) => new == old,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    /// Never with a header's value or a password.
    pub fn details(&self) -> String {
        match self {
            Self::Route(route) => route.to_string(),
            Self::Headers { origin, headers } => {
                format!("{} for {origin}", headers.keys().cloned().collect::<Vec<_>>().join(", "))
            }
            Self::Credentials { origin, login } => format!("of {} for {origin}", clipped(&login.username, 80)),
            Self::ProxyCredentials(login) => format!("of {} for the proxy", clipped(&login.username, 80)),
            Self::Offline => "on".into(),
            Self::Screen(screen) => screen.to_string(),
            Self::Media(media) => media.to_string(),
            Self::Geo { place, .. } => place.clone(),
            Self::Script { id, source } => format!("{id} {}", quoted(source, 60)),
            Self::Har => "recording".into(),
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.kind(), self.details())
    }
}
