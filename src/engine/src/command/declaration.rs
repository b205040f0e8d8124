//! How a command is declared. Help, completion, policy and the reference page all come from this.

use std::cell::OnceCell;
use std::time::Duration;

use clap::{Arg, ArgAction};
use domshell_session::error::Result;
use domshell_session::oversight::Subject;
use domshell_session::policy::Needs;
use domshell_tree::pick::Use;
use futures::future::LocalBoxFuture;

use super::Context;

const JSON_FLAG: &str = "json";
const IN_FLAG: &str = "in";

/// A clap struct gives the name, aliases, summary and arguments; this gives the rest.
pub trait Command: clap::Parser + 'static {
    const NEEDS: Needs;

    /// What a `--confirm` question about the command names.
    const SUBJECT: Subject = Subject::CurrentPage;

    /// Lines for `--help`. Each must succeed on a freshly opened `tests/pages/example.html`.
    const EXAMPLES: &[&str];

    /// Later lines of a call count on this command, as on `cd`, so its failure stops them even though it only reads.
    const GUARDS_WHAT_FOLLOWS: bool = false;

    /// Its output is a page's own words, with no line of the command's among them.
    const PRINTS_PAGE_TEXT: bool = false;

    /// It may have [`Command::secrets`], so a line that it cannot parse is kept out of history.
    const TAKES_SECRETS: bool = false;

    /// It takes `--json`, in its subcommands too, and asks [`Context::wants_json`].
    const TAKES_JSON: bool = false;

    const JSON_HELP: &str = "Print JSON";

    /// What it does with its target. With this it takes `--in`, waits for a target that an action is about to draw, and
    /// shows the page after a miss.
    const PURPOSE: Option<Use> = None;

    fn purpose(&self) -> Option<Use> {
        Self::PURPOSE
    }

    /// For a command whose arguments can add to its needs.
    fn needs(&self) -> Needs {
        Self::NEEDS
    }

    fn subject(&self) -> Subject {
        Self::SUBJECT
    }

    /// `None` for a command that waits on a pipe, runs others, or sets its own limit.
    fn deadline(&self) -> Option<Duration> {
        Some(Duration::from_secs(30))
    }

    /// Arguments that no log or prompt may show, such as typed text.
    fn secrets(&self) -> Vec<String> {
        Vec::new()
    }

    /// Rewrites spellings that clap cannot read, such as `head -5`. `args` lacks the command's name.
    fn respell(args: Vec<String>) -> Vec<String> {
        args
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()>;
}

/// A [`Command`] with its type erased.
pub struct Declaration {
    pub subject: &'static str,
    /// Mostly the same as its name, and known without building its syntax.
    pub(super) module: &'static str,
    pub needs: Needs,
    pub examples: &'static [&'static str],
    pub guards_what_follows: bool,
    pub prints_page_text: bool,
    syntax: OnceCell<clap::Command>,
    own_syntax: fn() -> clap::Command,
    json_help: Option<&'static str>,
    takes_secrets: bool,
    takes_place: bool,
    respell: fn(Vec<String>) -> Vec<String>,
    read: fn(&mut clap::ArgMatches) -> Result<Invocation, clap::Error>,
}

type Body = Box<dyn for<'a> FnOnce(&'a mut Context<'_>) -> LocalBoxFuture<'a, Result<()>>>;

/// A command with its arguments, ready to run.
pub struct Invocation {
    pub needs: Needs,
    pub subject: Subject,
    pub deadline: Option<Duration>,
    pub secrets: Vec<String>,
    pub has_json_flag: bool,
    pub purpose: Option<Use>,
    pub place: Option<String>,
    pub body: Body,
}

impl Declaration {
    pub fn of<C: Command>(subject: &'static str, module: &'static str) -> Self {
        Self {
            subject,
            module,
            needs: C::NEEDS,
            examples: C::EXAMPLES,
            syntax: OnceCell::new(),
            own_syntax: C::command,
            json_help: C::TAKES_JSON.then_some(C::JSON_HELP),
            guards_what_follows: C::GUARDS_WHAT_FOLLOWS,
            prints_page_text: C::PRINTS_PAGE_TEXT,
            takes_secrets: C::TAKES_SECRETS,
            takes_place: C::PURPOSE.is_some(),
            respell: C::respell,
            read: |matches| {
                let place = C::PURPOSE.and_then(|_| matches.get_one::<String>(IN_FLAG).cloned());
                let command = C::from_arg_matches_mut(matches)?;
                debug_assert!(C::TAKES_SECRETS || command.secrets().is_empty());
                Ok(Invocation {
                    needs: command.needs(),
                    subject: command.subject(),
                    deadline: command.deadline(),
                    secrets: command.secrets(),
                    has_json_flag: C::TAKES_JSON && matches.get_flag(JSON_FLAG),
                    purpose: command.purpose(),
                    place,
                    body: Box::new(|cx| Box::pin(command.run(cx))),
                })
            },
        }
    }

    /// Built on first use, or a waking worker would have to compile the code of every command's flags.
    pub fn syntax(&self) -> &clap::Command {
        self.syntax.get_or_init(|| {
            let examples: String = self.examples.iter().map(|example| format!("\n  {example}")).collect();
            let json = |help| Arg::new(JSON_FLAG).long(JSON_FLAG).action(ArgAction::SetTrue).global(true).help(help);
            let place = Arg::new(IN_FLAG)
                .long(IN_FLAG)
                .value_name("WORDS")
                .global(true)
                .help("Only in the row, card, section or dialog that has these words");
            let syntax = (self.own_syntax)().args(self.json_help.map(json)).args(self.takes_place.then_some(place));
            syntax.after_help(format!("Examples:{examples}")).args_override_self(true)
        })
    }

    pub fn name(&self) -> &str {
        self.syntax().get_name()
    }

    /// The name, then the aliases.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.name()).chain(self.syntax().get_all_aliases())
    }

    /// The whole description, but a line for each flag: clap's long form takes three.
    pub fn help_text(&self) -> String {
        let description = self.syntax().get_long_about().or(self.syntax().get_about()).cloned().unwrap_or_default();
        self.syntax().clone().about(description).render_help().to_string()
    }

    /// All of `args` where they cannot be parsed, since any of them could then be one.
    pub fn secrets_among(&self, args: &[String]) -> Vec<String> {
        if !self.takes_secrets {
            return Vec::new();
        }
        self.parse(args.to_vec()).map_or_else(|_| args.to_vec(), |invocation| invocation.secrets)
    }

    /// `--help` also comes back as an error, of the kind `DisplayHelp`.
    pub fn parse(&self, mut args: Vec<String>) -> Result<Invocation, clap::Error> {
        // It is taken out first, since a command that ends in free text would take it for that.
        let flag = args.iter().take_while(|word| *word != "--").position(|word| word == "--in");
        let flag = flag.filter(|at| self.takes_place && at + 1 < args.len());
        let place = flag.map(|at| args.drain(at..at + 2).collect::<Vec<_>>().join("="));
        let words = std::iter::once(self.name().to_owned()).chain(place).chain((self.respell)(args));
        (self.read)(&mut self.syntax().clone().try_get_matches_from(words)?)
    }
}

/// Declares a folder's command files and lists their commands: `commands! { "Subject": file::Type, … }`.
macro_rules! commands {
    ($subject:literal: $($module:ident::$command:ident),* $(,)?) => {
        $(mod $module;)*

        pub fn declarations() -> Vec<$crate::command::Declaration> {
            vec![$($crate::command::Declaration::of::<$module::$command>($subject, stringify!($module))),*]
        }
    };
}
pub(crate) use commands;
