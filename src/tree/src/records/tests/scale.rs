use super::*;

#[test]
fn deep_nesting_overflows_no_stack() {
    let tree = page(&"<div class=a><p>word</p><div class=a>more</div>".repeat(2400));
    for list in lists(&tree, tree.dom().extent()) {
        let read: Vec<_> = list.items().iter().map(|item| read(&tree, item.clone(), false)).collect();
        assert_eq!(line_up(&read).rows.len(), read.len() + 1);
    }
}

#[test]
fn a_hundred_thousand_records_line_up() {
    let few = records(&page(&each(5, |number, name| format!("<li><h3>{name}</h3><p>£{number}</p>"))));
    let many: Vec<_> = few.iter().cycle().take(100_000).cloned().collect();
    assert_eq!(lines(&line_up(&many))[99_999..], ["Fennel|£4", "Lovage|£5"]);
}

#[test]
fn no_records_give_only_the_header_row() {
    assert_eq!(line_up(&[]).rows.len(), 1);
}
