//! What leads to more of a list: its pager, the control that the user has named, or scrolling.

use domshell_filters::wording::quoted;
use domshell_session::error::{Error, Result, fail};
use domshell_tree::DomNode;
use domshell_tree::pager::Pager;
use domshell_tree::pick::Use;

use super::drawing::Drawing;
use crate::command::Context;
use crate::fs::{Entry, Resolver, Target};

pub enum Way {
    Press(Target, Leads),
    Scroll,
    End(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Leads {
    ToNextPage,
    ToMoreRows,
    Either,
}

pub fn by_pager(drawing: &Drawing) -> Result<Way> {
    let control = |element: DomNode| drawing.list.at_element(element.element());
    Ok(match drawing.pager() {
        Pager::Next(element) => Way::Press(control(element), Leads::ToNextPage),
        Pager::More(element) => Way::Press(control(element), Leads::ToMoreRows),
        Pager::Last => Way::End("the pager is at its last page".into()),
        Pager::None => Way::Scroll,
        Pager::Unsure(elements) => {
            let names: Vec<_> = elements.into_iter().take(4).map(|element| title(&control(element))).collect();
            fail!("{} may lead on, or do something else; name the pager with --next", names.join(" or "))
        }
    })
}

/// `word` is looked for in the list's own page, wherever the caller stands. Once it `has_led_on`, it may be gone.
pub async fn by_word(cx: &Context<'_>, drawing: &Drawing, word: &str, has_led_on: bool) -> Result<Way> {
    let (scope, tab) = (cx.subshell(), drawing.list.tab.id);
    scope.change_position(|position| position.enter(tab));
    let resolver = Resolver { purpose: Use::Click, ..scope.resolver() };
    let found = match resolver.all(word).await {
        // A ref ends with its page, which says nothing of whether the list goes on.
        Err(_) if has_led_on && word.starts_with('@') => return by_pager_after_ref(drawing),
        Err(Error::NotFound(_)) if has_led_on => return Ok(Way::End(format!("{word} is gone"))),
        found => found?,
    };
    let targets: Vec<_> =
        found.iter().filter_map(|it| if let Entry::Element(it) = it { Some(it) } else { None }).collect();
    let sameness = |it: &Target| (it.node().label().to_owned(), it.dom().and_then(|dom| dom.url("href")));
    match targets.as_slice() {
        [.., last] if last.tab.id != tab => fail!("{word} is in another tab than the list"),
        // A pager may stand both above and below its list.
        [.., last] if targets.len() <= 2 && targets.iter().all(|it| sameness(it) == sameness(last)) => {
            // On the last page, the words of a link often stay as plain text.
            let is_spent = is_disabled(last) || has_led_on && !(last.is_shown().await && last.node().is_control());
            Ok(if is_spent {
                Way::End(format!("{word} leads no further"))
            } else {
                Way::Press((*last).clone(), Leads::Either)
            })
        }
        _ => Err(resolver.several(word, found)),
    }
}

fn by_pager_after_ref(drawing: &Drawing) -> Result<Way> {
    match by_pager(drawing) {
        Ok(Way::Scroll) | Err(_) => {
            fail!("a ref lasts only as long as its element; give --next the control's words or css=")
        }
        way => way,
    }
}

pub fn title(control: &Target) -> String {
    let label = control.own_node().map(|node| node.label()).filter(|label| !label.is_empty());
    label.map_or_else(|| control.name(), |label| quoted(label, 40))
}

fn is_disabled(control: &Target) -> bool {
    let says_so = |element: DomNode| {
        element.attr("aria-disabled") == Some("true")
            || element.attr("class").is_some_and(|class| {
                class.split(' ').any(|name| !name.contains(':') && name.rsplit(['-', '_']).next() == Some("disabled"))
            })
    };
    control.own_node().is_some_and(|node| node.states().disabled)
        || control.dom().is_some_and(|dom| dom.ancestors().take(2).chain([dom]).any(says_so))
}
