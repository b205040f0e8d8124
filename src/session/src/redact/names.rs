//! Which fields, headers and parameters hold a secret.

use heck::ToSnakeCase;

/// Whole words of a name, as in `user_pw` or `X-Auth`.
const WORDS: &str = "auth authorization cookie cookies credential credentials csc cvc cvv jwt mfa otp pass pin pw pwd \
                     secrets sess session sid sig signature tokens totp";
/// Also at the end of a longer word, as in `PHPSESSID` or `csrfmiddlewaretoken`.
const ENDINGS: &str = "accesskey apikey cardnumber ccnumber csrf passcode passphrase passwd passwort password \
                       passwords privatekey pwd secret secretkey sessid sessionid sessionkey token xsrf";
/// What makes a key, a code or a number secret.
const KINDS: [(&str, &str); 3] = [
    ("key", "access account api app client encryption license master private secret shared signing subscription"),
    ("code", "2fa access backup confirmation device login recovery reset security sms time verification verify"),
    ("number", "card cc"),
];
/// A name that starts or ends so says something about a secret, or only sounds like one: `max_tokens`, `token_type`.
const HARMLESS_STARTS: &str = "allow completion has input is max min num output prompt total";
const HARMLESS_ENDS: &str = "algorithm count date enabled expires expiry hint length limit method mode name policy \
                             provider required status timeout title type url version";
/// These mean anything, so the value decides.
const VAGUE: &str = "code key ticket";

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

pub fn is_secret(name: &str, value: &str) -> bool {
    !matches!(value, "" | "true" | "false" | "null") && (names_secret(name) || (is_vague(name) && looks_random(value)))
}

pub fn names_secret(name: &str) -> bool {
    let name = name.to_snake_case();
    let words: Vec<_> = name.split('_').map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit())).collect();
    if let [first, .., last] = words[..]
        && (is_among(HARMLESS_STARTS, first) || is_among(HARMLESS_ENDS, last))
    {
        return false;
    }
    let is_word = |word: &&str| is_among(WORDS, word) || ENDINGS.split(' ').any(|ending| word.ends_with(ending));
    let is_pair = |pair: &[&str]| KINDS.iter().any(|(noun, kinds)| pair[1] == *noun && is_among(kinds, pair[0]));
    words.iter().any(is_word) || words.windows(2).any(is_pair)
}

pub fn is_vague(name: &str) -> bool {
    is_among(VAGUE, &name.to_lowercase())
}

/// Made by a machine, unlike `US`, `PROJ-1234` or `user_profile_2024`.
pub fn looks_random(value: &str) -> bool {
    value.split(|c: char| !c.is_ascii_alphanumeric()).any(|run| {
        let has = |kind: fn(&u8) -> bool| run.as_bytes().iter().any(kind);
        let (digit, lower, upper) = (has(u8::is_ascii_digit), has(u8::is_ascii_lowercase), has(u8::is_ascii_uppercase));
        match run.len() {
            0..8 => false,
            8..16 => digit && lower && value.len() >= 12,
            16..24 => digit,
            _ => digit || (lower && upper),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_known_in_any_spelling() {
        let names = "pass user[pass] newPassword password2 pw PIN otp cvv2 _csrf csrfmiddlewaretoken sid session \
                     PHPSESSID sig X-Amz-Signature X-Access-Key privateKey api_key APIKEY access_token client_secret \
                     Set-Cookie Proxy-Authorization cardNumber cc-number verification_code one-time-code";
        names.split(' ').for_each(|name| assert!(is_secret(name, "4711"), "{name}"));
        for value in ["4/0AX4XfWh7-abc", "AIzaSyD4k2Lq9Zx81", "123e4567-e89b-12d3-a456-426614174000"] {
            assert!(is_secret("code", value) && is_secret("key", value), "{value}");
        }
    }

    #[test]
    fn what_only_sounds_like_one_is_not() {
        let names = "author passengers compass shipping spin signal design inside secretary tokenizer token_type \
                     max_tokens session_date sort_key country_code postal_code keyword page_number code key";
        names.split(' ').for_each(|name| assert!(!is_secret(name, "4711"), "{name}"));
        for value in ["US", "name", "PROJ-1234", "user_profile_2024", "SUMMER2024SALE", "internationalisation"] {
            assert!(!is_secret("code", value) && !is_secret("key", value), "{value}");
        }
        assert!(!is_secret("pin", "true"));
    }
}
