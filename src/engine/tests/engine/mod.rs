//! The engine, run natively in a scripted browser with a virtual clock.

mod against_bash;
mod bench;
mod bookmarks;
mod calls;
mod client;
mod deadlines;
mod keeping;
mod lanes;
#[path = "../../layers.rs"]
#[expect(dead_code, reason = "its main is for Cargo")]
mod layers;
mod paths;
mod reference;
mod refs;
mod scripted;
mod settling;
mod sites;
mod stops;
mod storage_cost;
mod storage_faults;
mod storage_formats;
mod tiers;
