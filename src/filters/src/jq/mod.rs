//! Runs a jq program to its end. A program can loop or allocate without bound, so the extension calls this in a
//! worker of its own, never in the engine's.

mod slices;

use std::collections::BTreeMap;

use domshell_shell::{MAX_TEXT, Status};
use jaq_all::data::{self, Filter, Runner};
use jaq_all::jaq_core::{Vars, load};
use jaq_all::json::write::Pp;
use jaq_all::json::{Num, Val, read, write};
use jaq_all::load::FileReportsDisp;
use serde::{Deserialize, Serialize};

use crate::wording::clipped;

const BAD_INPUT: Status = 2;
const BAD_PROGRAM: Status = 3;
const NO_RESULT: Status = 4;
const FAILED: Status = 5;

#[derive(clap::Args, Serialize, Deserialize)]
pub struct Options {
    /// Print strings without quotes
    #[arg(short, long)]
    raw_output: bool,
    /// Like -r, with no line breaks
    #[arg(short, long)]
    join_output: bool,
    /// One line a value
    #[arg(short, long)]
    compact_output: bool,
    /// Run once, on null
    #[arg(short, long)]
    pub null_input: bool,
    /// Read all values into one array
    #[arg(short, long)]
    slurp: bool,
    /// Read lines as strings
    #[arg(short = 'R', long)]
    raw_input: bool,
    /// Sort the keys of objects
    #[arg(short = 'S', long)]
    sort_keys: bool,
    /// Fail if the last result is false or null
    #[arg(short, long)]
    exit_status: bool,
    /// Indent with tabs
    #[arg(long)]
    tab: bool,
    /// Indent with N spaces
    #[arg(long, value_name = "N", default_value_t = 2)]
    indent: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub program: String,
    pub input: String,
    pub options: Options,
    /// Names, each with JSON text.
    pub variables: Vec<(String, String)>,
    /// JSON text for `$ARGS.positional`.
    pub positional: Vec<String>,
    pub environment: BTreeMap<String, String>,
    /// Seconds since the Unix epoch.
    pub now: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    pub output: String,
    pub errors: Vec<String>,
    pub status: Status,
}

type Failure = (Status, Option<String>);

/// The output comes back even when an error ends the run.
pub fn run(job: &Job) -> Report {
    let mut report = Report::default();
    let mut output = Vec::new();
    let mut outcome = evaluate(job, &job.program, &mut output);
    if matches!(&outcome, Err((FAILED, Some(message))) if message.contains(slices::OF_NULL)) {
        output.clear();
        outcome = evaluate(job, &slices::as_indexes(&job.program), &mut output);
    }
    if let Err((status, message)) = outcome {
        report.status = status;
        report.errors.extend(message);
    }
    report.output = String::from_utf8_lossy(&output).into_owned();
    report
}

fn evaluate(job: &Job, program: &str, output: &mut Vec<u8>) -> Result<(), Failure> {
    let options = &job.options;
    let (names, values): (Vec<_>, Vec<_>) = variables(job)?.into_iter().unzip();
    let filter = compile(program, &names)?;
    let runner = Runner { null_input: options.null_input, ..Runner::default() };
    let bad_input = |error| (BAD_INPUT, Some(format!("the input is not JSON: {error}; many commands take --json")));
    let mut status = NO_RESULT;
    data::run(&runner, &filter, Vars::new(values), (&Val::Null, inputs(job)), bad_input, |result| {
        let value = result.map_err(|exception| match exception.get_err() {
            Ok(error) => (FAILED, Some(format!("error: {}", clipped(&message(error.into_val()), 500)))),
            Err(other) => (other.get_halt().map_or(FAILED, |status| status as Status), None),
        })?;
        status = Status::from(matches!(value, Val::Null | Val::Bool(false)));
        print(value, options, output)
    })?;
    if options.exit_status { Err((status, None)) } else { Ok(()) }
}

fn message(value: Val) -> String {
    match value {
        Val::TStr(text) => String::from_utf8_lossy(&text).into_owned(),
        other => other.to_string(),
    }
}

fn variables(job: &Job) -> Result<Vec<(String, Val)>, Failure> {
    let object =
        |pairs: Vec<(String, Val)>| Val::obj(pairs.into_iter().map(|(key, value)| (key.into(), value)).collect());
    let parse = |(name, json): &(String, String)| match read::parse_single(json.as_bytes()) {
        Ok(value) => Ok((name.clone(), value)),
        Err(error) => Err((BAD_INPUT, Some(format!("--argjson {name} is not JSON: {error}")))),
    };
    let mut variables = job.variables.iter().map(parse).collect::<Result<Vec<_>, _>>()?;
    let positional = job.positional.iter().map(|json| read::parse_single(json.as_bytes())).collect::<Result<_, _>>();
    let positional = positional.map_err(|error| (BAD_INPUT, Some(format!("--jsonargs takes JSON: {error}"))))?;
    let arguments = object(vec![("positional".into(), positional), ("named".into(), object(variables.clone()))]);
    let environment = object(job.environment.iter().map(|(name, text)| (name.clone(), text.clone().into())).collect());
    variables.extend([("ARGS".into(), arguments), ("ENV".into(), environment), ("__now".into(), job.now.into())]);
    Ok(variables)
}

fn compile(program: &str, variables: &[String]) -> Result<Filter, Failure> {
    let prelude = load::parse(include_str!("prelude.jq"), |parser| parser.defs()).unwrap_or_default();
    jaq_all::compile_with(program, jaq_all::defs().chain(prelude), data::base_funs(), variables).map_err(|reports| {
        let text: String = reports.iter().map(|report| FileReportsDisp::new(report).to_string()).collect();
        (BAD_PROGRAM, Some(text.trim_start_matches("Error: ").trim_end().to_owned()))
    })
}

fn inputs(job: &Job) -> Box<dyn Iterator<Item = Result<Val, String>> + '_> {
    let text = job.input.trim_start_matches('\u{feff}');
    let values = read::parse_many(text.as_bytes()).map(|value| value.map_err(|error| error.to_string()));
    match (job.options.raw_input, job.options.slurp) {
        (true, true) => Box::new(std::iter::once(Ok(text.to_owned().into()))),
        (true, false) => Box::new(text.lines().map(|line| Ok(line.to_owned().into()))),
        (false, true) => Box::new(std::iter::once(values.collect())),
        (false, false) => Box::new(values),
    }
}

fn print(value: Val, options: &Options, output: &mut Vec<u8>) -> Result<(), Failure> {
    let unit = if options.tab { "\t".into() } else { " ".repeat(options.indent.into()) };
    let indent = (!options.compact_output && !unit.is_empty()).then_some(unit);
    let layout = Pp { sep_space: indent.is_some(), indent, sort_keys: options.sort_keys, ..Pp::default() };
    match value {
        Val::TStr(text) if options.raw_output || options.join_output => output.extend(text.iter()),
        value => write::write(output, &layout, 0, &as_json(value)?).map_err(|_| (FAILED, None))?,
    }
    output.extend((!options.join_output).then_some(b'\n'));
    if output.len() > MAX_TEXT {
        output.clear();
        return Err((FAILED, Some(format!("more than {} MB of output; does the program loop?", MAX_TEXT >> 20))));
    }
    Ok(())
}

/// jaq would print `4 / 2` as `2.0`, which the shell's arithmetic cannot use, and `NaN` or `{1:2}`, which are not JSON.
fn as_json(value: Val) -> Result<Val, Failure> {
    let field = |(key, value): (&Val, &Val)| match key {
        Val::TStr(_) => Ok((key.clone(), as_json(value.clone())?)),
        _ => Err((FAILED, Some(format!("error: cannot use {} as an object's key", clipped(&key.to_string(), 80))))),
    };
    Ok(match value {
        Val::Num(Num::Float(number)) if number.is_nan() => Val::Null,
        Val::Num(Num::Float(number)) if number.fract() == 0.0 && number.abs() < 1e17 => {
            read::parse_single(format!("{number:.0}").as_bytes()).unwrap_or(value)
        }
        Val::Arr(items) => items.iter().cloned().map(as_json).collect::<Result<_, _>>()?,
        Val::Obj(fields) => Val::obj(fields.iter().map(field).collect::<Result<_, _>>()?),
        other => other,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::options;

    fn jq(flags: &str, program: &str, input: &str) -> (String, Status) {
        let report = run(&Job {
            program: program.into(),
            input: input.into(),
            options: options(flags),
            variables: vec![("tea".into(), r#""Assam""#.into())],
            positional: Vec::new(),
            environment: BTreeMap::new(),
            now: 60.0,
        });
        (report.output, report.status)
    }

    #[test]
    fn the_job_gives_variables_and_the_time() {
        assert_eq!(jq("-nr", "$tea, now", ""), ("Assam\n60\n".into(), 0));
    }

    #[test]
    fn a_slice_of_null_is_null_but_that_of_an_object_fails() {
        assert_eq!(jq("-c", "map(.[:1])", r#"["ab",null]"#), ("[\"a\",null]\n".into(), 0));
        assert_eq!(jq("", ".[:1]", "{}").1, FAILED);
    }

    #[test]
    fn each_kind_of_failure_has_its_status_and_keeps_the_output() {
        assert_eq!(jq("", ".", "1 {"), ("1\n".into(), BAD_INPUT));
        assert_eq!(jq("", ".[", "1").1, BAD_PROGRAM);
        assert_eq!([jq("-e", "empty", "1").1, jq("-e", ".", "null").1], [NO_RESULT, 1]);
    }
}
