//! The engine, run natively in a scripted browser with a virtual clock.

mod against_bash;
mod bench;
mod calls;
mod client;
mod deadlines;
mod keeping;
mod lanes;
mod paths;
mod refs;
mod scripted;
mod settling;
mod sites;
mod tiers;
