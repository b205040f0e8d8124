//! What differs between operating systems, behind one set of names.

#[cfg(windows)]
mod named_pipe;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;
