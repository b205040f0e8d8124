//! The scripted browser behind the engine's platform traits.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use domshell_browser::platform::{
    Chrome, Converter, Http, HttpRequest, HttpResponse, Pending, Platform, Probe, Runtime,
};
use domshell_document::{self as document, Sheet};
use domshell_filters::jq;
use domshell_tree::view;
use futures::FutureExt;
use futures::channel::oneshot;
use futures::executor::LocalSpawner;
use futures::future::{LocalBoxFuture, ready};
use futures::task::LocalSpawnExt;
use serde_json::{Value, json};

use super::{Answer, Browser, Millis};

pub fn platform(browser: &Rc<RefCell<Browser>>, spawner: &LocalSpawner) -> Platform {
    let worker = || Box::new(Worker { browser: browser.clone(), spawner: spawner.clone() });
    Platform { chrome: worker(), probe: worker(), runtime: worker(), http: worker(), converter: worker() }
}

struct Worker {
    browser: Rc<RefCell<Browser>>,
    spawner: LocalSpawner,
}

impl Worker {
    /// An answer is dropped with the document that owed it.
    fn ask<T: 'static>(&self, begin: impl FnOnce(&mut Browser, Answer<T>)) -> Pending<T> {
        let (answer, answered) = oneshot::channel();
        begin(&mut self.browser.borrow_mut(), answer);
        answered.map(|outcome| outcome.unwrap_or_else(|_| Err("Frame with ID 0 was removed.".into()))).boxed_local()
    }
}

impl Chrome for Worker {
    fn call(&self, function: &str, args: Value) -> Pending<Value> {
        self.ask(|browser, answer| match function {
            "runtime.sendMessage" if args[0]["task"] == "jq" => {
                let output = jq::run(&serde_json::from_value(args[0]["input"].clone()).unwrap());
                browser.answer(answer, Ok(json!({ "Ok": output })));
            }
            _ => browser.call_chrome(function, &args, answer),
        })
    }
}

impl Probe for Worker {
    fn call(&self, tab: i64, frame: i64, method: &str, args_json: &str) -> Pending<String> {
        let args = serde_json::from_str(args_json).unwrap();
        self.ask(|browser, answer| browser.call_probe(tab, frame as usize, method.to_owned(), args, answer))
    }

    fn source(&self) -> Pending<String> {
        ready(Err("the scripted browser runs no JavaScript".into())).boxed_local()
    }
}

impl Converter for Worker {
    fn capture_of_html(&self, html: &str, url: &str, with_noscript: bool) -> Pending<String> {
        ready(view::capture_of_html(html, url, with_noscript)).boxed_local()
    }

    fn html_of_pdf(&self, facts_json: &str) -> Pending<String> {
        ready(document::html_of_pdf(&serde_json::from_str(facts_json).unwrap())).boxed_local()
    }

    fn html_of_workbook(&self, bytes: &[u8]) -> Pending<String> {
        ready(document::sheets(bytes).and_then(|sheets| document::html_of_sheets(&sheets))).boxed_local()
    }

    fn sheets(&self, bytes: &[u8]) -> Pending<Vec<Sheet>> {
        ready(document::sheets(bytes)).boxed_local()
    }

    fn media_type(&self, file_name: &str) -> Pending<String> {
        ready(Ok(document::media_type_of(file_name).into())).boxed_local()
    }
}

impl Http for Worker {
    fn fetch(&self, request: HttpRequest) -> Pending<HttpResponse> {
        panic!("the scripted browser's worker cannot fetch {}", request.url)
    }
}

impl Runtime for Worker {
    fn now(&self) -> f64 {
        self.browser.borrow_mut().clock.since_epoch()
    }

    fn sleep(&self, duration: Duration) -> LocalBoxFuture<'static, ()> {
        let delay = duration.as_millis() as Millis;
        self.ask(|browser, answer| browser.clock.after(delay, |_| drop(answer.send(Ok(()))))).map(drop).boxed_local()
    }

    fn spawn(&self, task: LocalBoxFuture<'static, ()>) {
        drop(self.spawner.spawn_local(task));
    }

    fn nonce(&self) -> String {
        self.browser.borrow_mut().unique().to_string()
    }
}
