//! Every tool, declared once.

use super::Effect::{Acts, Moves, Reads, Runs};
use super::Place::{First, Flag, Lane, OnlyWord, Options, Shell, Values, Word, WordOrFlag};
use super::{Effect, Kind, Param, Place, Presence, Tool};

/// Some clients keep only the first 200 characters, so those stand alone.
const EXECUTE_DESCRIPTION: &str = "\
Run shell commands in the browser: open URL, snapshot [T], text [T], click T, fill T TEXT, select T OPTION (any picker), \
check T, help. T is whole visible words or an @ref. Chain with &&.
--in WORDS narrows T to the row, card or section that has them. An open dialog or menu comes first. \
A bare `submit` presses the open dialog's or form's Save, OK or confirm button, whatever it says: end with it rather than stop to look. \
Also: uncheck, hover, dblclick, press KEY, submit T TEXT, scroll, navigate URL (same tab), back, tabs, close, outline, \
wait --text WORDS, get value T, script list, ask WORDS (user signs in), screenshot, js CODE, COMMAND --help. T may be css=SELECTOR. \
For a long page, filter it: `snapshot | grep -i word`; a row is one line.
Whole data: extract_table, extract_records (any list), with --follow for all pages; fetch URL; xargs -P N; \
text reads PDFs; ~/downloads; csv FILE; > ./FILE saves.
Pipes, quotes, $(...), for and if work as in sh. The page and variables persist.";

pub const EXECUTE: Tool = Tool {
    command: Some(""),
    ..tool(
        "execute",
        Runs,
        EXECUTE_DESCRIPTION,
        &[
            text("command", Shell(""), "One or more lines").required(),
            GROUP_ID,
            text("initial_url", Lane, "With \"new\": first page"),
            text("group_name", Lane, "With \"new\": its title"),
            number("window_id", Lane, "With \"new\": its window"),
        ],
    )
};

pub const ABOUT: Tool = tool("about", Reads, "Versions, permissions, and whether a browser is connected.", &[]);

/// Every tool takes this, though only one lists it.
pub(super) const GROUP_ID: Param = text(
    "group_id",
    Lane,
    "Lane: \"new\" for your own tab group, then the ID from [lane: ID]. Default: the user's tabs",
);

const TARGET: Param = text("name", Word, "Element: a name, path or @ref").or(&["path", "target", "selector"]);
const PATTERN: Param = text("pattern", Word, "Part of a name, role or value, in any case");
const LIMIT: Param = number("limit", Flag("-n"), "At most this many").or(&["n"]);
const ROLE: Param = text("type", Flag("--type"), "Only this role, such as link, button or input");
const META: Param = switch("meta", "--meta", "Add href, src, id and tag");
const PREVIEW: Param = switch("text", "--text", "Add a preview of the text");
const PREVIEW_LENGTH: Param = number("textlen", Flag("--textlen"), "Length of the preview");
const CONTENT: Param = switch("content", "--content", "Match visible text too");
const URL: Param = text("url", Word, "Address; https:// is added if missing").required();
const ARGS: Param = param("args", Kind::List, Options, "The command's arguments; [\"--help\"] explains them");

/// One for each of DOMShell's per-command tools, and three that its clients expect.
#[rustfmt::skip]
pub(super) const GRANULAR: &[Tool] = &[
    tool("tabs", Reads, "List the open tabs.", &[]),
    tool("windows", Reads, "List the windows with their tabs.", &[]),
    tool("here", Reads, "Enter the focused tab.", &[]),
    tool("ls", Reads, "List the elements in the current directory, or in a path.", &[
        text("options", Options, "Flags and a path, such as: -l --type link main"),
        text("path", Word, "").unlisted(), ROLE.unlisted(), META.unlisted(), PREVIEW.unlisted(), LIMIT.unlisted(),
        number("offset", Flag("--offset"), "").unlisted(),
    ]),
    tool("cd", Reads, "Enter a tab or an element.", &[text("path", Word, "Such as main, .., / or ~/tabs/ID").required()]),
    tool("pwd", Reads, "Print the current path.", &[]),
    tool("cat", Reads, "Show one element's role, value, attributes and text.", &[TARGET.required()]),
    tool("find", Reads, "Search for elements at any depth, and print their paths.",
        &[PATTERN, ROLE, LIMIT, META, PREVIEW, PREVIEW_LENGTH, CONTENT]),
    tool("grep", Reads, "Search the current directory's elements.", &[
        PATTERN.required(), switch("recursive", "-r", "At any depth"), LIMIT, CONTENT, text("path", Word, "").unlisted(),
    ]),
    tool("tree", Reads, "Outline the current directory.", &[number("depth", Word, "Levels; 2 by default")]),
    tool("text", Reads, "Print the text of an element, or of the current directory.", &[
        TARGET, number("limit", Flag("-n"), "At most this many characters"), switch("links", "--links", "Keep links, as Markdown"),
    ]),
    tool("read", Reads, "Print a subtree with roles and values.",
        &[TARGET, number("depth", Flag("-d"), "Levels; 5 by default"), LIMIT, META, PREVIEW, PREVIEW_LENGTH]),
    tool("refresh", Reads, "Read the page's tree again and go to its root. Does not reload.", &[]),
    Tool { command: Some("diff --json"), ..tool("diff", Reads, "Show what changed since before the last action.", &[]) },
    tool("functions", Reads, "List the page's global functions.",
        &[text("pattern", Word, "Part of a name"), switch("json", "--json", "Print JSON")]),
    tool("extract_links", Reads, "List links with their addresses.", &[TARGET, LIMIT]),
    tool("extract_table", Reads, "Print a table as Markdown or CSV.", &[
        TARGET.required(), param("format", Kind::OneOf(&["markdown", "csv"]), Flag("--format"), "markdown by default"), LIMIT,
    ]),
    tool("screenshot", Reads, "Take a picture of the viewport.", &[]),
    tool("wait", Reads, "Wait until a matching element appears.",
        &[Param { place: WordOrFlag("--text"), ..PATTERN.required() }, ROLE, number("timeout", Flag("--timeout"), "Seconds")]),
    tool("help", Reads, "List the commands, or explain one.", &[text("command", Word, "A command's name")]),
    tool("whoami", Reads, "Tell from its cookies whether the page is signed in. Needs --allow-sensitive.", &[]),
    tool("open", Moves, "Open a page in a new tab and enter it.", &[URL]),
    tool("navigate", Moves, "Load a page in the current tab.", &[URL]),
    tool("back", Moves, "Go back in the tab's history.", &[]),
    tool("forward", Moves, "Go forward in the tab's history.", &[]),
    tool("reload", Moves, "Reload the page.", &[]),
    tool("focus", Moves, "Give an element the keyboard focus.", &[TARGET.required()]),
    tool("scroll", Moves, "Scroll the page, or bring an element into view.", &[
        param("direction", Kind::OneOf(&["up", "down"]), Word, "down by default"),
        number("amount", Word, "Screens; 1 by default"),
        text("target", OnlyWord, "Element to bring into view instead"),
    ]),
    tool("click", Acts, "Click an element and report what changed.", &[TARGET.required()]),
    tool("type", Acts, "Type into the focused element.",
        &[text("text", Word, "What to type").required(), text("path", First("focus"), "").unlisted()]),
    tool("select", Acts, "Choose an option of a drop-down list.",
        &[TARGET.required(), text("value", Word, "The option's value or label").required()]),
    tool("submit", Acts, "Fill a field, then press Enter or click a button.", &[
        text("input", Word, "The field").required(), text("value", Word, "What to type").required(),
        text("submit_button", Flag("--submit"), "The button to click"),
    ]),
    tool("close", Acts, "Close a tab.", &[text("tabId", Word, "The current tab by default")]),
    tool("js", Acts, "Run JavaScript in the page and print its value.", &[text("code", Word, "JavaScript").required()]),
    tool("eval", Acts, "The same as domshell_js.", &[text("expression", Word, "JavaScript").required()]),
    tool("call", Acts, "Call one of the page's global functions.", &[
        text("functionName", Word, "Its name").required(), text("args", Values, "Arguments between spaces, each JSON or a word"),
    ]),
    tool("watch", Runs, "Repeat a command.",
        &[text("command", Shell(" "), "A command with --interval SECONDS, --times N or --until-change").required()]),
    tool("for", Runs, "Run a template once for each line that a command prints.", &[
        text("source", Shell(" "), "The command that prints the lines").required(),
        text("template", Shell(" : "), "A command in which {} is the line").required(),
    ]),
    tool("script", Runs, "Keep and run scripts.",
        &[text("command", Shell(" "), "list, save NAME COMMANDS, show NAME, run NAME ARGS or delete NAME").required()]),
    tool("each", Runs, "Run a command in every tab.",
        &[text("command", Shell(" "), "A command, after --pattern TEXT or --limit N if wanted").required()]),
];

/// Listed only by a `--tools` profile.
#[rustfmt::skip]
const IN_PROFILES: &[Tool] = &[
    tool("snapshot", Reads, "List the page's elements with their @refs.", &[
        switch("interactive", "-i", "Only controls"), switch("compact", "-c", "Leave out empty structure"),
        number("depth", Flag("-d"), "Levels"), text("selector", Flag("-s"), "Only inside this CSS selector"),
    ]),
    tool("get", Reads, "Print one fact: text, html, value, attr, title, url, count, box or styles.", &[ARGS]),
    tool("fill", Acts, "Replace a field's text.", &[TARGET.required(), text("text", Word, "What to type").required()]),
    tool("press", Acts, "Press a key.", &[text("key", Word, "Such as Enter or Control+a").required()]),
    tool("check", Acts, "Tick a checkbox.", &[TARGET.required()]),
    tool("uncheck", Acts, "Untick a checkbox.", &[TARGET.required()]),
    tool("hover", Moves, "Move the pointer over an element.", &[TARGET.required()]),
    tool("mouse", Acts, "Use the mouse: move, down, up or wheel.", &[ARGS]),
    tool("tab", Acts, "List, open, enter or close tabs.", &[ARGS]),
    tool("window", Moves, "Open a window.", &[ARGS]),
    tool("frame", Reads, "Enter a frame, or leave it with main.", &[ARGS]),
    tool("dialog", Acts, "Accept, dismiss or describe the open dialog.", &[ARGS]),
    tool("network", Acts, "List, block or mock requests.", &[ARGS]),
    tool("set", Acts, "Set viewport, device, geo, media, offline, headers or credentials.", &[ARGS]),
    tool("cookies", Acts, "Read, set or clear the site's cookies.", &[ARGS]),
    tool("storage", Acts, "Read, set or clear local or session storage.", &[ARGS]),
    tool("state", Acts, "Save or load the site's cookies and storage.", &[ARGS]),
    tool("auth", Acts, "List saved sign-ins, or use one.", &[ARGS]),
    tool("console", Moves, "Show or clear the page's console messages.", &[ARGS]),
    tool("errors", Moves, "Show or clear the page's uncaught errors.", &[ARGS]),
    tool("trace", Acts, "Start a trace, or stop and save it.", &[ARGS]),
    tool("profiler", Acts, "Start a CPU profile, or stop and save it.", &[ARGS]),
    tool("record", Acts, "Start a video, or stop and save it.", &[ARGS]),
    tool("pdf", Acts, "Save the page as a PDF.", &[ARGS]),
    tool("react", Moves, "Inspect React: tree, inspect, renders or suspense.", &[ARGS]),
    tool("vitals", Moves, "Measure the page's web vitals.", &[ARGS]),
    tool("pushstate", Moves, "Navigate inside a single-page app.", &[text("url", Word, "Address or path").required()]),
];

pub(super) fn all() -> impl Iterator<Item = &'static Tool> {
    [&EXECUTE, &ABOUT].into_iter().chain(GRANULAR).chain(IN_PROFILES)
}

const fn tool(name: &'static str, effect: Effect, description: &'static str, params: &'static [Param]) -> Tool {
    Tool { name, command: None, effect, description, params }
}

const fn param(name: &'static str, kind: Kind, place: Place, description: &'static str) -> Param {
    Param { name, other_names: &[], kind, place, presence: Presence::Optional, description }
}

const fn text(name: &'static str, place: Place, description: &'static str) -> Param {
    param(name, Kind::Text, place, description)
}

const fn number(name: &'static str, place: Place, description: &'static str) -> Param {
    param(name, Kind::Number, place, description)
}

const fn switch(name: &'static str, flag: &'static str, description: &'static str) -> Param {
    param(name, Kind::Boolean, Flag(flag), description)
}

impl Param {
    const fn required(self) -> Self {
        Self { presence: Presence::Required, ..self }
    }

    const fn unlisted(self) -> Self {
        Self { presence: Presence::Unlisted, ..self }
    }

    const fn or(self, other_names: &'static [&'static str]) -> Self {
        Self { other_names, ..self }
    }
}
