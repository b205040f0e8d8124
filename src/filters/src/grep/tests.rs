use domshell_shell::Writer;

use super::{Matching, Options, Search};
use crate::fixture::options;

/// What is printed for the file `f`, and how many of its lines were read.
fn search(counting: &str, flags: &str, matching: Matching, text: &str) -> (String, usize) {
    let (flags, (output, printed)) = (options::<Options>(flags), Writer::capture());
    let mut search = Search::new(&flags, options(counting), matching, &output).unwrap().in_file("f", 1);
    let mut read = 0;
    for line in text.split_inclusive('\n') {
        search.push(line.into()).unwrap();
        read += 1;
        if search.is_complete() {
            break;
        }
    }
    search.finish().unwrap();
    (printed(), read)
}

fn grep(flags: &str, text: &str) -> String {
    search("", flags, Matching::Exact, text).0
}

#[test]
fn prints_lines_parts_counts_or_names() {
    let text = "tea 12\nteapot\nmilk 3";
    assert_eq!(grep("-w -e tea", text), "tea 12\n");
    assert_eq!(grep("-v -e tea", text), "milk 3\n");
    assert_eq!(grep("-oE -e [0-9]+", text), "12\n3\n");
    assert_eq!(grep("-cH -e tea", text), "f:2\n");
    assert_eq!([grep("-l -e tea", text), grep("-L -e tea", text)], ["f\n", ""]);
}

#[test]
fn groups_of_context_are_set_apart() {
    let (printed, _) = search("-n", "-C1 -e x", Matching::Exact, "x\na\nb\nc\nx\n");
    assert_eq!(printed, "1:x\n2-a\n--\n4-c\n5:x\n");
}

#[test]
fn reading_stops_after_the_last_wanted_match_and_its_context() {
    assert_eq!(search("-m1", "-A1 -e x", Matching::Exact, "x\nx\nx\n"), ("x\nx\n".into(), 2));
    assert_eq!(search("", "-q -e x", Matching::Exact, "a\nx\nx\n"), (String::new(), 2));
}

#[test]
fn a_lenient_search_also_finds_plain_text() {
    let lenient = |flags| search("", flags, Matching::Lenient, "[x] Send\nbox\n").0;
    assert_eq!(lenient("-e send"), "[x] Send\n");
    assert_eq!(lenient("-e [x]"), "[x] Send\n");
    assert_eq!(lenient("-e b.x"), "box\n");
}
