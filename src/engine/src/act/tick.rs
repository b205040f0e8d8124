//! Ticking boxes, radio buttons and switches.

use domshell_probe::{Tick, ToggleState};
use domshell_session::error::{Result, fail};
use domshell_tree::{Role, Toggle};

use super::Action;
use super::pointer::Click;
use crate::fs::Target;

impl Action<'_> {
    pub async fn set_checked(&mut self, target: &Target, wanted: bool) -> Result<()> {
        let (name, state) = (target.name(), if wanted { "checked" } else { "unchecked" });
        let Some(first) = tick_of(target).await? else {
            fail!("{name} is not a checkbox, radio button or switch; `click` it")
        };
        self.mark_verified(true);
        if first.on == wanted && !first.mixed {
            self.will_act();
            self.note(format!("It was {state} already"));
            return Ok(());
        }
        if first.radio && !wanted {
            fail!("{name} is a radio button; `check` another one of its group");
        }
        let control = target.beside(first.id);
        let face = if control.has_node() { &control } else { target };
        // From "mixed", one click may lead to either state.
        for _ in 0..=u8::from(first.mixed) {
            self.click(face, Click::default()).await?;
            let holds =
                async |now: &Target| Ok(tick_of(now).await?.is_none_or(|tick| tick.on == wanted && !tick.mixed));
            if self.comes_to_hold(&control, holds).await? {
                return Ok(());
            }
        }
        fail!("{name} was clicked but is not {state}: the page refused the change")
    }
}

async fn tick_of(target: &Target) -> Result<Option<Tick>> {
    // Only the tree knows what a custom element says through its internals.
    let state = target.tick().await?;
    let (id, radio) = (target.element().id, target.node().role() == Role::Radio);
    match state {
        Some(state) => Ok(Some(Tick { id, on: state == Toggle::On, mixed: state == Toggle::Mixed, radio })),
        None => target.ask(&ToggleState).await,
    }
}
