//! Why a filter gave up.

use domshell_shell::WriteError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A message gives the cause and what to do next, without the command's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// Status 1.
    Failed(String),
    /// Status 2.
    Usage(String),
    /// The output is closed, or would be too large.
    Output(WriteError),
}

/// Returns `Error::Failed` with a formatted message.
macro_rules! fail {
    ($($message:tt)*) => { return Err($crate::error::Error::Failed(format!($($message)*))) };
}
pub(crate) use fail;

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        Self::Output(error)
    }
}
