//! Answers the requests that Chrome pauses. Each gets an answer, whatever the rules are by then.

use base64::prelude::{BASE64_STANDARD, Engine};
use domshell_browser::Fault;
use domshell_browser::devtools::{
    AuthAnswer, ContinueRequest, ContinueWithAuth, ErrorReason, FailRequest, FulfillRequest, Header, Notice, Outgoing,
    PausedRequest,
};

use crate::apply::rules_in;
use crate::route::Action;
use crate::rules::{Effect, Login};
use crate::{Inspected, text};

pub(crate) fn answer(tab: &Inspected, session: Option<&str>, notice: &Notice) {
    let (Notice::RequestPaused(paused) | Notice::AuthRequired(paused)) = notice else { return };
    let is_challenge = matches!(notice, Notice::AuthRequired(_));
    let (tab, session, paused, rules) = (tab.clone(), session.map(str::to_owned), paused.clone(), rules_in(tab));
    tab.clock().clone().spawn(async move {
        let (session, request_id, pages) = (session.as_deref(), &paused.request_id, pages_behind(&tab, &paused).await);
        let reaching = rules.iter().filter(|rule| {
            matches!(rule.effect, Effect::ProxyCredentials(_))
                || rule.reaches(tab.session(), &paused.request.url, &pages)
        });
        let effects: Vec<_> = reaching.map(|rule| &rule.effect).collect();
        let answered = if is_challenge {
            let auth_challenge_response = sign_in(&tab, &effects, &paused);
            tab.send(session, ContinueWithAuth { request_id, auth_challenge_response }).await
        } else {
            route(&tab, session, &effects, &paused).await
        };
        if answered.is_err() {
            drop(tab.send(session, FailRequest { request_id, error_reason: ErrorReason::Failed }).await);
        }
    });
}

/// The documents that may get the answer, whichever site was asked. Where the request does not say, any in the tab.
async fn pages_behind(tab: &Inspected, paused: &PausedRequest) -> Vec<String> {
    let request = &paused.request;
    let asker =
        ["origin", "referer"].into_iter().filter_map(|name| header(request, name)).find(|it| it.contains("://"));
    match if paused.resource_type == "Document" { Some(request.url.as_str()) } else { asker } {
        Some(page) => vec![page.to_owned()],
        None => tab.frame_addresses().await.unwrap_or_default(),
    }
}

/// The newest route that catches the request decides.
async fn route(
    tab: &Inspected,
    session: Option<&str>,
    effects: &[&Effect],
    paused: &PausedRequest,
) -> Result<(), Fault> {
    let (request_id, resource_type) = (&paused.request_id, paused.resource_type.to_lowercase());
    let action = effects.iter().rev().find_map(|effect| match effect {
        Effect::Route(route) if route.catches(&paused.request.url, &resource_type) => Some(&route.action),
        _ => None,
    });
    match action {
        None | Some(Action::Continue) => {
            tab.send(session, ContinueRequest { request_id, headers: changed_headers(effects, &paused.request) }).await
        }
        Some(Action::Abort) => tab.send(session, FailRequest { request_id, error_reason: ErrorReason::Failed }).await,
        Some(Action::Answer { status, content_type, body }) => {
            let content_type = content_type.as_deref().unwrap_or_else(|| guess_content_type(&resource_type, body));
            tab.send(session, made_up(paused, *status, content_type, body)).await
        }
    }
}

fn made_up<'a>(paused: &'a PausedRequest, status: u16, content_type: &str, body: &str) -> FulfillRequest<'a> {
    let request = &paused.request;
    let asked = |name: &str| header(request, name);
    let is_preflight = request.method == "OPTIONS" && asked("access-control-request-method").is_some();
    // A made-up answer is meant for the page, whichever origin asks.
    let headers = [
        ("Content-Type", Some(content_type)),
        ("Access-Control-Allow-Origin", asked("origin")),
        ("Access-Control-Allow-Credentials", asked("origin").map(|_| "true")),
        ("Access-Control-Allow-Methods", asked("access-control-request-method")),
        ("Access-Control-Allow-Headers", asked("access-control-request-headers")),
    ];
    let headers = header_list(headers.into_iter().filter_map(|(name, value)| Some((name, value?))));
    let (status, body) = if is_preflight { (204, "") } else { (status, body) };
    FulfillRequest {
        request_id: &paused.request_id,
        response_code: status,
        response_phrase: "Routed",
        response_headers: headers,
        body: BASE64_STANDARD.encode(body),
    }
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
fn changed_headers(effects: &[&Effect], request: &Outgoing) -> Option<Vec<Header>> {
    let (url, mut extra) = (&request.url, Vec::new());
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
        return None;
    }
    let own = headers(request).filter(|(name, _)| !extra.iter().any(|(other, _)| other.eq_ignore_ascii_case(name)));
    let all = own.chain(extra.iter().map(|(name, value)| (name.as_str(), value.as_str())));
    Some(header_list(all))
}

fn sign_in<'a>(tab: &Inspected, effects: &[&'a Effect], paused: &PausedRequest) -> AuthAnswer<'a> {
    let (challenge, url) = (&paused.auth_challenge, &paused.request.url);
    let by_proxy = challenge.source == "Proxy";
    let login = effects.iter().rev().find_map(|effect| match effect {
        Effect::ProxyCredentials(login) if by_proxy => Some(login),
        Effect::Credentials { origin, login } if !by_proxy && origin.holds(url) => Some(login),
        _ => None,
    });
    let Some(Login { username, password }) = login else { return AuthAnswer::Default };
    let attempt = format!("{} {by_proxy}", paused.request_id);
    let is_repeated = tab.state.last_challenged.replace(attempt.clone()) == attempt;
    if is_repeated || (!by_proxy && challenge.scheme == "basic") {
        return AuthAnswer::CancelAuth;
    }
    AuthAnswer::ProvideCredentials { username, password }
}

fn headers(request: &Outgoing) -> impl Iterator<Item = (&str, &str)> {
    request.headers.iter().map(|(name, value)| (name.as_str(), text(value)))
}

fn header<'a>(request: &'a Outgoing, wanted: &str) -> Option<&'a str> {
    headers(request).find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
}

pub(crate) fn header_list<'a>(headers: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<Header> {
    headers.map(|(name, value)| Header { name: name.into(), value: value.into() }).collect()
}
