//! A bookmark whose tab is gone.

use domshell_protocol::Grant;

use super::bench::{Bench, SHOP};
use super::client::Client;
use super::scripted::Page;

fn with_closed_bookmark(address: &str) -> Bench {
    let mut bench = Bench::new();
    bench
        .browser()
        .serve(address, Page::new("<title>Shop</title><main><form aria-label=Pay><button>Buy</button></form></main>"));
    bench.ok(&format!("open '{address}'; bookmark till main; close"));
    bench
}

#[test]
fn it_shows_its_address_and_cd_opens_it_once() {
    for restarts in [false, true] {
        let mut bench = with_closed_bookmark(SHOP);
        if restarts {
            bench.restart_browser();
        }
        assert_eq!(bench.ok("bookmark"), format!("@till  {SHOP} /main (closed)\n"));
        let hint = format!("click: the tab of @till is closed; `cd @till` opens {SHOP} again");
        assert_eq!(bench.run("click @till/buy_btn").failure(), (1, &*hint));
        let before = bench.browser().tab_ids().len();
        assert_eq!(bench.ok("cd ~/tmp; echo $(cd @till; get title)"), "Shop\n");
        let place = bench.ok("cd @till >/dev/null; pwd");
        assert_eq!(bench.ok("bookmark"), format!("@till  {place}"));
        assert_eq!(bench.browser().tab_ids().len(), before + 1);
    }
}

#[test]
fn cd_follows_a_path_after_it_and_remembers_the_way_back() {
    let mut bench = with_closed_bookmark(SHOP);
    assert_eq!(bench.ok("cd ~/tmp; cd @till/pay >/dev/null; ls; cd -; pwd"), "buy_btn\n~/tmp\n");
    for command in ["open", "navigate"] {
        assert_eq!(bench.ok(&format!("open >/dev/null; {command} @till >/dev/null; get url")), format!("{SHOP}\n"));
    }
}

#[test]
fn it_is_opened_and_shown_only_within_the_clients_tiers_and_sites() {
    let mut bench = with_closed_bookmark(SHOP);
    let reader = Grant { navigate: false, write: false, ..Grant::all() };
    assert_eq!(bench.run_as(&reader, "cd @till").status, 126);
    let in_lanes = Client { grant: Grant { lanes_only: true, ..Grant::all() }, ..Client::mcp() };
    for client in [Client::mcp().kept_to("bank.localhost"), in_lanes] {
        assert_eq!(bench.ok_by(&client, "bookmark"), "@till  (closed)\n");
        for line in ["cd @till", "open @till", "ls @till"] {
            let reply = bench.run_by(&client, line);
            assert!(reply.status != 0 && !reply.stderr.contains("shop"), "{reply:?}");
        }
    }
    assert_eq!(bench.browser().requested, [SHOP]);
}

#[test]
fn a_credential_in_its_address_is_loaded_but_not_shown() {
    let address = "http://shop.localhost/?access_token=made-up-0123456789";
    let mut bench = with_closed_bookmark(address);
    let reply = bench.run("bookmark; ls @till; cd @till");
    assert!(reply.status == 0 && !format!("{reply:?}").contains("made-up"), "{reply:?}");
    assert_eq!(bench.browser().requested, [address, address]);
}
