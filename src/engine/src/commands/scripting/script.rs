use std::time::Duration;

use domshell_filters::wording::clipped;
use domshell_session::redact::holds_secret;
use domshell_session::shelf::{Item, SCRIPTS};
use domshell_shell::{Writer, escape_for_js, join_quoted, statements};

use super::inner;
use crate::command::Scope;
use crate::commands::prelude::*;

/// Keep commands under a name, and run them
///
/// A script never runs with more permissions than the client that saved it had.
#[derive(Parser)]
#[command(name = "script")]
pub struct Script {
    #[command(subcommand)]
    action: Option<Action>,
}

impl Command for Script {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["script save greet 'echo hello $1'; script run greet you; script delete greet"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    const GUARDS_WHAT_FOLLOWS: bool = true;

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        match self.action.unwrap_or(Action::List) {
            Action::List => list(cx).await,
            Action::Save { name, commands } => save(cx, &name, &commands).await,
            Action::Show { name } => cx.println(SCRIPTS.get(cx, &name).await?.text),
            Action::Delete { name } => {
                SCRIPTS.delete(cx, &name).await?;
                cx.println(format_args!("✓ Deleted script {name}"))
            }
            Action::Run { name, args } => {
                let script = SCRIPTS.get(cx, &name).await?;
                let source = with_arguments_in_code(&script.text, &args);
                let watch = SecretWatch { scope: cx.scope, stderr: cx.io.stderr.clone(), name: &name, script };
                inner::run_as_author(cx, &source, &[vec![name.clone()], args].concat(), &watch.script.author).await
            }
        }
    }
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the scripts
    List,
    /// Save the rest of the line, or a quoted text, in which $1… are the arguments
    Save {
        name: String,
        #[arg(required = true, trailing_var_arg = true)]
        commands: Vec<String>,
    },
    /// Print a script
    Show { name: String },
    /// Run a script
    Run {
        name: String,
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Remove a script
    Delete { name: String },
}

async fn list(cx: &Context<'_>) -> Result<()> {
    let names = SCRIPTS.names(cx).await?;
    if names.is_empty() {
        cx.warn("No scripts; `script save NAME COMMANDS` makes one");
    }
    for name in names {
        cx.println(format_args!("{name}  {}", clipped(&SCRIPTS.get(cx, &name).await?.text.replace('\n', " ; "), 80)))?;
    }
    Ok(())
}

async fn save(cx: &Context<'_>, name: &str, words: &[String]) -> Result<()> {
    if words.iter().any(|word| cx.shell.is_data(word)) {
        return Err(Error::Denied("a command's output is data and is never run; pass it to the script as $1".into()));
    }
    let source = match words {
        [text] => text.clone(),
        _ => words.split(|word| word == ";").map(join_quoted).collect::<Vec<_>>().join("\n"),
    };
    let lines = statements(&source).map_err(|error| Error::Usage(error.to_string()))?;
    SCRIPTS.save(cx, name, lines.join("\n"), None).await?;
    cx.println(format_args!("✓ Saved script {name}"))
}

/// The shell expands nothing in unquoted JavaScript, yet DOMShell's scripts use `$1` there.
fn with_arguments_in_code(source: &str, args: &[String]) -> String {
    let fill = |line: String| {
        let code = line.strip_prefix("js ").or(line.strip_prefix("eval ")).unwrap_or("'");
        if code.starts_with(['\'', '"', '$', '-']) {
            return line;
        }
        args.iter()
            .zip(1..=9)
            .fold(line, |line, (arg, number)| line.replace(&format!("${number}"), &escape_for_js(arg)))
    };
    statements(source)
        .map_or_else(|_| source.to_owned(), |lines| lines.into_iter().map(fill).collect::<Vec<_>>().join("\n"))
}

/// Only running a script shows that a word in it is a password. This looks however the run ends.
struct SecretWatch<'a> {
    scope: &'a Scope,
    stderr: Writer,
    name: &'a str,
    script: Item,
}

impl Drop for SecretWatch<'_> {
    fn drop(&mut self) {
        let Self { scope, stderr, name, script } = self;
        if holds_secret(&script.text, &scope.call.secrets()) && SCRIPTS.keep_in_memory_only(scope, name, script.clone())
        {
            let advice = "it lasts only until the browser closes; to keep it, pass the secret as $1";
            let _ = stderr.write(&format!("script: {name} holds a secret, so {advice}\n"));
        }
    }
}
