//! `set`: options and positional parameters.

use super::Outcome;
use crate::Shell;
use crate::state::Options;
use crate::value::Value;

/// `None` for the host's `set`, whose first argument is a word or a long option.
pub(super) fn run(shell: &mut Shell, arguments: &[Value]) -> Option<Outcome> {
    let first = &*arguments.first()?.text;
    let is_builtin = first == "--" || first.starts_with(['-', '+']) && !first.starts_with("--") && first != "-h";
    is_builtin.then(|| apply(shell, arguments))
}

fn apply(shell: &mut Shell, arguments: &[Value]) -> Outcome {
    let mut words = arguments.iter().peekable();
    while let Some(word) = words.next_if(|word| word.text.starts_with(['-', '+']) && &*word.text != "--") {
        for letter in word.text.chars().skip(1) {
            let name = match letter {
                'o' => words.next().ok_or("-o needs the name of an option")?.text.to_string(),
                _ => format!("-{letter}"),
            };
            switch(&mut shell.options, &name, word.text.starts_with('-'))?;
        }
    }
    if words.next_if(|word| &*word.text == "--").is_some() || words.peek().is_some() {
        shell.call.arguments = words.cloned().collect();
    }
    Ok(Ok(0))
}

fn switch(options: &mut Options, name: &str, on: bool) -> Result<(), String> {
    match name {
        "-e" | "errexit" => options.errexit = on,
        "-f" | "noglob" => options.noglob = on,
        "-u" | "nounset" => options.allow_unset = !on,
        "-x" | "xtrace" => options.xtrace = on,
        "exact" => options.exact = on,
        "pipefail" => options.pipefail = on,
        _ => return Err(format!("the option {name} is not supported")),
    }
    Ok(())
}
