//! The panel's conversation with the engine: what to send and show for each key and each message.

use std::collections::VecDeque;

use domshell_protocol::{
    Ask, ClientKind, ClientMessage, Done, EngineMessage, Grant, Hello, Input, LaneChoice, PageChoice, Run, RunOptions,
    Stream, Terminal,
};
use domshell_session::redact::masked;
use domshell_session::style::wrapped;
use serde::Serialize;

use super::editor::{Editor, Intent};
use super::keys::Key;
use super::order::Order;
use super::queries::{Answer, Queries};
use super::view::{self, Frame, Prompt, Size};
use super::wrap::{END_OF_CLEAR, Wrapper};

const GREETING: &str = "\x1b[1mdomshell\x1b[0m: the browser as a filesystem.\n\
                        \x1b[90mTry ls, or help. Tab completes.\nEach button above types a command.\x1b[0m\n\n";
const RESTARTED: &str = "The extension restarted, so this command may not have finished.";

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
        /// A line ran to its end, with status 0.
        succeeded: bool,
    },
    Answer {
        number: u32,
        answer: Answer,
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
    /// The latest of the shell's tabs that the page has found closed.
    pub closed_tab: Option<i64>,
    page: Option<PageChoice>,
    state: State,
    editor: Editor,
    prompt: Prompt,
    /// The call whose answer is awaited. Answers to earlier ones are dropped.
    call: u64,
    /// Keys pressed while waiting for the engine.
    typed_ahead: VecDeque<Key>,
    /// Those of the line that is running, which its output must not show.
    secrets: Vec<String>,
    /// Lines that the running command may yet rewrite.
    draft: String,
    queries: Queries,
    wrapper: Wrapper,
    is_mid_row: bool,
    effects: Vec<Effect>,
}

impl Session {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            closed_tab: None,
            page: None,
            state: State::Connecting,
            editor: Editor::default(),
            prompt: Prompt::default(),
            call: 0,
            typed_ahead: VecDeque::new(),
            secrets: Vec::new(),
            draft: String::new(),
            queries: Queries::default(),
            wrapper: Wrapper::default(),
            is_mid_row: false,
            effects: Vec::new(),
        }
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// What follows the output: the prompt, or a running command's draft.
    pub fn frame(&self) -> Option<Frame> {
        if self.state == State::Running {
            return (!self.draft.is_empty()).then(|| Frame::of_draft(&self.draft, self.size));
        }
        (!self.prompt.cwd.is_empty()).then(|| self.prompt().frame(&self.editor, self.size))
    }

    fn prompt(&self) -> Prompt {
        let is_tab_closed = self.closed_tab.is_some_and(|tab| self.page == Some(PageChoice::Tab(tab)));
        Prompt { is_tab_closed, ..self.prompt.clone() }
    }

    /// A command that was under way is reported, never sent again.
    pub fn disconnect(&mut self) {
        if self.state == State::Running {
            self.typed_ahead.clear();
            self.report(RESTARTED);
        }
        for number in self.queries.abandon() {
            self.effects.push(Effect::Answer { number, answer: Err(RESTARTED.to_owned()) });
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

    /// Runs a line as if it had been typed, and leaves the editor's own as it is. False while the shell is busy.
    pub fn order(&mut self, order: Order) -> bool {
        if !matches!(self.state, State::Editing | State::Completing) {
            return false;
        }
        let line = order.line(&self.prompt.cwd);
        self.print_wrapped(&format!("{}\n", self.prompt().transcript_of(&line, self.size.columns)));
        self.secrets = order.secrets();
        self.begin(line, order.into_input(&self.prompt.cwd));
        true
    }

    pub fn query(&mut self, number: u32, words: Vec<String>) {
        if self.state == State::Connecting {
            return self.effects.push(Effect::Answer { number, answer: Err("Not connected yet; try again.".into()) });
        }
        let (id, input) = (self.queries.begin(number), Input::Commands(vec![words]));
        self.send(ClientMessage::Run(Run { id, input, lane: LaneChoice::Shared, options: RunOptions::default() }));
    }

    pub fn receive(&mut self, message: EngineMessage) {
        if let Some(number) = Queries::number_of(&message) {
            let answer = self.queries.receive(number, message);
            return self.effects.extend(answer.map(|answer| Effect::Answer { number, answer }));
        }
        match message {
            EngineMessage::Output { .. } if self.state != State::Running => {}
            EngineMessage::Output { stream: Stream::Stdout, text, .. } => self.print_wrapped(&self.hidden(text)),
            EngineMessage::Output { stream: Stream::Stderr, text, .. } => self.print_error(&self.hidden(text)),
            EngineMessage::Draft { id, text } if id == self.call => self.draft = text,
            EngineMessage::Image { mime, data, .. } => {
                self.end_row();
                self.effects.push(Effect::Image { mime, data });
            }
            EngineMessage::Progress { message, .. } => {
                self.effects.push(Effect::Progress { message: self.hidden(message) });
            }
            EngineMessage::Page { page } => {
                self.page = Some(page);
                self.effects.push(Effect::Page { page });
            }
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
        self.begin(source.clone(), Input::Script { source, args: Vec::new() });
    }

    fn begin(&mut self, line: String, input: Input) {
        if self.secrets.is_empty() {
            self.editor.history.push(&line);
        }
        let message = line.split_whitespace().next().unwrap_or_default().to_owned();
        self.effects.push(Effect::Origin { cwd: self.prompt.cwd.clone(), line });
        self.effects.push(Effect::Waiting { message });
        self.draft.clear();
        self.run(input);
        self.state = State::Running;
    }

    fn run(&mut self, input: Input) {
        self.call += 1;
        let terminal = Some(Terminal { columns: self.size.columns, color: true });
        let options = RunOptions { terminal, ..RunOptions::default() };
        self.send(ClientMessage::Run(Run { id: self.call, input, lane: LaneChoice::Shared, options }));
    }

    fn interrupt(&mut self) {
        // It would come before the lines of a draft, which are still to be printed.
        if self.draft.is_empty() {
            self.print("^C\n".to_owned());
        }
        self.send(ClientMessage::Cancel { id: self.call });
    }

    fn finish(&mut self, done: Done) {
        if self.state == State::Returning && (done.failed || done.cwd == "~") {
            self.state = State::Connecting;
            return self.run(Input::Commands(vec![vec!["here".into()]]));
        }
        self.end_row();
        // Not before, since a panel opens from no width.
        if self.prompt.cwd.is_empty() {
            self.print_wrapped(GREETING);
        }
        let was_line = self.state == State::Running;
        self.prompt = Prompt { cwd: done.cwd, failed: was_line && done.status != 0, ..Prompt::default() };
        self.state = State::Editing;
        self.secrets.clear();
        self.effects.push(Effect::Finished { cwd: self.prompt.cwd.clone(), succeeded: was_line && done.status == 0 });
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
        self.print(format!("{}{mark}\n", self.prompt().transcript(&self.editor, self.size.columns)));
    }

    fn report(&mut self, problem: &str) {
        self.end_row();
        self.print_error(&format!("{problem}\n"));
    }

    fn hidden(&self, text: String) -> String {
        if self.secrets.is_empty() { text } else { masked(&text, &self.secrets) }
    }

    /// Good news comes on stderr too, where stdout is a file.
    fn print_error(&mut self, text: &str) {
        let paint = |line: &str| {
            let color = if line.starts_with('✓') { 32 } else { 31 };
            format!("\x1b[{color}m{}\x1b[0m", wrapped(line, self.size.columns, 0))
        };
        self.print_wrapped(&text.split_inclusive('\n').map(paint).collect::<String>());
        self.is_mid_row = !text.ends_with('\n');
    }

    fn end_row(&mut self) {
        if self.is_mid_row {
            self.print("\n".to_owned());
        }
    }

    /// For the panel's own text, which ends its row.
    fn print(&mut self, text: String) {
        self.wrapper = Wrapper::default();
        self.is_mid_row = false;
        self.effects.push(Effect::Print { text });
    }

    fn print_wrapped(&mut self, text: &str) {
        self.is_mid_row = !text.ends_with('\n') && !text.ends_with(END_OF_CLEAR);
        let text = self.wrapper.wrap(text, self.size.columns);
        self.effects.push(Effect::Print { text });
    }

    fn send(&mut self, message: ClientMessage) {
        self.effects.push(Effect::Send { message });
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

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

    fn order(session: &mut Session, order: serde_json::Value) -> bool {
        session.order(serde_json::from_value(order).unwrap())
    }

    #[test]
    fn a_button_quotes_its_words_waits_for_no_command_and_keeps_the_draft() {
        let mut session = connected();
        press(&mut session, &["echo half"]);
        assert!(order(&mut session, json!({ "words": ["script", "show", "a; $(b)"], "file": "it's.sh" })));
        assert!(!order(&mut session, json!({ "words": ["pick"] })));
        finish(&mut session);
        press(&mut session, &["\r"]);
        assert_eq!(scripts_sent(&mut session), [r"script show 'a; $(b)' > './it'\''s.sh'", "echo half"]);
    }

    #[test]
    fn a_secret_is_sent_but_neither_shown_nor_recalled() {
        let mut session = connected();
        order(&mut session, json!({ "words": ["echo", { "secret": "hunter22" }] }));
        session.receive(EngineMessage::Output { id: session.call, stream: Stream::Stdout, text: "hunter22\n".into() });
        finish(&mut session);
        let holding: Vec<_> =
            session.take_effects().into_iter().filter(|effect| json!(effect).to_string().contains("hunter")).collect();
        assert!(matches!(
            holding[..],
            [Effect::Send { message: ClientMessage::Run(Run { input: Input::Commands(_), .. }) }]
        ));
        press(&mut session, &["\x1b[A"]);
        assert_eq!(session.editor.line.text(), "");
    }

    #[test]
    fn a_query_prints_nothing_and_is_answered_even_after_a_restart() {
        let mut session = connected();
        press(&mut session, &["sleep 9", "\r"]);
        session.query(7, vec!["pwd".into()]);
        let Some(Effect::Send { message: ClientMessage::Run(Run { id, .. }) }) = session.take_effects().pop() else {
            panic!("the query was not sent")
        };
        session.receive(EngineMessage::Output { id, stream: Stream::Stdout, text: "~\n".into() });
        assert_eq!(session.take_effects(), []);
        session.disconnect();
        assert!(session.take_effects().contains(&Effect::Answer { number: 7, answer: Err(RESTARTED.into()) }));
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
