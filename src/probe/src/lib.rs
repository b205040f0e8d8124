//! What the engine asks the probe, its script in each frame, and what the probe answers. It knows no engine or browser.
//!
//! Each method is a struct of its arguments. `extension/probe/methods.d.ts` is made from these declarations by
//! `DOMSHELL_UPDATE_DOCS=1 cargo test -p domshell-probe`, and `tsc` holds the probe's JavaScript to it.

#[macro_use]
mod macros;

mod accounts;
mod capture;
mod choices;
mod fields;
mod input;
mod inspect;
mod lists;
mod menus;
mod page;
mod person;
mod read;
mod requests;
#[cfg(test)]
mod typescript;
mod widgets;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use accounts::*;
pub use capture::*;
pub use choices::*;
pub use fields::*;
pub use input::*;
pub use inspect::*;
pub use lists::*;
pub use menus::*;
pub use page::*;
pub use person::*;
pub use read::*;
pub use requests::*;
pub use widgets::*;

/// The arguments of a method that a frame's probe has.
pub trait Method: Serialize {
    const NAME: &str;
    type Reply: DeserializeOwned;
}

/// The arguments of a method that also needs an element, which [`OnElement`] adds.
pub trait ElementMethod: Serialize {
    const NAME: &str;
    type Reply: DeserializeOwned;
}

#[derive(Serialize)]
pub struct OnElement<'a, M> {
    pub id: ElementId,
    #[serde(flatten)]
    pub method: &'a M,
}

impl<M: ElementMethod> Method for OnElement<'_, M> {
    const NAME: &'static str = M::NAME;
    type Reply = M::Reply;
}

/// The probe's number for an element of its document.
pub type ElementId = u32;

shapes! {
    /// Why the probe gave no reply.
    pub enum Failure {
        /// The element is no longer in the page.
        Gone,
        /// With a message for the user.
        Thrown(String),
    }
}
