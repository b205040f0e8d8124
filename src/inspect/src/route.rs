//! Which requests a route catches, and what it does with them.

use std::cell::OnceCell;
use std::fmt;

use domshell_filters::wording::clipped;
use domshell_session::error::{Error, Result};
use globset::{Glob, GlobMatcher};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Route {
    pub pattern: UrlPattern,
    /// Every type when empty.
    pub types: Vec<String>,
    pub action: Action,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Continue,
    Abort,
    Answer { status: u16, content_type: Option<String>, body: String },
}

/// A part of an address; or with `*`, a glob for its end, with or without the query.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct UrlPattern {
    pub typed: String,
    #[serde(skip)]
    glob: OnceCell<Option<GlobMatcher>>,
}

impl UrlPattern {
    pub fn parse(typed: &str) -> Result<Self> {
        let pattern = Self { typed: typed.to_owned(), glob: OnceCell::new() };
        if typed.len() > 2000 || (typed.contains('*') && pattern.glob().is_none()) {
            return Err(Error::Usage(format!("'{}' is not a pattern such as '**/api/*'", clipped(typed, 80))));
        }
        Ok(pattern)
    }

    pub fn matches(&self, url: &str) -> bool {
        match self.glob() {
            Some(glob) => glob.is_match(url) || url.split_once('?').is_some_and(|(path, _)| glob.is_match(path)),
            None => url.contains(&self.typed),
        }
    }

    fn glob(&self) -> Option<&GlobMatcher> {
        let compile = || {
            let literal = |part: &str| part.replace('[', "[[]").replace('?', "[?]");
            let parts: Vec<_> = self.typed.split('*').filter(|part| !part.is_empty()).map(literal).collect();
            let end = if self.typed.ends_with('*') && !parts.is_empty() { "*" } else { "" };
            let glob = Glob::new(&format!("*{}{end}", parts.join("*")));
            glob.ok().filter(|_| self.typed.contains('*')).map(|glob| glob.compile_matcher())
        };
        self.glob.get_or_init(compile).as_ref()
    }
}

impl PartialEq for UrlPattern {
    fn eq(&self, other: &Self) -> bool {
        self.typed == other.typed
    }
}

impl Route {
    pub(crate) fn catches(&self, url: &str, resource_type: &str) -> bool {
        // Chrome calls a paused fetch an XHR.
        let is_it = |wanted: &String| wanted == resource_type || (wanted == "fetch" && resource_type == "xhr");
        (self.types.is_empty() || self.types.iter().any(is_it)) && self.pattern.matches(url)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", clipped(&self.pattern.typed, 200))?;
        if !self.types.is_empty() {
            write!(out, " ({})", self.types.join(","))?;
        }
        match &self.action {
            Action::Continue => write!(out, ": let through"),
            Action::Abort => write!(out, ": abort"),
            Action::Answer { status, body, .. } => write!(out, ": answer {status} with {} bytes", body.len()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_match_as_people_mean_them() {
        let url = "https://shop.test/api/users.json?ids[]=1";
        let matches = |typed| UrlPattern::parse(typed).unwrap().matches(url);
        for typed in ["*", "**", "/api/", "**/api/*", "*.json", "*.{png,json}", "shop.test/*", "*?ids[]=*", url] {
            assert!(matches(typed), "{typed}");
        }
        for typed in ["**/api", "*.js", "/other/", "http://*", "*/users?json"] {
            assert!(!matches(typed), "{typed}");
        }
        assert!(UrlPattern::parse("*.{png").is_err());
    }
}
