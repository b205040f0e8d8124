//! PDFs' facts, made up here, against the HTML that they must give.

mod columns;
mod refusals;
mod tables;
mod words;

use domshell_document::html_of_pdf;
use serde_json::{Value, json};

/// Level text in which each letter is half as wide as the font's size.
fn sized(text: &str, x: i32, y: i32, size: i32) -> Value {
    let halves: i32 = text.chars().map(|letter| if letter > '\u{2e7f}' && letter < '\u{fb00}' { 2 } else { 1 }).sum();
    json!([text, x, y, halves * size / 2, size, 0, 0])
}

fn run(text: &str, x: i32, y: i32) -> Value {
    sized(text, x, y, 10)
}

/// One below another, as in a paragraph.
fn lines(texts: &[&str], x: i32, y: i32) -> Vec<Value> {
    texts.iter().zip(0..).map(|(text, index)| run(text, x, y + index * 12)).collect()
}

fn html(facts: Value) -> Result<String, String> {
    html_of_pdf(&serde_json::from_value(facts).map_err(|error| error.to_string())?)
}

/// What is inside the one page's section.
fn page(page: Value) -> String {
    let whole = html(json!({ "pages": [page] })).unwrap_or_else(|refusal| refusal);
    whole.replace("<!doctype html><title></title><section aria-label=\"Page 1\">", "").replace("</section>", "")
}

fn laid_out(runs: Vec<Value>) -> String {
    page(json!({ "runs": runs }))
}
