use super::*;
use crate::view::tree_of_html;

/// The ids of what the words mean, with spaces between them.
fn picked(html: &str, words: &str, purpose: Use, place: Option<&str>) -> String {
    let tree = tree_of_html(html, "http://localhost/").unwrap();
    let whole = || tree.dom().extent();
    let mut found = candidates(&tree, whole(), &Phrase::new(words, Fit::Loose), purpose);
    if let Some(place) = place {
        found = narrowed(&tree, found, &anchors(&tree, whole(), &Phrase::new(place, Fit::Loose)));
    }
    best(&tree, found, purpose).iter().map(|it| it.element.attr("id").unwrap_or("?")).collect::<Vec<_>>().join(" ")
}

#[test]
fn dress_does_not_count() {
    for shown in [
        "SAVE",
        "Save *",
        "Save:",
        "Save…",
        "💾 Save",
        "+ Save",
        "Save <span>12</span>",
        "<b>3</b>Save",
        "Save (3)",
        "<span class=material-icons>check_circle</span>Save",
    ] {
        let html = format!("<button id=a>{shown}</button><button id=b>Save all</button>");
        assert_eq!(picked(&html, "save", Use::Click, None), "a", "{shown}");
    }
}

#[test]
fn a_whole_match_comes_first_and_a_part_is_whole_words() {
    let buttons = |labels: &[&str]| {
        labels.iter().zip('a'..).map(|(label, id)| format!("<p><button id={id}>{label}</button>")).collect::<String>()
    };
    let cases: [(&[&str], &str, &str); 19] = [
        (&["Save draft", "Save"], "Save", "b"),
        (&["Save draft", "Saved items"], "Save", "a"),
        (&["Save draft", "Save all"], "Save", "a b"),
        (&["Save", "SAVE"], "Save", "a b"),
        (&["Order 12", "Order 1.5"], "Order 1", ""),
        (&["C", "C++", "C#"], "c++", "b"),
        (&["✎ Design", "Design"], "✎ Design", "a"),
        (&["✎ Design", "Design"], "Design", "a b"),
        (&["保存する", "削除"], "保存", "a"),
        (&["Reed, Ann", "Holt, Ann"], "Ann Reed", "a"),
        (&["Do not delete it"], "Do delete it", ""),
        (&["Move to trash"], "Move trash", ""),
        (&["Don't save"], "Save", ""),
        (&["Non-members"], "Members", ""),
        (&["Price &lt; 10"], "Price > 10", ""),
        (&["USD → EUR"], "EUR → USD", ""),
        (&["jo.ann@x.org", "Plot 12-B"], "ann@x.org", ""),
        (&["Lee Kim Park", "Plot 12-B"], "Kim Lee", ""),
        (&["+", "−"], "+", "a"),
    ];
    for (labels, words, expected) in cases {
        assert_eq!(picked(&buttons(labels), words, Use::Click, None), expected, "{words} among {labels:?}");
    }
}

#[test]
fn the_verb_chooses_among_what_it_can_act_on() {
    let html = "<nav><div id=nav onclick>Labels</div><div onclick>Boards</div></nav><h2 id=title>Labels</h2>
        <div><div>Labels</div><input id=text></div><div><div>Labels</div><select id=list><option>Bug</select></div>
        <p><label><input id=box type=checkbox>Labels</label><button>Delete account</button>";
    let cases = [(Use::Text, "text"), (Use::Choice, "list"), (Use::Tick, "box"), (Use::Click, "nav list box")];
    for (purpose, expected) in cases {
        assert_eq!(picked(html, "Labels", purpose, None), expected, "{purpose:?}");
    }
    let tabs = "<nav><a class=active href=/code>Code</a><a href=/wiki>Wiki</a></nav>";
    assert_eq!(picked(tabs, "Wiki", Use::Tick, None), "");
    assert_eq!(
        picked(&format!("{tabs}<label><input id=a type=checkbox>Enable wiki</label>"), "Wiki", Use::Tick, None),
        "a"
    );
    assert_eq!(picked(html, "Account", Use::Choice, None), "");
    assert_eq!(picked("<h1>Create plot</h1><p>Create plot now</p>", "Create plot", Use::Click, None), "");
}

#[test]
fn only_what_does_the_same_counts_as_one() {
    let cases = [
        ("<a id=a href=/x>Help</a> <a id=b href=/x>Help</a>", "a"),
        ("<a id=a href=/x>Help</a> <a id=b href=/y>Help</a>", "a b"),
        ("<a id=a href=#>Help</a> <a id=b href=#>Help</a>", "a b"),
        ("<button id=a aria-label=Help…></button><button id=b>Help me</button>", "a b"),
        ("<nav><a id=a href=/?to=x>Help</a></nav><button id=b>Help</button>", "b"),
        ("<select><option id=a>Help</select><a id=b href=/x>Help desk</a>", "b"),
        ("<button id=a title=Help>?</button><button id=b>Help</button>", "b"),
    ];
    for (html, expected) in cases {
        assert_eq!(picked(html, "Help", Use::Click, None), expected, "{html}");
    }
}

/// Each layout, with `{}` for the button of a row.
const ROWS: [(&str, &str, &str); 8] = [
    ("<table><tr><th>Who<th>Do", "<tr><td>NAME<td>Paid<td>{}", "</table>"),
    ("<ul>", "<li>NAME <i>Paid</i> {}", "</ul>"),
    ("<div>", "<div class='entry x'><div><b>NAME</b></div><div><span>Paid</span>{}</div></div>", "</div>"),
    ("<div>", "<div><div>NAME</div><div>Paid {}</div></div>", "</div>"),
    ("<div>", "<div class=line><div class=cell>NAME</div><div class=cell>Paid {}</div></div>", "</div>"),
    ("<div class=row>", "<div class=col-md-4><b>NAME</b><p>Paid</p>{}</div>", "</div>"),
    ("<div>", "<div class='ID-row flex'><span>NAME</span> <span>Paid</span> {}</div>", "</div>"),
    ("<div>", "<h3>NAME</h3><p>Paid</p>{}", "</div>"),
];

fn list((start, row, end): (&str, &str, &str), rows: &[(&str, Option<char>)]) -> String {
    let button = |id: &Option<char>| id.map(|id| format!("<button id={id}>Remove</button>")).unwrap_or_default();
    let rows: String = rows
        .iter()
        .map(|(name, id)| row.replace("NAME", name).replace("ID", &name.replace(' ', "")).replace("{}", &button(id)))
        .collect();
    format!("<main><h1>Plots</h1>{start}{rows}{end}</main>")
}

#[test]
fn a_row_is_found_by_its_words_in_any_layout() {
    for layout in ROWS {
        let html = list(layout, &[("Bo Marshall", Some('a')), ("Bo Marsh", Some('b')), ("Bo Marsh Jr", Some('c'))]);
        assert_eq!(picked(&html, "Remove", Use::Click, Some("Bo Marsh")), "b", "{html}");
        assert_eq!(picked(&html, "Remove", Use::Click, Some("Plots")), "a b c", "{html}");
        let html = list(layout, &[("Bo Marsh", Some('b'))]);
        assert_eq!(picked(&html, "Remove", Use::Click, Some("Bo Marsh")), "b", "{html}");
    }
}

#[test]
fn a_row_never_borrows_the_button_of_another() {
    for layout in ROWS {
        for rows in [[("Bo Marsh", None), ("Ann Reed", Some('a'))], [("Ann Reed", Some('a')), ("Bo Marsh", None)]] {
            let html = list(layout, &rows);
            assert_eq!(picked(&html, "Remove", Use::Click, Some("Bo Marsh")), "", "{html}");
        }
        for remark in ["<p>Bo Marsh was removed</p>", "<div class=toast>Bo Marsh</div>"] {
            let one = list(layout, &[("Ann Reed", Some('a'))]);
            for html in
                [one.replace("</main>", &format!("{remark}</main>")), one.replace("</h1>", &format!("</h1>{remark}"))]
            {
                assert_eq!(picked(&html, "Remove", Use::Click, Some("Bo Marsh")), "", "{html}");
            }
        }
    }
}

#[test]
fn the_only_row_of_a_list_is_a_row() {
    let cells =
        "<div class='col who'><div><i>BM</i><span>Bo Marsh</span></div></div><div class='col mail'>bo@plots.test</div>
        <div class='col tools'><button>Edit</button><button id=a>Remove</button></div>";
    for row in ["class=holder-row", "class=list__item", "class='flex gap-2'", "role=link"] {
        let html = format!("<div><div class=head>Name Mail</div><div {row}>{cells}</div></div>");
        for (place, expected) in [("Bo Marsh", "a"), ("bo@plots.test", "a"), ("Cy Holt", "")] {
            assert_eq!(picked(&html, "Remove", Use::Click, Some(place)), expected, "{place}: {html}");
        }
    }
    for columns in [
        "<div><div class=who>Bo Marsh</div><div class=who>Cy Holt</div></div><div><button id=a>Remove</button></div>",
        "<div>Bo Marsh has left</div><div><b>Cy Holt</b><button id=a>Remove</button></div>",
    ] {
        assert_eq!(
            picked(&format!("<div class=row>{columns}</div>"), "Remove", Use::Click, Some("Bo Marsh")),
            "",
            "{columns}"
        );
    }
}

#[test]
fn rows_need_no_element_and_may_nest() {
    let cases = [
        (
            "<div><b>Ann</b><i>guest</i><button id=a>Remove</button><b>Bo</b><i>guest</i><button id=b>Remove</button></div>",
            "b",
        ),
        ("<div><button id=a>Remove</button><div>Ann</div><button id=b>Remove</button><div>Bo</div></div>", "b"),
        ("<ul><li>Bo <button id=a>Remove</button><ul><li>Ann <button id=b>Remove</button></ul></ul>", "a"),
        ("<ul><li><b>Bo</b><ul><li>Ann <button id=b>Remove</button></ul></ul>", ""),
        (
            "<table><tr><td>Bo (you)<td>Cy<td><button id=a>Remove</button><tr><td>Ann<td>Bo<td><button id=b>Remove</button></table>",
            "a b",
        ),
    ];
    for (html, expected) in cases {
        assert_eq!(picked(html, "Remove", Use::Click, Some("Bo")), expected, "{html}");
    }
}

#[test]
fn a_section_is_found_by_its_title() {
    let field = |id| {
        format!("<div class=field><div>Street</div><input id={id}></div><div class=field><div>Town</div><input></div>")
    };
    for section in [
        "<h2>TITLE</h2>{}",
        "<fieldset><legend>TITLE</legend>{}</fieldset>",
        "<div class=part><div>TITLE</div>{}</div>",
    ] {
        let part = |title, id| section.replace("TITLE", title).replace("{}", &field(id));
        let html = format!("<form>{}{}</form>", part("Billing", 'a'), part("Shipping", 'b'));
        assert_eq!(picked(&html, "Street", Use::Text, None), "a b", "{html}");
        assert_eq!(picked(&html, "Street", Use::Text, Some("Billing")), "a", "{html}");
        assert_eq!(picked(&html, "Street", Use::Text, Some("Shipping")), "b", "{html}");
    }
}

#[test]
fn only_a_plain_last_button_sends_a_dialog_or_form() {
    let row = |buttons: &str| buttons.split(',').map(|it| format!("<button {it}</button>")).collect::<String>();
    let cases = [
        (format!("<dialog open><p>Mail<input>{}</dialog>", row(">Cancel,>Update email")), "Update email"),
        (format!("<dialog open><p>Sure?{}</dialog>", row(">Keep it,>Cancel order")), "Cancel order"),
        (format!("<dialog open><p>Plot{}</dialog>", row(">Delete,>Cancel,class=btn-primary>Save")), "Save"),
        (format!("<dialog open><p>Plot{}</dialog>", row(">Delete,>Cancel,>Save")), "Delete Save"),
        (format!("<dialog open><p>Done{}</dialog>", row(">Close")), ""),
        (format!("<dialog open><p>Ann{}<p>Bo{}</dialog>", row(">Remove"), row(">Remove")), ""),
        (format!("<dialog open><p>Plan<input type=file>{}</dialog>", row(">Cancel,>Upload")), "Upload"),
        (format!("<p>Ann{}<p>Name<input>{}", row(">Delete"), row(">Create,>Cancel")), "Create"),
        (format!("<p>Ann{}<form><input>{}</form>", row(">Delete"), row(">Search")), ""),
    ];
    for (html, expected) in cases {
        let tree = tree_of_html(&html, "http://localhost/").unwrap();
        let found: Vec<_> = confirming(&tree, tree.dom().extent()).into_iter().map(Node::label).collect();
        assert_eq!(found.join(" "), expected, "{html}");
    }
}
