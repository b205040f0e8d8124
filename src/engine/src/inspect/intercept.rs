//! Answers the requests that Chrome pauses. Each gets an answer, whatever the rules are by then.

use std::cell::RefCell;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::apply::rules_in;
use super::route::Action;
use super::rules::{Effect, Login};
use super::text;
use crate::browser::Tab;

type Reply = (&'static str, Value);

/// The request that was last given a password. Being asked again means that it was wrong.
#[derive(Default)]
struct LastChallenged(RefCell<String>);

pub(super) fn answer(tab: &Tab, session: Option<&str>, event: &str, paused: &Value) {
    let (tab, session, event, paused) = (tab.clone(), session.map(str::to_owned), event.to_owned(), paused.clone());
    let rules = rules_in(&tab);
    tab.engine.clone().spawn(async move {
        let (request, pages) = (&paused["request"], pages_behind(&tab, &paused).await);
        let reaching = rules.iter().filter(|rule| {
            matches!(rule.effect, Effect::ProxyCredentials(_))
                || rule.reaches(&tab.engine, text(&request["url"]), &pages)
        });
        let effects: Vec<_> = reaching.map(|rule| &rule.effect).collect();
        let (method, mut params) = match event.as_str() {
            "requestPaused" => routed(&effects, &paused).unwrap_or_else(|| with_headers(&effects, request)),
            "authRequired" => {
                ("Fetch.continueWithAuth", json!({ "authChallengeResponse": sign_in(&tab, &effects, &paused) }))
            }
            _ => return,
        };
        params["requestId"] = paused["requestId"].clone();
        if tab.send(session.as_deref(), method, params).await.is_err() {
            let failure = json!({ "requestId": paused["requestId"], "errorReason": "Failed" });
            drop(tab.send(session.as_deref(), "Fetch.failRequest", failure).await);
        }
    });
}

/// The documents that may get the answer, whichever site was asked. Where the request does not say, any in the tab.
async fn pages_behind(tab: &Tab, paused: &Value) -> Vec<String> {
    let request = &paused["request"];
    let asker =
        ["origin", "referer"].into_iter().filter_map(|name| header(request, name)).find(|it| it.contains("://"));
    match if paused["resourceType"] == "Document" { Some(text(&request["url"])) } else { asker } {
        Some(page) => vec![page.to_owned()],
        None => tab.frame_addresses().await.unwrap_or_default(),
    }
}

/// The newest route that catches the request decides.
fn routed(effects: &[&Effect], paused: &Value) -> Option<Reply> {
    let (request, resource_type) = (&paused["request"], text(&paused["resourceType"]).to_lowercase());
    let action = effects.iter().rev().find_map(|effect| match effect {
        Effect::Route(route) if route.catches(text(&request["url"]), &resource_type) => Some(&route.action),
        _ => None,
    });
    let (status, content_type, body) = match action? {
        Action::Continue => return None,
        Action::Abort => return Some(("Fetch.failRequest", json!({ "errorReason": "Failed" }))),
        Action::Answer { status, content_type, body } => (*status, content_type.as_deref(), body.as_str()),
    };
    let asked = |name: &str| header(request, name);
    let is_preflight = request["method"] == "OPTIONS" && asked("access-control-request-method").is_some();
    // A made-up answer is meant for the page, whichever origin asks.
    let headers = [
        ("Content-Type", content_type.or(Some(guess_content_type(&resource_type, body)))),
        ("Access-Control-Allow-Origin", asked("origin")),
        ("Access-Control-Allow-Credentials", asked("origin").map(|_| "true")),
        ("Access-Control-Allow-Methods", asked("access-control-request-method")),
        ("Access-Control-Allow-Headers", asked("access-control-request-headers")),
    ];
    let headers = header_list(headers.into_iter().filter_map(|(name, value)| Some((name, value?))));
    let (status, body) = if is_preflight { (204, "") } else { (status, body) };
    let answer = json!({
        "responseCode": status, "responsePhrase": "Routed", "responseHeaders": headers,
        "body": BASE64_STANDARD.encode(body),
    });
    Some(("Fetch.fulfillRequest", answer))
}

fn guess_content_type(resource_type: &str, body: &str) -> &'static str {
    match resource_type {
        "script" => "text/javascript; charset=utf-8",
        "stylesheet" => "text/css; charset=utf-8",
        _ if serde_json::from_str::<serde::de::IgnoredAny>(body).is_ok() => "application/json",
        "image" if body.contains("<svg") => "image/svg+xml",
        "document" => "text/html; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    }
}

/// Chrome forgets these at a redirect, whose next request is paused and judged anew.
fn with_headers(effects: &[&Effect], request: &Value) -> Reply {
    let (url, mut extra) = (text(&request["url"]), Vec::new());
    for effect in effects {
        match effect {
            Effect::Headers { origin, headers } if origin.holds(url) => extra.extend(headers.clone()),
            // Answering a challenge instead would sign in every tab of the profile, until the browser ends.
            Effect::Credentials { origin, login }
                if origin.holds(url) && header(request, "authorization").is_none() =>
            {
                let pair = BASE64_STANDARD.encode(format!("{}:{}", login.username, login.password));
                extra.push(("Authorization".to_owned(), format!("Basic {pair}")));
            }
            _ => {}
        }
    }
    if extra.is_empty() {
        return ("Fetch.continueRequest", json!({}));
    }
    let own = headers(request).filter(|(name, _)| !extra.iter().any(|(other, _)| other.eq_ignore_ascii_case(name)));
    let all = own.chain(extra.iter().map(|(name, value)| (name.as_str(), value.as_str())));
    ("Fetch.continueRequest", json!({ "headers": header_list(all) }))
}

fn sign_in(tab: &Tab, effects: &[&Effect], paused: &Value) -> Value {
    let (challenge, url) = (&paused["authChallenge"], text(&paused["request"]["url"]));
    let by_proxy = challenge["source"] == "Proxy";
    let login = effects.iter().rev().find_map(|effect| match effect {
        Effect::ProxyCredentials(login) if by_proxy => Some(login),
        Effect::Credentials { origin, login } if !by_proxy && origin.holds(url) => Some(login),
        _ => None,
    });
    let Some(Login { username, password }) = login else { return json!({ "response": "Default" }) };
    let attempt = format!("{} {by_proxy}", paused["requestId"]);
    let is_repeated = tab.state::<LastChallenged>().0.replace(attempt.clone()) == attempt;
    if is_repeated || (!by_proxy && challenge["scheme"] == "basic") {
        return json!({ "response": "CancelAuth" });
    }
    json!({ "response": "ProvideCredentials", "username": username, "password": password })
}

fn headers(request: &Value) -> impl Iterator<Item = (&str, &str)> {
    request["headers"].as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), text(value)))
}

fn header<'a>(request: &'a Value, wanted: &str) -> Option<&'a str> {
    headers(request).find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
}

pub(super) fn header_list<'a>(headers: impl Iterator<Item = (&'a str, &'a str)>) -> Value {
    headers.map(|(name, value)| json!({ "name": name, "value": value })).collect()
}
