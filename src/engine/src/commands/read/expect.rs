use std::time::Duration;

use clap::ValueEnum;
use domshell_filters::wording::{clipped, quoted};
use serde_json::{Value, json};

use super::claim::{Claim, Seen, Topic};
use super::is::State;
use super::polling::{parse_timeout, poll};
use crate::commands::prelude::*;
use crate::dispatch;

/// A look that has begun may end, however short the timeout and however large the page.
const LAST_LOOK: Duration = Duration::from_secs(30);

/// Wait until something is so, or fail with what was there instead
#[derive(Parser)]
#[command(
    name = "expect",
    override_usage = "\
expect [not] text [TARGET] TEXT
       expect [not] value|count TARGET EXPECTED
       expect [not] url|title TEXT
       expect [not] visible|checked|enabled|… TARGET
       expect no-errors"
)]
pub struct Expect {
    check: Check,
    /// The target, then what is expected of it
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// The opposite; the word `not` before the check does the same
    #[arg(long)]
    not: bool,
    /// The whole text, title or address, in the same letter case
    #[arg(long)]
    exact: bool,
    /// Seconds, at most 120; a larger number is milliseconds
    #[arg(long, default_value = "5", value_name = "TIME", value_parser = parse_timeout)]
    timeout: Duration,
    /// The field is known to be secret, so the command is of the sensitive tier.
    #[arg(long, hide = true)]
    secret: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Check {
    Text,
    Value,
    Count,
    Url,
    Title,
    Visible,
    #[value(aliases = ["gone", "invisible"])]
    Hidden,
    Checked,
    Unchecked,
    Enabled,
    Disabled,
    Selected,
    Expanded,
    Editable,
    Focused,
    NoErrors,
}

impl Check {
    fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// The state that it asks about, and whether it wants that state.
    fn state(self) -> Option<(State, bool)> {
        Some(match self {
            Self::Hidden => (State::Visible, false),
            Self::Unchecked => (State::Checked, false),
            Self::Disabled => (State::Enabled, false),
            _ => (State::from_str(&self.name(), false).ok()?, true),
        })
    }
}

impl Command for Expect {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const TAKES_SECRETS: bool = true;
    const GUARDS_WHAT_FOLLOWS: bool = true;
    const SUBJECT: Subject = Subject::Found;
    const PURPOSE: Option<Use> = Some(Use::Look);
    const EXAMPLES: &[&str] = &[
        "click Send && expect text 'Thank you'",
        "expect text 6.00 --in Japan",
        "expect count css=tr 4",
        "expect value Tea Assam",
        "expect not checked 'Gift wrap'",
        "expect not visible Spinner --timeout 10",
        "expect url '**/example.html'",
        "expect no-errors",
    ];

    fn purpose(&self) -> Option<Use> {
        match self.check {
            Check::Value => Some(Use::Value),
            check => check.state().and_then(|(state, _)| state.purpose()).or(Self::PURPOSE),
        }
    }

    fn needs(&self) -> Needs {
        if self.secret { Needs::SENSITIVE } else { Needs::READ }
    }

    fn deadline(&self) -> Option<Duration> {
        None
    }

    fn secrets(&self) -> Vec<String> {
        let values = self.words.iter().skip(usize::from(self.words.len() > 1));
        values.filter(|_| self.check == Check::Value).cloned().collect()
    }

    /// Flags go first, since an expected text may start with a dash.
    fn respell(args: Vec<String>) -> Vec<String> {
        let (mut flags, mut words, mut args) = (Vec::new(), Vec::new(), args.into_iter());
        while let Some(word) = args.next() {
            let negated = word.strip_prefix("not-").filter(|_| words.is_empty());
            match (word.as_str(), negated) {
                ("--", _) => words.extend(args.by_ref()),
                ("--timeout", _) => flags.extend(std::iter::once(word).chain(args.next())),
                ("not" | "no", _) if words.is_empty() && !flags.contains(&"--not".into()) => flags.push("--not".into()),
                (_, Some(check)) => {
                    flags.push("--not".into());
                    words.push(check.to_owned());
                }
                _ if word.starts_with("--") || word == "-h" && words.is_empty() => flags.push(word),
                _ => words.push(word),
            }
        }
        if words == ["errors"] && flags.contains(&"--not".into()) {
            flags.retain(|flag| flag != "--not");
            words = vec!["no-errors".into()];
        }
        [flags, vec!["--".into()], words].concat()
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let claim = self.claim(cx)?;
        if self.secret {
            self.secrets().iter().filter(|value| !value.is_empty()).for_each(|value| cx.call.mark_secret(value));
        }
        let last = Box::pin(self.watch(cx, &claim)).await;
        if last.as_ref().is_ok_and(|seen| seen.is_withheld) {
            return self.again_as_sensitive(cx).await;
        }
        self.report(cx, &claim, last)
    }
}

impl Expect {
    fn claim(&self, cx: &Context<'_>) -> Result<Claim<'_>> {
        let usage = |advice: &str| Err(Error::Usage(advice.to_owned()));
        let (name, state) = (self.check.name(), self.check.state());
        let write =
            |form: &str| usage(&format!("write `expect {name}{form}`, with quotes around words that belong together"));
        let topic = match (self.check, state, self.words.as_slice()) {
            (_, Some((state, _)), [target]) => Topic::State { target, state },
            (_, Some(_), _) => return write(" TARGET"),
            (Check::Text, _, [text]) if cx.place.is_some() => Topic::Text { target: ".", text },
            (Check::Text, _, [text]) => Topic::PageText(text),
            (Check::Text, _, [target, text]) => Topic::Text { target, text },
            (Check::Text, ..) => return write(" [TARGET] TEXT"),
            (Check::Value, _, [target, value]) => Topic::Value { target, value, may_be_secret: self.secret },
            (Check::Value, ..) => return write(" TARGET VALUE"),
            (Check::Count, _, [target, count]) => match count.trim().parse() {
                Ok(count) => Topic::Count { target, count },
                Err(_) => {
                    return usage(&format!("{} is not a count; write `expect count TARGET 2`", quoted(count, 40)));
                }
            },
            (Check::Count, ..) => return write(" TARGET NUMBER"),
            _ if cx.place.is_some() => return usage(&format!("{name} is about the whole page, so it takes no --in")),
            (Check::Url, _, [pattern]) => Topic::Url(pattern),
            (Check::Title, _, [text]) => Topic::Title(text),
            (Check::NoErrors, _, []) => Topic::NoErrors,
            (Check::NoErrors, ..) => return usage("no-errors takes no target"),
            _ => return write(" TEXT"),
        };
        // An empty variable must not pass for a match.
        let is_blank = self.words.last().is_some_and(|text| text.trim().is_empty());
        match topic {
            Topic::Text { .. } | Topic::Title(_) if self.exact => {}
            Topic::Text { .. } | Topic::PageText(_) | Topic::Title(_) | Topic::Url(_) if is_blank => {
                return usage("the expected text is empty; `expect text TARGET '' --exact` checks for no text");
            }
            _ => {}
        }
        let is_wanted = state.is_none_or(|(_, is_wanted)| is_wanted) != self.not;
        Ok(Claim { topic, is_wanted, is_exact: self.exact, place: cx.place.clone() })
    }

    /// The first look that settles the matter, or else the last.
    async fn watch(&self, cx: &Context<'_>, claim: &Claim<'_>) -> Result<Seen> {
        let end = cx.clock().now() + self.timeout.as_secs_f64() * 1000.0;
        let look = async || match (Box::pin(claim.look(cx)).await, cx.clock().now() >= end) {
            (Ok(seen), is_late) => Ok((is_late || seen.is_final || seen.is_so == claim.is_wanted).then_some(seen)),
            // The page may be between two documents, or still drawing the target.
            (Err(Error::Failed(_) | Error::NotFound(_)), false) => Ok(None),
            (Err(error), _) => Err(error),
        };
        let awaited = cx.redact(&claim.wish(false));
        let last = cx.within(self.timeout + LAST_LOOK, poll(cx, &awaited, look)).await;
        last.unwrap_or_else(|| fail!("the page does not answer"))
    }

    fn report(&self, cx: &Context<'_>, claim: &Claim<'_>, last: Result<Seen>) -> Result<()> {
        // Until the field has been seen, its value may be a password.
        let shows_value = last.is_ok() && !self.secret;
        if shows_value {
            cx.mishaps.plain.replace(self.secrets());
        }
        let is_met = last.as_ref().is_ok_and(|seen| seen.is_so == claim.is_wanted);
        let waited = match &last {
            Ok(Seen { is_final: false, .. }) | Err(Error::Failed(_) | Error::NotFound(_))
                if !self.timeout.is_zero() =>
            {
                format!(" within {} s", self.timeout.as_secs_f32())
            }
            _ => String::new(),
        };
        let expected = format!("expected {}{waited}", claim.wish(shows_value));
        let message = cx.redact(&match &last {
            Ok(_) if is_met => claim.fact(shows_value),
            Ok(seen) => format!("{expected}, but {}", seen.words),
            Err(error) => format!("{expected}: {error}"),
        });
        if cx.wants_json() {
            let actual = last.as_ref().map_or(Value::Null, |seen| seen.actual.clone());
            let [expected, actual] = [claim.expected(shows_value), actual].map(|value| match value {
                Value::String(text) => cx.redact(&text).into(),
                other => other,
            });
            let (check, target) = (self.check.name(), claim.target().map(|target| cx.redact(&clipped(target, 2000))));
            cx.print_json(&json!({
                "ok": is_met, "check": check, "not": self.not, "target": target,
                "expected": expected, "actual": actual, "message": message,
            }))?;
        }
        match last {
            Ok(_) if is_met && cx.wants_json() => Ok(()),
            // Between two actions it leaves their report whole.
            Ok(_) if is_met && cx.io.stdout.is_sink() => {
                Ok(cx.chain.interject(&cx.io.stdout, &format!("✓ {message}\n"))?)
            }
            Ok(_) if is_met => cx.println(format_args!("✓ {message}")),
            // An error's text would go to the audit log, which holds nothing that was read from a page.
            Ok(_) => {
                cx.warn(format_args!("expect: {message}"));
                cx.call.last_failure.set(None);
                Err(Error::Status(1))
            }
            Err(Error::NotFound(_)) => Err(Error::NotFound(message)),
            Err(Error::Failed(_)) => Err(Error::Failed(message)),
            Err(error) => Err(error),
        }
    }

    /// The tier is known only now, and `dispatch` is where tiers are checked.
    async fn again_as_sensitive(&self, cx: &mut Context<'_>) -> Result<()> {
        let mut argv = vec!["expect".into(), "--secret".into(), format!("--timeout={}ms", self.timeout.as_millis())];
        argv.extend(self.not.then(|| "--not".into()).into_iter().chain(cx.has_json_flag.then(|| "--json".into())));
        argv.extend(cx.place.iter().map(|place| format!("--in={place}")));
        argv.extend(["value".into(), "--".into()].into_iter().chain(self.words.clone()));
        Error::from_status(Box::pin(dispatch::run(cx.scope, argv, cx.shell, cx.io.clone())).await)
    }
}
