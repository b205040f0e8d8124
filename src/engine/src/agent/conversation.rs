//! The messages so far, kept small enough for the model.

use domshell_filters::wording::clipped;
use serde_json::{Value, json};

use super::calls::Reply;
use super::prompt::{self, Mode};

/// In characters.
const RESULT_ROOM: usize = 2400;
const LEAST_ROOM: usize = 300;
/// Of the commands whose results are forgotten, so many are still named.
const MAX_RECALLED: usize = 20;

pub struct Step {
    pub reply: Reply,
    /// One for each of the reply's calls.
    pub results: Vec<String>,
    /// Which call failed. Those after it were not run.
    pub failed: Option<usize>,
}

impl Step {
    fn commands_run(self) -> impl Iterator<Item = String> {
        let run = self.reply.calls.into_iter().take(self.failed.map_or(usize::MAX, |index| index + 1)).enumerate();
        run.map(move |(index, call)| {
            clipped(&call.shown(), 80) + if self.failed == Some(index) { " # failed" } else { "" }
        })
    }
}

/// Until it is shrunk it only grows at its end, so a server can reuse its work on the earlier messages.
pub struct Conversation {
    /// It holds the task too, because a server that drops old messages keeps this one.
    system: String,
    /// Empty for a server that takes none.
    tools: Vec<Value>,
    task: String,
    first_page: Option<String>,
    /// The commands of the steps that had to go.
    forgotten: Vec<String>,
    steps: Vec<Step>,
    room: usize,
    /// Results before this step get a quarter of the room. The first page is step 0.
    old_before: usize,
}

impl Conversation {
    pub fn new(mode: Mode, may_write: bool, task: &str, first_page: Option<String>) -> Self {
        let (system, tools, task) = (prompt::system(may_write, task), prompt::tools(mode, may_write), task.to_owned());
        let (forgotten, steps) = Default::default();
        Self { system, tools, task, first_page, forgotten, steps, room: RESULT_ROOM, old_before: 0 }
    }

    pub fn record(&mut self, step: Step) {
        self.steps.push(step);
    }

    /// Gives up what matters least: the ends of old results, then old steps, then the end of the last result, then
    /// the tools. False when nothing more can go.
    pub fn shrink(&mut self) -> bool {
        if self.old_before < self.steps.len() {
            self.old_before = self.steps.len();
        } else if self.steps.len() > 1 {
            self.forgotten.extend(self.steps.drain(..self.steps.len() / 2).flat_map(Step::commands_run));
            self.forgotten.drain(..self.forgotten.len().saturating_sub(MAX_RECALLED));
            (self.first_page, self.old_before) = (None, self.steps.len());
        } else if self.room > LEAST_ROOM && (self.first_page.is_some() || !self.steps.is_empty()) {
            self.room /= 2;
        } else {
            return self.drop_tools();
        }
        true
    }

    /// False if there were none.
    pub fn drop_tools(&mut self) -> bool {
        !std::mem::take(&mut self.tools).is_empty()
    }

    pub fn request(&self) -> Value {
        if self.tools.is_empty() {
            json!({ "messages": self.messages() })
        } else {
            json!({ "messages": self.messages(), "tools": self.tools })
        }
    }

    fn messages(&self) -> Vec<Value> {
        let room = |taken: usize| if taken < self.old_before { self.room / 4 } else { self.room };
        let task = match (&self.first_page, self.forgotten.join("\n$ ")) {
            (Some(page), _) => format!("This page is open:\n{}\n\nTask: {}", cut(page, room(0)), self.task),
            (None, done) if done.is_empty() => self.task.clone(),
            (None, done) => {
                format!("You ran these, whose results are no longer shown:\n$ {done}\n\nTask: {}", self.task)
            }
        };
        let mut messages = vec![message("system", &self.system), message("user", &task)];
        for (taken, Step { reply, results, .. }) in (1..).zip(&self.steps) {
            let results = results.iter().map(|result| cut(result, room(taken)));
            if reply.is_native && !self.tools.is_empty() {
                let calls: Vec<_> = reply.calls.iter().map(|call| call.as_native()).collect();
                messages.push(json!({ "role": "assistant", "content": "", "tool_calls": calls }));
                let answered = reply.calls.iter().zip(results);
                messages.extend(
                    answered.map(|(it, text)| json!({ "role": "tool", "tool_call_id": it.id, "content": text })),
                );
            } else {
                // A model that writes its calls as text has a template that may know no tool messages.
                let lines: Vec<_> = reply.calls.iter().map(|call| format!("$ {}", call.shown())).collect();
                messages.push(message("assistant", &lines.join("\n")));
                messages.push(message("user", &format!("Result:\n{}", results.collect::<Vec<_>>().join("\n"))));
            }
        }
        messages
    }
}

fn message(role: &str, content: &str) -> Value {
    json!({ "role": role, "content": content })
}

fn cut(text: &str, room: usize) -> String {
    if text.chars().nth(room).is_none() {
        return text.to_owned();
    }
    format!("{}\n[cut; find the rest with: text | grep -i WORD]", text.chars().take(room).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_steps(count: usize) -> Conversation {
        let mut conversation = Conversation::new(Mode::Full, false, "count the teas", Some("p".repeat(3000)));
        for step in 1..=count {
            let reply = Reply::read(&json!({ "content": format!("$ open page{step}.test") }), step);
            conversation.record(Step { reply, results: vec!["r".repeat(3000)], failed: None });
        }
        conversation
    }

    #[test]
    fn a_step_leaves_the_earlier_messages_as_they_were() {
        assert!(after_steps(6).messages().starts_with(&after_steps(2).messages()));
    }

    #[test]
    fn a_forgotten_step_is_not_passed_off_as_a_success() {
        let mut conversation = after_steps(2);
        let call = |line| json!({ "function": { "name": "domshell_execute", "arguments": { "command": line } } });
        let reply = Reply::read(&json!({ "tool_calls": [call("fill Nope Ann"), call("click Send")] }), 1);
        conversation.steps[0] = Step { reply, results: vec![String::new(); 2], failed: Some(0) };
        while conversation.shrink() {}
        let text = conversation.request()["messages"][1].to_string();
        assert!(text.contains("fill Nope Ann # failed") && !text.contains("click Send"), "{text}");
    }

    #[test]
    fn shrinking_ends_and_keeps_the_task_and_every_command() {
        let mut conversation = after_steps(8);
        let mut size = conversation.request().to_string().len();
        while conversation.shrink() {
            let request = conversation.request();
            let text = request.to_string();
            assert!(text.len() < std::mem::replace(&mut size, text.len()));
            assert!((0..2).all(|at| request["messages"][at]["content"].as_str().unwrap().ends_with("count the teas")));
            assert!((1..=8).all(|step| text.contains(&format!("$ open page{step}.test"))));
        }
        assert!(size < 1500, "{size}");
    }
}
