//! Why a command did not succeed.

use std::fmt;

use domshell_browser::Fault;
use domshell_shell::{Status, WriteError};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A message gives the cause and what to do next. The dispatcher puts the command's name before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    Failed(String),
    Usage(String),
    /// Refused by the client's grant or the user's settings.
    Denied(String),
    /// A target names nothing, at least for now.
    NotFound(String),
    /// A dialog holds the page still until it is answered.
    Dialog(String),
    /// A script cannot be parsed, so asking again is of no use.
    Syntax(String),
    /// A search found nothing or a test was false: status 1, but no fault. The message may be empty.
    NoMatch(String),
    /// A status with nothing more to say, such as that of an inner command.
    Status(Status),
}

/// Returns `Error::Failed` with a formatted message.
#[macro_export]
macro_rules! fail {
    ($($message:tt)*) => { return Err($crate::error::Error::Failed(format!($($message)*))) };
}
pub use fail;

/// What a process killed by SIGPIPE reports.
const PIPE_CLOSED: Status = 141;

impl Error {
    pub fn status(&self) -> Status {
        match self {
            Self::Failed(_) | Self::NotFound(_) | Self::Dialog(_) | Self::Syntax(_) | Self::NoMatch(_) => 1,
            Self::Usage(_) => 2,
            Self::Denied(_) => 126,
            Self::Status(status) => *status,
        }
    }

    /// The outcome of a command that ends as an inner one did.
    pub fn from_status(status: Status) -> Result<()> {
        if status == 0 { Ok(()) } else { Err(Self::Status(status)) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Failed(message)
            | Self::Usage(message)
            | Self::Denied(message)
            | Self::NotFound(message)
            | Self::Dialog(message)
            | Self::Syntax(message)
            | Self::NoMatch(message) => out.write_str(message),
            Self::Status(_) => Ok(()),
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        let kind = match fault {
            Fault::NotAnAddress(_) => Self::Usage,
            Fault::OutOfReach(_) => Self::Denied,
            Fault::NoSuchTab(_) => Self::NotFound,
            Fault::Dialog(_) => Self::Dialog,
            Fault::ScriptSyntax(_) => Self::Syntax,
            _ => Self::Failed,
        };
        kind(fault.to_string())
    }
}

impl From<domshell_filters::Error> for Error {
    fn from(error: domshell_filters::Error) -> Self {
        match error {
            domshell_filters::Error::Failed(message) => Self::Failed(message),
            domshell_filters::Error::Usage(message) => Self::Usage(message),
            domshell_filters::Error::Output(error) => error.into(),
        }
    }
}

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Closed => Self::Status(PIPE_CLOSED),
            WriteError::TooLarge => Self::Failed("too much output; narrow it with head, grep or a path".into()),
        }
    }
}
