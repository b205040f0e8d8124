//! Builtins of bash and common programs that this shell lacks.

const ABSENT: &[(&[&str], &str)] = &[
    (&["alias", "unalias"], "define a function"),
    (&["declare", "typeset", "readonly"], "write NAME=VALUE"),
    (&["let", "expr", "bc"], "write $((…)), or use jq for decimals"),
    (&["source", ".", "bash", "sh"], "use a function, `script run`, or `domshell FILE`"),
    (&["mapfile", "readarray"], "use `while read -r line`"),
    (&["pushd", "popd", "dirs"], "use a subshell: (cd PATH; …)"),
    (&["getopts"], "use `case` and `shift`"),
    (
        &["exec", "trap", "shopt", "jobs", "fg", "bg", "kill", "disown", "ulimit", "umask"],
        "there are no processes here",
    ),
    (&["awk", "perl", "python", "python3"], "use cut, sed, `while read` or jq"),
    (&["base64"], "use `jq -Rrs @base64` or `jq -Rr @base64d`"),
    (&["basename", "dirname"], "write ${path##*/} or ${path%/*}"),
    (&["mv", "touch", "mkdir"], "no folder is made or changed here; use cp, `: >> FILE` and rm"),
    (&["curl", "wget"], "use `fetch URL`, `read URL` or `open URL`"),
    (&["date"], "use `jq -nr 'now | todate'`"),
    (&["egrep", "fgrep", "rg"], "use `grep -E` or `grep -F`"),
    (&["nl"], "use `grep -n ''`"),
    (&["paste"], r"join lines with `tr '\n' ,` or xargs"),
    (&["tac"], "use `jq -Rnr '[inputs] | reverse[]'`"),
];

/// What to do instead, if `name` is one of them.
pub(super) fn advice(name: &str) -> Option<&'static str> {
    ABSENT.iter().find(|(names, _)| names.contains(&name)).map(|(_, advice)| *advice)
}
