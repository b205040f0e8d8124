use std::time::Duration;

use domshell_filters::wording::clipped;
use domshell_session::redact::holds_secret;
use domshell_session::shelf::{Item, SCRIPTS};
use domshell_shell::{Writer, escape_for_js, join_quoted, normalize, statements};

use super::{inner, recording};
use crate::command::Scope;
use crate::commands::prelude::*;
use crate::script::{Header, script_of, with_parameter, with_statements};

/// Record, keep and run scripts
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
    const TAKES_JSON: bool = true;
    const JSON_HELP: &str = "List as JSON";
    const EXAMPLES: &[&str] = &[
        "script save greet 'echo hello $1'; script run greet you; script delete greet",
        "fill name_input Ada; script save order --steps --last 1; script parameter order 4; script delete order",
    ];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    const GUARDS_WHAT_FOLLOWS: bool = true;
    const TAKES_SECRETS: bool = true;

    fn secrets(&self) -> Vec<String> {
        if let Some(Action::Run { args, .. }) = &self.action { args.clone() } else { Vec::new() }
    }

    /// What follows a script's name is its own.
    fn respell(mut args: Vec<String>) -> Vec<String> {
        if args.first().is_some_and(|action| action == "run")
            && args.len() > 2
            && !args.iter().take(3).any(|word| word == "--")
        {
            args.insert(2, "--".into());
        }
        args
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        match self.action.unwrap_or(Action::List) {
            Action::List => list(cx).await,
            Action::Save { name, steps: true, last, description, .. } => {
                Box::pin(save_steps(cx, &name, last, description)).await
            }
            Action::Save { name, commands, description, .. } => save(cx, &name, &commands, description).await,
            Action::Record { name, description } => Box::pin(recording::record(cx, name, description)).await,
            Action::Show { name } => cx.println(SCRIPTS.get(cx, &name).await?.text),
            Action::Edit { name, text } => {
                SCRIPTS.rewrite(cx, &name, source_of(cx, &[text])?).await?;
                cx.println(format_args!("✓ Changed script {name}"))
            }
            Action::Parameter { name, line, called } => {
                let (text, called) = with_parameter(&SCRIPTS.get(cx, &name).await?.text, line, called.as_deref())?;
                let usage = Header::of(&text).usage();
                SCRIPTS.rewrite(cx, &name, text).await?;
                cx.println(format_args!("✓ {called} is a parameter: script run {name} {usage}"))
            }
            Action::Rename { old, new } => {
                SCRIPTS.rename(cx, &old, &new).await?;
                cx.println(format_args!("✓ Renamed script {old} to {new}"))
            }
            Action::Delete { name } => {
                SCRIPTS.delete(cx, &name).await?;
                cx.println(format_args!("✓ Deleted script {name}"))
            }
            Action::Run { name, args } => {
                let script = SCRIPTS.get(cx, &name).await?;
                let given = Header::of(&script.text).parameters.into_iter().zip(&args);
                given.filter(|(it, arg)| it.secret && !arg.is_empty()).for_each(|(_, arg)| cx.call.mark_secret(arg));
                let source = with_arguments_in_code(&script.text, &args);
                let watch = SecretWatch { scope: cx.scope, stderr: cx.io.stderr.clone(), name: &name, script };
                inner::run_as_author(cx, &source, &[vec![name.clone()], args].concat(), &watch.script.author).await
            }
        }
    }
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the scripts, with their parameters and descriptions
    List,
    /// Save the rest of the line, or a quoted text, in which $1… are the arguments
    Save {
        name: String,
        /// Save your successful steps since the last `open`, with refs turned into words
        #[arg(long, conflicts_with = "commands")]
        steps: bool,
        /// With --steps, the last N of them
        #[arg(long, value_name = "N", requires = "steps")]
        last: Option<usize>,
        /// What the script does, for `script list`
        #[arg(long, value_name = "TEXT")]
        description: Option<String>,
        #[arg(required_unless_present = "steps", trailing_var_arg = true)]
        commands: Vec<String>,
    },
    /// Record what you do in the current tab and its popups, until you stop it (side panel only)
    Record {
        name: Option<String>,
        /// What the script does, for `script list`
        #[arg(long, value_name = "TEXT")]
        description: Option<String>,
    },
    /// Print a script
    Show { name: String },
    /// Run a script
    Run {
        name: String,
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Replace a script's text. Unlike `save`, it gives the script no more permissions than it had
    Edit { name: String, text: String },
    /// Turn the value that a line types, chooses or uploads into the next parameter
    Parameter {
        name: String,
        line: usize,
        /// The parameter's name; that of the field if none
        called: Option<String>,
    },
    /// Give a script another name
    Rename { old: String, new: String },
    /// Remove a script
    Delete { name: String },
}

async fn list(cx: &Context<'_>) -> Result<()> {
    #[derive(serde::Serialize)]
    struct Listed {
        name: String,
        #[serde(flatten)]
        header: Header,
    }
    let mut scripts = Vec::new();
    for name in SCRIPTS.names(cx).await? {
        let text = SCRIPTS.get(cx, &name).await?.text;
        let header = Header::of(&text);
        if !cx.wants_json() {
            let usage = Some(header.usage()).filter(|_| header.description.is_some()).filter(|it| !it.is_empty());
            let about = header.description.clone().unwrap_or_else(|| clipped(&text.replace('\n', " ; "), 80));
            cx.println(format_args!("{name}{}  {about}", usage.map(|usage| format!(" {usage}")).unwrap_or_default()))?;
        }
        scripts.push(Listed { name, header });
    }
    if cx.wants_json() {
        return cx.print_json(&serde_json::json!({ "scripts": scripts }));
    }
    if scripts.is_empty() {
        cx.warn("No scripts; Record in the side panel makes one, and so does `script save NAME COMMANDS`");
    }
    Ok(())
}

fn source_of(cx: &Context<'_>, words: &[String]) -> Result<String> {
    if words.iter().any(|word| cx.shell.is_data(word)) {
        return Err(Error::Denied("a command's output is data and is never run; pass it to the script as $1".into()));
    }
    let source = match words {
        [text] => normalize(text).trim_end().to_owned(),
        _ => words.split(|word| word == ";").map(join_quoted).collect::<Vec<_>>().join("\n"),
    };
    statements(&source).map_err(|error| Error::Usage(error.to_string()))?;
    Ok(source)
}

async fn save(cx: &Context<'_>, name: &str, words: &[String], description: Option<String>) -> Result<()> {
    let source = source_of(cx, words)?;
    let comment = description.map(|words| format!("# {}\n", clipped(&words, 200))).unwrap_or_default();
    SCRIPTS.save(cx, name, comment + &source, None).await?;
    cx.println(format_args!("✓ Saved script {name}"))
}

async fn save_steps(cx: &Context<'_>, name: &str, last: Option<usize>, description: Option<String>) -> Result<()> {
    let steps = cx.toolkit.journals.of(cx.lane().number).steps(cx.scope.resolver(), last).await;
    if steps.is_empty() {
        fail!("there are no steps to save; `open` a page and act on it first");
    }
    let text = script_of(description.as_deref().unwrap_or("Saved steps"), &steps);
    SCRIPTS.save(cx, name, text.clone(), None).await?;
    cx.println(format_args!("✓ Saved script {name}"))?;
    text.lines().zip(1..).try_for_each(|(line, number)| cx.println(format_args!("{number:>3}  {line}")))
}

/// The shell expands nothing in unquoted JavaScript, yet DOMShell's scripts use `$1` there.
fn with_arguments_in_code(source: &str, args: &[String]) -> String {
    with_statements(source, |line| {
        let code = line.strip_prefix("js ").or(line.strip_prefix("eval ")).unwrap_or("'");
        let used = args.iter().zip(1..=9).filter(|_| !code.starts_with(['\'', '"', '$', '-']));
        used.fold(line.to_owned(), |line, (arg, number)| line.replace(&format!("${number}"), &escape_for_js(arg)))
    })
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
