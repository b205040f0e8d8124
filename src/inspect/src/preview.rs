//! The debugger's remote objects, in words.

use domshell_browser::devtools::{EntryPreview, Preview, PropertyPreview, RemoteObject};
use serde_json::Value;

/// The arguments of a console call, with `%s` and its like filled in.
pub(crate) fn formatted(args: &[RemoteObject]) -> String {
    let mut args = args.iter().peekable();
    let mut words = Vec::new();
    if let Some(format) = args.next_if(|first| first.kind == "string") {
        let mut pieces = format.value.as_ref().and_then(Value::as_str).unwrap_or_default().split('%');
        let mut line = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let rest = piece.strip_prefix(['s', 'd', 'i', 'f', 'o', 'O', 'c']);
            line += &match rest.and_then(|rest| Some((args.next()?, rest))) {
                Some((_, rest)) if piece.starts_with('c') => rest.to_owned(),
                Some((arg, rest)) => described(arg) + rest,
                None => format!("%{piece}"),
            };
        }
        words.push(line);
    }
    words.extend(args.map(described));
    words.join(" ")
}

/// Whether [`described`] would say more if the object came with a preview.
pub(crate) fn is_missing(object: &RemoteObject) -> bool {
    has_contents(object) && object.object_id.is_some() && object.preview.is_none()
}

pub(crate) fn described(object: &RemoteObject) -> String {
    match (object.preview.as_ref().filter(|_| has_contents(object)), &object.value, &object.description) {
        (Some(preview), ..) => contents(preview),
        (_, Some(Value::String(text)), _) | (_, _, Some(text)) => text.clone(),
        (_, Some(value), None) => value.to_string(),
        (_, None, None) => "undefined".into(),
    }
}

fn has_contents(object: &RemoteObject) -> bool {
    object.kind == "object" && matches!(object.subtype.as_str(), "" | "array" | "typedarray" | "map" | "set")
}

fn contents(preview: &Preview) -> String {
    let is_list = matches!(preview.subtype.as_str(), "array" | "typedarray" | "set");
    let brief = |kind: &str, words: &str| if kind == "string" { Value::from(words).to_string() } else { words.into() };
    let named = |name: String, value: String| if is_list { value } else { format!("{name}: {value}") };
    let mut items: Vec<_> = match &preview.entries {
        Some(entries) => {
            let part = |part: &Preview| brief(&part.kind, &part.description);
            entries.iter().map(|EntryPreview { key, value }| named(part(key), part(value))).collect()
        }
        None => {
            let property = |PropertyPreview { name, kind, value }: &_| named(name.clone(), brief(kind, value));
            preview.properties.iter().map(property).collect()
        }
    };
    items.extend(preview.overflow.then(|| "…".to_owned()));
    let class = Some(&preview.description).filter(|class| *class != "Object" && !class.starts_with("Array("));
    let (open, close) = if is_list { ('[', ']') } else { ('{', '}') };
    format!("{}{open}{}{close}", class.map(|class| format!("{class} ")).unwrap_or_default(), items.join(", "))
}
