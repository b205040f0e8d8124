//! A call's output as a tool result.

use domshell_protocol::Done;
use rmcp::model::{CallToolResult, ContentBlock};

#[derive(Default)]
pub struct Reply {
    /// News of earlier calls.
    pub preamble: String,
    /// Both streams, in the order that they were written.
    pub text: String,
    pub images: Vec<ContentBlock>,
}

fn ends_like_mark(text: &str) -> bool {
    let inside = text.trim_end().strip_suffix(']').and_then(|text| text.rsplit(']').next());
    inside.is_some_and(|inside| inside.to_lowercase().contains("[lane:"))
}

impl Reply {
    /// Clients take the lane from the very end of the text.
    pub fn finish(mut self, done: &Done, with_lane: bool) -> CallToolResult {
        self.text.truncate(self.text.trim_end_matches('\n').len());
        if self.text.is_empty() && done.status != 0 {
            self.text = format!("(no output; status {})", done.status);
        }
        match done.lane.as_ref().filter(|_| with_lane) {
            Some(lane) => self.add_paragraph(&format!("[lane: {lane}]")),
            None if self.text.is_empty() && self.images.is_empty() => self.add_paragraph("(no output)"),
            // Without a mark of ours after them, a page's last words could pass for one.
            None if ends_like_mark(&self.text) => {
                self.add_paragraph(&done.lane.as_ref().map_or("(no lane)".into(), |lane| format!("[lane: {lane}]")));
            }
            None => {}
        }
        if done.failed { CallToolResult::error(self.content()) } else { CallToolResult::success(self.content()) }
    }

    /// Keeps what was printed before the failure, which tells how far the call got.
    pub fn fail(mut self, error: &anyhow::Error) -> CallToolResult {
        self.add_paragraph(&format!("Error: {error:#}"));
        CallToolResult::error(self.content())
    }

    fn add_paragraph(&mut self, paragraph: &str) {
        let before = self.text.trim_end_matches('\n');
        self.text = if before.is_empty() { paragraph.to_owned() } else { format!("{before}\n\n{paragraph}") };
    }

    fn content(self) -> Vec<ContentBlock> {
        Some(self.preamble + &self.text)
            .filter(|text| !text.is_empty())
            .map(ContentBlock::text)
            .into_iter()
            .chain(self.images)
            .collect()
    }
}
