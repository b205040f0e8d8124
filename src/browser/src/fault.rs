//! Why the browser did not do what was asked. Each message gives the cause and what to do next.

use std::fmt;
use std::time::Duration;

use domshell_filters::wording::quoted;

use crate::{Dialog, LOST_TAB, TabId};

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// The same for a closed tab and for one out of reach, so that neither gives the other away.
    NoSuchTab(TabId),
    TabClosed(TabId),
    Discarded,
    Crashed,
    /// The page did not answer within this time.
    Hung(Duration),
    /// It holds the page still until it is answered.
    Dialog(Dialog),

    /// The user pressed Cancel on Chrome's bar, which holds for this many more seconds.
    DebuggerCancelled(f64),
    DebuggerEnded,
    /// It had ended before the request was sent.
    DebuggerGone,
    DebuggerForbidden,
    DebuggerBesideOtherExtension,
    /// The document in which a request was to run is gone. With Chrome's words.
    ContextGone(String),

    Unreadable(Unreadable),
    /// The reader's [`Reach`](crate::Reach) refused the page, for this reason.
    OutOfReach(String),
    /// The frame has a PDF in place of elements.
    Pdf,
    /// Why the text of a PDF could not be had.
    Document(String),
    PageWentAway,
    PageChanged,
    /// The element that the probe was asked about has left the page.
    ElementGone,
    /// What the probe threw.
    Probe(String),

    NotAnAddress(url::ParseError),
    /// No page came within this time.
    ServerSilent(Duration),
    NoEarlierPage,
    NoLaterPage,
    UnsavedWork(TabId),
    AskingToLeave(TabId),
    WouldResend,

    BetweenDocuments,
    /// What a script threw, where that is a `SyntaxError`.
    ScriptSyntax(String),
    ScriptThrew(String),
    ScriptEndless(Duration),
    ScriptOvertaken,

    AlreadyFilmed,
    AlreadyTracing,
    TraceLost,
    TraceUnread,
    /// More than this many MiB.
    TraceTooLarge(usize),
    NothingPrinted,
    PickerWithoutInput,

    StoredByNewerVersion {
        key: String,
    },
    StoredDamaged {
        key: String,
        problem: String,
    },
    OddAnswer {
        from: &'static str,
        problem: String,
    },
    /// Chrome's own words, where nothing depends on their meaning.
    Chrome(String),
}

/// Why the probe is kept out of a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    ErrorPage,
    ExtensionStore,
    LocalFile,
    ExtensionPage,
    CrashedOrLimited,
    BrowserPage,
}

impl Fault {
    pub(crate) fn odd(from: &'static str, problem: impl fmt::Display) -> Self {
        Self::OddAnswer { from, problem: problem.to_string() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoSuchTab(LOST_TAB) => out.write_str(
                "no tab is entered any more: the browser has restarted, or another client has taken this one's place; \
                 `open URL`, `here` or `tabs` leads on",
            ),
            Self::NoSuchTab(id) => {
                write!(out, "no tab {id} here: it was closed or is outside this lane; `tabs` lists them")
            }
            Self::TabClosed(id) => write!(out, "tab {id} was closed"),
            Self::Discarded => out.write_str("Chrome discarded the tab; `reload` brings it back"),
            Self::Crashed => out.write_str("the tab crashed; `reload` brings it back"),
            Self::Hung(limit) => write!(
                out,
                "the page did not answer in {} s: a script keeps it busy, or it shows a dialog from before domshell \
                 attached; `reload`, `navigate` or `close` frees the tab",
                limit.as_secs_f32()
            ),
            Self::Dialog(Dialog { kind, message, .. }) => write!(
                out,
                "a {kind} dialog is open: {}; answer it with `dialog accept` or `dialog dismiss`",
                quoted(message, 200)
            ),
            Self::DebuggerCancelled(pause) => write!(
                out,
                "the user ended the debugger session with Cancel on Chrome's bar. Reading still works; if they want \
                 you to go on acting, try again in {pause} s"
            ),
            Self::DebuggerEnded | Self::DebuggerGone => out.write_str(
                "the debugger session ended meanwhile: the tab closed, left for a PDF or browser page, or the user \
                 cancelled it. Look at the page before trying again",
            ),
            Self::DebuggerForbidden => {
                out.write_str("Chrome allows no debugger on this kind of page; `navigate` to a web page")
            }
            Self::DebuggerBesideOtherExtension => out.write_str(
                "another extension has a frame in this page that could not be lifted out, and Chrome allows no debugger \
                 beside it. Reading still works; to act, close that frame or turn that extension off for this site",
            ),
            Self::Unreadable(why) => out.write_str(why.advice()),
            Self::PageWentAway => out.write_str("the page went away while it was being asked; try again"),
            Self::ElementGone => out.write_str("the element has left the page; look again"),
            Self::PageChanged => out.write_str("the page changed while it was being compared; try again"),
            Self::NotAnAddress(reason) => {
                write!(out, "not a web address ({reason}); give one such as https://example.com")
            }
            Self::ServerSilent(limit) => write!(
                out,
                "no page came in {} s: the server is not answering; try again or go elsewhere",
                limit.as_secs()
            ),
            Self::NoEarlierPage => out.write_str("this tab has no earlier page"),
            Self::NoLaterPage => out.write_str("this tab has no later page"),
            Self::UnsavedWork(id) => {
                write!(out, "tab {id} warns of unsaved work, so it stays as it is; --force goes on and loses that")
            }
            Self::AskingToLeave(id) => write!(out, "tab {id} is asking the user whether to leave"),
            Self::WouldResend => out.write_str(
                "this page is the answer to a form, and reloading would send the form again, which may repeat an order \
                 or a payment; `reload --resend` does that, and `navigate \"$(get url)\"` loads the address without it",
            ),
            Self::BetweenDocuments => out.write_str("the page is between two documents; try again"),
            Self::ScriptEndless(limit) => write!(
                out,
                "no result in {} s: the script never ends, its promise never settles, or the page is busy",
                limit.as_secs_f32()
            ),
            Self::ScriptOvertaken => out.write_str("the page navigated before the script gave its result"),
            Self::AlreadyFilmed => out.write_str("another lane is recording this tab"),
            Self::AlreadyTracing => {
                out.write_str("the browser takes one trace or profile at a time; `trace stop` ends this lane's")
            }
            Self::TraceLost => {
                out.write_str("the trace was lost when its tab closed or the debugger was dismissed; start another")
            }
            Self::TraceUnread => out.write_str("the tab closed before the trace was read; start another"),
            Self::TraceTooLarge(most) => write!(out, "the trace is larger than {most} MiB; take a shorter one"),
            Self::NothingPrinted => out.write_str("Chrome printed nothing; try `screenshot --full`"),
            Self::PickerWithoutInput => out.write_str(
                "the page opened a picker for a folder or for saving, or one that it had set up beforehand, and only a \
                 person can answer that; name a file input or a drop zone, if it has one",
            ),
            Self::StoredByNewerVersion { key } => {
                write!(out, "the stored '{key}' comes from a newer domshell; update the extension")
            }
            Self::StoredDamaged { key, problem } => write!(out, "the stored '{key}' is damaged: {problem}"),
            Self::OddAnswer { from, problem } => write!(out, "odd answer from {from}: {problem}"),
            Self::Pdf => out.write_str("it is a PDF; `open` its address to read it"),
            Self::ContextGone(words)
            | Self::Document(words)
            | Self::OutOfReach(words)
            | Self::Probe(words)
            | Self::ScriptSyntax(words)
            | Self::ScriptThrew(words)
            | Self::Chrome(words) => out.write_str(words),
        }
    }
}

impl Unreadable {
    fn advice(self) -> &'static str {
        match self {
            Self::ErrorPage => "this is the browser's error page: the address did not load; `reload` or `navigate`",
            Self::ExtensionStore => {
                "this is the browser's extension store, which no extension may read; `navigate` to a web page"
            }
            Self::LocalFile => {
                "this is a local file; turn on \"Allow access to file URLs\" for domshell in chrome://extensions"
            }
            Self::ExtensionPage => "this is an extension's page, which cannot be read; `navigate` to a web page",
            Self::CrashedOrLimited => {
                "the tab has crashed, and `reload` brings it back; or else domshell's site access is limited in \
                 chrome://extensions"
            }
            Self::BrowserPage => {
                "this is one of the browser's own pages, which no extension may read; `navigate` to a web page"
            }
        }
    }
}
