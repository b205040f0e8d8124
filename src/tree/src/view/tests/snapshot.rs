use super::*;

const CONTROLS: SnapshotOptions = SnapshotOptions { interactive: true, compact: false, depth: None, urls: false };

fn full(html: &str) -> String {
    shown(&page(html), SnapshotOptions::default())
}

#[test]
fn links_stand_in_their_prose() {
    let html = "<main><h2>Tea</h2><p>See&nbsp;<a href=a>the <b>gui</b>de</a>, then brew.<ul><li>one<ul><li>two</ul></ul></main>";
    assert_eq!(full(html), "main\n ## Tea\n See [the guide](@e1), then brew.\n - one\n   - two");
}

#[test]
fn text_that_a_label_replaces_is_still_there() {
    assert_eq!(full("<button aria-label=Close>Not now</button>"), "@e1 button \"Close\" shows \"Not now\"");
    assert_eq!(full("<a href=/help/faq></a>"), "[](@e1) <faq>");
}

#[test]
fn twin_controls_are_told_apart_by_their_rows() {
    let html =
        "<table><tr><th>Who<th>Do<tr><td>Ann<td><button>Delete</button><tr><td>Bo<td><button>Delete</button></table>";
    assert_eq!(full(html), "@e1 table\n Who | Do\n Ann | @e2 button \"Delete\"\n Bo | @e3 button \"Delete\"");
    assert_eq!(
        shown(&page(html), CONTROLS),
        "@e1 table\n ann_row\n  @e2 button \"Delete\"\n bo_row\n  @e3 button \"Delete\""
    );
}

#[test]
fn options_narrow_the_snapshot() {
    let tree = page("<main><p>Text</p><nav aria-label=Site><a href=a>Home</a></nav></main><footer>End</footer>");
    assert_eq!(shown(&tree, CONTROLS), "main\n navigation \"Site\"\n  [Home](@e1)");
    assert_eq!(shown(&tree, SnapshotOptions { depth: Some(2), ..CONTROLS }), "main\n navigation \"Site\" …");
    assert_eq!(
        shown(&tree, SnapshotOptions { compact: true, urls: true, ..Default::default() }),
        "Text\nnavigation \"Site\"\n [Home](@e1) <http://localhost/docs/a>\nEnd"
    );
}

#[test]
fn a_control_with_no_label_gets_a_clue() {
    for (html, shown) in [
        ("<button id=send-reply class=icon></button>", "button <#send-reply>"),
        ("<button><img alt='' src=/icons/star.png?v=2></button>", "button <star.png>"),
        ("<button class='star big'></button>", "button <.star.big>"),
        ("<button class='flex p-2 w-4 rounded'></button>", "button"),
        ("<button id=save>Keep</button>", "button \"Keep\""),
        ("<p role=menuitem aria-haspopup=true>Share</p>", "menuitem \"Share\" (submenu)"),
    ] {
        assert_eq!(full(html), format!("@e1 {shown}"));
    }
}
