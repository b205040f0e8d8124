//! The path of this program that browsers and clients are given.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::atomic::{self, Access};
use crate::home::Home;

const REPLACED: &str = "replaced";

/// The program itself, or a copy where it may be gone tomorrow or is out of the browser's reach.
pub fn lasting(home: &Home) -> Result<PathBuf> {
    let running = running()?;
    // npm empties its cache, and a change of Node's version leaves global packages behind.
    let is_npms = running.iter().any(|folder| folder == "node_modules");
    Ok(if is_npms || home.snap.is_some() { copy_in(home) } else { running })
}

pub fn is_current(home: &Home) -> bool {
    let (Ok(running), Ok(lasting)) = (running(), lasting(home)) else { return false };
    running == lasting || fs::read(lasting).is_ok_and(|copy| fs::read(running).is_ok_and(|own| own == copy))
}

/// Whether it runs, and is of this release or a later one.
pub fn is_recent(program: &Path) -> bool {
    let version = Command::new(program).arg("--version").output().map(|output| output.stdout).unwrap_or_default();
    version_numbers(String::from_utf8_lossy(&version).trim()) >= version_numbers(crate::VERSION)
}

pub fn version_numbers(version: &str) -> Vec<u32> {
    version.split('.').map_while(|number| number.parse().ok()).collect()
}

pub fn copy(home: &Home) -> Result<()> {
    let copy = copy_in(home);
    replace(&copy, &fs::read(running()?)?).with_context(|| format!("cannot write {}", copy.display()))
}

pub fn remove_copy(home: &Home) -> Result<()> {
    fs::remove_file(copy_in(home))?;
    Ok(fs::remove_dir(home.bin())?)
}

fn copy_in(home: &Home) -> PathBuf {
    home.bin().join("domshell").with_extension(env::consts::EXE_EXTENSION)
}

/// Linux adds a word to the path of a program whose file has been replaced.
fn running() -> Result<PathBuf> {
    let path = env::current_exe()?;
    Ok(path.to_str().and_then(|text| text.strip_suffix(" (deleted)")).map_or(path.clone(), PathBuf::from))
}

/// Windows will not replace or delete a program that is running, but lets it be renamed.
fn replace(program: &Path, bytes: &[u8]) -> Result<()> {
    let folder = program.parent().context("it is in no folder")?;
    fs::create_dir_all(folder)?;
    let files = fs::read_dir(folder)?.flatten().map(|file| file.path());
    files.filter(|file| file.extension().is_some_and(|it| it == REPLACED)).for_each(|old| drop(fs::remove_file(old)));
    if atomic::write(program, bytes, Access::Program).is_ok() {
        return Ok(());
    }
    let aside = folder.join(crate::random_id()?).with_extension(REPLACED);
    fs::rename(program, &aside).ok();
    Ok(atomic::write(program, bytes, Access::Program).inspect_err(|_| drop(fs::rename(aside, program)))?)
}
