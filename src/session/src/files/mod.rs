//! The files that a client can name: its lane's, those of its computer, and its own downloads.

mod path;
mod reading;
mod writing;

use domshell_protocol::Ask;
pub use path::{DISK, DOWNLOADS, FilePath};
pub use reading::decode;
use serde::de::DeserializeOwned;
pub(crate) use writing::Unsent;

use crate::Caller;
use crate::error::{Error, Result};

impl Caller {
    /// The client checks a path against its own reach, so whatever runs with less gets no file at all.
    async fn ask_for_file<T: DeserializeOwned>(&self, ask: Ask) -> Result<T> {
        if self.grant.files != self.call.client.hello.grant.files {
            return Err(Error::Denied(
                "not allowed: this runs for an agent or another client that may not touch your files".into(),
            ));
        }
        self.call.client.ask(ask).await
    }
}
