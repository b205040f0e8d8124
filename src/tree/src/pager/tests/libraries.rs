//! Pagers as well-known libraries and sites write them.

use super::{assert_below, at, judged};

#[test]
fn bootstrap() {
    let pager = |first: &str, second: &str, next: &str| {
        format!(
            "<ul class=pagination><li class=page-item><a class=page-link href=#>«</a>\
             <li class='page-item {first}'><a class=page-link href=#>1</a>\
             <li class='page-item {second}'><a class=page-link href=#>2</a>\
             <li class='page-item {next}'><a class=page-link href=# aria-label=Next><span aria-hidden=true>»</span>\
             </a></ul>"
        )
    };
    assert_below(&[(&pager("active", "", ""), "next »"), (&pager("", "active", "disabled"), "last")]);
}

#[test]
fn material_ui() {
    let footer = |range: &str, state: &str| {
        format!(
            "<div class=MuiTablePagination-root><p>Rows per page:</p><div role=combobox tabindex=0>10</div><p>\
             {range}</p><div><button type=button aria-label='Go to previous page'><svg></svg></button>\
             <button name=on type=button {state} aria-label='Go to next page'><svg></svg></button>\
             <button type=button aria-label='Go to last page'><svg></svg></button></div></div>"
        )
    };
    assert_below(&[
        (&footer("1–3 of 57", ""), "next on"),
        (&footer("1–3 of more than 3", ""), "next on"),
        (&footer("55–57 of 57", "disabled"), "last"),
        (&footer("1–3 of 57", "disabled"), "unsure on"),
    ]);
}

#[test]
fn ant_design() {
    let pager = |state: &str| {
        format!(
            "<ul class=ant-pagination><li title=1 class='ant-pagination-item ant-pagination-item-active'><a>1</a>\
             <li title=2 class='ant-pagination-item ant-pagination-item-before-jump-next'><a>2</a>\
             <li title='Next 5 Pages' class=ant-pagination-jump-next><a><span class=anticon-double-right></span>•••</a>\
             <li title=50 class=ant-pagination-item><a>50</a>\
             <li title='Next Page' class=ant-pagination-next {state}><button name=on type=button>\
             <span role=img aria-label=right class='anticon anticon-right'></span></button></ul>"
        )
    };
    let simple = "<ul class=ant-pagination><li title=5/5><input value=5><span>/</span>5\
                  <li title='Next Page' aria-disabled=true><button></button></ul>";
    assert_below(&[(&pager("aria-disabled=false"), "next on"), (simple, "last")]);
}

#[test]
fn a_grid_with_its_own_footer() {
    let grid = |range: &str, state: &str| {
        judged(&format!(
            "<div id=list><div role=grid><div role=row class=item>Ann</div><div role=row class=item>Bo</div></div>\
             <div class=ag-paging-panel><span>{range}</span><span>\
             <div role=button aria-label='Previous Page' class=ag-paging-button></div>\
             <span><span>Page</span> <span>1</span> <span>of</span> <span>3</span></span>\
             <div name=on role=button aria-label='Next Page' class='ag-paging-button {state}'></div>\
             <div role=button aria-label='Last Page' class=ag-paging-button></div></span></div></div>"
        ))
    };
    assert_eq!(grid("<b>1</b> to <b>2</b> of <b>6</b>", ""), "next on");
    assert_eq!(grid("<b>5</b> to <b>6</b> of <b>6</b>", "ag-disabled"), "last");
}

#[test]
fn data_tables_element_and_github() {
    assert_below(&[
        (
            "<div>Showing 1 to 3 of 57 entries</div><div class=dataTables_paginate>\
             <a class='paginate_button previous disabled'>Previous</a><span><a class='paginate_button current'>1</a>\
             <a class=paginate_button>2</a></span><a class='paginate_button next'>Next</a></div>",
            "next Next",
        ),
        (
            "<div class=el-pagination><button class=btn-prev disabled></button><ul class=el-pager>\
             <li class='number active' onclick>1<li class=number onclick>2<li class='more btn-quicknext' onclick>\
             <li class=number onclick>9</ul><button name=on class=btn-next><i class=el-icon-arrow-right></i></button>\
             </div>",
            "next on",
        ),
        (
            "<div class=pagination><a rel=prev href=?page=1>Previous</a> <a href=?page=1>1</a> <em class=current>\
             2</em> <span class='next_page disabled'>Next</span></div>",
            "last",
        ),
    ]);
}

#[test]
fn wordpress() {
    let numbered = "LIST<nav class='navigation pagination'><h2>Posts navigation</h2>\
                    <span class='page-numbers current'>1</span><a href=/blog/page/2/>2</a>\
                    <a class='next page-numbers' href=/blog/page/2/>→</a></nav>";
    assert_eq!(at("https://shop.test/blog/", numbered), "next →");
    let older = "<div class=nav-previous><a href=/blog/page/3/>← Older posts</a></div>";
    let newer = "<div class=nav-next><a href=/blog/>Newer posts →</a></div>";
    assert_eq!(at("https://shop.test/blog/page/2/", &format!("LIST{older}{newer}")), "next ← Older posts");
    assert_eq!(at("https://shop.test/blog/page/2/", &format!("LIST{newer}")), "last");
}

#[test]
fn forums() {
    let phpbb = "LIST<div class=pagination>9 topics<ul><li class=active><span>1</span><li><a href=?f=2&start=3>2</a>\
                 <li class='arrow next'><a rel=next href=?f=2&start=3><i class=fa-chevron-right></i>Next</a></ul>\
                 </div>";
    assert_eq!(at("https://shop.test/viewforum.php?f=2", phpbb), "next Next");
    let xenforo = "<nav class=pageNavWrapper><ul><li class=pageNav-page--current><a href=/f/sheds.4/>1</a>\
                   <li><a href=/f/sheds.4/page-2>2</a></ul>\
                   <a class='pageNav-jump pageNav-jump--next' href=/f/sheds.4/page-2>Next</a></nav>";
    assert_eq!(at("https://shop.test/f/sheds.4/", &format!("{xenforo}LIST{xenforo}")), "next Next");
}

#[test]
fn cursors() {
    assert_below(&[
        ("<p><a href=?_next=100>Next page</a></p><h3>Advanced export</h3>", "next Next page"),
        ("<a href=orders?next=4411&n=31 class=morelink rel=next>More</a>", "next More"),
        ("<a href=?after=Y3Vy>Older</a>", "next Older"),
    ]);
}

#[test]
fn postbacks() {
    let grid = "<form method=post><table id=list><tr class=item><td>Ann<tr class=item><td>Bo<tr><td><table><tr>\
                <td><a href=\"javascript:__doPostBack('g','Page$1')\">1</a><td><span>2</span>\
                <td><a href=\"javascript:__doPostBack('g','Page$3')\">3</a>\
                <td><a href=\"javascript:__doPostBack('g','Page$4')\">...</a></table></table></form>";
    assert_eq!(judged(grid), "next 3");
    let end_of_block = "LIST<a href=\"javascript:__doPostBack('g','Page$9')\">9</a> <span>10</span> \
                        <a href=\"javascript:__doPostBack('g','Page$11')\">...</a>";
    assert_eq!(judged(end_of_block), "next ...");
}

#[test]
fn django_admin() {
    let page = |numbers: &str| {
        format!(
            "<form method=post>LIST<p class=paginator>{numbers} 6 users <a href=?all=>Show all</a>\
             <input type=submit value=Save></form>"
        )
    };
    assert_eq!(judged(&page("<span class=this-page>1</span> <a href=?p=2 class=end>2</a>")), "next 2");
    assert_eq!(at("https://shop.test/orders?p=2", &page("<a href=?p=1>1</a> <span class=this-page>2</span>")), "last");
    assert_eq!(judged(&page("")), "none");
}
