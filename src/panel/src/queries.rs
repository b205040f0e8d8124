//! The commands that the page runs for itself, beside the terminal's and unseen.

use std::collections::BTreeMap;

use domshell_protocol::{EngineMessage, Stream};

/// Far above the ids of the terminal's calls.
const FIRST_ID: u64 = 1 << 40;

/// What a query printed, or why it failed.
pub type Answer = Result<String, String>;

#[derive(Default)]
pub struct Queries {
    /// Stdout and stderr so far, by the page's number for the query.
    open: BTreeMap<u32, (String, String)>,
}

impl Queries {
    /// Gives the id for its call.
    pub fn begin(&mut self, number: u32) -> u64 {
        self.open.insert(number, Default::default());
        FIRST_ID + u64::from(number)
    }

    /// The number of the query that a message belongs to, if any.
    pub fn number_of(message: &EngineMessage) -> Option<u32> {
        let id = match message {
            EngineMessage::Output { id, .. } | EngineMessage::Progress { id, .. } => id,
            EngineMessage::Done(done) => &done.id,
            _ => return None,
        };
        id.checked_sub(FIRST_ID)?.try_into().ok()
    }

    /// The answer, once it is whole.
    pub fn receive(&mut self, number: u32, message: EngineMessage) -> Option<Answer> {
        let (stdout, stderr) = self.open.get_mut(&number)?;
        match message {
            EngineMessage::Output { stream: Stream::Stdout, text, .. } => *stdout += &text,
            EngineMessage::Output { stream: Stream::Stderr, text, .. } => *stderr += &text,
            EngineMessage::Done(done) => {
                let (stdout, stderr) = self.open.remove(&number)?;
                return Some(if done.status == 0 { Ok(stdout) } else { Err(stderr.trim_end().to_owned()) });
            }
            _ => {}
        }
        None
    }

    /// The numbers of those that will now get no answer.
    pub fn abandon(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.open).into_keys().collect()
    }
}
