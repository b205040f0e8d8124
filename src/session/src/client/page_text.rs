//! Keeps a page's words from passing for the tool's own lines.

use domshell_shell::{Io, Writer};

use super::Call;

/// How the lines start that clients and models take for the tool's.
const OWN_LINES: [&str; 8] = ["url:", "title:", "download:", "new tab:", "error:", "[lane:", "[cut after", "✓ "];

impl Call {
    /// The streams for a command that prints a page's words. A shell line gets them exactly, since they may be its
    /// data; a granular tool's reply has a bar before any line that reads like one of the tool's.
    pub fn with_page_text(&self, io: Io) -> Io {
        if !self.is_tool || !io.stdout.is_sink() {
            return io;
        }
        let client = io.stdout.clone();
        Io { stdout: Writer::sink(move |text| client.write(&barred(text))), ..io }
    }
}

fn barred(text: &str) -> String {
    let looks_own = |line: &str| {
        let start = line.trim_start().as_bytes();
        OWN_LINES.iter().any(|own| start.get(..own.len()).is_some_and(|it| it.eq_ignore_ascii_case(own.as_bytes())))
    };
    text.split_inclusive('\n').flat_map(|line| [if looks_own(line) { "| " } else { "" }, line]).collect()
}
