//! A client with `--domains` learns nothing of another site, and sends nothing there.

use super::bench::{Bench, SHOP};
use super::client::Client;
use super::scripted::Effect::{Fetch, Navigate, OpenTab};
use super::scripted::Page;

const BANK: &str = "http://bank.localhost/";
const OUTSIDE: &str = "not allowed: bank.localhost is outside --domains (shop.localhost)";

fn limited() -> Client {
    Client::mcp().kept_to("shop.localhost")
}

fn with_shop(shop: Page) -> Bench {
    let bench = Bench::new();
    bench.browser().serve(SHOP, shop);
    bench.browser().serve(BANK, Page::new("<title>Bank</title><p>Balance</p><button>Send</button>"));
    bench
}

#[test]
fn the_users_tab_on_another_site_does_not_exist() {
    let mut bench = with_shop(Page::new(""));
    let [_, bank] = [SHOP, BANK].map(|url| bench.browser().open_as_user(url));
    assert_eq!(bench.ok_by(&limited(), "echo ~/tabs/*"), "~/tabs/2\n");
    for command in ["text", "screenshot", "cd", "close"] {
        let absent = format!("{command}: no tab 3 here: it was closed or is outside this lane; `tabs` lists them");
        assert_eq!(bench.run_by(&limited(), &format!("{command} ~/tabs/{bank}")).failure(), (1, &*absent));
    }
    let in_front = "screenshot: not allowed: the focused tab is a browser page, or a site that this client may not use; \
                    switch to another tab, or choose one from `tabs`";
    assert_eq!(bench.run_by(&limited(), "screenshot").failure(), (126, in_front));
}

#[test]
fn a_tab_that_has_moved_to_another_site_is_neither_read_nor_pictured() {
    let mut bench = with_shop(Page::new(""));
    let tab = bench.browser().open_as_user(SHOP);
    assert_eq!(bench.run_by(&limited(), "here; screenshot").images, [SHOP]);
    bench.browser().cause(tab, Navigate(BANK));
    bench.idle(1000);
    for line in ["text", "snapshot", "get title", "screenshot", "click send_btn", "wait send_btn"] {
        let (reply, command) = (bench.run_by(&limited(), line), line.split(' ').next().unwrap());
        assert_eq!(reply.failure(), (126, &*format!("{command}: {OUTSIDE}")));
        assert!(reply.stdout.is_empty() && reply.images.is_empty(), "{reply:?}");
    }
}

#[test]
fn another_site_is_not_loaded_by_name_or_by_redirect() {
    for client in [limited(), limited().in_lane("a")] {
        let mut bench = with_shop(Page::redirect(BANK));
        for (command, url) in [("open", BANK), ("navigate", BANK), ("open", SHOP)] {
            let reply = bench.run_by(&client, &format!("{command} {url}"));
            assert_eq!(reply.failure(), (126, &*format!("{command}: {OUTSIDE}")));
        }
        assert_eq!(bench.browser().requested, [SHOP]);
    }
}

#[test]
fn a_click_sends_no_request_to_another_site() {
    let shop = Page::new("<a href=//bank.localhost>Bank</a>").on_click("a", &[Fetch(BANK, 10, &[]), OpenTab(BANK)]);
    for client in [limited(), limited().in_lane("a")] {
        let mut bench = with_shop(shop.clone());
        let reply = bench.run_by(&client, "open shop.localhost; click bank_link");
        let refusal = "click: not allowed: that led to a page that is out of reach; `back` returns";
        assert_eq!(reply.failure(), (126, refusal));
        assert_eq!(bench.browser().requested, [SHOP]);
    }
    let mut unlimited = with_shop(shop);
    unlimited.ok("open shop.localhost; click bank_link");
    assert_eq!(unlimited.browser().requested, [SHOP, BANK, BANK, BANK]);
}

#[test]
fn a_frame_of_another_site_is_left_out_and_forbids_a_picture() {
    let mut bench = with_shop(Page::new("<p>Basket</p><iframe src=//bank.localhost></iframe>"));
    bench.browser().open_as_user(SHOP);
    let words = "text | grep -o 'Basket\\|Balance'";
    assert_eq!([bench.ok(words), bench.ok_by(&limited(), words)], ["Basket\nBalance\n", "Basket\n"]);
    let refusal = "screenshot: not allowed: a frame of this page is out of reach; `snapshot` shows the rest";
    assert_eq!(bench.run_by(&limited(), "screenshot").failure(), (126, refusal));
}
