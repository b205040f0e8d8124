//! Bounds that keep a runaway script from exhausting the stack or the memory that all lanes share.

/// The most bytes in a pipe, a substitution, the words of one command, or all variables together.
pub const MAX_TEXT: usize = 32 << 20;
/// The most words that one command may expand to.
pub(crate) const MAX_WORDS: usize = 200_000;
/// A longer value is not stored.
pub(crate) const MAX_STORED_VALUE: usize = 256 << 10;
/// The most variables.
pub(crate) const MAX_VARIABLES: usize = 1000;
/// How deeply source text may nest.
pub(crate) const MAX_NESTING: usize = 40;
/// How deeply blocks, substitutions and calls may nest while running. Unoptimised wasm has far larger stack frames.
pub(crate) const MAX_DEPTH: usize = if cfg!(all(target_family = "wasm", debug_assertions)) { 56 } else { 120 };
/// The most subshells and pipeline stages alive at once.
pub(crate) const MAX_SUBSHELLS: usize = 256;

pub(crate) fn too_much_text(what: &str) -> String {
    format!("{what} is over the limit of {} MB; narrow it, for example with head", MAX_TEXT >> 20)
}
