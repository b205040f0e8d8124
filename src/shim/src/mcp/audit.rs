//! The audit log: the engine's lines with a time stamp, in a file that only the user can read.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

use crate::home::Home;
use crate::platform;

/// A longer log is renamed to `NAME.1`, replacing the one before it.
const ROTATION_BYTES: u64 = 16 << 20;

pub struct AuditLog {
    path: PathBuf,
}

impl AuditLog {
    /// Fails now, before anything has run, if the log cannot be written.
    pub fn open(home: &Home, path: Option<&Path>) -> Result<Self> {
        if path.is_none() {
            home.create()?;
        }
        let log = Self { path: path.map_or_else(|| home.audit_log(), Path::to_owned) };
        log.file()?;
        Ok(log)
    }

    pub fn record(&self, line: &str) {
        self.record_at(None, line);
    }

    /// `at_ms` counts from the Unix epoch. The engine's lines come later than what they tell of.
    pub fn record_at(&self, at_ms: Option<u64>, line: &str) {
        let now = SystemTime::now();
        let then = at_ms.and_then(|ms| SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(ms)));
        if let Err(error) = self.append(&stamped(then.map_or(now, |then| then.min(now)), line)) {
            crate::report(&error);
        }
    }

    /// One write in append mode, so that the lines of several processes never mix.
    fn append(&self, entry: &str) -> Result<()> {
        let mut file = self.file()?;
        file.write_all(entry.as_bytes()).context("cannot write the audit log")?;
        if file.metadata()?.len() > ROTATION_BYTES {
            fs::rename(&self.path, self.path.with_added_extension("1")).context("cannot rotate the audit log")?;
        }
        Ok(())
    }

    fn file(&self) -> Result<File> {
        let open = || {
            let file = File::options().append(true).create(true).open(&self.path)?;
            if file.metadata()?.is_file() {
                platform::set_mode(&file, 0o600)?;
            }
            std::io::Result::Ok(file)
        };
        open().with_context(|| {
            format!("cannot write the audit log {}; name another with --log-file", self.path.display())
        })
    }
}

fn stamped(time: SystemTime, line: &str) -> String {
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    format!("[{}] {}\n", humantime::format_rfc3339_millis(time), line.replace(breaks_line, " "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_always_one_line() {
        let entry = stamped(SystemTime::UNIX_EPOCH, "EXECUTE: a\r\n[forged]\u{2028}b");
        assert_eq!(entry, "[1970-01-01T00:00:00.000Z] EXECUTE: a  [forged] b\n");
    }
}
