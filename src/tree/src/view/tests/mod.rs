mod article;
mod diff;
mod sight;
mod snapshot;
mod table;
mod text;

use super::*;
use crate::{Node, Tree};

fn page(html: &str) -> Tree {
    tree_of_html(html, "http://localhost/docs/").unwrap()
}

fn written(tree: &Tree, options: TextOptions<'_>) -> String {
    text(tree, tree.dom().extent(), options)
}

/// Refs count from 1 in the order shown.
fn shown(tree: &Tree, options: SnapshotOptions) -> String {
    let mut count = 0;
    snapshot(&[tree.root()], options, &mut |_: Node| {
        count += 1;
        format!("@e{count}")
    })
}

#[test]
fn deep_nesting_overflows_no_stack_and_gives_linear_output() {
    for (open, depth) in
        [("<ul><li>word", 1000), ("<blockquote>word", 2000), ("<section aria-label=s><h2>word</h2>", 2000)]
    {
        let tree = page(&format!("{}<button>End</button>", open.repeat(depth)));
        let markdown = TextOptions { format: Format::Markdown, ..Default::default() };
        for output in [written(&tree, markdown), shown(&tree, SnapshotOptions::default())] {
            assert_eq!(output.matches("word").count(), depth);
            assert!(output.len() < 100 * depth && output.contains("End"));
        }
        assert_eq!(diff(&tree, &page(&format!("{}<button>Fin</button>", open.repeat(depth)))).len(), 1);
    }
}

#[test]
fn html_nested_past_the_limit_is_refused() {
    assert!(tree_of_html(&"<div>".repeat(100_000), "http://localhost/").unwrap_err().contains("2500 levels"));
}

#[test]
fn an_outline_nests_sections_and_counts_their_text() {
    let tree = page(
        "<nav aria-label=Site><h2>Site</h2><a href=/>Home</a></nav><aside aria-label=Ad></aside>
         <main><h1>Tea</h1><p>one</p><h2>Green</h2><p>two three</p><h2>Black</h2><p hidden>four</p></main>",
    );
    let parts: Vec<_> = outline(&[tree.root()]).iter().map(|part| (part.node.name(), part.depth, part.chars)).collect();
    let expected =
        [("site", 0, 10), ("main", 0, 30), ("tea_heading", 1, 30), ("green_heading", 2, 16), ("black_heading", 2, 6)];
    assert_eq!(parts, expected);
}

#[test]
fn markdown_sections_pass_over_code() {
    let markdown = "# Tea\n## Green\n```\n# no heading\n```\n### Sencha\nmild\n## Black\nstrong";
    assert_eq!(headings(markdown), "# Tea\n## Green\n### Sencha\n## Black");
    assert_eq!(sections(markdown, "GREEN"), "## Green\n```\n# no heading\n```\n### Sencha\nmild");
    assert_eq!(sections(markdown, "strong"), "strong");
}
