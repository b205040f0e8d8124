//! Fetches the objects within a logged one, of which Chrome's preview has only the class.

use domshell_browser::devtools::{Preview, Property, PropertyPreview, RemoteObject};

use crate::Inspected;
use crate::preview::{Secrets, described, has_contents};

/// So many levels are asked for. The one below them comes as a preview, with its first few values.
const MAX_DEPTH: usize = 4;
/// For one message.
const MAX_OBJECTS: usize = 40;
const MAX_SHOWN: usize = 100;
/// An object with more keeps its preview.
const MAX_KEYS: usize = 2000;
const MAX_VALUE_BYTES: usize = 1000;

/// Whether [`look_into`] would add to it.
pub(crate) fn has_more(object: &RemoteObject) -> bool {
    let holds_objects = |preview: &Preview| preview.properties.iter().any(|it| has_contents(&it.kind, &it.subtype));
    let is_partial = |preview: &Preview| can_list(object) && (preview.overflow || holds_objects(preview));
    has_contents(&object.kind, &object.subtype)
        && object.object_id.is_some()
        && object.preview.as_ref().is_none_or(is_partial)
}

/// The entries of a map or a set are no properties, a proxy would run the page's code, and a window takes seconds.
fn can_list(object: &RemoteObject) -> bool {
    matches!(object.subtype.as_str(), "" | "array") && object.description.as_deref() != Some("Window")
}

/// Completes the previews of one message's arguments, as far as the page still has them.
pub(crate) async fn look_into(tab: &Inspected, session: Option<&str>, args: &mut [RemoteObject]) {
    let mut look = Look { tab, session, objects_left: MAX_OBJECTS };
    for arg in args.iter_mut().filter(|arg| has_more(arg)) {
        if let (None, Some(id)) = (&arg.preview, &arg.object_id) {
            arg.preview = tab.previewed(session, id).await.ok().and_then(|previewed| previewed.preview);
        }
        look.deepen(arg, 1).await;
    }
}

struct Look<'a> {
    tab: &'a Inspected,
    session: Option<&'a str>,
    objects_left: usize,
}

impl Look<'_> {
    async fn deepen(&mut self, object: &mut RemoteObject, depth: usize) -> Option<()> {
        if depth > MAX_DEPTH || !has_more(object) {
            return None;
        }
        self.objects_left = self.objects_left.checked_sub(1)?;
        let (id, preview) = (object.object_id.as_deref()?, object.preview.as_mut()?);
        if preview.overflow && self.tab.has_more_keys(self.session, id, MAX_KEYS).await.ok()? {
            return None;
        }
        let mut all = self.tab.properties(self.session, id).await.ok()?;
        all.retain(|property| property.enumerable);
        let logged = std::mem::take(&mut preview.properties);
        // A preview also has what a built-in class works out, as for a URL or an event.
        let others: Vec<_> = logged.iter().filter(|it| !all.iter().any(|own| own.name == it.name)).cloned().collect();
        preview.overflow = all.len() > MAX_SHOWN || preview.overflow && !others.is_empty();
        for Property { name, mut value, .. } in all.into_iter().take(MAX_SHOWN) {
            // A plain value stays as it was when it was logged.
            let is_whole = |it: &&PropertyPreview| it.name == name && it.kind != "object" && !it.value.contains('…');
            preview.properties.push(match logged.iter().find(is_whole) {
                Some(logged) => logged.clone(),
                None => {
                    Box::pin(self.deepen(&mut value, depth + 1)).await;
                    as_property(name, value)
                }
            });
        }
        preview.properties.extend(others);
        Some(())
    }
}

fn as_property(name: String, mut object: RemoteObject) -> PropertyPreview {
    if object.kind.is_empty() {
        return PropertyPreview { name, kind: "accessor".into(), ..PropertyPreview::default() };
    }
    let value_preview = object.preview.take().filter(|_| has_contents(&object.kind, &object.subtype));
    let mut value = described(&object, Secrets::Shown);
    if value.len() > MAX_VALUE_BYTES {
        value.replace_range(value.floor_char_boundary(MAX_VALUE_BYTES).., "…");
    }
    PropertyPreview { name, kind: object.kind, subtype: object.subtype, value, value_preview }
}
