//! `read`: one line of input into variables.

use super::Outcome;
use crate::ast::is_name;
use crate::run::Scope;
use crate::value::Value;
use crate::{Shell, Status};

/// Options of bash's `read` that the host's `read` does not have.
const REFUSED: &str = "aeipstu";

#[derive(Default)]
struct Options<'a> {
    is_raw: bool,
    delimiter: Option<&'a str>,
    count: Option<&'a str>,
    /// `-N`: nothing ends or splits the text.
    is_exact: bool,
}

/// `None` for the host's `read`: there is neither piped input nor `-r`, or an argument is no variable's name.
pub(super) async fn run(shell: &mut Shell, arguments: &[Value], scope: &Scope) -> Option<Outcome> {
    let mut options = Options::default();
    let mut words = arguments.iter().peekable();
    while let Some(word) = words.next_if(|word| !word.is_data && word.text.starts_with('-')) {
        let mut letters = word.text.strip_prefix('-')?.chars();
        while let Some(letter) = letters.next() {
            match letter {
                'r' => options.is_raw = true,
                'd' | 'n' | 'N' => {
                    let attached = Some(letters.as_str()).filter(|value| !value.is_empty());
                    let Some(value) = attached.or_else(|| words.next().map(|word| &*word.text)) else {
                        return Some(Err(format!("-{letter} needs a value")));
                    };
                    *(if letter == 'd' { &mut options.delimiter } else { &mut options.count }) = Some(value);
                    options.is_exact |= letter == 'N';
                    break;
                }
                '-' if &*word.text == "--" => {}
                _ if options.is_raw || REFUSED.contains(letter) => {
                    let option = if letter == '-' { word.text.to_string() } else { format!("-{letter}") };
                    return Some(Err(format!("the option {option} is not supported")));
                }
                _ => return None,
            }
        }
    }
    let names = words.map(|word| (!word.is_data && is_name(&word.text)).then_some(&*word.text));
    let names: Vec<_> = names.collect::<Option<_>>()?;
    // The host's `-d` takes a depth.
    let gives_depth = options.delimiter.is_some_and(|value| value.parse::<usize>().is_ok());
    if !(options.is_raw || options.is_exact || scope.io.stdin.is_piped() && !gives_depth) {
        return None;
    }
    Some(store(shell, &names, &options, scope).await)
}

async fn store(shell: &mut Shell, names: &[&str], options: &Options<'_>, scope: &Scope) -> Outcome {
    let most = options.count.map(|text| super::count(Some(text))).transpose()?;
    let (line, is_complete) = logical_line(scope, options, most).await;
    match names {
        [] => shell.assign("REPLY", Value::new(&text(&line), true))?,
        names => distribute(shell, names, &line)?,
    }
    Ok(Ok(Status::from(!is_complete)))
}

/// A character, and whether it is kept from separating fields.
type Character = (char, bool);

fn text(characters: &[Character]) -> String {
    characters.iter().map(|(c, _)| c).collect()
}

/// The next line, and whether it ended before the input did.
async fn logical_line(scope: &Scope, options: &Options<'_>, most: Option<usize>) -> (Vec<Character>, bool) {
    let delimiter = options.delimiter.map_or('\n', |text| text.chars().next().unwrap_or('\0'));
    let delimiter = (!options.is_exact).then_some(delimiter);
    let (mut line, mut is_escaped) = (Vec::new(), false);
    while most != Some(line.len()) {
        let piece = scope.io.stdin.read_until(delimiter, most.map(|most| most.saturating_sub(line.len()))).await;
        let Some(piece) = piece.filter(|_| line.len() < crate::MAX_TEXT) else { return (line, false) };
        for c in piece.chars() {
            match c {
                _ if std::mem::take(&mut is_escaped) => line.extend((c != '\n').then_some((c, true))),
                '\\' if !options.is_raw => is_escaped = true,
                _ if Some(c) == delimiter => return (line, true),
                _ => line.push((c, options.is_exact)),
            }
        }
    }
    (line, true)
}

/// Gives each name a field, and the last one all that is left.
fn distribute(shell: &mut Shell, names: &[&str], line: &[Character]) -> Result<(), String> {
    let separators = shell.separators();
    let separates = |(c, protected): &Character| !protected && separators.contains(*c);
    let is_space = |character: &Character| separates(character) && character.0.is_whitespace();
    let end = line.iter().rposition(|c| !is_space(c)).map_or(0, |last| last + 1);
    let mut rest = line.iter().take(end).copied().skip_while(is_space).peekable();
    for (index, name) in names.iter().enumerate() {
        let remainder = (index + 1 == names.len()).then(|| rest.clone());
        let mut field: Vec<_> = std::iter::from_fn(|| rest.next_if(|c| !separates(c))).collect();
        while rest.next_if(is_space).is_some() {}
        rest.next_if(separates);
        while rest.next_if(is_space).is_some() {}
        if let Some(remainder) = remainder.filter(|_| rest.peek().is_some()) {
            field = remainder.collect();
        }
        shell.assign(name, Value::new(&text(&field), true))?;
    }
    Ok(())
}
