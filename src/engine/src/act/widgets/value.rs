//! What a widget holds, for `get value`.

use domshell_probe::{EditorText, FieldValue, ReadChosen, ReadSections, Widget, WidgetOf};
use domshell_session::error::{Result, fail};
use domshell_tree::{DomNode, Node};

use crate::fs::Target;

/// Whether reading the value needs the sensitive tier.
pub async fn is_secret(target: &Target) -> Result<bool> {
    let is_marked = |field: &Target| field.dom().is_some_and(DomNode::is_secret);
    Ok(match target.ask(&WidgetOf).await? {
        _ if is_native(target) => is_marked(target),
        Widget::Code(boxes) => boxes.is_secret,
        // Its choice is read from the page's text.
        Widget::Opener(opener)
            if opener.is_declared && !opener.is_secret && (opener.is_empty || !opener.is_editable) =>
        {
            false
        }
        Widget::Opener(opener) => is_marked(target) || is_marked(&target.beside(opener.id)),
        _ => is_marked(target),
    })
}

/// A native control says best what it holds, even one that only stands behind a widget.
fn is_native(target: &Target) -> bool {
    target.dom().is_some_and(|dom| {
        matches!(dom.tag(), "select" | "option") || matches!(dom.attr("type"), Some("radio" | "hidden"))
    })
}

/// Several choices take a line each. `None` for what holds no value.
pub async fn value_of(target: &Target, may_be_secret: bool) -> Result<Option<String>> {
    let own = async |field: &Target| {
        let native = field.ask(&FieldValue { may_be_secret }).await?;
        Result::Ok(native.or_else(|| field.own_node().and_then(Node::value).map(str::to_owned)))
    };
    let joined = async |ids: &[u32], separator| {
        let mut values = Vec::new();
        for id in ids {
            values.extend(own(&target.beside(*id)).await?);
        }
        Result::Ok(Some(values.join(separator)))
    };
    match target.ask(&WidgetOf).await? {
        _ if is_native(target) => own(target).await,
        Widget::Editor(id) => match target.beside(id).ask(&EditorText).await? {
            None => fail!("{} draws only part of its text, and does not give away the rest", target.name()),
            text => Ok(text),
        },
        Widget::Code(boxes) => joined(&boxes.ids, "").await,
        Widget::Slider(thumbs) => joined(&thumbs, " ").await,
        Widget::Sections => Ok(Some(super::sections::text_of(&target.ask(&ReadSections).await?))),
        Widget::List(id) => {
            let items = target.beside(id).ask(&ReadChosen).await?;
            Ok(Some(items.iter().map(super::matching::label).collect::<Vec<_>>().join("\n")))
        }
        Widget::Opener(opener) if opener.is_declared || opener.looks_like_one => {
            let trigger = target.beside(opener.id);
            let is_input = trigger.dom().is_some_and(|dom| matches!(dom.tag(), "input" | "textarea"));
            if opener.is_editable && (is_input && !opener.is_empty || !opener.is_field) || opener.is_secret {
                return own(&trigger).await;
            }
            Ok(Some(opener.shown.join(if opener.has_chips { "\n" } else { " " })))
        }
        Widget::Opener(opener) if opener.is_field || opener.is_editable => own(&target.beside(opener.id)).await,
        Widget::Opener(_) | Widget::Other => own(target).await,
    }
}
