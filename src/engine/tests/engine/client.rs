//! Who makes a call, and what they get back.

use domshell_protocol::{ClientKind, Grant, LaneChoice};

use super::scripted::Millis;

#[derive(Clone)]
pub struct Client {
    pub kind: ClientKind,
    pub grant: Grant,
    pub lane: LaneChoice,
    pub time_limit_ms: Option<u32>,
}

impl Client {
    /// The command line, with every permission, among the user's own tabs.
    pub fn cli() -> Self {
        Self { kind: ClientKind::Cli, grant: Grant::all(), lane: LaneChoice::Shared, time_limit_ms: None }
    }

    pub fn mcp() -> Self {
        Self { kind: ClientKind::Mcp, time_limit_ms: Some(55_000), ..Self::cli() }
    }

    pub fn panel() -> Self {
        Self { kind: ClientKind::Panel, ..Self::cli() }
    }

    /// As with `--session`.
    pub fn in_lane(self, name: &str) -> Self {
        Self { lane: LaneChoice::Session(name.into()), ..self }
    }

    /// As with `--domains`.
    pub fn kept_to(self, domain: &str) -> Self {
        Self { grant: Grant { domains: Some(vec![domain.into()]), ..self.grant }, ..self }
    }
}

#[derive(Debug, Default)]
pub struct Reply {
    pub stdout: String,
    pub stderr: String,
    pub images: Vec<String>,
    pub status: u8,
    pub failed: bool,
    /// On the virtual clock.
    pub took: Millis,
}

impl Reply {
    /// The call must have succeeded.
    #[track_caller]
    pub fn output(&self) -> &str {
        assert_eq!(self.status, 0, "{self:?}");
        &self.stdout
    }

    /// Without the view of the page that follows a miss.
    pub fn failure(&self) -> (u8, &str) {
        (self.status, self.stderr.split("\n| ").next().unwrap_or_default().trim_end())
    }
}
