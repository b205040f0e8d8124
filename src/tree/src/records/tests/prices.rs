use super::super::values::Value;
use super::*;

/// The price and old price of a card, in a list whose other cards have a plain price.
fn prices(markup: &str) -> [String; 2] {
    let price = |number| if number == 1 { markup.to_owned() } else { format!("<span class=price>${number}.00</span>") };
    let cards =
        each(4, |number, name| format!("<li><h3><a href=/{name}>{name} seeds</a></h3><div>{}</div>", price(number)));
    let table = line_up(&records(&page(&cards)));
    let cell = |name| table.rows[0].iter().position(|it| &**it == name).map(|at| table.rows[1][at].to_string());
    [cell("price").unwrap(), cell("old_price").unwrap_or_default()]
}

#[test]
fn an_old_price_is_not_the_price() {
    for markup in [
        "<s>$9.00</s><span>$5.00</span>",
        "<span>$5.00</span> <del>$9.00</del>",
        "<span class=price-old>$9.00</span> <span class=price>$5.00</span>",
        "<span class='text-sm line-through'>$9.00</span> <span>$5.00</span>",
        "<span>Was $9.00 Now $5.00</span>",
        "<span>$9.00</span> <span>$5.00</span>",
        "<p>Save $4.00</p><p>$5.00</p><p>RRP: $9.00</p>",
        "<span>Regular price</span> <span>$5.00</span> <span>Regular price</span> <s>$9.00</s>
         <span>Sale price</span> <span>$5.00</span>",
    ] {
        assert_eq!(prices(markup), ["$5.00", "$9.00"], "{markup}");
    }
}

#[test]
fn a_regular_price_alone_is_the_price() {
    assert_eq!(prices("<span class=regular-price>$9.00</span>"), ["$9.00", ""]);
}

#[test]
fn a_price_in_pieces_is_put_together() {
    for (markup, whole) in [
        ("<span>$</span><strong>1,299</strong><sup>.99</sup>", "$1,299.99"),
        ("<span>$</span><span>19</span><sup>99</sup>", "$19.99"),
        ("<div class=price><div>$</div><div>19</div><div>99</div></div>", "$19.99"),
        ("<span>1&nbsp;399,00</span> <span>€</span>", "1 399,00 €"),
        ("<span>$5.00</span> – <span>$8.00</span>", "$5.00 – $8.00"),
        ("<span>From $5.00</span>", "From $5.00"),
        ("<div>+2</div><div class=price><span>$</span>5.00</div>", "$5.00"),
        ("<p class=price><span>$120</span><span>10<!-- -->% off</span></p>", "$120"),
    ] {
        assert_eq!(prices(markup), [whole, ""], "{markup}");
    }
}

#[test]
fn values_are_told_apart_in_many_languages() {
    let kinds: [(Value, &[&str]); 4] = [
        (Value::Price, &["£4.50", "12,99 zł", "CHF 1'200.00", "1,980円", "R$ 59,90", "Rs. 499", "199,- kr"]),
        (
            Value::Date,
            &["2025-03-01", "1.3.2025", "3 hours ago", "vor 2 Tagen", "2025年3月1日", "12 mars 2024", "Yesterday"],
        ),
        (Value::Number, &["42", "(1,024)", "4.5", "1.2.3", "12k"]),
        (Value::Words, &["May contain nuts", "USB 3 hub", "$"]),
    ];
    for (kind, texts) in kinds {
        texts.iter().for_each(|text| assert_eq!(Value::of(text), kind, "{text}"));
    }
}

#[test]
fn a_price_in_the_titles_link_has_its_own_cell() {
    let card = |number, name: &str| {
        format!("<li><a href=/{name}>A large packet of the finest {name} seeds <span class=price>${number}</span></a>")
    };
    assert_eq!(rows(&each(3, card))[1], "A large packet of the finest Basil seeds|$1|/Basil");
}
