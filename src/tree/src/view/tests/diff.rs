use super::*;

/// Documents at two addresses share no elements, as after a page has drawn itself anew.
fn changes(before: &str, after: &str) -> Vec<String> {
    let (before, after) = (page(before), tree_of_html(after, "http://localhost/anew").unwrap());
    let describe = |change| match change {
        Change::Added(node) => format!("+ {}", line(node, "")),
        Change::Removed(node) => format!("- {}", line(node, "")),
        Change::Changed { before, after } => format!("{} > {}", line(before, ""), line(after, "")),
        Change::Reordered(node) => format!("~ {}", node.name()),
    };
    diff(&before, &after).into_iter().map(describe).collect()
}

#[test]
fn an_equal_page_of_other_elements_has_not_changed() {
    let html = "<main><p>a <a href=b>b</a></p><ul><li>c<li>c</ul><button>d</button></main>";
    assert_eq!(changes(html, html), [""; 0]);
}

#[test]
fn only_the_outermost_of_what_came_or_went_is_told() {
    let found =
        changes("<ul><li>a<li>b <button>x</button><li>c</ul>", "<ul><li>a<li>c</ul><dialog open><p>Sure?</dialog>");
    assert_eq!(found, ["+ dialog \"Sure?\"", "- listitem \"b x\""]);
}

#[test]
fn new_text_or_state_is_a_change_of_its_node() {
    let found = changes(
        "<p role=status></p><p>2 left</p><button aria-expanded=false>Menu</button>",
        "<p role=status>Saved</p><p>1 left</p><button aria-expanded=true>Menu</button>",
    );
    let expected = [
        "status > status \"Saved\"",
        "paragraph \"2 left\" > paragraph \"1 left\"",
        "button \"Menu\" [collapsed] > button \"Menu\" [expanded]",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_card_that_leaves_a_flat_list_moves_no_other() {
    let cards = |names: &[&str]| {
        names.iter().map(|name| format!("<div>{name}</div><div>Paid</div><button>Edit</button>")).collect::<String>()
    };
    let found = changes(&cards(&["Ann", "Bo", "Cy"]), &cards(&["Bo", "Cy"]));
    assert_eq!(found, ["- text \"Ann\"", "- text \"Paid\"", "- button \"Edit\""]);
}

#[test]
fn sorting_is_a_change() {
    assert_eq!(changes("<ul><li>a<li>b</ul>", "<ul><li>b<li>a</ul>"), ["~ list"]);
    assert_eq!(changes("<main><div>a</div><div>b</div></main>", "<main><div>b</div><div>a</div></main>"), ["~ main"]);
}
