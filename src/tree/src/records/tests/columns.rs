use super::*;

#[test]
fn optional_parts_leave_empty_cells() {
    let card = |number: usize, name: &str| {
        let badge = if number.is_multiple_of(2) { "<div class=b>New</div>" } else { "" };
        let old = if number == 3 { "<del>£9.00</del> " } else { "" };
        format!(
            "<div class=c>{badge}<div class=t><a href={name}>{name}, large</a></div>
             <div>{old}<span class=p>£{number}.50</span></div><button>Add</button></div>"
        )
    };
    assert_eq!(
        rows(&each(4, card)),
        [
            "title|price|old_price|badge|link",
            "Basil, large|£1.50|||/Basil",
            "Chervil, large|£2.50||New|/Chervil",
            "Dill, large|£3.50|£9.00||/Dill",
            "Fennel, large|£4.50||New|/Fennel",
        ]
    );
}

#[test]
fn parts_without_classes_line_up_by_what_they_say() {
    let row = |number: usize, name: &str| {
        let date = if number == 2 { String::new() } else { format!("<div>{number} May 2024</div>") };
        format!("<div><div>{name} for the kitchen</div>{date}<div>{number}0 views</div></div>")
    };
    assert_eq!(
        rows(&each(3, row))[..3],
        ["title|date|views", "Basil for the kitchen|1 May 2024|10 views", "Chervil for the kitchen||20 views"]
    );
}

#[test]
fn an_empty_box_keeps_its_place_in_a_grid_of_divs() {
    let row = |cells: [&str; 4]| format!("<div>{}</div>", cells.map(|cell| format!("<div>{cell}</div>")).concat());
    let grid =
        [["Basil", "1", "2", "3"], ["Dill", "", "3", ""], ["Mint", "7", "", "2"], ["Sage", "4", "5", "6"]].map(row);
    assert_eq!(rows(&grid.concat())[1..], ["Basil|1|2|3", "Dill||3|", "Mint|7||2", "Sage|4|5|6"]);
}

#[test]
fn a_table_keeps_its_headers_and_spans() {
    let html = "<table><thead><tr><th><input type=checkbox><th>Bed<th>Herb<th>Height<th></thead>
        <tr><td><td rowspan=2>North<td><a href=/basil>Basil</a><td>40<td><button>Edit</button>
        <tr><td><td><a href=/dill>Dill</a><td><td><button>Edit</button>
        <tr><td><td>South<td><a href=/mint>Mint</a><td>30<td><button>Edit</button></table>";
    assert_eq!(
        rows(html),
        ["Bed|Herb|Height|link", "North|Basil|40|/basil", "North|Dill||/dill", "South|Mint|30|/mint"]
    );
}

#[test]
fn pairs_of_rows_are_one_record() {
    let story = |number: usize, name: &str| {
        format!(
            "<tr class=story><td><span class=n>{number}.</span><td class=line><a href=/{name}>Why {name} bolts</a>
             <tr><td><td class=sub><span class=pts>{number}5 points</span>
             by <a class=by href=/u/{number}>user{number}</a>
             | <a href=/talk/{number}>{number}2 comments</a><tr class=gap>"
        )
    };
    assert_eq!(
        rows(&format!("<table>{}</table>", each(4, story)))[..2],
        [
            "title|rank|points|author|comments|link|comments_link",
            "Why Basil bolts|1.|15 points|user1|12 comments|/Basil|/talk/1"
        ]
    );
}

#[test]
fn mail_with_hashed_classes_keeps_sender_subject_and_date_apart() {
    let mail = |number: usize, name: &str| {
        let (state, weight) = if number < 3 { ("zE", "zF") } else { ("yO", "yP") };
        let date = if number == 1 { "9:41".to_owned() } else { format!("Mar {number}") };
        format!(
            "<tr class='zA {state}' role=row><td class=oZ><div role=checkbox aria-checked=false></div>
             <td class=yX><div class=yW><span class={weight}>{name}</span></div>
             <td class=xY><div class=y6><span class=bog>Your order of {name} seeds</span></div>
             <span class=y2>It left our store today, and should be with you within {number} days. Thank you!</span>
             <td class=xW><span>{date}</span>"
        )
    };
    let found = rows(&format!("{MENU}<table role=grid>{}</table>", each(4, mail)));
    assert_eq!(found[0], "title|text|description|date",);
    assert_eq!(
        found[3],
        "Your order of Dill seeds|Dill|It left our store today, and should be with you within 3 days. Thank you!|Mar 3"
    );
}

#[test]
fn any_number_of_tags_or_paragraphs_is_one_cell() {
    let post = |number: usize, name: &str| {
        let tags = each(number - 1, |_, tag| format!("<a class=tag href=/t/{tag}>{tag}</a>"));
        let body = each(number, |line, _| format!("<p>Line {line} of <b>{name}</b>.</p>"));
        format!("<article><h2>On {name}</h2><div>{tags}</div><div class=excerpt>{body}</div></article>")
    };
    let found = rows(&each(4, post));
    assert!(found[0].starts_with("title|tags|description"), "{found:?}");
    assert!(found[1].starts_with("On Basil||Line 1 of Basil."), "{found:?}");
    assert!(
        found[3].starts_with("On Dill|Basil, Chervil|Line 1 of Dill. Line 2 of Dill. Line 3 of Dill."),
        "{found:?}"
    );
}

#[test]
fn labels_name_their_columns() {
    let card = |number: usize, name: &str| {
        let height =
            if number == 2 { String::new() } else { format!("<div><b>Höhe:</b> <span>{number}0 cm</span></div>") };
        format!("<li><h3>{name}</h3>{height}<div>Beet: Nr. {number}</div>")
    };
    assert_eq!(rows(&each(3, card))[..3], ["title|höhe|beet", "Basil|10 cm|Nr. 1", "Chervil||Nr. 2"]);
}

#[test]
fn the_picture_is_the_records_own() {
    let card = |number: usize, name: &str| {
        format!("<li><img src=/heart.png><img src='data:,' data-src=/{number}.jpg><h3>{name}</h3><a href=/{name}></a>")
    };
    assert_eq!(rows(&each(3, card))[..2], ["title|link|image", "Basil|/Basil|/1.jpg"]);
}

#[test]
fn a_highlighted_word_stays_in_its_title() {
    let result = |_, name: &str| {
        format!("<li><a href=/{name}>How <span class=hl>to</span> grow <mark>{name}</mark></a><p>About {name}</p>")
    };
    assert_eq!(rows(&each(3, result))[1], "How to grow Basil|About Basil|/Basil");
}

#[test]
fn texts_without_a_column_of_their_own_are_kept() {
    let card = |number: usize, name: &str| {
        let notes = each(9, |at, kind| format!("<div class={kind}><b class={kind}>note{number}{at}</b></div>"));
        format!("<li><h3>{name}</h3>{notes}<p class=a>a{number}</p><p class=b>b{number}</p><p class=c>c{number}</p>")
    };
    let found = rows(&each(3, card));
    assert_eq!(found[0].split('|').count(), 11);
    assert!(found[0].ends_with("|more"));
    assert_eq!(found[2], "Chervil|note21|note22|note23|note24|note25|note26|note27|note28|note29|a2 · b2 · c2");
}

#[test]
fn hidden_text_is_read_on_request() {
    let tree = page("<p>Basil <span hidden>sold out</span></p>");
    let item = tree.dom().nodes(tree.dom().extent()).find(|element| element.tag() == "p").unwrap().extent();
    let shown = |hidden| lines(&line_up(&[read(&tree, item.clone(), hidden)])).remove(1);
    assert_eq!([shown(false), shown(true)], ["Basil", "Basil|sold out"]);
}

#[test]
fn records_are_equal_by_what_they_show() {
    let tree = page("<li><a href=/a>Basil</a><li class=hovered><a class=on href=/a>Basil</a><li><a href=/b>Basil</a>");
    let items = tree.dom().nodes(tree.dom().extent()).filter(|element| element.tag() == "li");
    let read: Vec<_> = items.map(|item| read(&tree, item.extent(), false)).collect();
    assert_eq!(read[0], read[1]);
    assert_ne!(read[0], read[2]);
    assert_eq!(line_up(&read).rows.len(), 4);
}

#[test]
fn headers_may_be_bold_cells_or_a_table_of_their_own() {
    let body = each(3, |number, name| format!("<tr><td>{name}<td>{number}0"));
    let bold = format!("<table><tr><td><b>Herb</b><td><b>Height</b>{body}</table>");
    let apart = format!("<div><table><thead><tr><th>Herb<th>Height</table><table>{body}</table></div>");
    for html in [bold, apart] {
        assert_eq!(rows(&html), ["Herb|Height", "Basil|10", "Chervil|20", "Dill|30"]);
    }
}

#[test]
fn lines_of_a_link_and_a_remark_are_records() {
    let html = each(3, |_, name| format!("<a href=/{name}>{name}</a> – all that a gardener should know of {name}<br>"));
    assert_eq!(rows(&html)[2], "Chervil|all that a gardener should know of Chervil|/Chervil");
}

#[test]
fn a_cover_names_a_record_that_has_no_title() {
    let html = each(3, |number, name| format!("<li><img src=/{number}.jpg alt='The {name} book'><p>£{number}</p>"));
    assert_eq!(rows(&html)[..2], ["title|price|image", "The Basil book|£1|/1.jpg"]);
}
