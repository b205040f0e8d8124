use serde_json::{Value, json};

use crate::{laid_out, lines, run};

const COLUMNS: [[&str; 4]; 3] = [
    [
        "The first column begins here",
        "and goes on for a few lines,",
        "each of which is as long as",
        "the others, and then it runs",
    ],
    [
        "over into the second column,",
        "where the sentence has room",
        "to go on for quite a while",
        "before it comes to its end.",
    ],
    [
        "A third column stands alone",
        "at the right of the page and",
        "has nothing at all to do with",
        "the two columns before it.",
    ],
];

fn columns(count: usize, y: i32) -> Vec<Value> {
    COLUMNS.iter().take(count).zip(0..).flat_map(|(texts, index)| lines(texts, 50 + index * 160, y)).collect()
}

fn first_two() -> String {
    format!("<p>{} {}</p>", COLUMNS[0].join(" "), COLUMNS[1].join(" "))
}

#[test]
fn three_columns_are_read_down_each() {
    assert_eq!(laid_out(columns(3, 100)), format!("{}<p>{}</p>", first_two(), COLUMNS[2].join(" ")));
}

#[test]
fn columns_that_are_drawn_across_the_page_are_still_read_down() {
    for count in [2, 3] {
        let mut runs = columns(count, 100);
        runs.sort_by_key(|run| run[2].as_i64());
        assert_eq!(laid_out(runs), laid_out(columns(count, 100)));
    }
}

#[test]
fn a_header_and_a_footer_stay_out_of_the_columns_whenever_they_are_drawn() {
    let margins = vec![run("Journal", 50, 50), run("June", 300, 50), run("7", 50, 700)];
    assert_eq!(laid_out([columns(2, 100), margins].concat()), format!("<p>Journal | June</p>{}<p>7</p>", first_two()));
}

#[test]
fn a_short_line_between_two_sets_of_columns_stays_between_them() {
    let runs = [columns(2, 100), vec![run("Next", 50, 160)], columns(2, 185)].concat();
    assert_eq!(laid_out(runs), format!("{0}<p>Next</p>{0}", first_two()));
}

#[test]
fn vertical_writing_is_read_from_the_right() {
    let runs =
        vec![json!(["吾輩は猫である。名前", 300, 50, 100, 10, 1, 0]), json!(["はまだ無い。", 285, 50, 60, 10, 1, 0])];
    assert_eq!(laid_out(runs), "<p>吾輩は猫である。名前はまだ無い。</p>");
    let letters = "吾輩は猫である。名前はまだ無い。".chars().zip(0..);
    let stacked = letters.map(|(letter, index)| run(&letter.to_string(), 300 - index / 10 * 15, 50 + index % 10 * 10));
    assert_eq!(laid_out(stacked.collect()), "<p>吾輩は猫である。名前はまだ無い。</p>");
}

#[test]
fn a_slanted_watermark_comes_after_the_text() {
    let runs = [vec![json!(["DRAFT", 100, 112, 25, 10, 4, 0])], columns(2, 100)].concat();
    assert_eq!(laid_out(runs), format!("{}<p>DRAFT</p>", first_two()));
}
