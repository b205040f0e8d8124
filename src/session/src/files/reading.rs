//! A file's bytes, its text, or the page that it makes.

use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use domshell_browser::{LOST_TAB, Page};
use domshell_protocol::{Ask, FileInfo};
use domshell_tree::view::{self, TextOptions};
use encoding_rs::{Encoding, UTF_8};

use super::FilePath;
use crate::Caller;
use crate::error::{Error, Result, fail};
use crate::reach::Tab;

impl Caller {
    /// Whether `word` names a file of `~/tmp` that exists.
    pub fn is_lane_file(&self, word: &str) -> bool {
        matches!(self.file_path(word), Ok(FilePath::Lane(name)) if self.lane().files.get(&name).is_some())
    }

    /// The path that `downloads` prints stands for that download, also where the disk is out of reach.
    pub async fn as_download(&self, file: FilePath) -> Result<FilePath> {
        let FilePath::Disk(path) = &file else { return Ok(file) };
        if !FilePath::is_absolute(path) {
            return Ok(file);
        }
        let own = self.downloaded_files().await?.into_iter().find(|(_, download)| download.filename == *path);
        Ok(own.map_or(file, |(name, _)| FilePath::Download(name)))
    }

    /// `None` if there is no such file.
    pub async fn describe_file(&self, file: &FilePath) -> Result<Option<FileInfo>> {
        match file {
            FilePath::Disk(path) if self.call.unsent.text_of(path).is_some() => Ok(Some(FileInfo::default())),
            FilePath::Disk(path) => self.ask_for_file(Ask::DescribeFile { path: path.clone() }).await,
            _ => Ok(self.files_in(file).await?.into_iter().find(|info| file.join(&info.name) == *file)),
        }
    }

    /// What a folder of the disk holds, or else all of `~/tmp` or `~/downloads`.
    pub async fn files_in(&self, folder: &FilePath) -> Result<Vec<FileInfo>> {
        let info = |name, size| FileInfo { name, is_folder: false, size };
        Ok(match folder {
            FilePath::Disk(path) => self.ask_for_file(Ask::ListFolder { path: path.clone() }).await?,
            FilePath::Lane(_) => {
                self.lane().files.list().into_iter().map(|(name, size)| info(name, size as u64)).collect()
            }
            FilePath::Download(_) => {
                self.downloaded_files().await?.into_iter().map(|(name, it)| info(name, it.bytes_received)).collect()
            }
        })
    }

    pub async fn read_bytes(&self, file: &FilePath) -> Result<Vec<u8>> {
        let data: String = match self.as_download(file.clone()).await? {
            FilePath::Lane(name) => return Ok(self.lane().files.read(&name)?.as_bytes().to_vec()),
            FilePath::Disk(path) => match self.call.unsent.text_of(&path) {
                Some(text) => return Ok(text.into_bytes()),
                None => self.ask_for_file(Ask::ReadFile { path }).await?,
            },
            FilePath::Download(name) => {
                self.call.client.ask(Ask::ReadDownload { path: self.download_named(&name).await?.filename }).await?
            }
        };
        BASE64_STANDARD.decode(data).map_err(|error| Error::Failed(format!("odd answer from the client: {error}")))
    }

    /// That of a PDF or a workbook is what `text` prints.
    pub async fn read_text(&self, file: &FilePath) -> Result<String> {
        match file {
            FilePath::Lane(name) => Ok(self.lane().files.read(name)?.to_string()),
            _ => self.text_of(&self.read_bytes(file).await?, &file.to_string()).await,
        }
    }

    /// `source` is the path or the address that the bytes came from.
    pub async fn text_of(&self, bytes: &[u8], source: &str) -> Result<String> {
        if domshell_document::kind_of(bytes).is_none() {
            return decode(bytes, UTF_8).ok_or_else(|| not_text(source));
        }
        let page = self.document_of(bytes, source).await?;
        Ok(view::text(&page.tree, page.tree.dom().extent(), TextOptions::default()) + "\n")
    }

    /// The page that a PDF or a workbook makes.
    pub async fn document_of(&self, bytes: &[u8], source: &str) -> Result<Rc<Page>> {
        let page = self.session.browser.document(bytes, source).await;
        page.map_err(|reason| Error::Failed(format!("{source}: {reason}")))
    }

    /// The page that HTML makes when no script runs. The error is written to follow `source`.
    pub async fn page_of_html(&self, html: &str, source: &str) -> Result<Page, String> {
        Page::of_html(&*self.session.converter, html, source).await
    }

    /// The file as a page, with a tab that stands for none.
    pub async fn read_document(&self, file: &FilePath) -> Result<(Tab, Rc<Page>)> {
        let (bytes, path) = (self.read_bytes(file).await?, file.to_string());
        let page = if domshell_document::kind_of(&bytes).is_some() {
            self.document_of(&bytes, &path).await?
        } else {
            let text = decode(&bytes, UTF_8).ok_or_else(|| not_text(&path))?;
            let is_html = [".html", ".htm"].iter().any(|end| path.to_lowercase().ends_with(end));
            let escaped = || format!("<pre>{}</pre>", text.replace('&', "&amp;").replace('<', "&lt;"));
            match self.page_of_html(&if is_html { text.clone() } else { escaped() }, &path).await {
                Ok(page) => Rc::new(page),
                Err(reason) => fail!("{path}: {reason}; `grep` and `head` read it"),
            }
        };
        Ok((Tab::unchecked(self.session.browser.tab(LOST_TAB)), page))
    }
}

/// The text with plain line breaks. A byte order mark outranks `encoding`. `None` if the bytes are no such text.
pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> Option<String> {
    let (text, _, is_malformed) = encoding.decode(bytes);
    (!is_malformed && !text.contains('\0')).then(|| text.replace("\r\n", "\n"))
}

fn not_text(source: &str) -> Error {
    Error::Failed(format!(
        "{source}: not UTF-8 text, a PDF or a workbook; save it as UTF-8, or read a table with `csv --encoding`"
    ))
}
