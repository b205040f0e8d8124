//! The engine, bound to Chrome.

mod converter;
mod http;
mod oversight;
mod platform;
mod values;
mod worker;
