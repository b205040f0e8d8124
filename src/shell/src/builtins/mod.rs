//! The commands that change the shell itself.

mod absent;
mod read;
mod row;
mod set;

use crate::run::{Flow, MISUSE, NOT_RUN, Scope, Stop};
use crate::value::Value;
use crate::{Shell, Status, quote};

/// A builtin, as `help` shows it.
pub struct Builtin {
    pub name: &'static str,
    pub usage: &'static str,
    pub summary: &'static str,
}

const fn builtin(name: &'static str, usage: &'static str, summary: &'static str) -> Builtin {
    Builtin { name, usage, summary }
}

/// Every builtin. `read` and `set` share their names with commands of the host, and their arguments tell them apart.
pub const BUILTINS: &[Builtin] = &[
    builtin(":", ": [WORD…]", "Do nothing, successfully"),
    builtin("break", "break [N]", "Leave a loop, or N loops"),
    builtin(
        "command",
        "command [-v] NAME [ARG…]",
        "Run a command even though a function has its name; -v sees if it exists",
    ),
    builtin("continue", "continue [N]", "Go on to the next turn of a loop"),
    builtin("exit", "exit [STATUS]", "End the script or subshell"),
    builtin("export", "export [NAME=VALUE…]", "Set variables, or list them"),
    builtin("local", "local NAME[=VALUE]…", "Give a function variables of its own"),
    builtin(
        "read",
        "… | read [-r] [-d CHAR] [-n COUNT] [-N COUNT] NAME…, or read --row [[NAME=]COLUMN…]",
        "Read a line of a pipe or file into variables; with --row, a row of `csv`, each column a variable",
    ),
    builtin("return", "return [STATUS]", "Leave a function"),
    builtin("set", "set [-+efux] [-+o pipefail] [-- ARG…]", "Set the shell's options, or $1…"),
    builtin("shift", "shift [N]", "Drop the first argument, or the first N"),
    builtin("unset", "unset [-f] NAME…", "Remove variables, or functions with -f"),
];

/// What a builtin does, or how it was misused.
type Outcome = Result<Flow, String>;

/// Runs the builtin called `name`; `None` if the command is the host's.
pub(crate) async fn run(shell: &mut Shell, name: &str, arguments: &[Value], scope: &Scope) -> Option<Flow> {
    if let Some(advice) = absent::advice(name) {
        scope.refuse(format!("`{name}` is not supported; {advice}"));
        return Some(Err(Stop::Exit(NOT_RUN)));
    }
    let builtin = BUILTINS.iter().find(|builtin| builtin.name == name)?;
    let first = arguments.first().map(|word| &*word.text);
    let outcome = match name {
        "read" if first == Some("--row") => row::run(shell, arguments.get(1..).unwrap_or_default(), scope).await,
        "read" => read::run(shell, arguments, scope).await?,
        "set" => set::run(shell, arguments)?,
        ":" => Ok(Ok(0)),
        _ if first == Some("--help") => print(&format!("{}\n\nUsage: {}\n", builtin.summary, builtin.usage), scope),
        "break" => leave_loops(first, scope, Stop::Break),
        "continue" => leave_loops(first, scope, Stop::Continue),
        "command" => Box::pin(command(shell, arguments, scope)).await,
        "exit" => status(first, shell).map(|status| Err(Stop::Quit(status))),
        "return" => status(first, shell).map(|status| Err(Stop::Return(status))),
        "export" => export(shell, arguments, scope),
        "local" => local(shell, arguments),
        "shift" => shift(shell, first),
        _ => unset(shell, arguments),
    };
    Some(outcome.unwrap_or_else(|message| {
        scope.refuse(format!("{name}: {message}\nUsage: {}", builtin.usage));
        if matches!(name, "exit" | "return") { Err(Stop::Exit(MISUSE)) } else { Ok(MISUSE) }
    }))
}

fn print(text: &str, scope: &Scope) -> Outcome {
    Ok(Ok(Status::from(scope.io.stdout.write(text).is_err())))
}

fn count(argument: Option<&str>) -> Result<usize, String> {
    argument.map_or(Ok(1), |text| text.parse().map_err(|_| format!("`{text}` is not a count")))
}

fn status(argument: Option<&str>, shell: &Shell) -> Result<Status, String> {
    let Some(text) = argument else { return Ok(shell.status) };
    text.parse::<i64>().map(|status| status as Status).map_err(|_| format!("`{text}` is not a number"))
}

fn leave_loops(levels: Option<&str>, scope: &Scope, stop: fn(usize) -> Stop) -> Outcome {
    match count(levels)?.min(scope.loops) {
        0 => Err("there is no loop to leave".into()),
        levels => Ok(Err(stop(levels))),
    }
}

async fn command(shell: &mut Shell, words: &[Value], scope: &Scope) -> Outcome {
    match words.split_first() {
        Some((option, names)) if &*option.text == "-v" => {
            let exists = |name: &&str| {
                shell.functions.contains(name)
                    || BUILTINS.iter().any(|builtin| builtin.name.eq_ignore_ascii_case(name))
                    || scope.host.has_command(name)
            };
            let found: String =
                names.iter().map(|name| &*name.text).filter(exists).flat_map(|name| [name, "\n"]).collect();
            if found.is_empty() { Ok(Ok(1)) } else { print(&found, scope) }
        }
        Some((name, arguments)) if !name.is_data && !name.text.starts_with('-') => {
            Ok(shell.call_host(name.text.to_lowercase(), arguments, scope).await)
        }
        _ => Err("write out the name of a command; `help` lists them".into()),
    }
}

/// The name in `NAME` or `NAME=VALUE`, and the value.
fn declaration(word: &Value) -> (&str, Option<Value>) {
    match word.text.split_once('=') {
        Some((name, value)) => (name, Some(Value::new(value, word.is_data))),
        None => (&word.text, None),
    }
}

fn export(shell: &mut Shell, arguments: &[Value], scope: &Scope) -> Outcome {
    if arguments.iter().all(|word| &*word.text == "-p") {
        let lines = shell.variables().map(|(name, value)| format!("export {name}={}\n", quote(value)));
        return print(&lines.collect::<String>(), scope);
    }
    for (name, value) in arguments.iter().map(declaration) {
        let value = value.or_else(|| shell.variables.get(name).cloned());
        shell.assign(name, value.unwrap_or_default())?;
    }
    Ok(Ok(0))
}

fn local(shell: &mut Shell, arguments: &[Value]) -> Outcome {
    for (name, value) in arguments.iter().map(declaration) {
        let locals = shell.call.locals.as_mut().ok_or("it works only in a function")?;
        if locals.iter().all(|(hidden, _)| hidden != name) {
            locals.push((name.to_owned(), shell.variables.get(name).cloned()));
        }
        shell.assign(name, value.unwrap_or_default())?;
    }
    Ok(Ok(0))
}

fn shift(shell: &mut Shell, argument: Option<&str>) -> Outcome {
    let count = count(argument)?;
    if count > shell.call.arguments.len() {
        return Ok(Ok(1));
    }
    shell.call.arguments.drain(..count);
    Ok(Ok(0))
}

fn unset(shell: &mut Shell, arguments: &[Value]) -> Outcome {
    let mut only_functions = false;
    for word in arguments {
        match &*word.text {
            "-f" => only_functions = true,
            "-v" => only_functions = false,
            option if option.starts_with('-') => return Err(format!("unknown option {option}")),
            name if !only_functions && shell.variables.remove(name).is_some() => {}
            name => drop(shell.functions.remove(name)),
        }
    }
    Ok(Ok(0))
}
