//! Which typed text a script must not hold, where its field does not say so to the browser.

use domshell_session::redact::{is_secret_field, names_secret};

/// What a script must be given each time, by the words of its field.
#[derive(Clone, Debug, PartialEq)]
pub enum Secret {
    Lasting(String),
    /// That of the last step for the same field, if there is one.
    Continued(String),
    /// It may not be known before the script starts, so without it the person is asked.
    OneTime(String),
}

/// Beginnings of words that make a code a one-time code.
const SENT: [&str; 12] =
    ["2fa", "authentic", "confirm", "digit", "email", "factor", "mfa", "otp", "received", "sent", "sms", "verif"];
/// Codes that are plain data.
const PUBLIC: [&str; 16] = [
    "account", "area", "bank", "cost", "country", "coupon", "discount", "error", "item", "post", "postal", "product",
    "promo", "sort", "tax", "zip",
];

impl Secret {
    /// `caption` is the field's words, or the question of a prompt.
    pub fn of(caption: &str, text: &str) -> Option<Self> {
        let lower = caption.trim_start_matches("text=").to_lowercase();
        let words: Vec<_> = lower.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let digits: String = text.chars().filter(|it| !" -".contains(*it)).collect();
        let is_digits = (4..=8).contains(&digits.len()) && digits.chars().all(|it| it.is_ascii_digit());
        let is_sent = words.iter().any(|word| SENT.iter().any(|start| word.starts_with(start)));
        let is_code = words.contains(&"code") && !words.iter().any(|word| PUBLIC.contains(word));
        let is_one_word = !text.contains(char::is_whitespace);
        if is_code && (is_digits || is_sent && is_one_word && !text.is_empty()) {
            return Some(Self::OneTime(caption.to_owned()));
        }
        let asks_for_password = words.iter().any(|word| word.starts_with("pass") && names_secret(word));
        let is_secret = is_card_number(text) || is_secret_field(&lower, text) && (is_one_word || asks_for_password);
        is_secret.then(|| Self::Lasting(caption.to_owned()))
    }
}

/// By its length and its check digit, for a field that does not say what it takes.
fn is_card_number(text: &str) -> bool {
    let digits: Option<Vec<_>> =
        text.chars().filter(|it| !" -".contains(*it)).rev().map(|it| it.to_digit(10)).collect();
    let weighed = |(at, digit): (usize, &u32)| if at % 2 == 1 { digit * 2 % 10 + digit / 5 } else { *digit };
    digits.is_some_and(|digits| {
        (13..=19).contains(&digits.len())
            && digits.last().is_some_and(|issuer| (2..=6).contains(issuer))
            && digits.iter().enumerate().map(weighed).sum::<u32>() % 10 == 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_keys_and_cards_are_secret() {
        for (caption, text) in
            [("Authentication code", "481516"), ("Enter the code we sent", "A7X-9QK"), ("Code", "123 456")]
        {
            assert_eq!(Secret::of(caption, text), Some(Secret::OneTime(caption.into())));
        }
        for (caption, text) in
            [("API key", "sk-live-9fA3"), ("Your password?", "a b"), ("Number", "4242 4242 4242 4242")]
        {
            assert_eq!(Secret::of(caption, text), Some(Secret::Lasting(caption.into())));
        }
    }

    #[test]
    fn plain_data_is_not() {
        let plain = [
            ("Zip code", "90210"),
            ("Code", "print(1)"),
            ("Signature", "Yours, Ann"),
            ("Order", "4242424242424241"),
            ("API key", ""),
        ];
        plain.into_iter().for_each(|(caption, text)| assert_eq!(Secret::of(caption, text), None, "{caption}"));
    }
}
