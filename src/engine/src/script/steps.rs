//! Steps, and the script that takes them again.

use domshell_browser::TabId;
use domshell_filters::wording::{clipped, quoted};
use domshell_session::{Caller, redact};
use domshell_shell::quote;

use super::Secret;
use super::header::name_for;
use crate::fs::Naming;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    words: Vec<Word>,
    place: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
enum Word {
    Text(String),
    Secret(Secret),
}

impl Step {
    pub fn new(command: &str) -> Self {
        Self::default().with(command)
    }

    pub fn on(command: &str, target: &Naming) -> Self {
        Self::new(command).with(&target.word).within(target.place.clone())
    }

    /// For what no line can say. `task` is written to follow "Please".
    pub fn by_hand(task: &str) -> Self {
        Self::new("ask").with(format!("Please {task}"))
    }

    /// An address with a credential in it becomes a parameter.
    pub fn load(caller: &Caller, command: &str, address: &str) -> Self {
        let shown = caller.session.redactor.address(address);
        let is_secret = shown != address || shown.contains(redact::MASK);
        if is_secret {
            Self::new(command).with_secret(Secret::Lasting("address".into()))
        } else {
            Self::new(command).with(address)
        }
    }

    /// `None` unless one of the tabs has opened the other, and `tab` can find its way there.
    pub fn change_of_tab(caller: &Caller, from: TabId, to: TabId) -> Option<Self> {
        let flag = if caller.opener_of(from) == Some(to) {
            "--opener"
        } else {
            let is_newest = caller.popups_of(from).iter().all(|other| *other <= to);
            (caller.opener_of(to) == Some(from) && is_newest).then_some("--popup")?
        };
        Some(Self::new("tab").with(flag))
    }

    pub fn with(mut self, word: impl Into<String>) -> Self {
        self.words.push(Word::Text(word.into()));
        self
    }

    pub fn with_secret(mut self, secret: Secret) -> Self {
        self.words.push(Word::Secret(secret));
        self
    }

    /// Text for the field with this caption. It must not pass for a flag.
    pub fn with_text(self, caller: &Caller, caption: &str, text: &str) -> Self {
        let holds_token = caller.session.redactor.command(text) != text;
        if let Some(secret) = Secret::of(caption, text).or(holds_token.then(|| Secret::Lasting(caption.into()))) {
            return self.with_secret(secret);
        }
        if matches!(text, "--" | "--in") { self.with("--") } else { self }.with(text)
    }

    pub fn within(self, place: Option<String>) -> Self {
        Self { place, ..self }
    }

    /// Whether both are the same command on the same target.
    pub fn is_like(&self, other: &Self) -> bool {
        self.words.iter().take(2).eq(other.words.iter().take(2)) && self.place == other.place
    }

    /// Whether this is a plain click on the target of the other.
    pub fn is_on_same(&self, other: &Self) -> bool {
        self.is("click") && self.words.get(1..) == other.words.get(1..2) && self.place == other.place
    }

    pub fn is(&self, command: &str) -> bool {
        matches!(self.words.first(), Some(Word::Text(name)) if name == command)
    }

    fn secrets(&self) -> impl Iterator<Item = &Secret> {
        self.words.iter().filter_map(|word| if let Word::Secret(secret) = word { Some(secret) } else { None })
    }

    /// `parameters` are those of the steps before it, and it adds its own.
    fn line(&self, parameters: &mut Vec<Secret>) -> String {
        let mut words: Vec<_> = self
            .words
            .iter()
            .map(|word| match word {
                Word::Text(text) => quote(text),
                Word::Secret(secret) => argument(number_of(secret, parameters)),
            })
            .collect();
        let end_of_flags = words.iter().position(|word| word == "--").unwrap_or(words.len());
        words.splice(end_of_flags..end_of_flags, self.place.iter().flat_map(|place| ["--in".into(), quote(place)]));
        let line = words.join(" ");
        let Some(Secret::OneTime(field)) = self.secrets().last() else { return line };
        let request =
            quote(&format!("Please type the code into {}, and leave the rest to the script", quoted(field, 60)));
        let count = parameters.len();
        format!("if [ -n \"${{{count}:-}}\" ]; then {line}; else ask {request}; fi")
    }
}

fn number_of(secret: &Secret, parameters: &mut Vec<Secret>) -> usize {
    let is_its_start = |it: &Secret| matches!((it, secret), (Secret::Lasting(one) | Secret::Continued(one), Secret::Continued(other)) if one == other);
    1 + parameters.iter().rposition(is_its_start).unwrap_or_else(|| {
        parameters.push(secret.clone());
        parameters.len() - 1
    })
}

fn argument(number: usize) -> String {
    if number < 10 { format!("\"${number}\"") } else { format!("\"${{{number}}}\"") }
}

pub fn lines_of(steps: &[Step]) -> Vec<String> {
    let mut parameters = Vec::new();
    steps.iter().map(|step| step.line(&mut parameters)).collect()
}

/// A secret stays an argument, since a variable would be stored with the lane.
pub fn script_of(description: &str, steps: &[Step]) -> String {
    let mut lines = vec![format!("# {}", clipped(description, 200)), "set -e -o exact".into()];
    let (mut names, mut parameters) = (Vec::new(), Vec::new());
    let body: Vec<_> = steps.iter().map(|step| step.line(&mut parameters)).collect();
    for (secret, number) in parameters.iter().zip(1..) {
        let (Secret::Lasting(field) | Secret::Continued(field) | Secret::OneTime(field)) = secret;
        let name = name_for(field, &names);
        lines.push(match secret {
            Secret::Lasting(_) | Secret::Continued(_) => format!(": \"${{{number}:?{name} is missing}}\""),
            Secret::OneTime(_) => format!(": \"${{{number}:-}}\" # {name}"),
        });
        names.push(name);
    }
    [lines, body].concat().join("\n")
}
