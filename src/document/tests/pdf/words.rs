use serde_json::json;

use crate::{html, laid_out, lines, page, run, sized};

#[test]
fn a_hyphen_at_the_end_of_a_line_stays_only_in_a_compound() {
    let texts =
        ["A well-known and much admi-", "red painter, who was a well-", "known friend of old Baden-", "Powell."];
    assert_eq!(
        laid_out(lines(&texts, 50, 100)),
        "<p>A well-known and much admired painter, who was a well-known friend of old Baden-Powell.</p>"
    );
}

#[test]
fn the_lines_of_an_address_stay_lines() {
    assert_eq!(
        laid_out(lines(&["Acme Ltd", "1 High Street", "Leeds"], 50, 100)),
        "<p>Acme Ltd<br>1 High Street<br>Leeds</p>"
    );
}

#[test]
fn letters_come_as_one_would_type_them() {
    for (drawn, typed) in
        [("oﬃce ﬂoor", "office floor"), ("⽇本の⻄", "日本の西"), ("請 求 書", "請求書"), ("G¨odel", "Gödel")]
    {
        assert_eq!(laid_out(vec![run(drawn, 50, 100)]), format!("<p>{typed}</p>"));
    }
    assert_eq!(laid_out(vec![run("日本", 50, 100), run("語", 73, 100)]), "<p>日本語</p>");
    assert_eq!(laid_out(vec![run("한국", 50, 100), run("사람", 73, 100)]), "<p>한국 사람</p>");
}

#[test]
fn a_raised_digit_is_no_part_of_the_number() {
    assert_eq!(laid_out(vec![run("Total 100", 50, 100), sized("2", 95, 96, 7)]), "<p>Total 100^2</p>");
}

#[test]
fn text_that_is_drawn_twice_is_read_once() {
    assert_eq!(laid_out(vec![run("Shadow", 50, 100), run("Shadow", 51, 100)]), "<p>Shadow</p>");
}

#[test]
fn everything_is_escaped() {
    let link = json!({ "area": [50, 90, 80, 103], "address": "https://a.example/\"><b>" });
    let whole = html(json!({ "title": "</title>", "pages": [{ "runs": [run("<i>a&b", 50, 100)], "links": [link] }] }));
    assert_eq!(
        whole.unwrap(),
        "<!doctype html><title>&lt;/title&gt;</title><section aria-label=\"Page 1\">\
         <p><a href=\"https://a.example/&quot;&gt;&lt;b&gt;\">&lt;i&gt;a&amp;b</a></p></section>"
    );
}

#[test]
fn links_lie_on_their_words_and_only_safe_ones_are_kept() {
    let links = json!([
        { "area": [70, 90, 115, 103], "address": "https://a.example/" },
        { "area": [135, 90, 165, 103], "page": 4, "words": "page 4" },
        { "area": [190, 90, 210, 103], "address": "javascript:alert(1)" },
        { "area": [50, 300, 100, 350], "address": "mailto:a@b.example" },
    ]);
    assert_eq!(
        page(json!({ "runs": [run("See our terms or page 4, not this", 50, 100)], "links": links })),
        "<p>See <a href=\"https://a.example/\">our terms</a> or <a href=\"#page=4\">page 4</a>, not this</p>\
         <p><a href=\"mailto:a@b.example\">mailto:a@b.example</a></p>"
    );
}

#[test]
fn headings_come_from_bookmarks_or_else_from_size() {
    let body = "Some words in the usual size, and plenty of them.";
    let runs = [sized("Report", 50, 50, 24), sized("1 Sales", 50, 100, 14), run(body, 50, 130), run("Europe", 50, 170)];
    assert_eq!(laid_out(runs.to_vec()), format!("<h1>Report</h1><h2>1 Sales</h2><p>{body}</p><p>Europe</p>"));
    let bookmarks = json!([{ "title": "Sales", "level": 1, "page": 1 }, { "title": "Europe", "level": 2, "page": 1 }]);
    let whole = html(json!({ "pages": [{ "runs": runs }], "bookmarks": bookmarks })).unwrap();
    assert!(whole.contains(&format!("<p>Report</p><h1>1 Sales</h1><p>{body}</p><h2>Europe</h2>")), "{whole}");
}

#[test]
fn furigana_does_not_break_up_its_sentence() {
    let runs = vec![run("昨日は", 50, 100), sized("ねこ", 80, 91, 5), run("猫を見た。", 80, 100)];
    assert_eq!(laid_out(runs), "<p>昨日は猫を見た。</p><p>ねこ</p>");
}

#[test]
fn a_table_of_contents_keeps_its_lines_and_sheds_its_dots() {
    let texts =
        ["Preface . . . . . . . . . . . . . . . . . . . . 1", "index . . . . . . . . . . . . . . . . . . . . . 9"];
    assert_eq!(laid_out(lines(&texts, 50, 100)), "<p>Preface .... 1<br>index .... 9</p>");
}
