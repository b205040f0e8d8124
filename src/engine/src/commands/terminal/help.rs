use domshell_filters::wording::{clipped, suggestion};
use domshell_session::style::{Style, wrapped};
use domshell_shell::BUILTINS;

use crate::command::Declaration;
use crate::commands::prelude::*;

const INTRODUCTION: &str = "A page is a directory of its elements. `/` is the page and `~/tabs` holds every tab.";

const FIRST_STEPS: [(&str, &str); 10] = [
    ("open example.com", "load a page"),
    ("ls -l", "see what is here"),
    ("cd main", "go in; .. goes out"),
    ("text", "read it"),
    ("find 'sign in'", "search by name"),
    ("click sign_in_btn", "act on a name"),
    ("fill email_input me", "fill a field"),
    ("tabs; here", "list; enter active"),
    ("text | grep -i price", "pipes, loops, $(…)"),
    ("help click", "flags and examples"),
];

const KEYS: &str = "Tab completes, Ctrl-R searches the history and Ctrl-C stops a command.";

/// The least width at which flags and their meanings fit side by side.
const TWO_COLUMNS: usize = 80;

/// Teach the first steps, or explain a command or a subject
#[derive(Parser)]
#[command(name = "help", visible_alias = "man")]
pub struct Help {
    /// A command, or a subject from the list
    #[arg(value_name = "COMMAND")]
    topic: Option<String>,
    /// One of its own commands, as in `help network route`
    subcommand: Vec<String>,
}

impl Command for Help {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["help", "help find", "help terminal"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let Some(topic) = self.topic else { return overview(cx) };
        let commands = &cx.toolkit.commands;
        let (command, builtin) = (commands.find(&topic), BUILTINS.iter().find(|builtin| builtin.name == topic));
        if let Some(command) = command.filter(|_| !self.subcommand.is_empty()) {
            return print_fitted(cx, &subcommand_help(command, &self.subcommand)?);
        }
        if let Some(command) = command {
            print_fitted(cx, &command.help_text())?;
        }
        if let Some(builtin) = builtin {
            let gap = if command.is_some() { "\n" } else { "" };
            print_fitted(cx, &format!("{gap}{}\n\nUsage: {}", builtin.summary, builtin.usage))?;
        }
        if command.is_some() || builtin.is_some() {
            return Ok(());
        }
        let mut of_subject =
            commands.all().iter().filter(|command| command.subject.eq_ignore_ascii_case(&topic)).peekable();
        if of_subject.peek().is_none() {
            let hint = suggestion(&topic, commands.spellings(), "`help` lists them");
            fail!("{}: no such command or subject{hint}", clipped(&topic, 80));
        }
        of_subject.try_for_each(|command| {
            let summary = command.syntax().get_about().map(ToString::to_string).unwrap_or_default();
            print_entry(cx, command.name(), &summary)
        })
    }
}

fn subcommand_help(command: &Declaration, names: &[String]) -> Result<String> {
    let mut syntax = command.syntax().clone();
    // Building gives each subcommand its whole name for the usage line.
    syntax.build();
    let Some(found) = names.iter().try_fold(&syntax, |outer, name| outer.find_subcommand(name)) else {
        let name = command.name();
        fail!("{name} has no command '{}'; `help {name}` shows its use", clipped(&names.join(" "), 80))
    };
    Ok(found.clone().render_help().to_string())
}

/// The first steps come last, where a short terminal still shows them.
fn overview(cx: &Context<'_>) -> Result<()> {
    for group in cx.toolkit.commands.all().chunk_by(|one, next| one.subject == next.subject) {
        let names: Vec<_> = group.iter().map(Declaration::name).collect();
        print_entry(cx, group.first().map_or("", |command| command.subject), &names.join(" "))?;
    }
    let builtins: Vec<_> = BUILTINS.iter().map(|builtin| builtin.name).filter(|name| *name != ":").collect();
    print_entry(cx, "Built in", &builtins.join(" "))?;
    print_fitted(cx, &format!("\n{INTRODUCTION}\n\n"))?;
    for (line, purpose) in FIRST_STEPS {
        match cx.columns() {
            Some(_) => cx.println(cx.paint(Style::Green, &format!("{line:22}")) + &cx.paint(Style::Dim, purpose))?,
            None => cx.println(format_args!("{line} # {purpose}"))?,
        }
    }
    if cx.columns().is_some() {
        print_fitted(cx, &format!("\n{KEYS}"))?;
    }
    Ok(())
}

fn print_entry(cx: &Context<'_>, heading: &str, body: &str) -> Result<()> {
    let lines = wrapped(&format!("{heading}: {body}"), cx.columns().unwrap_or(usize::MAX), 2);
    cx.println(lines.replacen(heading, &cx.paint(Style::Bold, heading), 1))
}

/// On a narrow terminal, what a flag does goes below the flag instead of beside it.
fn print_fitted(cx: &Context<'_>, text: &str) -> Result<()> {
    let columns = cx.columns().unwrap_or(usize::MAX);
    text.lines().try_for_each(|line| match line.trim().split_once("  ") {
        Some((flag, meaning)) if columns < TWO_COLUMNS => {
            let meaning = wrapped(&format!("    {}", meaning.trim()), columns, 0);
            cx.println(format_args!("  {}\n{meaning}", cx.paint(Style::Green, flag)))
        }
        _ => cx.println(wrapped(line, columns, 0)),
    })
}
