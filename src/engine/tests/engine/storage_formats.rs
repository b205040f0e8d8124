//! What earlier releases stored opens whole, wherever its migration is stopped.

use domshell_protocol::Grant;
use serde_json::{Value, json};

use super::bench::Bench;
use super::client::Client;
use super::scripted::Records;

fn first_release() -> Records {
    serde_json::from_str(include_str!("../../../../tests/stored/v1/storage.json")).unwrap()
}

/// The command line, as it was when it left lane 1.
fn owner() -> Client {
    let grant: Grant = serde_json::from_value(first_release()["lane/1"]["data"]["shells"][0][0].clone()).unwrap();
    Client { grant, ..Client::cli() }
}

fn panels_history(bench: &mut Bench) -> String {
    bench.ok_by(&Client::panel(), "history -n 100 | cut -c 8- | grep -v ^history")
}

#[test]
fn the_first_releases_lane_is_whole_at_every_moment_of_its_migration() {
    let mut records = first_release();
    let large = "é0123456789\n".repeat(50_000);
    records.insert("lane/1/large".into(), json!({ "version": 1, "data": large }));
    let mut bench = Bench::with_stored(records);
    let moments = bench.moments_of(|bench| drop(bench.ok_by(&owner(), "true")));
    let migrated = bench.records();
    assert!(migrated["lane/1"]["version"] == 2 && !migrated["lane/1"].to_string().contains("oolong"));
    assert!(!migrated.contains_key("history/1") && migrated["lane/1/large"].to_string().len() < large.len() / 2);
    for moment in moments {
        let mut next = Bench::with_stored(moment);
        let kept = "echo $drink $CUPS; twice ab; cat ~/tmp/note; history -n 100 | grep -c -e shop.test -e twice";
        assert_eq!(next.ok_by(&owner(), kept), "oolong 2\nabab\nfrom the command line\n2\n");
        assert!(next.ok_by(&owner(), "cat ~/tmp/large") == large);
    }
}

#[test]
fn what_the_first_call_after_an_update_removes_stays_removed() {
    let mut bench = Bench::with_stored(first_release());
    bench.ok_by(&owner(), "unset drink; unset -f twice; echo more >> ~/tmp/note");
    bench.restart_worker();
    let kept = bench.ok_by(&owner(), "echo ${drink-none} $CUPS; command -v twice; cat ~/tmp/note");
    assert_eq!(kept, "none 2\nfrom the command line\nmore\n");
}

#[test]
fn panels_of_earlier_runs_are_inherited_once_wherever_the_worker_stops() {
    let mut bench = Bench::new();
    bench.browser().local_storage.records = first_release();
    for moment in bench.moments_of(Bench::restart_browser) {
        let mut next = Bench::with_stored(moment);
        let history = panels_history(&mut next);
        assert!(history.starts_with("first=one\n") && history.lines().count() == 6, "{history}");
        let kept = next.ok_by(&Client::panel(), "echo $first $second; cat ~/tmp/*");
        assert_eq!(kept, "one two\nnewer\nolder\nfirst run\nsecond run\n");
        assert!(!next.records().keys().any(|key| key.split('/').nth(1) == Some("5")));
    }
}

#[test]
fn a_typed_cd_stays_in_the_panels_history() {
    let mut bench = Bench::new();
    bench.ok_by(&Client::panel(), "cd .");
    bench.run_by(&Client::panel(), "here");
    for _ in 0..2 {
        assert_eq!(panels_history(&mut bench), "cd .\nhere\n");
        bench.idle(10);
        bench.restart_browser();
    }
}

#[test]
fn of_an_earlier_history_only_what_nobody_can_have_typed_is_dropped() {
    let history_from = |more_fields: Value| {
        let mut records = first_release();
        records.retain(|key, _| !key.contains("/5"));
        let entries = ["cd .", "here", "ls", "cd .", "here"].into_iter().zip(1..).map(|(line, number)| {
            let mut entry = more_fields.clone();
            (entry["number"], entry["line"], entry["author"]) = (json!(number), json!(line), json!(Grant::all()));
            entry
        });
        records["history/6"]["data"] = entries.collect();
        panels_history(&mut Bench::with_stored(records))
    };
    assert_eq!(history_from(json!({})), "ls\ncd .\nhere\n");
    // Later builds wrote this field, and only typed lines.
    assert_eq!(history_from(json!({ "is_masked": false })), "cd .\nhere\nls\ncd .\nhere\n");
}
