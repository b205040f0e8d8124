//! The worker's `fetch`, with the body as a stream.

use std::time::Duration;

use domshell_browser::platform::{Http, HttpRequest, HttpResponse, Pending};
use futures::{FutureExt, StreamExt, TryFutureExt, TryStreamExt, stream};
use js_sys::{Date, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, Headers, ReadableStreamDefaultReader, RequestCredentials, RequestInit, RequestRedirect,
    WorkerGlobalScope,
};

use crate::values::message_of;

pub struct Fetch;

struct AbortOnDrop(AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Http for Fetch {
    fn fetch(&self, request: HttpRequest) -> Pending<HttpResponse> {
        send(request).map_err(message_of).boxed_local()
    }
}

async fn send(request: HttpRequest) -> Result<HttpResponse, JsValue> {
    let (abort, options, headers) = (AbortOnDrop(AbortController::new()?), RequestInit::new(), Headers::new()?);
    request.headers.iter().try_for_each(|(name, value)| headers.append(name, value))?;
    options.set_headers(&headers);
    options.set_signal(Some(&abort.0.signal()));
    options.set_credentials(if request.with_cookies { RequestCredentials::Include } else { RequestCredentials::Omit });
    options.set_redirect(if request.follow_redirects { RequestRedirect::Follow } else { RequestRedirect::Error });
    if let Some(body) = request.body {
        options.set_method("POST");
        options.set_body(&body.into());
    }
    let worker: WorkerGlobalScope = js_sys::global().unchecked_into();
    let answer: web_sys::Response =
        JsFuture::from(worker.fetch_with_str_and_init(&request.url, &options)).await?.dyn_into()?;
    let reader = answer.body().map(|body| body.get_reader().unchecked_into::<ReadableStreamDefaultReader>());
    let body = stream::try_unfold((reader, abort), async |(reader, abort)| {
        let Some(reader) = reader else { return Ok(None) };
        let chunk = Reflect::get(&JsFuture::from(reader.read()).await?, &"value".into())?;
        Ok(chunk.dyn_ref::<Uint8Array>().map(|bytes| (bytes.to_vec(), (Some(reader), abort))))
    });
    Ok(HttpResponse {
        status: answer.status(),
        url: answer.url(),
        content_type: answer.headers().get("content-type")?.unwrap_or_default(),
        retry_after: answer.headers().get("retry-after")?.as_deref().and_then(wait_in),
        body: body.map_err(message_of).boxed_local(),
    })
}

/// The header has either seconds or a date. A date that has passed gives nothing.
fn wait_in(header: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(header.parse().unwrap_or_else(|_| (Date::parse(header) - Date::now()) / 1000.0)).ok()
}
