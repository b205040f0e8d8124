use super::*;

const HEADER: &str =
    "<header><a href=/>Harbour Tea</a><nav><a href=/shop>Shop</a> <a href=/talk>Talk</a></nav></header>";
const FOOTER: &str =
    "<footer><p>Harbour Tea has traded on this quay since the old bridge was built. All rights reserved.</footer>";
const TEAS: [&str; 8] = ["Assam", "Sencha", "Oolong", "Ceylon", "Matcha", "Keemun", "Rooibos", "Yunnan"];

fn prose(tea: &str) -> String {
    format!(
        "{tea} has been carried along this quay for longer than anybody who works here can now remember, in chests."
    )
}

fn paragraphs(teas: &[&str]) -> String {
    teas.iter().map(|tea| format!("<p>{}</p>", prose(tea))).collect()
}

fn read(tree: &Tree, options: TextOptions<'_>) -> String {
    let omit = furniture(tree, tree.dom().extent());
    assert!(omit.is_sorted());
    written(tree, TextOptions { omit: &omit, ..options })
}

fn article(html: &str) -> String {
    read(&page(html), TextOptions::default())
}

/// On a site's page, with `before` and `after` it, nothing but `content` remains.
#[track_caller]
fn assert_only(before: &str, content: &str, after: &str) {
    let tree = page(&format!("{HEADER}{before}{content}{after}{FOOTER}"));
    for format in [Format::Plain, Format::Markdown] {
        let options = TextOptions { format, ..Default::default() };
        assert_eq!(read(&tree, options), written(&page(content), options));
    }
}

#[test]
fn code_tables_lists_and_pictures_stay_with_their_article() {
    let content = format!(
        "<h1>Brewing</h1>{}<pre><span class=comment># warm the pot</span>\nbrew --minutes 3</pre>
         <table><tr><th>Tea<th>Heat<th>Guide<tr><td>Assam<td><td><a href=/a>Read more</a><tr><td>Sencha<td>70<td>None</table>
         <figure><img src=/pot.png alt=Pot><figcaption class=caption>A pot</figcaption></figure>
         <ul><li><a href=/pots>Pots</a><li>Cups<li><input type=checkbox checked> Spoons</ul>{}
         <aside class=warning>Mind the steam</aside><div class=code-toolbar><pre>brew --stop</pre></div>",
        paragraphs(&TEAS[..3]),
        paragraphs(&TEAS[3..6]),
    );
    assert_only("<div>", &content, "<div class=shareBar><a href=/x>Post it</a></div></div>");
}

#[test]
fn a_manual_may_have_sections_named_like_furniture() {
    let section = |name: &str, teas| format!("<section id={name}><h2>{name}</h2>{}</section>", paragraphs(teas));
    let content = format!(
        "<h1>Manual</h1>{}{}{}",
        section("Cookies", &TEAS[..2]),
        section("Comments", &TEAS[2..4]),
        section("Tins", &TEAS[4..])
    );
    assert_only("<div class=sidebar><a href=/1>Install</a></div><main>", &content, "</main>");
}

#[test]
fn comments_go_even_if_they_outweigh_their_article() {
    let story = |teas: &[&str], about: &str| {
        format!("<p>{}</p>", teas.iter().map(|tea| prose(&format!("{about} {tea}")) + " ").collect::<String>())
    };
    let content =
        format!("<h1>Chests</h1>{}{}{}", story(&TEAS[..6], "Old"), story(&TEAS[..6], "New"), story(&TEAS[..6], "Good"));
    let comments: String = TEAS.iter().map(|tea| format!("<li class=comment>{}", story(&TEAS[..4], tea))).collect();
    assert_only(
        "<article>",
        &content,
        &format!("</article><div id=comments><h2>8 comments</h2><ol>{comments}</ol></div>"),
    );
}

#[test]
fn the_posts_of_a_thread_are_its_content() {
    let post = |tea: &&str| {
        format!(
            "<div class='message comment'><div class=author>Joined 2019</div><div class=body><p>{}</div>
             <div class=signature>Sent from my kettle</div><div class=actions><button>Reply</button></div></div>",
            prose(tea)
        )
    };
    let html = format!("{HEADER}<h1>Which tea?</h1><div>{}</div>{FOOTER}", TEAS.iter().map(post).collect::<String>());
    assert_eq!(article(&html), format!("Which tea?\n\n{}", TEAS.map(prose).join("\n\n")));
}

fn cards() -> String {
    let card = |(index, tea)| {
        format!(
            "<li class=tile><a href=/{tea}><img src=/t.png><h3>{tea} loose leaf, large tin</h3></a><div>${index}.50</div>"
        )
    };
    format!("<ul>{}</ul>", TEAS.iter().enumerate().map(card).collect::<String>())
}

#[test]
fn cards_are_the_content_of_a_list_but_not_beside_an_article() {
    let filters =
        "<div class=filters><label><input type=checkbox>Green</label><label><input type=checkbox>Black</label></div>";
    let list = format!("<h1>Loose tea</h1>{}", cards());
    assert_eq!(
        article(&format!("{HEADER}<main>{filters}{list}</main>{FOOTER}")),
        written(&page(&list), TextOptions::default())
    );
    let related = format!("</div><div><h2>You may also like</h2>{}</div></main>", cards());
    assert_only("<main><div>", &format!("<h1>Chests</h1>{}", paragraphs(&TEAS)), &related);
}

#[test]
fn every_section_of_a_landing_page_stays() {
    let section = |tea: &&str| format!("<section><div><h2>{tea} by the chest</h2><p>{}</div></section>", prose(tea));
    let content = format!("<section><h1>Wholesale</h1></section>{}", TEAS.iter().map(section).collect::<String>());
    assert_only(
        "",
        &content,
        "<div class=cookie-notice><p>We use cookies to count our visitors.<button>Agree</button></div>",
    );
}

#[test]
fn a_wrapper_is_no_furniture_whatever_its_name() {
    let content = format!("<h1>Chests</h1>{}", paragraphs(&TEAS));
    assert_only("<form><div class=sidebar-layout>", &content, "</div></form>");
}

#[test]
fn a_short_page_loses_only_what_is_marked() {
    assert_only("<main>", "<h1>Tea</h1><h2>Green</h2><p><a href=sencha>Mild</a><h2>Black</h2><p>Strong", "</main>");
}

#[test]
fn a_page_of_nothing_but_furniture_is_shown() {
    assert_eq!(article("<nav><a href=/>Home</a></nav><footer>Imprint</footer>"), "Home\nImprint");
    assert_eq!(article("<form><label>Password <input type=password></label></form>"), "Password");
    assert_eq!(article(""), "");
}

#[test]
fn a_wholly_hidden_page_is_judged_by_its_hidden_text() {
    let tree = page(&format!("<div hidden>{HEADER}<h1>Chests</h1>{}{FOOTER}</div>", paragraphs(&TEAS)));
    let expected = format!("Chests\n\n{}", TEAS.map(prose).join("\n\n"));
    assert_eq!(read(&tree, TextOptions { hidden: true, ..Default::default() }), expected);
}

#[test]
fn fetched_html_shows_what_its_scripts_would_have() {
    let (content, expected) = (paragraphs(&TEAS), TEAS.map(prose).join("\n\n"));
    assert_eq!(article(&format!("<body><div id=app></div><noscript>{content}</noscript>")), expected);
    assert_eq!(article(&format!("<body style='display: none'>{content}")), expected);
    assert_eq!(article(&format!("{HEADER}<div hidden id=S:0>{content}</div>")), expected);
    assert_eq!(article("<p>Loading</p><noscript>Turn scripts on.</noscript>"), "Loading");
}

#[test]
fn words_on_either_side_of_furniture_stay_apart() {
    let [one, other] = [TEAS[0], TEAS[1]].map(prose);
    assert_eq!(article(&format!("<div>{one}<nav>Top</nav>{other}</div>")), format!("{one}\n{other}"));
}

#[test]
fn a_section_is_judged_by_itself() {
    let tree =
        page(&format!("<h1>Tea</h1><div><h2>Green</h2>{}<nav>Top</nav></div><h2>Black</h2>", paragraphs(&TEAS[..2])));
    let heading = crate::fixture::named(&tree, "green_heading");
    let section = heading.extent().start..heading.section().unwrap().extent().end;
    let omit = furniture(&tree, section.clone());
    let expected = format!("Green\n\n{}\n\n{}", prose(TEAS[0]), prose(TEAS[1]));
    assert_eq!(text(&tree, section, TextOptions { omit: &omit, ..Default::default() }), expected);
}

#[test]
fn deep_nesting_overflows_no_stack() {
    assert_eq!(article(&format!("{}<a href=/>Deepest</a>", "<div role=group>".repeat(2000))), "Deepest");
}
