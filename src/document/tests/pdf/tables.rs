use serde_json::{Value, json};

use crate::{html, laid_out, lines, page, run};

const STATEMENT: [[&str; 3]; 4] =
    [["Date", "Payee", "Amount"], ["2 May", "Baker", "4.50"], ["3 May", "Rent", "1,200.00"], ["4 May", "", "0.99"]];
const TABLE: &str = "<table role=\"table\"><tr><th>Date</th><th>Payee</th><th>Amount</th></tr>\
    <tr><td>2 May</td><td>Baker</td><td>4.50</td></tr><tr><td>3 May</td><td>Rent</td><td>1,200.00</td></tr>\
    <tr><td>4 May</td><td></td><td>0.99</td></tr></table>";

/// Its amounts are set to the right.
fn statement() -> Vec<Value> {
    let row = |([date, payee, amount], y): ([&str; 3], i32)| {
        [run(date, 50, y), run(payee, 120, y), run(amount, 400 - 5 * amount.len() as i32, y)]
    };
    STATEMENT.into_iter().zip([100, 116, 132, 148]).flat_map(row).collect()
}

#[test]
fn cells_that_line_up_are_a_table() {
    let runs = [vec![run("Before", 50, 70)], statement(), vec![run("After", 50, 170)]].concat();
    assert_eq!(laid_out(runs), format!("<p>Before</p>{TABLE}<p>After</p>"));
}

#[test]
fn a_table_that_is_drawn_by_columns_keeps_its_rows() {
    let mut runs = statement();
    runs.sort_by_key(|run| run[1].as_i64().map(|x| x / 100));
    assert_eq!(laid_out(runs), TABLE);
}

#[test]
fn the_lines_of_a_cell_are_joined() {
    let first = [vec![run("A1", 50, 100)], lines(&["Work on the", "old roof"], 120, 100), vec![run("90.00", 300, 100)]];
    let second = vec![run("A2", 50, 130), run("Nails", 120, 130), run("2.00", 305, 130)];
    assert_eq!(
        laid_out([first.concat(), second].concat()),
        "<table role=\"table\"><tr><td>A1</td><td>Work on the old roof</td><td>90.00</td></tr>\
         <tr><td>A2</td><td>Nails</td><td>2.00</td></tr></table>"
    );
}

#[test]
fn a_full_cell_stays_apart_from_the_next() {
    let runs = vec![run("Alexander", 50, 100), run("Chief", 99, 100), run("Bo", 50, 116), run("Cook", 99, 116)];
    assert!(laid_out(runs).contains("<td>Alexander</td><td>Chief</td>"));
}

#[test]
fn a_lone_row_keeps_its_cells_apart() {
    assert_eq!(laid_out(vec![run("Total", 50, 100), run("12.00", 400, 100)]), "<p>Total | 12.00</p>");
}

#[test]
fn a_list_is_no_table() {
    let runs = vec![run("•", 50, 100), run("Tea", 70, 100), run("•", 50, 112), run("Milk", 70, 112)];
    assert_eq!(laid_out(runs), "<p>• Tea<br>• Milk</p>");
}

#[test]
fn each_value_of_a_form_is_beside_its_label() {
    let fields = json!([["Ada", [200, 88, 400, 104]], ["London", [200, 108, 400, 124]]]);
    assert_eq!(
        page(json!({ "runs": [run("Name", 50, 100), run("Town", 50, 120)], "fields": fields })),
        "<table role=\"table\"><tr><td>Name</td><td>Ada</td></tr><tr><td>Town</td><td>London</td></tr></table>"
    );
}

#[test]
fn a_tree_names_each_page_and_finds_its_table() {
    let whole = html(json!({ "pages": [{ "runs": [run("Cover", 50, 100)] }, { "runs": statement() }] }));
    let tree = domshell_tree::view::tree_of_html(&whole.unwrap(), "https://a.example/a.pdf").unwrap();
    let page = |name| tree.root().descendants().find(|node| node.is_named(name)).unwrap();
    assert_eq!(page("page_1").label(), "Page 1");
    assert!(page("page_2").descendants().any(|node| node.role().is_table()));
}
