use super::*;

fn table(html: &str) -> Result<Table, TableTooLarge> {
    let tree = page(html);
    Table::of(
        &tree,
        tree.dom().nodes(tree.dom().extent()).find(|element| is_table(*element)).unwrap(),
        Default::default(),
    )
}

fn csv(html: &str) -> String {
    table(html).unwrap().csv().unwrap()
}

#[test]
fn spans_fill_each_place_and_end_with_their_group() {
    let html = "<table><thead><tr><th rowspan=2>a<th colspan=2>b<tr><th>c<th rowspan=9>d</thead>
        <tr><td>e<td rowspan=0>f<td>g<tr hidden><td>x<tr><td>h<td>i<tr><td>j</table>";
    assert_eq!(csv(html), "a,b,b\na,c,d\ne,f,g\nh,f,i\nj,f,\n");
    assert_eq!(table(html).unwrap().headers(), ["a", "b / c", "b / d"]);
}

#[test]
fn a_nested_table_is_one_cell() {
    assert_eq!(csv("<table><tr><td>a<td><table><tr><td>b<td>c<tr><td>d</table></table>"), "a,b c d\n");
}

#[test]
fn a_grid_of_divs_is_a_table() {
    let html = "<div role=grid><div role=rowgroup><div role=row><p role=columnheader aria-colspan=2>a</p></div></div>
        <div role=row><div><p role=gridcell aria-colindex=2><img alt=b></p></div></div></div>";
    assert_eq!(csv(html), "a,a\n,b\n");
}

#[test]
fn formulas_stay_text_and_numbers_stay_numbers() {
    let cell = |text: &str| csv(&format!("<table><tr><td>{text}</table>")).trim_end().to_owned();
    for number in ["-3", "+4.5", "-1e3", "-12%", "-$5", "-", "a=b"] {
        assert_eq!(cell(number), number);
    }
    for formula in ["=1+1", "@SUM(A1)", "+A1", "-2+3", "--1", "-inf", "+cmd|x"] {
        assert_eq!(cell(&format!(" \t{formula}")), format!("'{formula}"));
    }
    assert_eq!(cell("-1,250"), "\"-1,250\"");
}

#[test]
fn a_huge_rectangle_is_refused() {
    let wide = "<td colspan=1000>a".repeat(100);
    assert!(table(&format!("<table><tr>{wide}{}</table>", "<tr><td>b".repeat(100))).is_err());
}

fn grid_as_csv(body: &str) -> String {
    let tree = crate::fixture::tree(body);
    let table = tree.dom().nodes(tree.dom().extent()).find(|it| it.attr("id") == Some("it")).unwrap();
    let lines = super::super::Grid::of(&tree, table, Default::default()).unwrap().lines;
    let line =
        |line: &super::super::Line| line.texts.iter().flatten().map(|text| &**text).collect::<Vec<_>>().join(",");
    lines.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_grid_that_is_drawn_in_parts_is_one() {
    let head = "<thead><tr><th>A</th><th>B</th></tr></thead>";
    let cell = |role, text| format!("<div role='{role}'>{text}</div>");
    let boxes = |id, gap, title, value| {
        let (body, head) = (cell("cell", value), cell("columnheader", title));
        format!(
            "<div role='table' id='{id}'><div><div role='row'>{gap}{body}</div></div><div><div role='row'>{gap}{head}</div></div></div>"
        )
    };
    let numbered = |cells: &str| format!("<table role='presentation'><tr aria-rowindex='2'>{cells}</tr></table>");
    for body in [
        format!("<div><table id='it'>{head}</table><table><tr><td>1</td><td>2</td></tr></table></div>"),
        format!("<div><table>{head}</table><table id='it'><tr><td>1</td><td>2</td></tr></table></div>"),
        format!("<div><table id='it'>{head}</table><div><div class='row'><div>1</div><div>2</div></div></div></div>"),
        format!(
            "<div role='table' id='it'><table role='none'>{head}</table>\
             <table role='none'>{head}<tr><td>1</td><td>2</td></tr></table></div>"
        ),
        format!("<div>{}{}</div>", boxes("it", "<div></div>", "B", "2"), boxes("frozen", "", "A", "1")),
        format!(
            "<div role='grid' id='it'><table role='none'><thead><tr aria-rowindex='1'><th aria-colindex='1'>A</th>\
             <th aria-colindex='2'>B</th></tr></thead></table>{}{}</div>",
            numbered("<td aria-colindex='1'>1</td><td aria-colindex='2'>2</td>"),
            numbered("<td aria-colindex='1'>1</td>")
        ),
    ] {
        assert_eq!(grid_as_csv(&body), "A,B\n1,2", "{body}");
    }
}
