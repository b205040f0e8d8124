use super::*;
use crate::successor;

fn controls(html: &str) -> String {
    let tree = page(html);
    let lines =
        tree.root().subtree().filter(|node| node.is_control() && node.tag() != "option").map(|node| line(node, ""));
    lines.collect::<Vec<_>>().join(", ")
}

#[test]
fn a_field_with_no_label_gets_its_caption() {
    let cases = [
        ("<div><div>Qty *</div><input id=tplQty type=number></div>", r#"spinbutton "Qty" (number)"#),
        (
            "<div><label>Name:</label><div><input placeholder='e.g. Jo'></div></div>",
            r#"textbox "Name" placeholder "e.g. Jo""#,
        ),
        ("<p>From <input> to <input></p>", r#"textbox "From", textbox "to""#),
        ("<div><b>Town</b><p class=hint>Where you live</p><input></div>", r#"textbox "Town""#),
        ("<div><div>Price</div><div>$ <input></div></div>", r#"textbox "Price""#),
        ("<div>Days<br><input type=checkbox> Mon <input type=checkbox> Tue</div>", r#"checkbox "Mon", checkbox "Tue""#),
        ("<div>Mon <input type=checkbox> Tue <input type=checkbox></div>", r#"checkbox "Mon", checkbox "Tue""#),
        ("<table><tr><th>Item<th>Qty<tr><td>Tea<td><input></table>", r#"textbox "Qty""#),
        ("<table><tr><td>City<td><input><tr><td>Zip<td><input></table>", r#"textbox "City", textbox "Zip""#),
        (
            "<div><input placeholder=' '><label>Mail</label><input placeholder=' '><label>Key</label></div>",
            r#"textbox "Mail", textbox "Key""#,
        ),
        ("<div><input><label>Street</label></div>", r#"textbox "Street""#),
        ("<div><div>Min</div><div>Max</div><input><input></div>", r#"textbox "Min", textbox "Max""#),
        (
            "<div><div>Town</div><div>Zip</div></div><div><div><input></div><div><input></div></div>",
            r#"textbox "Town", textbox "Zip""#,
        ),
        ("<div><div>Qty</div><div>Must be positive</div><input></div>", r#"textbox "Qty""#),
        (
            "<div><b>News</b><input type=checkbox><b>Share</b><input type=checkbox><i>Saved</i></div>",
            r#"checkbox "News", checkbox "Share""#,
        ),
        ("<div><b>A</b><input type=checkbox><b>B</b><input type=checkbox><b>C</b></div>", "checkbox, checkbox"),
        // A caption is never taken across another field, nor from a title for a search box.
        ("<div><div>Name</div><input></div><div><input></div>", r#"textbox "Name", textbox_2"#),
        ("<div><h1>Plots</h1><input placeholder=Search></div>", r#"search_input "Search""#),
    ];
    for (html, expected) in cases {
        assert_eq!(controls(html), expected, "{html}");
    }
}

#[test]
fn an_icon_gets_its_tooltip_or_its_name() {
    for (inside, expected) in [
        ("title='Text tool'>T", "Text tool"),
        ("data-tooltip=Archive><svg></svg>", "Archive"),
        ("title=Remove><span class=material-icons>close</span>", "Remove"),
        ("><span class=material-icons>star_border</span>", "star border"),
        ("><span class=material-icons>add</span>New plot", "New plot"),
        ("><i class='fa fa-fw fa-trash'></i>", "trash"),
        ("><svg><use href=#icon-pencil></use></svg>", "pencil"),
        ("><svg data-testid=MoreVertIcon></svg>", "more vert"),
        ("title='Go to page 2'>2", "2"),
    ] {
        assert_eq!(controls(&format!("<button {inside}</button>")), format!("button \"{expected}\""));
    }
}

#[test]
fn a_state_is_read_from_a_class() {
    for (html, expected) in [
        ("<div>Shed<div class='switch on' onclick></div></div>", r#"switch "Shed" [checked]"#),
        (
            "<div>Shed<div class=toggle-switch onclick><div class=knob></div></div></div>",
            r#"switch "Shed" [unchecked]"#,
        ),
        (
            "<div>Shed<button class='w-9'><span class='translate-x-5'></span></button></div>",
            r#"switch "Shed" [checked]"#,
        ),
        ("<div class='tab tab--is-active' onclick>Open</div>", r#"clickable "Open" [selected]"#),
        ("<div class='Tabs_selected__x3f9' onclick>Open</div>", r#"clickable "Open" [selected]"#),
        ("<button class='inactive not-selected active:bg-red active-users'>Open</button>", r#"button "Open""#),
        ("<button><svg class=octicon-check></svg>Confirm</button>", r#"button "Confirm""#),
        ("<button class=selector-chooseall>Choose all</button>", r#"button "Choose all""#),
        ("<div>Fax<div class=switch aria-checked=true onclick></div></div>", r#"switch "Fax" [checked]"#),
        (
            "<div>Fax<div class='switch off switch--animation-enabled' onclick></div></div>",
            r#"switch "Fax" [unchecked]"#,
        ),
        ("<div>Geo<button><i class='fa fa-toggle-on'></i></button></div>", r#"switch "Geo" [checked]"#),
        ("<button class='text-current btn-add-on'>Open</button>", r#"button "Open""#),
        ("<button class='menu-toggle'></button>", "button <.menu-toggle>"),
        ("<div>Soil<div class=x onclick>Clay ▾</div></div>", r#"dropdown "Soil" = "Clay""#),
        (
            "<div class=kind-selector><button class=k>Solid</button><button class=k>Image</button></div>",
            r#"button "Solid", button "Image""#,
        ),
    ] {
        assert_eq!(controls(html), expected, "{html}");
    }
}

#[test]
fn twin_buttons_show_their_cards() {
    let card = |name| format!("<div class=entry><div>{name}</div><div>Paid</div><button>Edit</button></div>");
    let tree = page(&[card("Ann"), card("Bo")].concat());
    assert_eq!(
        shown(&tree, SnapshotOptions::default()),
        "Ann | Paid | @e1 button \"Edit\"\nBo | Paid | @e2 button \"Edit\""
    );
    let brief = SnapshotOptions { interactive: true, ..Default::default() };
    assert_eq!(shown(&tree, brief), "\"Ann Paid\"\n @e1 button \"Edit\"\n\"Bo Paid\"\n @e2 button \"Edit\"");
}

#[test]
fn a_cut_label_keeps_what_tells_it_apart() {
    let start =
        "Quarterly report of the northern allotment society on soil and water and all else that was asked of it,";
    let rows = [
        "<div onclick>{}</div>",
        "<div class=entry><p>{}</p><button>Edit</button></div>",
        "<li>{} <button>Edit</button></li>",
    ];
    for row in rows {
        let html: String = ["part 1", "part 2"].map(|end| row.replace("{}", &format!("{start} {end}"))).concat();
        let brief = shown(&page(&html), SnapshotOptions { interactive: true, ..Default::default() });
        assert!(brief.contains("part 1") && brief.contains("part 2") && !brief.contains(start), "{brief}");
    }
}

#[test]
fn an_excerpt_gives_a_line_to_each_row_that_starts_with_a_box() {
    let rows: String =
        (1..=9).map(|n| format!("<tr><td><input type=checkbox aria-label=Pick{n}><td>Tea {n}")).collect();
    let tree = tree_of_html(&format!("<table><tr><th>Pick<th>Tea{rows}</table>"), "http://localhost/").unwrap();
    let Excerpt { text, .. } = excerpt(&[tree.root()], 3000, &mut |_| "@e1".into());
    assert_eq!(text.lines().filter(|line| line.contains("| Tea ")).count(), 9, "{text}");
}

#[test]
fn an_excerpt_cuts_a_list_and_reaches_the_last_button() {
    let rows: String =
        (0..80).map(|at| format!("<div class=entry>Plot number {at} <button>Edit</button></div>")).collect();
    let tree = page(&format!("<h1>Plots</h1><div>{rows}</div><div>Note<input></div><button>Save</button>"));
    let Excerpt { text, is_cut } = excerpt(&[tree.root()], 300, &mut |_| "@e1".into());
    assert!(is_cut && text.len() < 500 && text.contains("Plot number 1 |"), "{text}");
    assert!(text.contains("…\n@e1 textbox \"Note\"\n@e1 button \"Save\""), "{text}");
    assert_eq!(text.matches("button \"Edit\"").count(), 1, "{text}");
}

/// What stands before the button that follows the first one of `before` through a redraw.
fn followed(before: &str, after: &str) -> Option<String> {
    // Hidden elements use up the first ids, so that all of the second page is new.
    let (before, after) = (page(before), page(&format!("<div hidden>{}</div>{after}", "<i></i>".repeat(50))));
    let gone = before.root().descendants().find(|node| node.tag() == "button")?;
    successor(gone, &after, &["Note".into()]).map(|node| node.attr("id").unwrap_or_default().to_owned())
}

#[test]
fn a_control_follows_a_redraw_only_among_the_same_words() {
    let rows = |names: &[&str]| {
        names
            .iter()
            .map(|name| format!("<div class=entry><b>{name}</b><button id={name}>Remove</button></div>"))
            .collect::<String>()
    };
    let channel = |name| {
        format!(
            "<div class=channel><b>{name}</b><div class=entry>News <button id={name}>Mute</button></div><div class=entry>Tips</div></div>"
        )
    };
    let channels = |names: [&str; 2]| names.map(|name| channel(name.to_owned())).concat();
    let ask = |name| format!("<dialog open><p>Remove {name}?</p><button id=yes>Yes</button></dialog>");
    let detail = |name| format!("<main><div>{name}</div><div><button id=go>Delete</button></div></main>");
    let cases = [
        (rows(&["Ann", "Bo"]), rows(&["Cy", "Bo", "Ann"]), Some("Ann")),
        (rows(&["Ann", "Bo"]), rows(&["Bo"]), None),
        (rows(&["Ann"]), rows(&["Bo"]), None),
        (rows(&["Ann", "Ann"]), rows(&["Ann"]), None),
        (rows(&["Ann", "Bo"]), rows(&["Ann", "Ann"]), None),
        (rows(&["Ann", "Bo"]), format!("<section>{}</section>", rows(&["Ann", "Bo"])), None),
        (channels(["Mail", "Chat"]), channels(["Chat", "Mail"]), Some("Mail")),
        (ask("Ann"), ask("Ann"), Some("yes")),
        (ask("Ann"), ask("Bo"), None),
        (detail("Ann"), detail("Ann"), Some("go")),
        (detail("Ann"), detail("Bo"), None),
    ];
    let shapes = [
        "<dialog open><h2>Edit</h2><label>Name <textarea>WHO</textarea></label><button id=go>Delete</button></dialog>",
        "<dialog open><p role=alert>Delete WHO?</p><button id=go>Delete</button></dialog>",
        "<table><tr><td><textarea>WHO</textarea><td>member<td><button id=go>Delete</button></table>",
        "<h1>Customer</h1><p>WHO</p><section><h2>Danger</h2><button id=go>Delete</button></section>",
        "<p>User WHO</p><ul><li>Admin <button id=go>Delete</button></ul>",
        "<header><b>WHO</b><button id=go>Delete</button></header>",
        "<div><button id=go>Delete</button></div><div onclick>WHO</div>",
        "<ul><li><img alt=WHO> photo <button id=go>Delete</button></ul>",
    ];
    let drawn = |shape: &str, who| shape.replace("WHO", who);
    let shapes = shapes.into_iter().flat_map(|shape| {
        [("Ann", Some("go")), ("Bo", None)].map(|(who, found)| (drawn(shape, "Ann"), drawn(shape, who), found))
    });
    let note = |text| {
        format!("<dialog open><label>Note <textarea>{text}</textarea></label><button id=go>Save</button></dialog>")
    };
    for (before, after, expected) in cases.into_iter().chain(shapes).chain([(note("old"), note("new"), Some("go"))]) {
        assert_eq!(followed(&before, &after).as_deref(), expected, "{before} to {after}");
    }
}
