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
    steps: Vec<(Reply, Vec<String>)>,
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

    /// `results` has one for each of the reply's calls.
    pub fn record(&mut self, reply: Reply, results: Vec<String>) {
        self.steps.push((reply, results));
    }

    /// Gives up what matters least: the ends of old results, then old steps, then the end of the last result, then
    /// the tools. False when nothing more can go.
    pub fn shrink(&mut self) -> bool {
        if self.old_before < self.steps.len() {
            self.old_before = self.steps.len();
        } else if self.steps.len() > 1 {
            let calls = self.steps.drain(..self.steps.len() / 2).flat_map(|(reply, _)| reply.calls);
            self.forgotten.extend(calls.map(|call| clipped(&call.shown(), 80)));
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
        for (taken, (reply, results)) in (1..).zip(&self.steps) {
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
            conversation.record(reply, vec!["r".repeat(3000)]);
        }
        conversation
    }

    #[test]
    fn a_step_leaves_the_earlier_messages_as_they_were() {
        assert!(after_steps(6).messages().starts_with(&after_steps(2).messages()));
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
