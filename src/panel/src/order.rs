//! A line that a button asks for.

use domshell_protocol::Input;
use domshell_session::Dir;
use domshell_session::files::DISK;
use domshell_session::redact::MASK;
use domshell_shell::quote;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Order {
    pub words: Vec<Word>,
    /// The name of the download that takes the output. A line with a secret has none.
    pub file: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Word {
    Plain(String),
    Secret { secret: String },
}

impl Order {
    /// As a person would type it, with a mask for each secret.
    pub fn line(&self, cwd: &str) -> String {
        // In a folder of the browser's own, `./` would be that folder.
        let folder = if cwd == Dir::Tmp.to_string() || cwd == Dir::Downloads.to_string() { DISK } else { "." };
        let words = self.words.iter().map(|word| match word {
            Word::Plain(text) => quote(text),
            Word::Secret { .. } => MASK.to_owned(),
        });
        let redirect = self.file.iter().map(|name| format!("> {}", quote(&format!("{folder}/{name}"))));
        words.chain(redirect).collect::<Vec<_>>().join(" ")
    }

    pub fn secrets(&self) -> Vec<String> {
        let secret = |word: &Word| if let Word::Secret { secret } = word { Some(secret.clone()) } else { None };
        self.words.iter().filter_map(secret).collect()
    }

    /// With a secret it goes as words, which the engine keeps out of the history.
    pub fn into_input(self, cwd: &str) -> Input {
        if self.secrets().is_empty() {
            return Input::Script { source: self.line(cwd), args: Vec::new() };
        }
        let text = |(Word::Plain(text) | Word::Secret { secret: text })| text;
        Input::Commands(vec![self.words.into_iter().map(text).collect()])
    }
}
