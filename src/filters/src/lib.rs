//! Text in, text out. This crate knows no browser, no lane and no client.

pub mod wording;
