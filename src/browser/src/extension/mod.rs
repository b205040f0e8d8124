//! Chrome's extension APIs, a function for each use of them.

pub mod cookies;
pub mod downloads;
mod groups;
pub mod request_rules;
pub mod tabs;
mod toolbar;
pub mod windows;

use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::fault::Result;
use crate::platform::Chrome;
use crate::{Clock, Fault};

/// Calls by name, with an array of arguments. It never leaves this crate.
#[derive(Clone)]
pub(crate) struct Api {
    pub chrome: Rc<dyn Chrome>,
    pub clock: Clock,
}

impl Api {
    pub fn new(chrome: Box<dyn Chrome>, clock: Clock) -> Self {
        Self { chrome: chrome.into(), clock }
    }

    pub async fn ask<T: DeserializeOwned>(&self, function: &'static str, args: Value) -> Result<T> {
        let answer = self.chrome.call(function, args).await.map_err(Fault::Chrome)?;
        serde_json::from_value(answer).map_err(|problem| Fault::odd(function, problem))
    }

    /// Waits until it is done, whatever it answers.
    pub async fn order(&self, function: &'static str, args: Value) -> Result<()> {
        self.chrome.call(function, args).await.map(drop).map_err(Fault::Chrome)
    }

    /// For a call whose outcome changes nothing for the caller.
    pub fn tell(&self, function: &'static str, args: Value) {
        let call = self.chrome.call(function, args);
        self.clock.spawn(async { drop(call.await) });
    }
}
