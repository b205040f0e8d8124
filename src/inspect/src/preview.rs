//! The debugger's remote objects, in words.

use domshell_browser::devtools::{EntryPreview, Preview, PropertyPreview, RemoteObject};
use domshell_session::redact::{MASK, is_secret_field};
use serde_json::Value;

/// The values of properties with names such as `password`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Secrets {
    Masked,
    Shown,
}

/// The arguments of a console call, with `%s` and its like filled in.
pub(crate) fn formatted(args: &[RemoteObject], secrets: Secrets) -> String {
    let mut args = args.iter().peekable();
    let mut words = Vec::new();
    if let Some(format) = args.next_if(|first| first.kind == "string") {
        let mut pieces = format.value.as_ref().and_then(Value::as_str).unwrap_or_default().split('%');
        let mut line = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let rest = piece.strip_prefix(['s', 'd', 'i', 'f', 'o', 'O', 'c']);
            line += &match rest.and_then(|rest| Some((args.next()?, rest))) {
                Some((_, rest)) if piece.starts_with('c') => rest.to_owned(),
                Some((arg, rest)) => described(arg, secrets) + rest,
                None => format!("%{piece}"),
            };
        }
        words.push(line);
    }
    words.extend(args.map(|arg| described(arg, secrets)));
    words.join(" ")
}

pub(crate) fn described(object: &RemoteObject, secrets: Secrets) -> String {
    let preview = object.preview.as_ref().filter(|_| has_contents(&object.kind, &object.subtype));
    match (preview, &object.value, &object.description) {
        (Some(preview), ..) => contents(preview, secrets),
        (_, Some(Value::String(text)), _) | (_, _, Some(text)) => text.clone(),
        (_, Some(value), None) => value.to_string(),
        (_, None, None) => "undefined".into(),
    }
}

pub(crate) fn has_contents(kind: &str, subtype: &str) -> bool {
    kind == "object" && matches!(subtype, "" | "array" | "typedarray" | "map" | "set" | "proxy")
}

fn contents(preview: &Preview, secrets: Secrets) -> String {
    let is_list = matches!(preview.subtype.as_str(), "array" | "typedarray" | "set");
    let item = |name: &str, plain: &str, value: String| match is_list {
        true => value,
        false
            if secrets == Secrets::Masked && plain != "undefined" && is_secret_field(name.trim_matches('"'), plain) =>
        {
            format!("{name}: {MASK}")
        }
        false => format!("{name}: {value}"),
    };
    let mut items: Vec<_> = match &preview.entries {
        Some(entries) => {
            let part = |part: &Preview| match has_contents(&part.kind, &part.subtype) {
                true => contents(part, secrets),
                false => brief(&part.kind, &part.description),
            };
            entries
                .iter()
                .map(|EntryPreview { key, value }| item(&part(key), &value.description, part(value)))
                .collect()
        }
        None => {
            let property = |PropertyPreview { name, kind, value, value_preview, .. }: &_| {
                let inner = value_preview.as_ref().map(|inner| contents(inner, secrets));
                item(name, value, inner.unwrap_or_else(|| brief(kind, value)))
            };
            let is_item = |it: &&PropertyPreview| preview.subtype != "typedarray" || it.name.parse::<u64>().is_ok();
            preview.properties.iter().filter(is_item).map(property).collect()
        }
    };
    items.extend(preview.overflow.then(|| "…".to_owned()));
    let class = Some(&preview.description).filter(|class| *class != "Object" && !class.starts_with("Array("));
    let (open, close) = if is_list { ('[', ']') } else { ('{', '}') };
    format!("{}{open}{}{close}", class.map(|class| format!("{class} ")).unwrap_or_default(), items.join(", "))
}

fn brief(kind: &str, words: &str) -> String {
    match kind {
        "string" => Value::from(words).to_string(),
        "function" => "(function)".into(),
        "accessor" => "(getter)".into(),
        // An error comes with its stack.
        _ => words.lines().next().unwrap_or_default().into(),
    }
}
