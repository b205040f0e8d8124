//! `echo`, which reads its own options.

use domshell_shell::{Escapes, Unescaped, unescape};

/// All that is printed for `words`, of which the first may be options.
pub fn text(words: &[String]) -> String {
    let is_options = |word: &&String| {
        word.strip_prefix('-').is_some_and(|letters| !letters.is_empty() && letters.chars().all(|c| "neE".contains(c)))
    };
    let (options, words) = words.split_at(words.iter().take_while(is_options).count());
    let options = options.concat();
    let line = words.join(" ");
    let Unescaped { text, stopped } = if options.rfind('e') > options.rfind('E') {
        unescape(&line, Escapes::Echo)
    } else {
        Unescaped { text: line, stopped: false }
    };
    if stopped || options.contains('n') { text } else { text + "\n" }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::words;

    #[test]
    fn only_leading_words_of_known_letters_are_options() {
        assert_eq!(text(&words("-n a -n")), "a -n");
        assert_eq!(text(&words("-nx - a")), "-nx - a\n");
    }

    #[test]
    fn the_last_option_says_whether_escapes_are_read() {
        assert_eq!(text(&words(r"-Ee a\tb\cc")), "a\tb");
        assert_eq!(text(&words(r"-e -E a\tb")), "a\\tb\n");
    }
}
