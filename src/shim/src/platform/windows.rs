//! Windows 10 and later. Files under the user's profile are private by inheritance, so there are no modes to set.

use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use windows_registry::CURRENT_USER;
use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};

pub use super::named_pipe::{Listener, Stream, bind, connect};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const DETACHED_PROCESS: u32 = 0x8;

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn set_mode(_: &File, _: u32) -> io::Result<()> {
    Ok(())
}

/// `NUL` is no file, so it has no metadata.
pub fn stdin_is_null() -> bool {
    io::stdin().as_handle().try_clone_to_owned().and_then(|stdin| File::from(stdin).metadata()).is_err()
}

pub fn is_root() -> bool {
    false
}

/// Starts a process that outlives this one, deaf to its Ctrl-C and holding none of its caller's pipes.
pub fn spawn_detached(command: &mut Command) -> io::Result<Child> {
    set_inherited(&io::stdin(), false);
    set_inherited(&io::stdout(), false);
    set_inherited(&io::stderr(), false);
    command.creation_flags(CREATE_NEW_PROCESS_GROUP | DETACHED_PROCESS).spawn()
}

/// Starts Chrome with the two ends of its DevTools pipe.
pub fn spawn_with_devtools(mut chrome: Command, requests: PipeReader, replies: PipeWriter) -> io::Result<Child> {
    set_inherited(&requests, true);
    set_inherited(&replies, true);
    let (read, write) = (requests.as_raw_handle() as usize, replies.as_raw_handle() as usize);
    chrome.arg(format!("--remote-debugging-io-pipes={read},{write}")).spawn()
}

#[expect(unsafe_code, reason = "the standard library cannot choose which handles a child inherits")]
fn set_inherited(handle: &impl AsRawHandle, inherited: bool) {
    // SAFETY: the handle is borrowed for the call, which only changes a flag on it.
    unsafe { SetHandleInformation(handle.as_raw_handle(), HANDLE_FLAG_INHERIT, u32::from(inherited)) };
}

/// The unnamed value of a key under `HKEY_CURRENT_USER`.
pub fn registry_path(key: &str) -> Option<PathBuf> {
    CURRENT_USER.open(key).and_then(|key| key.get_string("")).ok().map(PathBuf::from)
}

/// `None` removes the key.
pub fn set_registry_path(key: &str, path: Option<&Path>) -> io::Result<()> {
    Ok(match path {
        Some(path) => CURRENT_USER.create(key)?.set_string("", path.to_string_lossy()),
        None => CURRENT_USER.remove_tree(key),
    }?)
}
