//! Chrome's APIs behind the engine's traits.

use std::time::Duration;

use domshell_browser::platform::{Chrome, Pending, Platform, Probe, Runtime};
use futures::future::LocalBoxFuture;
use futures::{FutureExt, TryFutureExt};
use gloo::timers::future::TimeoutFuture;
use js_sys::Promise;
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::http::Fetch;
use crate::values::{from_json, message_of, to_js};

#[wasm_bindgen]
extern "C" {
    /// The exports of `extension/worker/glue.js`.
    #[derive(Clone)]
    pub type Glue;

    #[wasm_bindgen(method, js_name = callChrome)]
    fn call_chrome(this: &Glue, function: &str, args: JsValue) -> Promise;

    #[wasm_bindgen(method, js_name = callProbe)]
    fn call_probe(this: &Glue, tab: f64, frame: f64, method: &str, args_json: &str) -> Promise;

    #[wasm_bindgen(method, js_name = probeSource)]
    fn probe_source(this: &Glue) -> Promise;

    #[wasm_bindgen(method, js_name = nextTask)]
    fn next_task(this: &Glue) -> Promise;

    #[wasm_bindgen(method, js_name = isHeadless)]
    fn says_headless(this: &Glue) -> bool;

    #[wasm_bindgen(js_namespace = crypto, js_name = randomUUID)]
    fn random_uuid() -> String;
}

pub fn platform(glue: Glue) -> Platform {
    Platform {
        chrome: Box::new(glue.clone()),
        probe: Box::new(glue.clone()),
        converter: Box::new(glue.clone()),
        runtime: Box::new(glue),
        http: Box::new(Fetch),
    }
}

pub fn text_of(promise: Promise) -> Pending<String> {
    JsFuture::from(promise).map_ok(|text| text.as_string().unwrap_or_default()).map_err(message_of).boxed_local()
}

impl Chrome for Glue {
    fn call(&self, function: &str, args: Value) -> Pending<Value> {
        let answer = JsFuture::from(self.call_chrome(function, to_js(&args)));
        answer.map(|answer| answer.map_err(message_of).and_then(from_json)).boxed_local()
    }
}

impl Probe for Glue {
    fn call(&self, tab: i64, frame: i64, method: &str, args_json: &str) -> Pending<String> {
        text_of(self.call_probe(tab as f64, frame as f64, method, args_json))
    }

    fn source(&self) -> Pending<String> {
        text_of(self.probe_source())
    }
}

impl Runtime for Glue {
    fn now(&self) -> f64 {
        js_sys::Date::now()
    }

    fn sleep(&self, duration: Duration) -> LocalBoxFuture<'static, ()> {
        if duration.is_zero() {
            return JsFuture::from(self.next_task()).map(drop).boxed_local();
        }
        // A timer past this would fire at once.
        TimeoutFuture::new(duration.as_millis().min(i32::MAX as u128) as u32).boxed_local()
    }

    fn spawn(&self, task: LocalBoxFuture<'static, ()>) {
        wasm_bindgen_futures::spawn_local(task);
    }

    fn is_headless(&self) -> bool {
        self.says_headless()
    }

    fn memory_bytes(&self) -> Option<u32> {
        let buffer = wasm_bindgen::memory().unchecked_into::<js_sys::WebAssembly::Memory>().buffer();
        Some(buffer.unchecked_into::<js_sys::ArrayBuffer>().byte_length())
    }

    fn nonce(&self) -> String {
        random_uuid().replace('-', "").chars().take(12).collect()
    }
}
