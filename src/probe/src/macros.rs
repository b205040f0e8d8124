//! The two forms of declaration.

/// Declares types that travel within requests and replies.
macro_rules! shapes {
    ($($shape:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $shape
    )*};
}

/// Declares a module's methods, each as `TRAIT nameInJavaScript: Struct { arguments } -> Reply;`.
macro_rules! methods {
    ($(
        $(#[$doc:meta])*
        $kind:ident $name:ident: $method:ident $({ $($field:ident: $type:ty),* $(,)? })? -> $reply:ty;
    )*) => {
        $(
            methods!(@struct $(#[$doc])* $method $({ $(pub $field: $type),* })?);

            impl crate::$kind for $method {
                const NAME: &str = stringify!($name);
                type Reply = $reply;
            }
        )*

        #[cfg(test)]
        pub(crate) fn declare(file: &mut crate::typescript::Declarations) {
            $(file.method::<$method, $reply>(stringify!($name), stringify!($kind) == "ElementMethod");)*
        }
    };
    (@struct $(#[$doc:meta])* $method:ident) => {
        $(#[$doc])*
        #[derive(serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        pub struct $method;
    };
    (@struct $(#[$doc:meta])* $method:ident $fields:tt) => {
        $(#[$doc])*
        #[derive(serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        pub struct $method $fields
    };
}
