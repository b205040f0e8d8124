//! Words, arrows, numbers and addresses.

use super::{assert_below, at, judged};

#[test]
fn next_in_many_languages() {
    let words = "Nächste Seite|Page suivante|Página siguiente|Próxima página|Pagina successiva|Volgende pagina|\
                 Nästa sida|Seuraava sivu|Następna strona|Další stránka|Következő oldal|Sonraki sayfa|Επόμενη σελίδα|\
                 Следующая страница|Halaman berikutnya|الصفحة التالية|अगला पृष्ठ|หน้าถัดไป|次のページへ|下一页|다음 페이지|\
                 Trang sau|Next 20 results|次の20件";
    for words in words.split('|') {
        assert_eq!(judged(&format!("LIST<button>{words}</button>")), format!("next {words}"));
    }
}

#[test]
fn more_in_many_languages() {
    let words = "Show 24 more results|Load more orders|Load older messages|Mehr anzeigen|Weitere Artikel laden|\
                 Voir plus|Afficher la suite|Cargar más|Carregar mais|Mostra altri|Meer laden|Visa fler|\
                 Last inn flere|Näytä lisää|Pokaż więcej|Načíst další|Daha fazla göster|Показать ещё|Xem thêm|\
                 عرض المزيد|טען עוד|और देखें|ดูเพิ่มเติม|もっと見る|加载更多|더보기|More results|Show next 20";
    for words in words.split('|') {
        assert_eq!(judged(&format!("LIST<button>{words}</button>")), format!("more {words}"));
    }
}

#[test]
fn arrows_need_numbers_or_a_range_beside_them() {
    assert_below(&[
        ("<button>‹</button><button>›</button>", "none"),
        ("1–3 of 57 <button>«</button><button>‹</button><button>›</button><button>»</button>", "next ›"),
        ("57件中 1～3件 <button>&lt;</button><button>&gt;</button>", "next >"),
        ("<button>←</button> Seite 2 von 6 <button>→</button>", "next →"),
        ("1 - 3 / 1,204 <button name=on><i class=material-icons>chevron_right</i></button>", "next on"),
        ("1–3 of 57 <button disabled><svg></svg></button><button name=on><svg></svg></button>", "next on"),
        ("1–3 of 57 <button><svg></svg></button><button><svg></svg></button>", "none"),
        ("55–57 of 57 <button>‹</button><button>›</button>", "last"),
    ]);
}

#[test]
fn arrows_are_mirrored_from_right_to_left() {
    for (back, on) in [("→", "←"), ("‹", "›")] {
        let page = format!("<html lang=ar>LIST ١–٣ من ٥٧ <button>{back}</button><button>{on}</button>");
        assert_eq!(judged(&page), format!("next {on}"));
    }
}

#[test]
fn numbers_alone_give_the_one_after_the_current() {
    assert_below(&[
        ("<button>1</button><button aria-current=page>2</button><button>3</button>", "next 3"),
        ("<div class=pager><b>۱</b><a href=#>۲</a><a href=#>۳</a></div>", "next ۲"),
        ("<button class=x>1</button><button class=y>2</button><button class=x>3</button>", "next 3"),
        ("<button>1</button><button disabled>2</button>", "last"),
        ("<div class=pager><button>1</button><button>2</button></div>", "unsure 2"),
    ]);
}

#[test]
fn no_page_is_skipped() {
    assert_below(&[
        ("<b>1</b> <a href=#>2</a> <a href=#>3</a> <a href=#>»</a>", "next 2"),
        ("<b>1</b> <a href=?page=2>2</a> <a href=?page=11>Next</a>", "next 2"),
        ("<b>1</b> <a href=?page=2>2</a> <a href=?page=9>Last</a>", "next 2"),
        ("<a href=?page=9>»</a>", "none"),
        ("<div class=pager><a href=?page=9>»</a></div>", "unsure »"),
        ("1–3 of 57 <button>«</button><button disabled>›</button><button>»</button>", "unsure ›"),
    ]);
}

#[test]
fn an_address_one_page_on_needs_no_known_word() {
    assert_eq!(
        at("https://shop.test/?q=a&page=4", "LIST<a href=?q=a&page=3>Nyuma</a> <a href=?q=a&page=5>Mbele</a>"),
        "next Mbele"
    );
    assert_eq!(at("https://shop.test/?offset=3", "LIST<a href=?offset=6>Mbele</a>"), "next Mbele");
    assert_eq!(at("https://shop.test/#/all?page=1", "LIST<a href=#/all?page=2>Mbele</a>"), "next Mbele");
    assert_eq!(at("https://shop.test/?q=a", "LIST<a href=?q=b&page=2>Mbele</a>"), "none");
    assert_eq!(judged("LIST<a href=?per_page=2>Mbili</a>"), "none");
    assert_eq!(judged("LIST<a href=?page=2&delete=7>Futa</a>"), "none");
}

#[test]
fn a_pager_that_leaves_the_address_alone_goes_by_its_numbers() {
    assert_below(&[
        ("<a href=?page=2>Previous</a> <a href=?page=2>2</a> <b>3</b> <a href=?page=4>4</a>", "next 4"),
        ("<a href=?page=2>Previous</a> <a href=?page=2>2</a> <b>3</b>", "last"),
    ]);
}

#[test]
fn disabled_in_every_form() {
    let forms = [
        "<button disabled>Next</button>",
        "<a href=# aria-disabled=true>Next</a>",
        "<a href=# class=is-disabled>Next</a>",
        "<span class=disabled><a href=?page=3>Next</a></span>",
        "<a href=# class='pointer-events-none opacity-50'>Next</a>",
        "<span>Next</span>",
        "<a>Next</a>",
    ];
    for next in forms {
        let page = format!("LIST<div class=pagination><a href=?page=1>Previous</a> {next}</div>");
        assert_eq!(at("https://shop.test/orders?page=2", &page), "last", "{next}");
    }
    assert_below(&[("<button class=disabled:opacity-50>Next page</button>", "next Next page")]);
}
