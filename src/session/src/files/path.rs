//! Which file a word means.

use std::fmt;

use domshell_filters::wording::clipped;
use domshell_shell::Destination;

use crate::error::{Error, Result};
use crate::lanes::check_file_name;
use crate::{Caller, Dir};

pub const DISK: &str = "~/files";
pub const DOWNLOADS: &str = "~/downloads";

#[derive(Clone, Debug, PartialEq)]
pub enum FilePath {
    /// In `~/tmp`, by name.
    Lane(String),
    /// On the client's computer: absolute, or from its working folder, which is `.`.
    Disk(String),
    /// In `~/downloads`, by name.
    Download(String),
}

impl FilePath {
    /// For a command whose bare names have always been the computer's, such as `upload`.
    pub fn of_argument(word: &str) -> Result<Self> {
        Self::in_folder(word).unwrap_or_else(|| Ok(Self::Disk(word.to_owned())))
    }

    /// For redirects and filters, whose bare names are the lane's unless the current directory holds files.
    pub fn of(word: &str, cwd: &Dir) -> Result<Self> {
        let bare = word.strip_prefix("./").unwrap_or(word);
        Self::in_folder(word).unwrap_or_else(|| match cwd {
            _ if Self::is_absolute(word) => Ok(Self::Disk(word.to_owned())),
            Dir::Folder(folder) => Ok(Self::Disk(folder.clone()).join(bare)),
            Dir::Downloads => Ok(Self::Download(bare.to_owned())),
            Dir::Tmp => Self::in_lane(bare),
            _ if bare != word || word.starts_with("../") => Ok(Self::Disk(".".into()).join(bare)),
            _ => Self::in_folder(&format!("~/{word}")).filter(|_| word.contains('/')).unwrap_or(Self::in_lane(word)),
        })
    }

    fn in_folder(word: &str) -> Option<Result<Self>> {
        let (folder, rest) = word.strip_prefix("~/").map(|path| path.split_once('/').unwrap_or((path, "")))?;
        match folder {
            "tmp" => Some(Self::in_lane(rest)),
            "files" => Some(Ok(Self::Disk(".".into()).join(rest))),
            "downloads" => Some(Ok(Self::Download(rest.to_owned()))),
            _ => None,
        }
    }

    fn in_lane(name: &str) -> Result<Self> {
        check_file_name(name).map(|()| Self::Lane(name.to_owned()))
    }

    /// On any system, since the engine does not know the client's.
    pub fn is_absolute(word: &str) -> bool {
        word.starts_with(['/', '\\']) || matches!(word.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'\\' | b'/', ..])
    }

    /// The file of this name, where `self` is a folder.
    pub fn join(&self, name: &str) -> Self {
        match (self, name.trim_matches('/')) {
            (Self::Disk(_), "" | ".") => self.clone(),
            (Self::Disk(folder), name) if folder == "." => Self::Disk(name.to_owned()),
            (Self::Disk(folder), name) => Self::Disk(format!("{}/{name}", folder.trim_end_matches('/'))),
            (Self::Lane(_), name) => Self::Lane(name.to_owned()),
            (Self::Download(_), name) => Self::Download(name.to_owned()),
        }
    }

    /// Without its folders.
    pub fn name(&self) -> &str {
        let (Self::Lane(path) | Self::Disk(path) | Self::Download(path)) = self;
        path.rsplit(['/', '\\']).next().unwrap_or_default()
    }
}

impl fmt::Display for FilePath {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Lane(name) => write!(out, "{}/{name}", Dir::Tmp),
            Self::Download(name) => write!(out, "{DOWNLOADS}/{name}"),
            Self::Disk(path) if path == "." => write!(out, "{DISK}"),
            Self::Disk(path) if Self::is_absolute(path) => write!(out, "{path}"),
            Self::Disk(path) => write!(out, "{DISK}/{path}"),
        }
    }
}

impl Caller {
    /// The file that a redirect or a filter means by `word`. It need not exist.
    pub fn file_path(&self, word: &str) -> Result<FilePath> {
        FilePath::of(word, &self.position().cwd)
    }

    /// The same for a file that is to be written. A page's text may name it, but never choose its folder on the disk.
    pub fn destination(&self, to: Destination<'_>) -> Result<FilePath> {
        let file = self.file_path(to.path)?;
        if matches!(file, FilePath::Disk(_)) && leads_astray(to) {
            return Err(Error::Denied(format!(
                "not allowed: {} came from a command's output, which may name a file but not choose its folder; \
                 write the folder out, as in ~/files/\"$name\"",
                clipped(to.path.strip_prefix(to.written).unwrap_or(to.path), 80)
            )));
        }
        Ok(file)
    }
}

fn leads_astray(Destination { path, written }: Destination<'_>) -> bool {
    let chosen_from = written.rfind('/').map_or(0, |slash| slash + 1);
    let chosen = path.get(chosen_from..).unwrap_or_default();
    // Hidden files, such as a shell's settings, are among the places that it may not choose.
    written != path && (chosen.contains(['/', '\\']) || chosen.starts_with('.') && written.len() == chosen_from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_means_one_of_three_places() {
        let shown = |word, cwd: &Dir| FilePath::of(word, cwd).map(|file| file.to_string()).ok();
        for (word, cwd, expected) in [
            ("a.csv", Dir::Home, Some("~/tmp/a.csv")),
            ("files", Dir::Home, Some("~/tmp/files")),
            ("tmp/a", Dir::Home, Some("~/tmp/a")),
            ("./a.csv", Dir::Tabs, Some("~/files/a.csv")),
            ("../a.csv", Dir::Tabs, Some("~/files/../a.csv")),
            ("/tmp/a", Dir::Tmp, Some("/tmp/a")),
            (r"C:\a.csv", Dir::Home, Some(r"C:\a.csv")),
            ("~/files//etc", Dir::Home, Some("~/files/etc")),
            ("./a", Dir::Tmp, Some("~/tmp/a")),
            ("a", Dir::Folder("out".into()), Some("~/files/out/a")),
            ("a", Dir::Downloads, Some("~/downloads/a")),
            ("out/a", Dir::Home, None),
            ("~/tmp/a/b", Dir::Home, None),
        ] {
            assert_eq!(shown(word, &cwd).as_deref(), expected, "{word}");
        }
    }

    #[test]
    fn data_names_a_file_but_no_folder() {
        for (written, data, is_astray) in [
            ("./out/", "Tea.txt", false),
            ("/tmp/page-", ".5.txt", false),
            ("../a/.b", "", false),
            ("", "/etc/hosts", true),
            ("", "./a", true),
            ("./out/", "../a", true),
            ("./", ".profile", true),
            ("./page-", r"1\..\..\a", true),
        ] {
            assert_eq!(leads_astray(Destination { path: &[written, data].concat(), written }), is_astray, "{data}");
        }
    }
}
