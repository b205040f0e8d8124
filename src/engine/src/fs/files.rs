//! Paths that lead to files: in `~/tmp`, `~/downloads` or `~/files`, and on into a document.

use domshell_protocol::{ClientKind, FileReach};
use domshell_session::error::{Error, Result};
use domshell_session::files::{DISK, DOWNLOADS, FilePath};
use domshell_session::{Caller, Dir};

use super::{Entry, Resolver};

/// Whether a word stands for a file, where it might also be an element. No name in a page has a dot.
pub fn names_file(caller: &Caller, word: &str) -> bool {
    let is_among_files =
        matches!(caller.position().cwd, Dir::Folder(_) | Dir::Downloads) && !word.starts_with(['~', '@', '%']);
    [DISK, DOWNLOADS].iter().any(|folder| word.starts_with(folder))
        || word.contains("tmp/")
        || is_among_files
        || caller.is_lane_file(word)
        || may_be_on_disk(word) && has_dotted_name(word)
}

pub(super) fn may_be_on_disk(word: &str) -> bool {
    (word.starts_with("./") || word.starts_with("../") || FilePath::is_absolute(word))
        && !["css=", "text=", "/#"].iter().any(|selector| word.contains(selector))
}

pub(super) fn has_dotted_name(word: &str) -> bool {
    word.split('/').any(|name| name.contains('.') && !matches!(name, "." | ".."))
}

impl Resolver<'_> {
    /// A path such as `./notes.txt` or `/tmp/notes`, which could have been one in the page.
    pub(super) async fn on_disk(self, word: &str) -> Result<Vec<Entry>> {
        let hello = &self.caller.call.client.hello;
        let is_guess = !has_dotted_name(word);
        // The panel would open a chooser for every slip in a path.
        if is_guess && (hello.kind == ClientKind::Panel || hello.grant.files == FileReach::Nowhere) {
            return Err(Error::NotFound(String::new()));
        }
        // What follows a document's name is a path within it.
        let dotted = word.match_indices('/').map(|(at, _)| word.split_at(at)).rfind(|(path, _)| has_dotted_name(path));
        let whole = self.file_at(self.caller.file_path(word)?).await;
        match (whole, dotted) {
            (Err(miss), Some((path, rest))) => match self.file_at(self.caller.file_path(path)?).await {
                Ok(file @ Entry::File(_)) => self.walk(file, rest).await,
                _ => Err(miss),
            },
            (whole, _) => Ok(vec![whole?]),
        }
    }

    pub(super) async fn file_at(self, file: FilePath) -> Result<Entry> {
        let file = self.caller.as_download(file).await?;
        match (self.caller.describe_file(&file).await?, file) {
            (Some(info), FilePath::Disk(path)) if info.is_folder => Ok(Entry::Folder(path)),
            (Some(_), file) => Ok(Entry::File(file)),
            (None, file @ FilePath::Disk(_)) => {
                Err(Error::NotFound(format!("{file}: No such file; `ls {DISK}` lists the working folder")))
            }
            // Reading it says why not.
            (None, file) => self.caller.read_bytes(&file).await.map(|_| Entry::File(file)),
        }
    }

    /// As in `ls`, hidden files are left out.
    pub(super) async fn files_in(self, folder: &FilePath) -> Result<Vec<(String, Entry)>> {
        let mut files = self.caller.files_in(folder).await?;
        files.retain(|info| !(matches!(folder, FilePath::Disk(_)) && info.name.starts_with('.')));
        let entry = |info: domshell_protocol::FileInfo| match folder.join(&info.name) {
            FilePath::Disk(path) if info.is_folder => (info.name, Entry::Folder(path)),
            file => (info.name, Entry::File(file)),
        };
        Ok(files.into_iter().map(entry).collect())
    }
}

/// The folder that holds a file or a folder of the disk. Above the working folder is `~`.
pub(super) fn folder_above(path: &str) -> Entry {
    match path.trim_end_matches('/').rsplit_once('/') {
        _ if path == "." || path == "/" => Entry::Home,
        Some(("", _)) => Entry::Folder("/".into()),
        Some((folder, _)) => Entry::Folder(folder.into()),
        None => Entry::Folder(".".into()),
    }
}
