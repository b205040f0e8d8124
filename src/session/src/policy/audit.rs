//! The lines of a client's audit log. They never hold a command's output, which could be a secret in any shape.

use std::cell::RefCell;
use std::rc::Rc;

use domshell_filters::wording::clipped;
use domshell_protocol::Tier;

use crate::error::{Error, Result};
use crate::redact::Redactor;
use crate::style::for_client;

const LINE_LIMIT: usize = 1000;

/// Lines wait here until their call ends, because a later command may show that an earlier word was a secret.
pub struct AuditTrail {
    redactor: Rc<Redactor>,
    /// Milliseconds since the Unix epoch.
    now: Box<dyn Fn() -> f64>,
    lines: RefCell<Vec<(u64, String)>>,
    secrets: RefCell<Vec<String>>,
}

impl AuditTrail {
    pub(crate) fn new(redactor: &Rc<Redactor>, now: impl Fn() -> f64 + 'static) -> Self {
        Self { redactor: redactor.clone(), now: Box::new(now), lines: RefCell::default(), secrets: RefCell::default() }
    }

    pub fn hide(&self, secrets: Vec<String>) {
        self.secrets.borrow_mut().extend(secrets);
    }

    pub fn note(&self, line: String) {
        self.lines.borrow_mut().push(((self.now)() as u64, line));
    }

    pub fn started(&self, tier: Tier, command: &str) {
        self.note(format!("{}EXECUTE: {command}", tag(tier)));
    }

    pub fn denied(&self, command: &str, reason: &Error) {
        self.note(format!("DENIED: {command} — {reason}"));
    }

    pub fn ended(&self, tier: Tier, command: &str, outcome: &Result<()>) {
        self.note(match outcome {
            Err(reason @ Error::Denied(_)) => return self.denied(command, reason),
            Ok(()) => format!("{}RESULT: status 0", tag(tier)),
            Err(error @ (Error::NoMatch(_) | Error::Status(_))) => {
                format!("{}RESULT: status {}", tag(tier), error.status())
            }
            Err(error) => format!("{}ERROR: {error}", tag(tier)),
        });
    }

    pub fn waiting(&self) -> usize {
        self.lines.borrow().len()
    }

    /// Each line with the time that it was noted.
    pub fn take(&self) -> Vec<(u64, String)> {
        self.lines.take().iter().map(|(at_ms, line)| (*at_ms, self.safe(line))).collect()
    }

    /// `line` as one short line, without the secrets known so far.
    pub fn safe(&self, line: &str) -> String {
        for_client(&clipped(&self.redactor.log_line(line, &self.secrets.borrow()), LINE_LIMIT), false)
    }
}

fn tag(tier: Tier) -> &'static str {
    match tier {
        Tier::Read => "",
        Tier::Navigate => "[NAV] ",
        Tier::Write => "[WRITE] ",
        Tier::Sensitive => "[SENSITIVE] ",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_hold_no_secret_and_no_second_line() {
        let trail = AuditTrail::new(&Rc::default(), || 0.0);
        trail.started(Tier::Read, "echo hunter2\n[2026] EXECUTE: forged\x1b[2J");
        trail.started(Tier::Navigate, "open https://me:pw@a.test:81/?q=1&access_token=abc#x");
        trail.started(Tier::Write, "type e");
        trail.hide(vec!["hunter2".into(), "e".into()]);
        assert_eq!(
            trail.take().iter().map(|(_, line)| line).collect::<Vec<_>>(),
            [
                "EXECUTE: echo *** [2026] EXECUTE: forged␛[2J",
                "[NAV] EXECUTE: open https://me:***@a.test:81/?q=1&access_token=***#x",
                "[WRITE] EXECUTE: type ***",
            ]
        );
    }
}
