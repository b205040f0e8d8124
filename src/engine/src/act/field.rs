//! How a field takes text, and why it would refuse some.

use domshell_probe::{Field, Trial};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Plain,
    /// An editor, which may keep a model of its own.
    Rich,
    /// A date, colour or range, which is set as a whole.
    Picked,
}

/// The kind of field, or a refusal that is written to follow its name. One that is disabled is not refused here, since
/// it may be about to be enabled.
pub fn admit(field: &Field, text: &str, replace: bool) -> Result<Kind, String> {
    let control = field.control.as_deref();
    let kind = match control {
        None => Kind::Rich,
        Some("text" | "search" | "url" | "tel" | "email" | "password" | "number" | "textarea") => Kind::Plain,
        Some(control) if picked_form(control).is_some() => Kind::Picked,
        Some(control) => return Err(format!("takes no text; use `{}`", command_for(control))),
    };
    let (is_number, length) = (control == Some("number"), text.encode_utf16().count());
    if field.disabled {
        return Ok(kind);
    }
    if field.read_only {
        return Err("is read-only".into());
    }
    if control.is_some_and(|control| control != "textarea") && text.contains('\n') {
        return Err("takes one line only; `press Enter` submits it".into());
    }
    if let Some(most) = field.max_length.filter(|most| replace && !is_number && length > *most) {
        return Err(format!("takes at most {most} characters, not {length}"));
    }
    let tried = control.zip(field.trial.as_ref()).filter(|_| kind == Kind::Picked || replace);
    tried.and_then(|(control, trial)| wanted_form(control, trial)).map_or(Ok(kind), |form| Err(format!("takes {form}")))
}

fn command_for(control: &str) -> &'static str {
    match control {
        "checkbox" | "radio" => "check",
        "file" => "upload",
        "select-one" | "select-multiple" => "select",
        _ => "click",
    }
}

fn picked_form(control: &str) -> Option<&'static str> {
    Some(match control {
        "date" => "a real date as YYYY-MM-DD",
        "time" => "a time as HH:MM",
        "datetime-local" => "a real date and time as YYYY-MM-DDTHH:MM",
        "month" => "a month as YYYY-MM",
        "week" => "a week as YYYY-Www",
        "color" => "a colour as #rrggbb",
        "range" => "a number on its scale",
        _ => return None,
    })
}

/// What the input takes, if the text was not that.
fn wanted_form(control: &str, trial: &Trial) -> Option<String> {
    let Trial { is_taken, is_out_of_range, min, max, step } = trial;
    let or = |limit: &str, usual: &str| if limit.is_empty() { usual } else { limit }.to_owned();
    match control {
        "range" if *is_taken => None,
        "range" => Some(format!("a number from {} to {} in steps of {}", or(min, "0"), or(max, "100"), or(step, "1"))),
        _ if !is_taken => Some(picked_form(control).unwrap_or("a number").into()),
        // A number is typed, so the page's own validation speaks for its limits.
        "number" => None,
        _ => is_out_of_range.then(|| format!("a value from {} to {}", or(min, "any"), or(max, "any"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn input(control: &str) -> Field {
        Field { control: Some(control.into()), ..Field::default() }
    }

    fn tried(control: &str, is_taken: bool, is_out_of_range: bool, min: &str) -> Field {
        let trial = Trial { is_taken, is_out_of_range, min: min.into(), ..Trial::default() };
        Field { trial: Some(trial), ..input(control) }
    }

    #[test]
    fn a_field_takes_text_or_says_why_not() {
        let short = |control| Field { max_length: Some(3), ..input(control) };
        let cases = [
            (input("email"), "a", true, Ok(Kind::Plain)),
            (input("textarea"), "a\nb", true, Ok(Kind::Plain)),
            (Field::default(), "a\nb", true, Ok(Kind::Rich)),
            (input("text"), "a\nb", false, Err("takes one line only; `press Enter` submits it")),
            (input("radio"), "a", true, Err("takes no text; use `check`")),
            (input("file"), "a", true, Err("takes no text; use `upload`")),
            (input("select-multiple"), "a", true, Err("takes no text; use `select`")),
            (Field { disabled: true, ..input("submit") }, "a", true, Err("takes no text; use `click`")),
            (Field { read_only: true, ..input("text") }, "a", true, Err("is read-only")),
            (Field { read_only: true, disabled: true, ..input("text") }, "a", true, Ok(Kind::Plain)),
            (short("text"), "abc", true, Ok(Kind::Plain)),
            (short("text"), "🌱🌱", true, Err("takes at most 3 characters, not 4")),
            (short("text"), "abcd", false, Ok(Kind::Plain)),
            (short("number"), "1234", true, Ok(Kind::Plain)),
            (tried("number", false, false, ""), "x", true, Err("takes a number")),
            (tried("number", false, false, ""), ".", false, Ok(Kind::Plain)),
            (tried("number", true, true, "5"), "1", true, Ok(Kind::Plain)),
            (tried("date", true, false, ""), "2031-05-17", true, Ok(Kind::Picked)),
            (tried("date", false, false, ""), "May", false, Err("takes a real date as YYYY-MM-DD")),
            (tried("time", true, true, "09:00"), "08:00", true, Err("takes a value from 09:00 to any")),
            (tried("range", true, false, ""), "7", true, Ok(Kind::Picked)),
            (tried("range", false, false, "5"), "1", true, Err("takes a number from 5 to 100 in steps of 1")),
        ];
        for (field, text, replace, expected) in cases {
            assert_eq!(admit(&field, text, replace), expected.map_err(str::to_owned), "{text:?} in {field:?}");
        }
    }
}
