mod columns;
mod finding;
mod prices;
mod scale;

use super::*;
use crate::Tree;
use crate::view::{Table, TextOptions, text, tree_of_html};

const MENU: &str =
    "<nav><ul><li><a href=/a>Herbs and spices</a><li><a href=/b>Root vegetables</a><li><a href=/c>Beans</a>
    <li><a href=/d>Garden tools</a><li><a href=/e>Pots</a><li><a href=/f>Help and contact</a></ul></nav>";
const NAMES: [&str; 9] = ["Basil", "Chervil", "Dill", "Fennel", "Lovage", "Mint", "Parsley", "Sorrel", "Thyme"];

fn page(html: &str) -> Tree {
    tree_of_html(html, "http://shop.test/").unwrap()
}

/// Markup for each of the first `count` names.
fn each(count: usize, markup: impl Fn(usize, &str) -> String) -> String {
    NAMES.iter().take(count).enumerate().map(|(at, name)| markup(at + 1, name)).collect()
}

fn texts(tree: &Tree, list: &List<'_>) -> Vec<String> {
    let options = TextOptions { one_line: true, ..Default::default() };
    list.items().iter().map(|item| text(tree, item.clone(), options)).collect()
}

/// The text of each item of the main list.
fn items(html: &str) -> Vec<String> {
    let tree = page(html);
    texts(&tree, &lists(&tree, tree.dom().extent())[0])
}

fn records(tree: &Tree) -> Vec<Record> {
    lists(tree, tree.dom().extent())[0].items().iter().map(|item| read(tree, item.clone(), false)).collect()
}

fn lines(table: &Table) -> Vec<String> {
    table.rows.iter().map(|row| row.join("|").replace("http://shop.test", "")).collect()
}

/// The main list's rows, with bars between the cells and without the site's address.
fn rows(html: &str) -> Vec<String> {
    lines(&line_up(&records(&page(html))))
}
