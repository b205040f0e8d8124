//! Unpacking the extension that the binary carries.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use include_dir::{Dir, DirEntry};

use super::program::version_numbers;
use crate::home::Home;

/// Puts the extension in the home folder, in place of any other copy.
pub fn unpack(home: &Home) -> Result<()> {
    home.create()?;
    let folder = home.extension();
    let replace = || {
        let draft = tempfile::tempdir_in(home.root())?;
        home.bundled_extension.extract(&draft)?;
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::rename(draft.keep(), &folder)
    };
    replace().with_context(|| format!("cannot unpack the extension to {}", folder.display()))
}

pub fn is_current(home: &Home) -> bool {
    is_unpacked(home.bundled_extension, &home.extension())
}

/// Whether a later release has unpacked its own.
pub fn is_newer(home: &Home) -> bool {
    let manifest = fs::read(home.extension().join("manifest.json")).unwrap_or_default();
    let manifest: serde_json::Value = serde_json::from_slice(&manifest).unwrap_or_default();
    manifest["version"].as_str().is_some_and(|version| version_numbers(version) > version_numbers(crate::VERSION))
}

fn is_unpacked(bundled: &Dir, root: &Path) -> bool {
    bundled.entries().iter().all(|entry| match entry {
        DirEntry::Dir(folder) => is_unpacked(folder, root),
        DirEntry::File(file) => fs::read(root.join(file.path())).is_ok_and(|bytes| bytes == file.contents()),
    })
}
