//! The panel's conversation with the engine: what to send and show for each key and each message.

use std::collections::VecDeque;

use domshell_protocol::{
    Ask, ClientKind, ClientMessage, Done, EngineMessage, Grant, Hello, Input, LaneChoice, PageChoice, Run, RunOptions,
    Stream, Terminal,
};
use domshell_session::style::wrapped;
use serde::Serialize;

use super::editor::{Editor, Intent};
use super::keys::Key;
use super::view::{self, Frame, Prompt, Size};

/// The last escape that `clear` prints. It leaves the cursor at the start of a row.
const END_OF_CLEAR: &str = "\x1b[3J";

/// Work for the page around the session, in order.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Effect {
    Send {
        message: ClientMessage,
    },
    Print {
        text: String,
    },
    Clear,
    Image {
        mime: String,
        data: String,
    },
    Ask {
        ask_id: u64,
        ask: Ask,
    },
    /// What is printed from here on names paths as seen from `cwd`.
    Origin {
        cwd: String,
        line: String,
    },
    /// A wait begins that lasts until `Finished`.
    Waiting {
        message: String,
    },
    Progress {
        message: String,
    },
    Finished {
        cwd: String,
    },
    /// Commands act on this page from now on.
    Page {
        page: PageChoice,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// Looking whether the place where the panel was left is still there.
    Returning,
    Connecting,
    Editing,
    Completing,
    Running,
}

pub struct Session {
    pub size: Size,
    state: State,
    editor: Editor,
    prompt: Prompt,
    /// The call whose answer is awaited. Answers to earlier ones are dropped.
    call: u64,
    /// Keys pressed while waiting for the engine.
    typed_ahead: VecDeque<Key>,
    is_mid_row: bool,
    effects: Vec<Effect>,
}

impl Session {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            state: State::Connecting,
            editor: Editor::default(),
            prompt: Prompt::default(),
            call: 0,
            typed_ahead: VecDeque::new(),
            is_mid_row: false,
            effects: Vec::new(),
        }
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// What follows the output. Nothing while a command runs.
    pub fn frame(&self) -> Option<Frame> {
        let is_shown = self.state != State::Running && !self.prompt.cwd.is_empty();
        is_shown.then(|| self.prompt.frame(&self.editor, self.size))
    }

    /// A command that was under way is reported, never sent again.
    pub fn disconnect(&mut self) {
        if self.state == State::Running {
            self.typed_ahead.clear();
            self.report("The extension restarted, so this command may not have finished.");
        }
        self.state = State::Connecting;
        self.effects.push(Effect::Waiting { message: "Reconnecting".to_owned() });
    }

    pub fn connect(&mut self, window: i64) {
        let hello = Hello::new(ClientKind::Panel, "side panel", Grant::all());
        self.send(ClientMessage::Hello(Hello { window: Some(window), ..hello }));
        if self.prompt.cwd.is_empty() {
            self.state = State::Returning;
            self.run(Input::Commands(vec![vec!["cd".into(), ".".into()]]));
        } else {
            // Running nothing tells where the shell stands.
            self.run(Input::Commands(Vec::new()));
        }
    }

    pub fn press(&mut self, key: Key) {
        if key == Key::Interrupt {
            self.typed_ahead.clear();
            match self.state {
                State::Running => return self.interrupt(),
                State::Completing => self.state = State::Editing,
                State::Returning | State::Connecting | State::Editing => {}
            }
        }
        self.typed_ahead.push_back(key);
        self.catch_up();
    }

    pub fn receive(&mut self, message: EngineMessage) {
        match message {
            EngineMessage::Output { .. } if self.state != State::Running => {}
            EngineMessage::Output { stream: Stream::Stdout, text, .. } => self.print(text),
            EngineMessage::Output { stream: Stream::Stderr, text, .. } => self.print_error(&text),
            EngineMessage::Image { mime, data, .. } => {
                self.end_row();
                self.effects.push(Effect::Image { mime, data });
            }
            EngineMessage::Progress { message, .. } => self.effects.push(Effect::Progress { message }),
            EngineMessage::Page { page } => self.effects.push(Effect::Page { page }),
            EngineMessage::Ask { ask_id, ask } => self.effects.push(Effect::Ask { ask_id, ask }),
            EngineMessage::Done(done) if done.id == self.call => self.finish(done),
            EngineMessage::Completions { id, start, candidates }
                if id == self.call && self.state == State::Completing =>
            {
                self.complete(start, &candidates);
            }
            EngineMessage::History { id, lines } if id == self.call => self.editor.history.load(lines),
            EngineMessage::Refused { reason } => self.report(&reason),
            _ => {}
        }
        self.catch_up();
    }

    fn catch_up(&mut self) {
        while self.state == State::Editing
            && let Some(key) = self.typed_ahead.pop_front()
        {
            match self.editor.press(key) {
                Some(Intent::Run) => self.submit(),
                Some(Intent::Complete) => {
                    self.call += 1;
                    self.state = State::Completing;
                    let line = self.editor.line.before.clone();
                    self.send(ClientMessage::Complete { id: self.call, line, lane: LaneChoice::Shared });
                }
                Some(Intent::ClearScreen) => self.effects.push(Effect::Clear),
                Some(Intent::Abandon) => {
                    self.print_line("^C");
                    self.editor.take();
                }
                None => {}
            }
        }
    }

    fn submit(&mut self) {
        self.print_line("");
        let source = self.editor.take();
        if source.trim().is_empty() {
            return;
        }
        self.editor.history.push(&source);
        self.effects.push(Effect::Origin { cwd: self.prompt.cwd.clone(), line: source.clone() });
        self.effects.push(Effect::Waiting { message: source.split_whitespace().next().unwrap_or_default().to_owned() });
        self.run(Input::Script { source, args: Vec::new() });
        self.state = State::Running;
    }

    fn run(&mut self, input: Input) {
        self.call += 1;
        let terminal = Some(Terminal { columns: self.size.columns, color: true });
        let options = RunOptions { terminal, ..RunOptions::default() };
        self.send(ClientMessage::Run(Run { id: self.call, input, lane: LaneChoice::Shared, options }));
    }

    fn interrupt(&mut self) {
        self.print("^C\n".to_owned());
        self.send(ClientMessage::Cancel { id: self.call });
    }

    fn finish(&mut self, done: Done) {
        if self.state == State::Returning && (done.failed || done.cwd == "~") {
            self.state = State::Connecting;
            return self.run(Input::Commands(vec![vec!["here".into()]]));
        }
        self.end_row();
        self.prompt = Prompt { cwd: done.cwd, failed: done.status != 0 && self.state == State::Running };
        self.state = State::Editing;
        self.effects.push(Effect::Finished { cwd: self.prompt.cwd.clone() });
        self.send(ClientMessage::History { id: self.call, lane: LaneChoice::Shared });
    }

    fn complete(&mut self, start: usize, candidates: &[String]) {
        self.state = State::Editing;
        if !self.editor.complete(start, candidates) && !candidates.is_empty() {
            self.print_line("");
            self.effects.push(Effect::Origin { cwd: self.prompt.cwd.clone(), line: self.editor.line.before.clone() });
            self.print(view::candidate_table(candidates, self.size.columns));
        }
    }

    /// Leaves the prompt and the line in the scrollback.
    fn print_line(&mut self, mark: &str) {
        self.print(format!("{}{mark}\n", self.prompt.transcript(&self.editor, self.size.columns)));
    }

    fn report(&mut self, problem: &str) {
        self.end_row();
        self.print_error(&format!("{problem}\n"));
    }

    fn print_error(&mut self, text: &str) {
        let rows: String = text.split_inclusive('\n').map(|line| wrapped(line, self.size.columns, 0)).collect();
        self.print(format!("\x1b[31m{rows}\x1b[0m"));
        self.is_mid_row = !text.ends_with('\n');
    }

    fn end_row(&mut self) {
        if self.is_mid_row {
            self.print("\n".to_owned());
        }
    }

    fn print(&mut self, text: String) {
        self.is_mid_row = !text.ends_with('\n') && !text.ends_with(END_OF_CLEAR);
        self.effects.push(Effect::Print { text });
    }

    fn send(&mut self, message: ClientMessage) {
        self.effects.push(Effect::Send { message });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn connected() -> Session {
        let mut session = Session::new(Size { columns: 40, rows: 20 });
        session.connect(1);
        finish(&mut session);
        session
    }

    fn finish(session: &mut Session) {
        let done = Done { id: session.call, status: 0, failed: false, lane: None, cwd: "~/tabs".into() };
        session.receive(EngineMessage::Done(done));
    }

    fn press(session: &mut Session, events: &[&str]) {
        events.iter().filter_map(|event| Key::decode(event)).for_each(|key| session.press(key));
    }

    fn scripts_sent(session: &mut Session) -> Vec<String> {
        let script = |effect| match effect {
            Effect::Send { message: ClientMessage::Run(Run { input: Input::Script { source, .. }, .. }) } => {
                Some(source)
            }
            _ => None,
        };
        session.take_effects().into_iter().filter_map(script).collect()
    }

    #[test]
    fn keys_typed_ahead_wait_their_turn() {
        let mut session = connected();
        press(&mut session, &["ls", "\r", "cd ma", "\t", "\r"]);
        assert_eq!(scripts_sent(&mut session), ["ls"]);
        finish(&mut session);
        session.receive(EngineMessage::Completions { id: session.call, start: 3, candidates: vec!["main/".into()] });
        assert_eq!(scripts_sent(&mut session), ["cd main/"]);
    }

    #[test]
    fn an_interrupt_cancels_the_command_and_drops_what_was_typed_ahead() {
        let mut session = connected();
        press(&mut session, &["sleep 9", "\r", "close", "\r", "\x03"]);
        assert_eq!(session.take_effects().pop(), Some(Effect::Send { message: ClientMessage::Cancel { id: 2 } }));
        finish(&mut session);
        assert_eq!(scripts_sent(&mut session), [""; 0]);
    }

    #[test]
    fn a_restart_replays_nothing() {
        let mut session = connected();
        press(&mut session, &["click buy_btn", "\r", "click pay_btn", "\r"]);
        session.take_effects();
        session.disconnect();
        session.connect(1);
        finish(&mut session);
        assert_eq!(scripts_sent(&mut session), [""; 0]);
        assert!(session.frame().is_some());
    }

    #[test]
    fn no_run_of_keys_panics_on_any_screen() {
        let events = [
            "a", " ", "日", "\u{301}", "\u{200d}", "👩", "🇯", "'", "\r", "\x1b\r", "\x7f", "\x04", "\x02", "\x06",
            "\x01", "\x05", "\x1bb", "\x1bd", "\x17", "\x19", "\x14", "\x1f", "\x10", "\x0e", "\x12", "\x1b",
        ];
        let mut seed = 1_u32;
        for columns in 1..20 {
            let mut session = connected();
            session.size = Size { columns, rows: columns % 7 };
            for _ in 0..500 {
                seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                press(&mut session, &[events[(seed >> 16) as usize % events.len()]]);
                finish(&mut session);
                assert!(session.frame().is_some());
            }
        }
    }
}
