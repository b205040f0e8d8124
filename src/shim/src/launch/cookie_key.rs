//! The key with which Chrome encrypts a profile's cookies and saved passwords.
//!
//! Chrome deletes the cookies that it cannot decrypt, so the key follows what the profile holds, never how the browser
//! is started.

use std::fs;
use std::path::Path;

use aes::Aes128;
use aes::cipher::{BlockCipherDecrypt, KeyInit};
use anyhow::{Result, ensure};

use super::sqlite;
use crate::system::{Os, System};

/// With these Chrome uses a key that is built into it, which needs no desktop and shows no prompt.
const BUILT_IN_KEY: [&str; 2] = ["--password-store=basic", "--use-mock-keychain"];

/// The built-in key on macOS: PBKDF2-HMAC-SHA1 of "mock_password" with the salt "saltysalt", in 1,003 rounds.
const MOCK_KEYCHAIN_KEY: [u8; 16] = 0xaf0f762aaf6d7d11581b7aa8ce7218de_u128.to_be_bytes();
const FIRST_VECTOR: [u8; 16] = [b' '; 16];

/// Chrome's flags for the key of this profile.
pub fn flags(system: &System, user_data: &Path, chrome_args: &[String]) -> Result<&'static [&'static str]> {
    let os = system.os;
    let cookies = stored(user_data, &["Cookies", "Network/Cookies"], "cookies");
    if !needs_system_key(os, &cookies, &stored(user_data, &["Login Data"], "logins")) {
        return Ok(&BUILT_IN_KEY);
    }
    // Chrome looks for the keyring's bus nowhere else.
    let has_bus = system
        .path("DBUS_SESSION_BUS_ADDRESS")
        .is_some_and(|address| !address.to_string_lossy().starts_with("disabled:"));
    ensure!(
        os == Os::Mac || has_bus || chrome_args.iter().any(|arg| arg == BUILT_IN_KEY[0]),
        "the sign-ins in {} are encrypted with your desktop's keyring, which is out of reach here, so the browser \
         would delete them. Launch from your desktop or pass on its DBUS_SESSION_BUS_ADDRESS; or give them up, once, \
         with `domshell launch -- {}`",
        user_data.display(),
        BUILT_IN_KEY[0]
    );
    Ok(&[])
}

/// The blobs of this table, in each of Chrome's profiles in the folder.
fn stored(user_data: &Path, files: &[&str], table: &str) -> Vec<Vec<u8>> {
    let profiles = fs::read_dir(user_data).into_iter().flatten().flatten();
    let paths = profiles.flat_map(|profile| files.iter().map(move |file| profile.path().join(file)));
    paths.filter_map(|path| sqlite::blobs(&fs::read(path).ok()?, table)).flatten().collect()
}

fn needs_system_key(os: Os, cookies: &[Vec<u8>], passwords: &[Vec<u8>]) -> bool {
    match os {
        // Its one key is in the profile, and no flag changes it.
        Os::Windows => false,
        // Both keys mark their values v10, and Chrome reads only one kind at a time. So most values win, cookies first.
        Os::Mac => [cookies, passwords].into_iter().find_map(mostly_from_keychain).unwrap_or(false),
        // With the keyring Chrome writes v11, and still reads the v10 of the built-in key.
        Os::Linux => cookies.iter().chain(passwords).any(|value| value.starts_with(b"v11")),
    }
}

/// `None` if no value is encrypted.
fn mostly_from_keychain(values: &[Vec<u8>]) -> Option<bool> {
    let encrypted = values.iter().filter_map(|value| value.strip_prefix(b"v10"));
    let (built_in, keychain): (Vec<_>, Vec<_>) = encrypted.partition(|value| opens_with_mock_keychain(value));
    (built_in.len() + keychain.len() > 0).then_some(keychain.len() >= built_in.len())
}

/// Under the right key, the last block of AES-CBC is the end of a text and then its padding.
fn opens_with_mock_keychain(encrypted: &[u8]) -> bool {
    let Some((earlier, last)) = encrypted.split_last_chunk::<16>() else { return false };
    let mut block = (*last).into();
    Aes128::new(&MOCK_KEYCHAIN_KEY.into()).decrypt_block(&mut block);
    let vector = earlier.last_chunk().unwrap_or(&FIRST_VECTOR);
    let plain: Vec<u8> = block.iter().zip(vector).map(|(byte, mask)| byte ^ mask).collect();
    let padding @ 1..=16 = plain[15] else { return false };
    plain.strip_suffix(&*vec![padding; padding.into()]).is_some_and(<[u8]>::is_ascii)
}

#[cfg(test)]
mod tests {
    use base64::prelude::{BASE64_STANDARD, Engine};

    use super::*;

    // Encrypted with OpenSSL as Chrome does on macOS: the mock keychain's password, then another.
    const MOCK: &str = "djEwzMZRLWj+2OYHRhBMce2vQ2cbMQ53mUBT1sh75Crtpz9Cr+41dsgfWhtN2hIwu1+f";
    const MOCK_FULL_BLOCK: &str =
        "djEwzMZRLWj+2OYHRhBMce2vQ2cbMQ53mUBT1sh75Crtpz/FHQ5eM/l3Lsmcz/k4aRgPkIjvBb/PRL05e4qt1uEd/Q==";
    const MOCK_ONE_BLOCK: &str = "djEwI8DRrn5MWIyDSjAOzlDdPA==";
    const KEYCHAIN: &str = "djEwSqDvyzzaGrC+1w6Yp+d6AxuroVK19o6fTNcE/1iVPBasa8IEkqG/hAoeBNHpCKNu";
    const V11: &str = "djExSqDvyzzaGrC+1w6Yp+d6AxuroVK19o6fTNcE/1iVPBasa8IEkqG/hAoeBNHpCKNu";

    #[test]
    fn the_key_is_the_one_that_opens_what_the_profile_holds() {
        let decoded = |values: &[&str]| values.iter().map(|it| BASE64_STANDARD.decode(it).unwrap()).collect::<Vec<_>>();
        let cases: [(Os, &[&str], &[&str], bool); 16] = [
            (Os::Linux, &[], &[], false),
            (Os::Linux, &[KEYCHAIN, ""], &[], false),
            (Os::Linux, &[V11], &[], true),
            (Os::Linux, &[MOCK, MOCK, V11], &[], true),
            (Os::Linux, &[MOCK], &[V11], true),
            (Os::Mac, &[], &[], false),
            (Os::Mac, &["", MOCK], &[], false),
            (Os::Mac, &[MOCK_FULL_BLOCK], &[], false),
            (Os::Mac, &[], &[MOCK_ONE_BLOCK], false),
            (Os::Mac, &[KEYCHAIN], &[], true),
            (Os::Mac, &[""], &[KEYCHAIN], true),
            (Os::Mac, &[MOCK, MOCK, KEYCHAIN], &[], false),
            (Os::Mac, &[MOCK, KEYCHAIN, KEYCHAIN], &[], true),
            (Os::Mac, &[MOCK], &[KEYCHAIN, KEYCHAIN], false),
            (Os::Windows, &[], &[], false),
            (Os::Windows, &[KEYCHAIN, V11], &[], false),
        ];
        for (os, cookies, passwords, expected) in cases {
            let found = needs_system_key(os, &decoded(cookies), &decoded(passwords));
            assert_eq!(found, expected, "{os:?} {cookies:?} {passwords:?}");
        }
    }
}
