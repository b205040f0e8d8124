//! The text tools of a POSIX shell, with GNU's flags. These read and print; `domshell_filters` does the work.

mod excerpt;
mod input;

crate::command::commands! {
    "Filters":
    grep::Grep,
    head::Head,
    tail::Tail,
    wc::Wc,
    sort::Sort,
    uniq::Uniq,
    cut::Cut,
    tr::Tr,
    sed::Sed,
    jq::Jq,
    csv::Csv,
    tee::Tee,
    xargs::Xargs,
    echo::Echo,
    printf::Printf,
    seq::Seq,
    test::Test,
    bracket::Bracket,
    succeed::True,
    fail::False,
    sleep::Sleep,
    cp::Cp,
    rm::Rm,
}

/// For a command that reads its own options, or has none: every word is an operand.
fn as_operands(args: Vec<String>) -> Vec<String> {
    std::iter::once("--".into()).chain(args).collect()
}

/// Rewrites the old spelling `-5` as `OPTION=5`, except where it is the value of the option before it.
fn expand_bare_count(args: Vec<String>, option: &str, takes_value: &[&str]) -> Vec<String> {
    let mut is_value = false;
    let respell = |word: String| {
        let follows_option = std::mem::replace(&mut is_value, word == "--" || takes_value.contains(&word.as_str()));
        match word.strip_prefix('-').filter(|count| !follows_option && count.parse::<usize>().is_ok()) {
            Some(count) => format!("{option}={count}"),
            None => word,
        }
    };
    args.into_iter().map(respell).collect()
}

/// Parts the `=` of `-d=` from its option. clap would drop it, as it does in `--delimiter=`.
fn keep_equals_sign(args: Vec<String>) -> Vec<String> {
    let is_short = |option: &&str| {
        option.strip_prefix('-').is_some_and(|letters| !letters.is_empty() && letters.chars().all(char::is_alphabetic))
    };
    let respell = |word: String| match word.strip_suffix('=').filter(is_short) {
        Some(option) => vec![option.to_owned(), "=".to_owned()],
        None => vec![word],
    };
    args.into_iter().flat_map(respell).collect()
}
