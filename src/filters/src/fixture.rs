//! Arguments for tests.

pub fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(String::from).collect()
}

/// Options as the words of `line` set them.
pub fn options<T: clap::Args>(line: &str) -> T {
    let syntax = T::augment_args(clap::Command::new("filter").no_binary_name(true).disable_help_flag(true));
    T::from_arg_matches(&syntax.try_get_matches_from(words(line)).unwrap()).unwrap()
}
