//! Windows 10 and later. Files under the user's profile are private by inheritance, so there are no modes to set.

use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

pub use uds_windows::{UnixListener, UnixStream};
use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};

use crate::launch::LAUNCHED;

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const DETACHED_PROCESS: u32 = 0x8;

pub fn connect(socket: &Path) -> io::Result<UnixStream> {
    UnixStream::connect(socket)
}

pub fn bind(socket: &Path) -> io::Result<UnixListener> {
    UnixListener::bind(socket)
}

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

pub const HOST_SCRIPT_EXTENSION: &str = "bat";

/// A script that starts the native host. Chrome passes no arguments of ours and none of the user's shell variables.
pub fn host_script(program: &Path, home: &Path, browser: &str) -> String {
    let escape = |path: &Path| path.to_string_lossy().replace('%', "%%");
    let (home, program) = (escape(home), escape(program));
    let lines = [
        "@echo off".to_owned(),
        "chcp 65001 >nul".to_owned(),
        format!(r#"if not defined DOMSHELL_LAUNCHED set "DOMSHELL_HOME={home}""#),
        format!(r#"if defined DOMSHELL_LAUNCHED ("{program}" host {LAUNCHED}) else ("{program}" host {browser})"#),
    ];
    lines.join("\r\n")
}
