//! An agent on a model behind an OpenAI-compatible endpoint, made for small models.

mod calls;
mod conversation;
mod dialect;
mod endpoint;
mod model;
mod prompt;
mod refusal;
mod workspace;

use std::collections::HashMap;

pub use conversation::Conversation;
use conversation::Step;
use domshell_filters::wording::{clipped, counted};
use domshell_session::error::{Result, fail};
use domshell_session::style::Style;
pub use endpoint::{DEFAULT_ENDPOINT, Endpoint};
pub use model::Model;
pub use prompt::Mode;
pub use workspace::Workspace;

use crate::command::Context;

/// The same call with the same result, this many times, is a loop.
const LOOP_LENGTH: usize = 3;
const REPEATED: &str = "You did this before and got the same result. Do something else, or give your answer now.";
const SKIPPED: &str = "Not run, because an earlier command failed.";
const SILENT: &str = "You said nothing. Run a command, or give your answer.";

pub struct Agent<'a> {
    pub cx: &'a Context<'a>,
    pub model: Model<'a>,
    pub mode: Mode,
    pub max_turns: usize,
    pub verbose: bool,
}

impl Agent<'_> {
    /// Gives the model's answer. `start` is a page to open before its first turn.
    pub async fn solve(&mut self, workspace: &mut Workspace, task: &str, start: Option<&str>) -> Result<String> {
        let page = match start {
            Some(url) => Some(workspace.start_at(url).await?),
            None => None,
        };
        let mut conversation = Conversation::new(self.mode, workspace.may_write(), task, page);
        let mut seen: HashMap<(String, String), usize> = HashMap::new();
        for turn in 1..=self.max_turns {
            let reply = self.model.reply(&mut conversation, turn).await?;
            if reply.calls.is_empty() && !reply.words.is_empty() {
                if seen.is_empty() && start.is_none() {
                    self.cx.warn("agent: the model answered without looking at any page");
                }
                return Ok(reply.words);
            }
            self.show_details(&reply.words);
            let (mut results, mut failed) = (Vec::new(), None);
            for call in &reply.calls {
                let line = call.shown();
                self.show_step(turn, &line);
                let (result, has_failed) = workspace.run(call).await;
                self.show_result(&result);
                let times = seen.entry((line, result.clone())).or_default();
                *times += 1;
                results.push(match *times {
                    1 => result,
                    LOOP_LENGTH.. => fail!("stopped: the model keeps repeating one step; try a larger model"),
                    _ => format!("{REPEATED}\n{result}"),
                });
                // The rest may send a form that lacks what this call was to put in.
                if has_failed {
                    failed = Some(results.len() - 1);
                    results.resize(reply.calls.len(), SKIPPED.to_owned());
                    break;
                }
            }
            if results.is_empty() {
                self.show_step(turn, "(no reply)");
                results.push(SILENT.to_owned());
            }
            conversation.record(Step { reply, results, failed });
        }
        fail!("no answer after {}; raise --max-turns or split the task", counted(self.max_turns, "turn"))
    }

    fn show_step(&self, turn: usize, line: &str) {
        let step = format!("[{turn}] {}", clipped(line, 200));
        self.cx.call.progress(&step);
        self.cx.warn(self.cx.paint(Style::Cyan, &step));
    }

    fn show_result(&self, result: &str) {
        if self.verbose {
            self.show_details(result);
        } else {
            self.cx.warn(format_args!("    {}", clipped(result, 100)));
        }
    }

    fn show_details(&self, text: &str) {
        text.lines().filter(|_| self.verbose).for_each(|line| self.cx.warn(format_args!("    {line}")));
    }
}
