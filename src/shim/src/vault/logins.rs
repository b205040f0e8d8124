//! The saved sign-ins. They are encrypted as one, so that nobody can point a password at another address.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use chacha20poly1305::aead::Aead;
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};
use domshell_protocol::{Credential, Login};
use serde_json::json;

use super::{read_stored, write_stored};
use crate::home::Home;
use crate::system::variable;

pub const KEY_VARIABLE: &str = "DOMSHELL_VAULT_KEY";
const KEY_BYTES: usize = 32;
const NONCE_BYTES: usize = 24;

pub fn list(home: &Home) -> Result<Vec<Login>> {
    Ok(read(home)?.into_iter().map(|saved| saved.login).collect())
}

pub fn credential(home: &Home, name: &str) -> Result<Credential> {
    take(&mut read(home)?, name)
}

pub fn save(home: &Home, credential: Credential) -> Result<()> {
    change(home, |all| {
        all.retain(|saved| saved.login.name != credential.login.name);
        all.push(credential);
        all.sort_by(|a, b| a.login.name.cmp(&b.login.name));
        Ok(())
    })
}

pub fn delete(home: &Home, name: &str) -> Result<()> {
    change(home, |all| take(all, name).map(drop))
}

fn take(all: &mut Vec<Credential>, name: &str) -> Result<Credential> {
    let found = all.extract_if(.., |saved| saved.login.name == name).next();
    found.with_context(|| format!("no sign-in named {name:?}; `auth list` lists them"))
}

fn vault_file(home: &Home) -> PathBuf {
    home.root().join("vault.json")
}

fn read(home: &Home) -> Result<Vec<Credential>> {
    let path = vault_file(home);
    let Some(sealed) = read_stored::<String>(&path, "sealed")? else { return Ok(Vec::new()) };
    let cipher = cipher(home)?;
    let open = || {
        let sealed = BASE64_STANDARD.decode(sealed).ok()?;
        let (nonce, text) = sealed.split_first_chunk::<NONCE_BYTES>()?;
        serde_json::from_slice(&cipher.decrypt(nonce.into(), text).ok()?).ok()
    };
    open().with_context(|| {
        format!("{} is damaged or has another key; check {KEY_VARIABLE}, or remove it to start anew", path.display())
    })
}

fn change(home: &Home, edit: impl FnOnce(&mut Vec<Credential>) -> Result<()>) -> Result<()> {
    let lock = home.lock_file("vault")?;
    lock.lock()?;
    let mut all = read(home)?;
    edit(&mut all)?;
    let nonce = random::<NONCE_BYTES>()?;
    let text = cipher(home)?.encrypt(&nonce.into(), &*serde_json::to_vec(&all)?).map_err(|error| anyhow!(error))?;
    write_stored(&vault_file(home), "sealed", json!(BASE64_STANDARD.encode([&nonce, &*text].concat())))
}

/// The key is the user's own or, failing that, one that is made along with the vault.
fn cipher(home: &Home) -> Result<XChaCha20Poly1305> {
    let path = home.root().join("vault.key");
    let key = match variable(KEY_VARIABLE).map_or_else(|| read_stored(&path, "key"), |key| Ok(Some(key)))? {
        Some(key) => key,
        None => {
            ensure!(!vault_file(home).exists(), "the vault's key is missing: set {KEY_VARIABLE} or restore vault.key");
            let key = BASE64_STANDARD.encode(random::<KEY_BYTES>()?);
            write_stored(&path, "key", json!(key))?;
            key
        }
    };
    let cipher = BASE64_STANDARD.decode(key.trim()).ok().and_then(|key| XChaCha20Poly1305::new_from_slice(&key).ok());
    cipher.with_context(|| format!("{KEY_VARIABLE} must be {KEY_BYTES} bytes in base64: `openssl rand -base64 32`"))
}

fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("the system has no random numbers: {error}"))?;
    Ok(bytes)
}
