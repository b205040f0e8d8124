//! Linux and macOS.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsFd;
use std::os::unix::fs::{DirBuilderExt, FileTypeExt, PermissionsExt, symlink};
pub use std::os::unix::net::{UnixListener as Listener, UnixStream as Stream};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use command_fds::{CommandFdExt, FdMapping};

/// The longest path that a socket address holds on every system.
const MAX_SOCKET_PATH: usize = 100;

pub fn connect(socket: &Path) -> io::Result<Stream> {
    by_short_path(socket, |path| Stream::connect(path))
}

pub fn bind(socket: &Path) -> io::Result<Listener> {
    let listener = by_short_path(socket, |path| Listener::bind(path))?;
    fs::set_permissions(socket, Permissions::from_mode(0o600))?;
    Ok(listener)
}

/// Reaches a socket in a deep folder through a short-lived link to that folder.
fn by_short_path<T>(socket: &Path, open: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
    match (socket.parent(), socket.file_name()) {
        (Some(folder), Some(name)) if socket.as_os_str().len() > MAX_SOCKET_PATH => {
            let scratch = tempfile::Builder::new().permissions(Permissions::from_mode(0o700)).tempdir_in("/tmp")?;
            let link = scratch.path().join("run");
            symlink(folder, &link)?;
            open(&link.join(name))
        }
        _ => open(socket),
    }
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)?;
    fs::set_permissions(path, Permissions::from_mode(0o700))
}

pub fn set_mode(file: &File, mode: u32) -> io::Result<()> {
    file.set_permissions(Permissions::from_mode(mode))
}

/// Whether standard input is a device such as `/dev/null`, rather than a pipe or a file.
pub fn stdin_is_null() -> bool {
    let stdin = io::stdin().as_fd().try_clone_to_owned().and_then(|stdin| File::from(stdin).metadata());
    stdin.map_or(true, |stdin| stdin.file_type().is_char_device())
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// Starts a process that outlives this one, deaf to its Ctrl-C and holding none of its caller's pipes.
pub fn spawn_detached(command: &mut Command) -> io::Result<Child> {
    close_fds::set_fds_cloexec_threadsafe(3, &[]);
    command.process_group(0).spawn()
}

/// Starts Chrome with the two ends of its DevTools pipe.
pub fn spawn_with_devtools(mut chrome: Command, requests: PipeReader, replies: PipeWriter) -> io::Result<Child> {
    let ends = vec![
        FdMapping { parent_fd: requests.into(), child_fd: 3 },
        FdMapping { parent_fd: replies.into(), child_fd: 4 },
    ];
    chrome.fd_mappings(ends).map_err(io::Error::other)?.spawn()
}

/// Only Windows has a registry.
pub fn registry_path(_: &str) -> Option<PathBuf> {
    None
}

pub fn set_registry_path(_: &str, _: Option<&Path>) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
