use serde_json::json;

use crate::{html, run};

#[test]
fn a_file_that_cannot_be_read_says_why() {
    for (facts, reason) in [
        (json!({ "obstacle": "locked" }), "locked with a password"),
        (json!({ "obstacle": "damaged" }), "damaged"),
        (json!({ "obstacle": "tooMuchText" }), "too much text"),
        (json!({ "obstacle": { "tooManyPages": { "count": 2001, "limit": 2000 } } }), "has 2001 pages"),
        (json!({ "pages": [{ "hasPictures": true }, {}] }), "scanned"),
        (json!({ "pages": [{ "isDamaged": true }] }), "damaged"),
        (json!({ "pages": [{}] }), "only blank pages"),
    ] {
        assert!(html(facts).unwrap_err().contains(reason), "{reason}");
    }
}

#[test]
fn what_is_missing_is_said() {
    let garbled = json!({ "runs": [run("\u{1}\u{2}\u{e001}a", 50, 100)] });
    let pages = json!([{ "runs": [run("Fine", 50, 100)] }, { "hasPictures": true }, { "isDamaged": true }, garbled]);
    let whole = html(json!({ "pages": pages })).unwrap();
    for note in [
        "</title><p>[This PDF is damaged: text is missing on 1 of its pages.]",
        "Page 2\"><p>[Page 2]</p><p>[This page has only pictures",
        "Page 3\"><p>[Page 3]</p><p>[This page is damaged",
        "Page 4\"><p>[Page 4]</p><p>[This page's fonts do not tell their letters",
    ] {
        assert!(whole.contains(note), "{note}");
    }
    assert!(html(json!({ "isDamaged": true, "pages": pages })).unwrap().contains("whole pages may be missing"));
}

#[test]
fn no_letter_is_lost_however_the_runs_lie() {
    let mut state = 1_u32;
    let mut below = |limit: u32| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) % limit
    };
    for _ in 0..300 {
        let mut runs = Vec::new();
        for number in 0..60 {
            let (x, y, length, size) = (below(6) * below(90), below(25) * 12, below(3) * below(99), below(3) * 7);
            runs.push(json!([format!("é{number}語"), x, y, length, size, below(5) * below(2), below(2)]));
        }
        let link = json!({ "area": [below(99), below(99), below(400), below(400)], "page": 1, "words": "語" });
        let whole = html(json!({ "pages": [{ "runs": runs, "links": [link] }] })).unwrap();
        assert_eq!((whole.matches('é').count(), whole.matches('語').count()), (60, 60));
    }
}
