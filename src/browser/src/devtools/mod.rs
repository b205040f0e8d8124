//! The DevTools protocol: the methods that are sent, and the notices that come.

mod input;
pub(crate) mod methods;
mod notices;
mod remote;
mod setup;

pub use input::*;
pub use notices::*;
pub use remote::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
pub use setup::*;

use crate::Fault;
use crate::fault::Result;

mod sealed {
    /// No other crate can name it, so none can declare a method.
    pub trait Declared {}
}

/// One request, with the type of its reply.
pub trait Method: Serialize + sealed::Declared {
    type Reply: DeserializeOwned;

    /// Where in Chrome's answer the reply is, as a JSON pointer. None if the answer says nothing.
    const REPLY_AT: Option<&str> = None;

    fn name(&self) -> &'static str;
}

/// Changes what a tab sends or seems to be, or switches a log on.
pub trait Setup: Method {}

/// Real input from a mouse or a keyboard.
pub trait Input: Method {}

/// Any [`Setup`] with its type erased, so that a list of them can be compared with an earlier one.
#[derive(PartialEq, Serialize)]
#[serde(transparent)]
pub struct AnySetup {
    #[serde(skip)]
    name: &'static str,
    params: Value,
}

impl AnySetup {
    pub fn of(method: impl Setup<Reply = ()>) -> Self {
        Self { name: method.name(), params: params_of(&method) }
    }
}

impl sealed::Declared for AnySetup {}

impl Setup for AnySetup {}

impl Method for AnySetup {
    type Reply = ();

    fn name(&self) -> &'static str {
        self.name
    }
}

/// Without the options that are not given, since Chrome takes no `null` for one.
pub(crate) fn params_of(method: &impl Method) -> Value {
    let mut params = serde_json::to_value(method).unwrap_or_default();
    if let Some(fields) = params.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    params
}

pub(crate) fn reply_to<M: Method>(method: &M, mut answer: Value) -> Result<M::Reply> {
    let reply = M::REPLY_AT.and_then(|place| answer.pointer_mut(place)).map(Value::take).unwrap_or_default();
    serde_json::from_value(reply).map_err(|problem| Fault::odd(method.name(), problem))
}

/// Declares methods, each as `Type: Kind = "Domain.name" { params } -> Reply, "/where";`. Kind and reply may be left out.
macro_rules! declare_methods {
    ($(
        $(#[$meta:meta])* $type:ident $(<$life:lifetime>)? $(: $kind:ident)? = $name:literal
        { $($(#[$field_meta:meta])* $field:ident: $field_type:ty),* $(,)? } $(-> $reply:ty, $place:literal)?;
    )*) => {$(
        $(#[$meta])*
        #[derive(serde::Serialize)]
        #[serde(rename_all = "camelCase")]
        pub struct $type $(<$life>)? { $($(#[$field_meta])* pub $field: $field_type),* }

        $crate::devtools::declare_methods!(@impl $type $(<$life>)?, $name, ($($reply)?), ($($place)?), $($kind)?);
    )*};
    (@impl $type:ident $(<$life:lifetime>)?, $name:literal, $reply:ty, ($($place:literal)?), $($kind:ident)?) => {
        impl $(<$life>)? super::sealed::Declared for $type $(<$life>)? {}

        impl $(<$life>)? super::Method for $type $(<$life>)? {
            #[allow(unused_parens, reason = "with no type in them they are the unit type")]
            type Reply = $reply;
            $(const REPLY_AT: Option<&'static str> = Some($place);)?

            fn name(&self) -> &'static str {
                $name
            }
        }

        $crate::devtools::declare_methods!(@kind $type $(<$life>)?, $($kind)?);
    };
    (@kind $type:ident $(<$life:lifetime>)?,) => {};
    (@kind $type:ident $(<$life:lifetime>)?, $kind:ident) => { impl $(<$life>)? super::$kind for $type $(<$life>)? {} };
}
use declare_methods;

/// Declares what Chrome sends. A field that it leaves out has its default.
macro_rules! declare_shapes {
    ($(
        $(#[$meta:meta])* $type:ident { $($(#[$field_meta:meta])* $field:ident: $field_type:ty),* $(,)? }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, Default, serde::Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub struct $type { $($(#[$field_meta])* pub $field: $field_type),* }
    )*};
}
use declare_shapes;
