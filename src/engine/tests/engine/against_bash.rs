//! Each script in `tests/cases` must give the same stdout and status here as in `bash -u` with GNU's tools.
//!
//! A case is one line, which lines that start with `> ` continue. A line that starts with `# ` is a heading.

use std::io;
use std::process::{Command, Stdio};

use super::bench::Bench;

fn cases(file: &str) -> Vec<String> {
    let joined = file.replace("\n> ", "\0");
    joined.lines().filter(|line| !line.starts_with("# ")).map(|line| line.replace('\0', "\n")).collect()
}

fn in_bash(script: &str) -> io::Result<(String, i32)> {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join("tmp")).unwrap();
    let mut bash = Command::new("bash");
    bash.args(["--norc", "-uc", script]).current_dir(&home).env("HOME", home.path()).env("LC_ALL", "C.UTF-8");
    let output = bash.stdin(Stdio::null()).output()?;
    Ok((String::from_utf8_lossy(&output.stdout).into_owned(), output.status.code().unwrap()))
}

/// A program to compare with.
struct Tool {
    name: &'static str,
    debian_package: &'static str,
    /// A script that succeeds where it is installed.
    probe: &'static str,
}

const BASH: Tool = Tool { name: "bash 5 or later", debian_package: "bash", probe: "((BASH_VERSINFO >= 5))" };
const JQ: Tool = Tool { name: "jq", debian_package: "jq", probe: "jq --version" };
const GNU_TOOLS: [Tool; 4] = [
    Tool { name: "GNU coreutils", debian_package: "coreutils", probe: "[[ $(sort --version) == *'(GNU '* ]]" },
    Tool { name: "GNU findutils", debian_package: "findutils", probe: "[[ $(xargs --version) == *'(GNU '* ]]" },
    Tool { name: "GNU grep", debian_package: "grep", probe: "[[ $(grep --version) == *'(GNU '* ]]" },
    Tool { name: "GNU sed", debian_package: "sed", probe: "[[ $(sed --version) == *'(GNU '* ]]" },
];

fn compare(file: &str, tools: &[Tool]) {
    for Tool { name, debian_package, probe } in [BASH].iter().chain(tools) {
        assert!(
            matches!(in_bash(probe), Ok((_, 0))),
            "this test needs {name} on the PATH (Debian: apt-get install {debian_package})"
        );
    }
    let differs = |script: &String| {
        let (reply, expected) = (Bench::new().run(script), in_bash(script).unwrap());
        let found = (reply.stdout, i32::from(reply.status));
        (found != expected).then(|| format!("{script}\n  bash: {expected:?}\n  here: {found:?} {}", reply.stderr))
    };
    let differences: Vec<_> = cases(file).iter().filter_map(differs).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn the_language_agrees() {
    compare(include_str!("../cases/language.txt"), &GNU_TOOLS);
}

#[test]
fn the_filters_agree() {
    compare(include_str!("../cases/filters.txt"), &GNU_TOOLS);
}

#[test]
fn everyday_lines_agree() {
    compare(include_str!("../cases/habits.txt"), &GNU_TOOLS);
}

#[test]
fn jq_agrees() {
    compare(include_str!("../cases/jq.txt"), &[JQ]);
}
