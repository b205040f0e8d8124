use super::*;

fn card(number: usize, name: &str) -> String {
    format!(
        "<div class=card><img src=/{number}.jpg><h3><a href=/{name}>{name} seeds</a></h3>\
         <span class=p>£{number}.50</span></div>"
    )
}

#[test]
fn two_cards_beat_a_menu_and_the_small_print() {
    let print =
        each(4, |_, name| format!("<p>{name} is sown in spring, and likes a sunny place that is out of the wind.</p>"));
    let html = format!("{MENU}<div>{}</div><div>{print}</div><footer>{MENU}</footer>", each(2, card));
    assert_eq!(items(&html), ["Basil seeds £1.50", "Chervil seeds £2.50"]);
}

#[test]
fn a_page_without_repeats_has_no_list() {
    let tree = page("<h1>Closed</h1><p>Come back tomorrow.</p>");
    assert!(lists(&tree, tree.dom().extent()).is_empty());
}

#[test]
fn cards_in_rows_are_one_list_also_where_the_last_row_has_one() {
    let cards: Vec<_> = NAMES.iter().take(7).enumerate().map(|(at, name)| card(at, name)).collect();
    let grid: String = cards.chunks(3).map(|row| format!("<div class=row>{}</div>", row.concat())).collect();
    let tree = page(&format!("{MENU}<section id=grid>{grid}</section>"));
    let found = lists(&tree, tree.dom().extent());
    assert_eq!(found[0].items().len(), 7);
    assert_eq!(found[0].container().attr("id"), Some("grid"));
}

#[test]
fn teasers_beside_the_list_stay_out_of_it() {
    let html = format!(
        "<main><h1>Seeds</h1><div class=grid>{}</div><div class=related>{}</div></main>",
        each(4, card),
        each(5, card)
    );
    assert_eq!(items(&html).len(), 4);
}

#[test]
fn a_boards_cards_beat_its_columns() {
    let column = |title: &str, names: &[&str]| {
        let cards: String = names.iter().map(|name| format!("<div class='rounded p-2'>Sow {name}</div>")).collect();
        format!("<div class='flex w-64'><h2>{title}</h2><div class=space-y-2>{cards}</div></div>")
    };
    let board = [column("To do", &NAMES[..3]), column("Doing", &NAMES[3..4]), column("Done", &NAMES[4..6])].concat();
    assert_eq!(
        items(&format!("{MENU}<div>{board}</div>")),
        NAMES[..6].iter().map(|it| format!("Sow {it}")).collect::<Vec<_>>()
    );
}

#[test]
fn posts_beat_their_paragraphs() {
    let post = |number: usize, name: &str| {
        let body = each(number + 2, |_, herb| {
            format!("<p>{name} thinks that {herb} grows best in a pot by the kitchen door.</p>")
        });
        format!(
            "<div class=post><b class=who>{name}</b> <time>{number} May 2024</time><div class=body>{body}</div></div>"
        )
    };
    assert_eq!(items(&each(3, post)).len(), 3);
}

#[test]
fn replies_are_records_of_their_own() {
    let comment = |name: &str, replies: &str| {
        format!(
            "<li class=comment><div class=head><a class=who href=/u/{name}>{name}</a>
             <time class=when>2 May 2024</time></div>
             <div class=body><p>Words of {name}</p></div><ul class=replies>{replies}</ul></li>"
        )
    };
    let thread = comment("Ann", &(comment("Bo", &comment("Cy", "")) + &comment("Di", ""))) + &comment("Ed", "");
    let expected = ["Ann", "Bo", "Cy", "Di", "Ed"].map(|name| format!("{name} 2 May 2024 Words of {name}"));
    assert_eq!(items(&format!("<ul>{thread}</ul>")), expected);
}

#[test]
fn a_record_may_be_a_run_of_siblings() {
    let terms = each(3, |number, name| format!("<dt>{name}<dd>Ready in {number} weeks"));
    assert_eq!(items(&format!("<dl>{terms}</dl>"))[2], "Dill Ready in 3 weeks");
    let sections = each(3, |number, name| format!("<h3>{name}</h3><p>Ready in {number} weeks</p>"));
    assert_eq!(
        items(&format!("<h1>Herbs</h1><p>Three of them</p>{sections}<div>The end</div>")),
        ["Basil Ready in 1 weeks", "Chervil Ready in 2 weeks", "Dill Ready in 3 weeks"]
    );
}

#[test]
fn a_menu_comes_first_when_it_is_asked_for() {
    let tree = page(&format!("{MENU}{}", each(3, card)));
    let menu = tree.dom().nodes(tree.dom().extent()).find(|element| element.tag() == "ul").unwrap();
    assert_eq!(texts(&tree, &lists(&tree, menu.extent())[0])[..2], ["Herbs and spices", "Root vegetables"]);
    let counts: Vec<_> = lists(&tree, tree.dom().extent()).iter().map(|list| list.items().len()).collect();
    assert_eq!(counts[..2], [3, 6]);
}

#[test]
fn a_list_is_found_again_on_a_later_page() {
    let shop =
        |cards: &str| page(&format!("{MENU}<main><div class=grid>{cards}</div><p>Prices include tax</p></main>"));
    let shape = |tree: &Tree| lists(tree, tree.dom().extent())[0].shape();
    let first = shape(&shop(&each(5, card).replacen("class=card", "class='sale card'", 1)));
    assert_eq!(first, shape(&shop(&each(2, card))));
    let last = shop(&card(9, "Thyme"));
    assert_eq!(texts(&last, &list_like(&last, last.dom().extent(), first).unwrap()), ["Thyme seeds £9.50"]);
    let empty = shop("<div class=notice>Nothing more</div>");
    assert!(list_like(&empty, empty.dom().extent(), first).is_none());
}

#[test]
fn a_last_page_with_one_run_gives_all_of_it() {
    let glossary =
        |count| page(&format!("<dl>{}</dl>", each(count, |number, name| format!("<dt>{name}<dd>Row {number}"))));
    let (first, last) = (glossary(4), glossary(1));
    let shape = lists(&first, first.dom().extent())[0].shape();
    assert_eq!(texts(&last, &list_like(&last, last.dom().extent(), shape).unwrap()), ["Basil Row 1"]);
}

#[test]
fn short_rows_of_plain_divs_beat_a_side_bar_without_landmarks() {
    let side = each(6, |_, name| format!("<a class=x1 href=/{name}>{name} folder</a>"));
    let list = each(5, |number, _| format!("<div>Row {number}</div>"));
    assert_eq!(items(&format!("<div class=x0>{side}</div><div><div>{list}</div></div>"))[4], "Row 5");
}

#[test]
fn two_rows_beat_a_long_side_bar_with_counts() {
    let side = each(9, |number, name| {
        format!("<a class=f href=/{name}><span class=n>{name}</span> <span class=c>{number}</span></a>")
    });
    let rows = each(2, |number, name| {
        format!("<div class=r><a href=/{number}>Water the {name}</a> <span class=d>May {number}</span></div>")
    });
    assert_eq!(
        items(&format!("<div class=s>{side}</div><div>{rows}</div>")),
        ["Water the Basil May 1", "Water the Chervil May 2"]
    );
}

#[test]
fn only_a_headings_section_is_searched_if_that_is_asked_for() {
    let tree = page(&format!("<h2>Old</h2>{}<h2>New</h2>{}", each(5, card), each(2, card)));
    let section = crate::fixture::named(&tree, "new_heading").section().unwrap().extent();
    assert_eq!(texts(&tree, &lists(&tree, section)[0]), ["Basil seeds £1.50", "Chervil seeds £2.50"]);
}
