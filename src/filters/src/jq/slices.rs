//! In jq a slice of null is null. jaq refuses it, unless it is written as an index: `.[{"start": 1, "end": 2}]`.
//! That form would hide the mistake of slicing an object, so it is only for a program that has met a null.

use jaq_all::jaq_core::load::lex::{StrPart, Tok, Token};
use jaq_all::jaq_core::load::{Lexer, span};

/// What jaq says of a slice of null.
pub const OF_NULL: &str = "cannot use null as rangeable";

/// The program with each slice written as an index.
pub fn as_indexes(program: &str) -> String {
    let mut edits = Vec::new();
    Lexer::new(program).lex().unwrap_or_default().iter().for_each(|token| collect(token, &mut edits));
    edits.sort_by_key(|(old, _)| span(program, old).start);
    let (mut rewritten, mut copied) = (String::new(), 0);
    for (old, new) in edits {
        let place = span(program, old);
        rewritten.extend([program.get(copied..place.start).unwrap_or_default(), new]);
        copied = place.end;
    }
    rewritten + program.get(copied..).unwrap_or_default()
}

/// Notes the pieces of the program to replace, each with its new text.
fn collect<'a>(Token(text, kind): &Token<&'a str>, edits: &mut Vec<(&'a str, &'static str)>) {
    match kind {
        Tok::Str(parts) => parts.iter().for_each(|part| {
            if let StrPart::Term(token) = part {
                collect(token, edits);
            }
        }),
        Tok::Block(tokens) => {
            tokens.iter().for_each(|token| collect(token, edits));
            // Between square brackets, only a slice and a definition have a colon.
            if let Some(open) = text.get(..1).filter(|open| *open == "[")
                && let Some(Token(colon @ ":", _)) = tokens.iter().find(|token| matches!(token.0, ":" | "def"))
                && let [Token(first, _), .., Token(close, _)] = tokens.as_slice()
            {
                let is_open_ended = matches!(tokens.as_slice(), [.., Token(":", _), _]);
                edits.push((open, if *first == ":" { r#"[{"start":(0"# } else { r#"[{"start":("# }));
                edits.push((colon, if is_open_ended { "" } else { r#"),"end":("# }));
                edits.push((close, ")}]"));
            }
        }
        _ => {}
    }
}
