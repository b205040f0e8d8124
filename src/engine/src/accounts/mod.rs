//! Cookies, web storage and sign-ins, always for one site at a time.

mod cookie;
mod dump;
mod jar;
mod sign_in;
mod site;
mod web_storage;

pub use cookie::{Cookie, SameSite};
use domshell_protocol::{Ask, ClientKind, VaultRequest};
use domshell_session::error::{Result, fail};
pub use dump::{Dump, malformed};
pub use jar::Jar;
use serde::de::DeserializeOwned;
pub use sign_in::{Form, sign_in};
pub use site::SiteArgs;
pub use web_storage::{Area, Item, WebStorage};

use crate::command::Scope;

/// A shorter value is a setting such as `1` or `dark`, and hiding it would blank out ordinary words.
const SHORTEST_TOKEN: usize = 8;

/// Keeps a value that was read from the browser or a file out of history and logs.
pub fn mark_token(scope: &Scope, value: &str) {
    if value.len() >= SHORTEST_TOKEN {
        scope.call.mark_secret(value);
    }
}

pub async fn ask_vault<T: DeserializeOwned>(scope: &Scope, request: VaultRequest) -> Result<T> {
    if scope.call.client.hello.kind == ClientKind::Panel {
        fail!("sign-ins and plugins are kept outside the browser; run this with `domshell --allow-sensitive`");
    }
    scope.call.client.ask(Ask::Vault { request }).await
}
