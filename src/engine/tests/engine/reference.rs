//! Keeps `docs/commands.md` true to the declarations. `DOMSHELL_UPDATE_DOCS=1 cargo test reference` rewrites it.

use domshell_session::policy::Needs;
use domshell_shell::BUILTINS;

use crate::command::Declaration;
use crate::commands;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/commands.md");

const INTRODUCTION: &str = "# Commands

`help COMMAND` prints the same text. A command's needs are [the tiers](security.md#tiers) that a client must be granted
to run it; some arguments add to them. The examples run on [a small page](../tests/pages/example.html).

This page is made from the commands' declarations by `DOMSHELL_UPDATE_DOCS=1 cargo test -p domshell-engine reference`.
";

fn page() -> String {
    let registry = commands::registry();
    let (mut index, mut sections) = (String::new(), String::new());
    for group in registry.all().chunk_by(|one, next| one.subject == next.subject) {
        let links: Vec<_> =
            group.iter().map(|command| format!("[`{}`](#{})", command.name(), anchor(command))).collect();
        index += &format!("| {} | {} |\n", group[0].subject, links.join(" "));
        sections += &format!("\n## {}\n", group[0].subject);
        sections.extend(group.iter().map(section));
    }
    let builtins: String = BUILTINS
        .iter()
        .map(|builtin| format!("| `{}` | {} |\n", builtin.usage.replace('|', "\\|"), builtin.summary))
        .collect();
    format!(
        "{INTRODUCTION}\n| Subject | Commands |\n|---|---|\n{index}{sections}\n\
         ## Built into the shell\n\n| Usage | Meaning |\n|---|---|\n{builtins}"
    )
}

fn anchor(command: &Declaration) -> String {
    command.name().replace('[', "")
}

fn section(command: &Declaration) -> String {
    let aliases: String = command.spellings().skip(1).map(|alias| format!(" Also `{alias}`.")).collect();
    let mut needs: Vec<_> = command.needs.tiers().map(|tier| format!("{tier:?}").to_lowercase()).collect();
    needs.extend(command.needs.contains(Needs::SCRIPT).then(|| "consent to scripts".into()));
    let needs = if needs.is_empty() { "read".into() } else { needs.join(", ") };
    let help = command.help_text();
    let help: Vec<_> = help.lines().map(str::trim_end).collect();
    format!("\n### {}\n\nNeeds: {needs}.{aliases}\n\n```text\n{}\n```\n", command.name(), help.join("\n"))
}

#[test]
fn the_reference_page_is_up_to_date() {
    if std::env::var_os("DOMSHELL_UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, page()).unwrap();
    }
    let is_current = std::fs::read_to_string(PAGE).is_ok_and(|written| written == page());
    assert!(is_current, "docs/commands.md is out of date; run this test with DOMSHELL_UPDATE_DOCS=1");
}

#[test]
fn every_command_has_a_summary_and_an_example() {
    for command in commands::registry().all() {
        assert!(command.syntax().get_about().is_some() && !command.examples.is_empty(), "{}", command.name());
    }
}

#[test]
fn every_spelling_finds_its_own_command() {
    let registry = commands::registry();
    for command in registry.all() {
        for word in command.spellings().flat_map(|spelling| [spelling.to_owned(), spelling.to_uppercase()]) {
            assert!(registry.find(&word).is_some_and(|found| std::ptr::eq(found, command)), "{word}");
        }
    }
}
