//! Files that a command's argument names: on the client's machine or, under `~/tmp`, the lane's own.

use base64::prelude::{BASE64_STANDARD, Engine};
use domshell_protocol::Ask;

use crate::Caller;
use crate::error::{Error, Result};
use crate::lanes::file_name;

const LANE_FOLDER: &str = "~/tmp/";

impl Caller {
    /// The text of a file in `~/tmp`.
    pub fn read_lane_file(&self, path: &str) -> Result<String> {
        Ok(self.lane().files.read(file_name(path)?)?.to_string())
    }

    /// Whether `path` names a file that is in `~/tmp`.
    pub fn is_lane_file(&self, path: &str) -> bool {
        file_name(path).is_ok_and(|name| self.lane().files.get(name).is_some())
    }

    pub async fn read_file(&self, path: &str) -> Result<Vec<u8>> {
        if path.starts_with(LANE_FOLDER) {
            return self.read_lane_file(path).map(String::into_bytes);
        }
        let data: String = self.ask_for_file(Ask::ReadFile { path: path.into() }).await?;
        BASE64_STANDARD.decode(data).map_err(|error| Error::Failed(format!("odd answer from the client: {error}")))
    }

    pub async fn read_text_file(&self, path: &str) -> Result<String> {
        let text = String::from_utf8(self.read_file(path).await?)
            .map_err(|_| Error::Failed(format!("{path}: not UTF-8 text; save it as UTF-8")))?;
        Ok(text.trim_start_matches('\u{feff}').to_owned())
    }

    /// Only its owner can read the file. Gives its whole path.
    pub async fn write_private_file(&self, path: &str, text: &str) -> Result<String> {
        if path.starts_with(LANE_FOLDER) {
            let name = file_name(path)?;
            return self.change_file(name, |files| files.write(name, text, false)).map(|()| path.to_owned());
        }
        let data = BASE64_STANDARD.encode(text);
        self.ask_for_file(Ask::WriteFile { path: path.into(), data, private: true }).await
    }

    /// The client checks a path against its own reach, so whatever runs with less gets no file at all.
    pub async fn ask_for_file(&self, ask: Ask) -> Result<String> {
        if self.grant.files != self.call.client.hello.grant.files {
            return Err(Error::Denied(
                "not allowed: this runs for an agent or another client that may not touch your files".into(),
            ));
        }
        self.call.client.ask(ask).await
    }
}
