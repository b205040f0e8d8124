//! Kinds of letters, and the plain form of those that fonts report in a form that nobody would search for.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

/// Fonts draw a radical and its character with one shape. Unicode maps only the Kangxi radicals back.
const RADICALS: &str = "⺟⺠⻁⻄⻅⻆⻉⻋⻑⻒⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻫⻬⻭⻮⻯⻰⻲⻳";
const THEIR_CHARACTERS: &str = "母民虎西见角讠车長镸长门青韦页风飞食马骨鬼鱼鸟卤麦黄斉齐歯齿竜龙亀龟";

pub const LEADER: &str = "....";
const LEADER_DOTS: usize = 6;

/// Of the scripts that put no spaces between words. Korean does.
pub fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{2e80}'..='\u{312f}' | '\u{31f0}'..='\u{9fff}' | '\u{f900}'..='\u{faff}')
        || matches!(letter, '\u{fe10}'..='\u{fe4f}' | '\u{ff00}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

pub fn is_kana(letter: char) -> bool {
    ('\u{3041}'..='\u{30ff}').contains(&letter)
}

pub fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// Whether the font did not tell which letter it drew.
pub fn is_unknown(letter: char) -> bool {
    letter.is_control() && !letter.is_whitespace() || matches!(letter, '\u{e000}'..='\u{f8ff}' | '\u{fffd}')
}

/// About how many times the font's size the letter is wide.
pub fn width(letter: char) -> f32 {
    match letter {
        ' ' | 'i' | 'j' | 'l' | 'f' | 't' | 'r' | 'I' | '.' | ',' | ':' | ';' | '(' | ')' | '[' | ']' | '/' => 0.3,
        'm' | 'w' | 'A'..='Z' => 0.7,
        _ if is_unspaced(letter) || ('\u{ac00}'..='\u{d7af}').contains(&letter) => 1.0,
        _ => 0.5,
    }
}

pub fn plain(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            // Ligatures, radicals, the punctuation of vertical writing, and the joined forms of Arabic.
            '\u{fb00}'..='\u{fdff}' | '\u{2f00}'..='\u{2fdf}' | '\u{fe10}'..='\u{fe12}' | '\u{fe70}'..='\u{fefc}' => {
                out.extend(std::iter::once(letter).nfkc());
            }
            '\u{2e80}'..='\u{2eff}' => {
                let pair = RADICALS.chars().zip(THEIR_CHARACTERS.chars()).find(|&(radical, _)| radical == letter);
                out.push(pair.map_or(letter, |(_, character)| character));
            }
            // The bullets of the Symbol and Wingdings fonts.
            '\u{f0b7}' | '\u{f0a7}' => out.push('•'),
            _ if letter.is_whitespace() => out.push(' '),
            _ if letter.is_ascii_alphabetic() || letter == 'ı' => push_with_accent(&mut out, letter),
            _ if letter.is_control() => out.push('\u{fffd}'),
            _ => out.push(letter),
        }
    }
    let out = without_leaders(out);
    // Spaced-out CJK comes with a space after every letter.
    let is_lone_letter = |word: &str| word.chars().count() == 1 && word.chars().all(is_unspaced);
    if out.split(' ').all(is_lone_letter) { out.replace(' ', "") } else { out }
}

/// The dots that lead the eye across a table of contents would be most of its text.
fn without_leaders(text: String) -> String {
    if text.matches('.').count() < LEADER_DOTS {
        return text;
    }
    let letters: Vec<_> = text.chars().collect();
    let is_filler = |letter: &char| matches!(letter, '.' | ' ');
    let mut out = String::new();
    for stretch in letters.chunk_by(|one, next| is_filler(one) == is_filler(next)) {
        if stretch.iter().filter(|&&letter| letter == '.').count() < LEADER_DOTS {
            out.extend(stretch);
        } else {
            out.extend([" ", LEADER, " "]);
        }
    }
    out.trim().to_owned()
}

/// TeX draws an accent and then its letter.
fn push_with_accent(out: &mut String, letter: char) {
    let mark = match out.chars().next_back() {
        Some('´') => '\u{301}',
        Some('ˆ') => '\u{302}',
        Some('˜') if !out.ends_with("/˜") => '\u{303}',
        Some('¨') => '\u{308}',
        Some('˚') => '\u{30a}',
        Some('ˇ') => '\u{30c}',
        Some('¸') => '\u{327}',
        _ => return out.push(letter),
    };
    let accented = compose(if letter == 'ı' { 'i' } else { letter }, mark);
    if accented.is_some() {
        out.pop();
    }
    out.push(accented.unwrap_or(letter));
}

/// A bullet, or the number of an item, a section or a reference.
pub fn is_marker(word: &str) -> bool {
    let inner = word.trim_start_matches(['(', '[']).trim_end_matches(['.', ')', ']']);
    let is_count = (1..=3).contains(&inner.len()) && inner.bytes().all(|sign| sign.is_ascii_digit());
    let is_letter = inner.len() == 1 && inner.bytes().all(|sign| sign.is_ascii_lowercase());
    is_bullet(word) || inner.len() < word.len() && (is_count || is_letter)
}

pub fn is_bullet(word: &str) -> bool {
    matches!(word, "•" | "◦" | "▪" | "■" | "●" | "○" | "‣" | "・" | "·" | "-" | "–" | "—" | "*" | "[x]" | "[ ]")
}
