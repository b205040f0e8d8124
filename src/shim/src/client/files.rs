//! Answers to the engine's requests for the user's files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use domshell_protocol::{Ask, FileInfo};
use serde_json::{Value, json};

use crate::atomic::{self, Access};

/// The largest file, or standard input, that is sent to the engine.
const MAX_INPUT_BYTES: u64 = 64 << 20;
const MAX_ENTRIES: usize = 100_000;

/// Which files a client may touch.
pub enum Files {
    Anywhere,
    /// Inside this folder, whose path holds no links.
    Under(PathBuf),
    Nowhere,
}

impl Files {
    pub fn under(folder: &Path) -> Result<Self> {
        let real = fs::canonicalize(folder).with_context(|| format!("--files {}", folder.display()))?;
        ensure!(real.is_dir(), "--files {}: not a folder", folder.display());
        Ok(Self::Under(real))
    }

    pub fn answer(&self, ask: Ask) -> Result<Value> {
        let text = match ask {
            Ask::ReadStdin => {
                bail!("this client has no standard input; pass the text as an argument or a here-document")
            }
            Ask::ReadFile { path } => BASE64_STANDARD.encode(self.read(&path).context(path)?),
            Ask::WriteFile { path, data, private } => self.write(&path, &data, private).context(path)?,
            Ask::AppendFile { path, data } => self.append(&path, &data).context(path)?,
            Ask::CheckWritable { path } => self.writable(&path).context(path)?.display().to_string(),
            Ask::DescribeFile { path } => return Ok(json!(self.describe(&path).context(path)?)),
            Ask::ListFolder { path } => return Ok(json!(self.list(&path).context(path)?)),
            Ask::ReadDownload { path } => BASE64_STANDARD.encode(Self::Anywhere.read(&path).context(path)?),
            Ask::WriteTemporaryFile { name, data } => self.write_temporary(&name, &data)?,
            Ask::MakeNumberedFolder { path, stem } => self.make_numbered_folder(&path, &stem).context(path)?,
            Ask::Vault { .. } | Ask::AnyRunning { .. } => bail!("not a request for a file"),
        };
        Ok(text.into())
    }

    fn read(&self, path: &str) -> Result<Vec<u8>> {
        read_all(File::open(self.resolve(path)?)?)
    }

    fn write(&self, path: &str, data: &str, private: bool) -> Result<String> {
        let (path, bytes) = (self.writable(path)?, BASE64_STANDARD.decode(data)?);
        if is_special(&path) {
            fs::write(&path, bytes)?;
        } else {
            atomic::write(&path, &bytes, if private { Access::Private } else { Access::Usual })?;
        }
        Ok(path.display().to_string())
    }

    fn append(&self, path: &str, data: &str) -> Result<String> {
        let path = self.writable(path)?;
        File::options().append(true).create(true).open(&path)?.write_all(&BASE64_STANDARD.decode(data)?)?;
        Ok(path.display().to_string())
    }

    fn writable(&self, path: &str) -> Result<PathBuf> {
        let path = self.resolve(path)?;
        ensure!(!path.is_dir(), "it is a folder; name a file in it");
        ensure!(path.parent().is_some_and(Path::is_dir), "its folder does not exist");
        ensure!(!fs::metadata(&path).is_ok_and(|file| file.permissions().readonly()), "it is read-only");
        Ok(path)
    }

    fn describe(&self, path: &str) -> Result<Option<FileInfo>> {
        Ok(info_of(&self.resolve(path)?))
    }

    /// Without the links that lead out of reach.
    fn list(&self, path: &str) -> Result<Vec<FileInfo>> {
        let entries: Vec<_> = fs::read_dir(self.resolve(path)?)?.take(MAX_ENTRIES + 1).collect::<io::Result<_>>()?;
        ensure!(entries.len() <= MAX_ENTRIES, "it has more than {MAX_ENTRIES} entries");
        let paths = entries.iter().map(fs::DirEntry::path);
        let within = paths.filter(|path| path.to_str().is_some_and(|path| self.resolve(path).is_ok()));
        let mut found: Vec<_> = within.filter_map(|path| info_of(&path)).collect();
        found.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(found)
    }

    /// Writes base64 `data` to a new private file whose name ends in `name`.
    pub fn write_temporary(&self, name: &str, data: &str) -> Result<String> {
        let folder = if let Self::Anywhere = self { std::env::temp_dir() } else { self.resolve(".")? };
        let suffix = format!("-{}", name.replace(std::path::is_separator, "_"));
        let mut file = tempfile::Builder::new().prefix("domshell-").suffix(&suffix).tempfile_in(folder)?;
        file.write_all(&BASE64_STANDARD.decode(data)?)?;
        Ok(file.keep()?.1.display().to_string())
    }

    /// Fails where `path` is no folder and could not become one.
    pub fn check_folder(&self, path: &str) -> Result<()> {
        let path = self.resolve(path)?;
        let nearest = path.ancestors().find(|place| place.exists()).unwrap_or(&path);
        ensure!(nearest.is_dir(), "{} is a file; name a folder", nearest.display());
        Ok(())
    }

    /// The number is above all that are there. Making the folder claims it, so runs side by side each get their own.
    fn make_numbered_folder(&self, path: &str, stem: &str) -> Result<String> {
        let (outer, stem) = (self.resolve(path)?, stem.replace(std::path::is_separator, "_"));
        fs::create_dir_all(&outer)?;
        let number_of = |entry: fs::DirEntry| entry.file_name().to_str()?.strip_prefix(&stem)?.parse::<u32>().ok();
        let mut number = u64::from(fs::read_dir(&outer)?.flatten().filter_map(number_of).max().unwrap_or(0));
        loop {
            number += 1;
            let folder = outer.join(format!("{stem}{number}"));
            match fs::create_dir(&folder) {
                Err(taken) if taken.kind() == io::ErrorKind::AlreadyExists => {}
                made => return Ok(made.map(|()| folder.display().to_string())?),
            }
        }
    }

    fn resolve(&self, path: &str) -> Result<PathBuf> {
        let root = match self {
            Self::Anywhere => return Ok(std::path::absolute(path)?),
            Self::Nowhere => bail!("this client may not touch files; use ~/tmp, or start the server with --files DIR"),
            Self::Under(root) => root,
        };
        // One message for every refusal, so that it does not tell what exists outside.
        let inside = real_path(&root.join(path)).ok().filter(|real| real.starts_with(root));
        let real = inside.with_context(|| format!("not a place in {}, the folder given by --files", root.display()))?;
        ensure!(real.is_dir() || !is_special(&real), "not a regular file");
        Ok(real)
    }
}

pub fn read_all(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_INPUT_BYTES, "larger than {} MiB", MAX_INPUT_BYTES >> 20);
    Ok(bytes)
}

fn info_of(path: &Path) -> Option<FileInfo> {
    let (name, file) = (path.file_name().unwrap_or_default().to_string_lossy().into(), fs::metadata(path).ok()?);
    Some(FileInfo { name, is_folder: file.is_dir(), size: file.len() })
}

/// The path with every link followed. The file itself need not exist, but a link that leads nowhere is an error.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if fs::symlink_metadata(path).is_err() => Ok(fs::canonicalize(folder)?.join(name)),
        _ => fs::canonicalize(path),
    }
}

/// A folder, device or pipe.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn write(path: &str) -> Ask {
        Ask::WriteFile { path: path.into(), data: BASE64_STANDARD.encode("new"), private: true }
    }

    #[test]
    fn nothing_outside_the_folder_is_read_or_written() {
        let scratch = tempfile::tempdir().unwrap();
        let (inside, secret) = (scratch.path().join("files"), scratch.path().join("files-secret"));
        fs::create_dir(&inside).unwrap();
        fs::write(&secret, "old").unwrap();
        symlink(&secret, inside.join("link")).unwrap();
        symlink(scratch.path(), inside.join("up")).unwrap();
        symlink(scratch.path().join("absent"), inside.join("dangling")).unwrap();
        let files = Files::under(&inside).unwrap();
        for path in ["../files-secret", secret.to_str().unwrap(), "link", "up/files-secret", "up/absent", "dangling"] {
            let place = || path.to_owned();
            for ask in [
                Ask::ReadFile { path: place() },
                write(path),
                Ask::AppendFile { path: place(), data: BASE64_STANDARD.encode("more") },
                Ask::CheckWritable { path: place() },
                Ask::DescribeFile { path: place() },
                Ask::ListFolder { path: place() },
            ] {
                assert!(format!("{:#}", files.answer(ask).unwrap_err()).contains("--files"), "{path}");
            }
        }
        assert_eq!(fs::read_to_string(&secret).unwrap(), "old");
        assert_eq!(files.answer(Ask::ListFolder { path: ".".into() }).unwrap(), json!([]));
        assert!(!scratch.path().join("absent").exists());
    }

    #[test]
    fn a_private_file_is_private_even_where_a_public_one_stood() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("state.json");
        fs::write(&path, "old").unwrap();
        let files = Files::under(folder.path()).unwrap();
        files.answer(write("state.json")).unwrap();
        assert_eq!(files.answer(Ask::ReadFile { path: "state.json".into() }).unwrap(), BASE64_STANDARD.encode("new"));
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
    }
}
