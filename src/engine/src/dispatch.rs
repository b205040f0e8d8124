//! The one place where words become a running command, and so the one place where policy is checked.

use std::rc::Rc;
use std::time::Duration;

use clap::error::ErrorKind;
use domshell_filters::wording::{clipped, suggestion};
use domshell_protocol::{ClientKind, Tier};
use domshell_session::error::{Error, Result, fail};
use domshell_session::policy::Needs;
use domshell_session::redact::masked;
use domshell_session::{Failure, Mandate, oversight};
use domshell_shell::{Io, Shell, Status, Writer, quote};
use domshell_tree::pick::Use;

use crate::act::glance;
use crate::command::{Context, Declaration, Invocation, Scope};
use crate::fs::Trail;
use crate::script::Taken;

/// How long a command waits for its target under `set -o exact`, as the person who recorded it may have.
const EXACT_PATIENCE_MS: f64 = 10_000.0;

const NOT_FOUND: Status = 127;
/// Lets the answer go out before the journal is worked on.
const BREATHER: Duration = Duration::from_millis(300);
const GLANCE_LIMIT: Duration = Duration::from_secs(3);

/// Runs one command whose words are fully expanded. Its complaint, if any, goes to `io.stderr`.
pub async fn run(scope: &Rc<Scope>, mut argv: Vec<String>, shell: &mut Shell, io: Io) -> Status {
    scope.clock().pause().await;
    let typed = if argv.is_empty() { return 0 } else { argv.remove(0) };
    let stderr = io.stderr.clone();
    let Some(command) = scope.toolkit.commands.find(&typed) else {
        let hint = match typed.contains('\u{a0}') {
            true => "; it has a no-break space, which does not separate words, so type a plain one".into(),
            false => suggestion(&typed, scope.toolkit.commands.spellings(), "`help` lists the commands"),
        };
        let _ = stderr.write(&format!("domshell: {}: command not found{hint}\n", clipped(&typed, 80)));
        scope.call.last_failure.set(Some(Failure::Acting));
        return NOT_FOUND;
    };
    // Before parsing, since a command that takes free text would take this word too.
    if argv == ["--help"] && !shell.is_data("--help") {
        return io.stdout.write(&command.syntax().clone().render_long_help().to_string()).map_or(1, |()| 0);
    }
    let io = if command.prints_page_text { scope.call.with_page_text(io) } else { io };
    let mut page = String::new();
    let (needs, outcome) = match command.parse(argv.clone()) {
        Ok(invocation) => {
            let (needs, secrets) = (invocation.needs, [invocation.secrets.clone(), scope.call.secrets()].concat());
            let scope = &scope.under(Mandate::new(needs, shown_line(command, &argv, &secrets)));
            let (has_json_flag, purpose, place) =
                (invocation.has_json_flag, invocation.purpose, invocation.place.clone());
            let (trail, typed) = (Trail::default(), invocation.secrets.clone());
            let exact_until =
                (shell.is_exact() && needs.changes_pages()).then(|| scope.clock().now() + EXACT_PATIENCE_MS);
            let cx = &mut Context { scope, shell, io, has_json_flag, purpose, place, trail, exact_until };
            let outcome = check_and_run(cx, invocation).await;
            if outcome.is_ok() && is_step(command, needs, &argv) {
                note_step(cx, command, &argv, typed);
            }
            if matches!(outcome, Err(Error::NotFound(_)))
                && purpose.is_some_and(|it| it != Use::Look || !needs.is_empty())
            {
                page = Box::pin(page_after_miss(cx)).await;
            }
            (needs, outcome)
        }
        Err(help) if help.kind() == ErrorKind::DisplayHelp => {
            (Needs::READ, io.stdout.write(&help.to_string()).map_err(Error::from))
        }
        Err(error) => (command.needs, Err(usage_error(command, &error))),
    };
    let Err(error) = outcome else { return 0 };
    let message = scope.redact(&error.to_string());
    if !message.is_empty() {
        let prefix = if matches!(error, Error::NoMatch(_)) { String::new() } else { format!("{}: ", command.name()) };
        let _ = stderr.write(&format!("{prefix}{message}\n{page}"));
    }
    let failure = match error {
        Error::NoMatch(_) => Failure::NoMatch,
        // An inner command has said how it failed.
        Error::Status(_) if scope.call.last_failure.get().is_some() => return error.status(),
        _ if !needs.is_empty() || command.guards_what_follows => Failure::Acting,
        _ => Failure::Reading,
    };
    scope.call.last_failure.set(Some(failure));
    error.status()
}

/// Gives a new lane its first tab, through the same checks as `open`. The lane ends if that fails.
pub async fn open_first_tab(scope: &Rc<Scope>, url: Option<&str>, io: &Io) -> Result<()> {
    let opened = match url {
        Some(url) => {
            let (stderr, complaint) = Writer::capture();
            let argv = vec!["open".into(), "--".into(), url.into()];
            let status = run(scope, argv, &mut Shell::default(), Io { stderr, ..io.clone() }).await;
            Error::from_status(status).map_err(|_| Error::Failed(complaint().trim_end().to_owned()))
        }
        None => scope.open_tab(None).await.map(drop),
    };
    if opened.is_err() {
        drop(scope.session.close_lane(&scope.lane()).await);
    }
    opened
}

async fn check_and_run(cx: &mut Context<'_>, invocation: Invocation) -> Result<()> {
    let (scope, call) = (cx.scope, &cx.scope.call);
    let Invocation { needs, subject, deadline, secrets, body, .. } = invocation;
    let (tier, line) = (needs.highest(), &scope.mandate.line);
    let audit = call.is_audited().then_some(&call.audit);
    if call.client.hello.kind != ClientKind::Panel {
        call.audit.hide(secrets);
    }
    let activity = oversight::record(scope);
    let outcome = async {
        oversight::admit(scope, subject).await?;
        audit.inspect(|audit| audit.started(tier, line));
        let _underway = call.note_start(tier, line);
        call.last_failure.set(None);
        let _popups = if tier >= Tier::Write { scope.guard_popups().await? } else { None };
        match deadline {
            Some(limit) => scope.within(limit, body(cx)).await.unwrap_or_else(|| timed_out(limit, tier)),
            None => body(cx).await,
        }
    }
    .await;
    activity.end(&outcome);
    audit.inspect(|audit| audit.ended(tier, line, &outcome));
    call.flush_audit_if_due();
    outcome
}

/// Whether a script needs it, to do the same again. Looking around is left out.
fn is_step(command: &Declaration, needs: Needs, args: &[String]) -> bool {
    match command.name() {
        "open" | "navigate" | "back" | "forward" | "reload" | "wait" | "ask" => true,
        // With that flag it is the inner run of another.
        "expect" => args.first().is_none_or(|first| first != "--secret"),
        "clipboard" | "dialog" | "js" | "call" | "pushstate" | "webmcp" => needs.changes_pages(),
        "downloads" => args.iter().any(|word| word == "--wait"),
        _ => command.subject == "Acting",
    }
}

fn note_step(cx: &Context<'_>, command: &Declaration, args: &[String], typed: Vec<String>) {
    if cx.job.is_some() {
        return;
    }
    let mut words = [&[command.name().to_owned()], args].concat();
    if cx.place.is_some()
        && let Some(at) = words.iter().position(|word| word == "--in" || word.starts_with("--in="))
    {
        let length = if words.get(at).is_some_and(|flag| flag == "--in") { 2 } else { 1 };
        words.drain(at..words.len().min(at + length));
    }
    let targets = cx.trail.take();
    let tab = targets.first().map(|(.., target)| target.tab.id).or(cx.position().page());
    let (grant, place, secrets) = (cx.grant().clone(), cx.place.clone(), cx.call.secrets());
    let (journal, scope) = (cx.toolkit.journals.of(cx.lane().number), cx.scope.under(Mandate::unattended()));
    if journal.note(Taken { grant, words, place, tab, targets, typed, secrets }) {
        cx.clock().spawn(async move {
            scope.clock().sleep(BREATHER).await;
            Box::pin(journal.condense(scope.resolver())).await;
        });
    }
}

/// Saves the reader a call to look.
async fn page_after_miss(cx: &Context<'_>) -> String {
    if !cx.io.stderr.is_sink() || cx.reader_options().is_some_and(|options| options.json) {
        return String::new();
    }
    cx.within(GLANCE_LIMIT, glance::after_miss(cx)).await.and_then(Result::ok).unwrap_or_default()
}

fn shown_line(command: &Declaration, args: &[String], secrets: &[String]) -> String {
    let words = args.iter().map(|word| match masked(word, secrets) {
        hidden if hidden == *word => quote(word),
        hidden => hidden,
    });
    std::iter::once(command.name().to_owned()).chain(words).collect::<Vec<_>>().join(" ")
}

fn timed_out(limit: Duration, tier: Tier) -> Result<()> {
    let doubt =
        if tier > Tier::Read { "; it may have taken effect, so look at the page before trying again" } else { "" };
    fail!("gave up after {} s{doubt}", limit.as_secs())
}

/// clap's message on one line, then the usage.
fn usage_error(command: &Declaration, error: &clap::Error) -> Error {
    let text = error.to_string();
    let is_useful = |line: &&str| !line.is_empty() && !line.starts_with("tip: to pass");
    let lines =
        text.lines().map(str::trim).take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let complaint = lines.filter(is_useful).collect::<Vec<_>>().join(" ").replace(" tip: ", "; ");
    let usage = command.syntax().clone().render_usage();
    Error::Usage(format!(
        "{}\n{usage} (`{} --help` says more)",
        complaint.trim_start_matches("error: "),
        command.name()
    ))
}
