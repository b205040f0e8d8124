//! The table of commands.

use super::Declaration;

pub struct Registry(Vec<Declaration>);

impl FromIterator<Declaration> for Registry {
    fn from_iter<I: IntoIterator<Item = Declaration>>(commands: I) -> Self {
        Self(Vec::from_iter(commands))
    }
}

impl Registry {
    pub fn all(&self) -> &[Declaration] {
        &self.0
    }

    /// By name or alias, in any letter case.
    pub fn find(&self, word: &str) -> Option<&Declaration> {
        // Asking for spellings builds a command's syntax, so the likely one is asked first.
        let likely = self.0.iter().filter(|command| command.module == word);
        likely.chain(&self.0).find(|command| command.spellings().any(|spelling| spelling.eq_ignore_ascii_case(word)))
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(Declaration::spellings)
    }
}
