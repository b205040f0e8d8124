//! Named pipes that behave like Unix sockets. The usual crates give them no read timeout and no shutdown.
//!
//! Pipes have one namespace for all users. So a pipe's name is random, and stands in a file in the user's own folder.
//! By default only the user who made a pipe, and administrators, may write to it.

#![expect(unsafe_code, reason = "the standard library has no server for named pipes, and no overlapped I/O")]

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsRawHandle, HandleOrInvalid, HandleOrNull, OwnedHandle};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    ERROR_BROKEN_PIPE, ERROR_IO_PENDING, ERROR_NO_DATA, ERROR_OPERATION_ABORTED, ERROR_PIPE_BUSY, ERROR_PIPE_CONNECTED,
    ERROR_SHARING_VIOLATION, HANDLE, WAIT_OBJECT_0, WAIT_TIMEOUT,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, FILE_SHARE_DELETE, FILE_SHARE_READ, PIPE_ACCESS_DUPLEX,
    ReadFile, SECURITY_IDENTIFICATION, WriteFile,
};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Pipes::{
    ConnectNamedPipe, CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS, PIPE_UNLIMITED_INSTANCES,
};
use windows_sys::Win32::System::Threading::{CreateEventW, INFINITE, SetEvent, WaitForMultipleObjects};

use crate::waiting::{locked, poll};

const PREFIX: &str = r"\\.\pipe\domshell-";
const BUFFER_BYTES: u32 = 64 * 1024;
/// A pipe takes one new client at a time.
const BUSY_PATIENCE: Duration = Duration::from_secs(10);

pub struct Listener {
    name: String,
    /// The instance that the next client gets.
    waiting: Mutex<Stream>,
    /// Nobody else can write to it while it is open, by which clients know that the pipe is still ours.
    _name_file: File,
}

#[derive(Clone)]
pub struct Stream(Arc<Pipe>);

struct Pipe {
    handle: OwnedHandle,
    /// An event that ends every wait.
    shut: OwnedHandle,
    read_timeout: Mutex<Option<Duration>>,
}

pub fn bind(socket: &Path) -> io::Result<Listener> {
    let id = crate::random_id().map_err(io::Error::other)?;
    let name = format!("{PREFIX}{id}");
    let waiting = Mutex::new(new_instance(&name, FILE_FLAG_FIRST_PIPE_INSTANCE)?);
    let mut options = File::options();
    let mut file = options.write(true).create(true).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(socket)?;
    file.write_all(id.as_bytes())?;
    Ok(Listener { name, waiting, _name_file: file })
}

pub fn connect(socket: &Path) -> io::Result<Stream> {
    let name = format!("{PREFIX}{}", fs::read_to_string(socket)?);
    let mut options = File::options();
    options.read(true).write(true).custom_flags(FILE_FLAG_OVERLAPPED).security_qos_flags(SECURITY_IDENTIFICATION);
    let attempt = || Some(options.open(&name)).filter(|pipe| !pipe.as_ref().is_err_and(|it| is(it, ERROR_PIPE_BUSY)));
    let pipe = poll(BUSY_PATIENCE, attempt).ok_or(io::ErrorKind::TimedOut)??;
    // Another user can make a pipe with the name of one that has gone.
    if !File::options().write(true).open(socket).is_err_and(|error| is(&error, ERROR_SHARING_VIOLATION)) {
        return Err(io::ErrorKind::ConnectionRefused.into());
    }
    Stream::new(pipe.into())
}

impl Listener {
    pub fn incoming(&self) -> impl Iterator<Item = io::Result<Stream>> {
        std::iter::repeat_with(|| {
            let mut waiting = locked(&self.waiting);
            // SAFETY: `complete` keeps the handle and the record alive until the operation has ended.
            let connected = waiting.complete(None, |pipe, record| unsafe { ConnectNamedPipe(pipe, record) });
            let stream = std::mem::replace(&mut *waiting, new_instance(&self.name, 0)?);
            match connected {
                // These two mean that the client came early, or has also left.
                Err(error) if !is(&error, ERROR_PIPE_CONNECTED) && !is(&error, ERROR_NO_DATA) => Err(error),
                _ => Ok(stream),
            }
        })
    }
}

impl Stream {
    fn new(handle: OwnedHandle) -> io::Result<Self> {
        Ok(Self(Arc::new(Pipe { handle, shut: new_event()?, read_timeout: Mutex::default() })))
    }

    pub fn try_clone(&self) -> io::Result<Self> {
        Ok(self.clone())
    }

    pub fn set_read_timeout(&self, timeout: Option<Duration>) -> io::Result<()> {
        *locked(&self.0.read_timeout) = timeout;
        Ok(())
    }

    /// A pipe cannot be half closed. Reads give what has come and then end; the peer sees it once all clones are gone.
    pub fn shutdown(&self, _: Shutdown) -> io::Result<()> {
        // SAFETY: the event is open.
        if unsafe { SetEvent(self.0.shut.as_raw_handle()) } == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
    }

    /// Starts an operation and returns only once it has ended or been cancelled. Gives the number of bytes moved.
    fn complete(
        &self,
        timeout: Option<Duration>,
        start: impl FnOnce(HANDLE, *mut OVERLAPPED) -> i32,
    ) -> io::Result<usize> {
        let (pipe, done) = (self.0.handle.as_raw_handle(), new_event()?);
        let mut record = OVERLAPPED { hEvent: done.as_raw_handle(), ..Default::default() };
        let record = &raw mut record;
        let mut woken = WAIT_OBJECT_0;
        if start(pipe, record) == 0 {
            let error = io::Error::last_os_error();
            if !is(&error, ERROR_IO_PENDING) {
                return Err(error);
            }
            let events = [done.as_raw_handle(), self.0.shut.as_raw_handle()];
            let limit = timeout.and_then(|timeout| timeout.as_millis().try_into().ok()).unwrap_or(INFINITE);
            // SAFETY: both events are open, and the record is that of the pending operation.
            unsafe {
                woken = WaitForMultipleObjects(2, events.as_ptr(), 0, limit);
                if woken != WAIT_OBJECT_0 {
                    CancelIoEx(pipe, record);
                }
            }
        }
        let mut bytes = 0;
        // SAFETY: this waits until Windows has let go of the record and of the caller's buffer.
        match unsafe { GetOverlappedResult(pipe, record, &mut bytes, 1) } {
            0 if woken == WAIT_TIMEOUT => Err(io::ErrorKind::TimedOut.into()),
            0 => Err(io::Error::last_os_error()),
            _ => Ok(bytes as usize),
        }
    }
}

impl Read for &Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (timeout, start, length) = (*locked(&self.0.read_timeout), buffer.as_mut_ptr(), at_once(buffer));
        // SAFETY: the buffer has that length, and is borrowed until the operation has ended.
        match self.complete(timeout, |pipe, record| unsafe { ReadFile(pipe, start, length, null_mut(), record) }) {
            Err(error) if is(&error, ERROR_BROKEN_PIPE) || is(&error, ERROR_OPERATION_ABORTED) => Ok(0),
            outcome => outcome,
        }
    }
}

impl Write for &Stream {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        let (start, length) = (buffer.as_ptr(), at_once(buffer));
        // SAFETY: the buffer has that length, and is borrowed until the operation has ended.
        self.complete(None, |pipe, record| unsafe { WriteFile(pipe, start, length, null_mut(), record) })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&*self).read(buffer)
    }
}

impl Write for Stream {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        (&*self).write(buffer)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn at_once(buffer: &[u8]) -> u32 {
    buffer.len().min(BUFFER_BYTES as usize) as u32
}

fn new_instance(name: &str, flags: u32) -> io::Result<Stream> {
    let name: Vec<u16> = name.encode_utf16().chain([0]).collect();
    let (access, mode) = (PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | flags, PIPE_REJECT_REMOTE_CLIENTS);
    // SAFETY: the name ends in a zero, and nothing else owns the new handle.
    let handle = unsafe {
        let (most, bytes) = (PIPE_UNLIMITED_INSTANCES, BUFFER_BYTES);
        HandleOrInvalid::from_raw_handle(CreateNamedPipeW(name.as_ptr(), access, mode, most, bytes, bytes, 0, null()))
    };
    Stream::new(handle.try_into().map_err(|_| io::Error::last_os_error())?)
}

/// One that stays set.
fn new_event() -> io::Result<OwnedHandle> {
    // SAFETY: nothing else owns the new handle.
    let event = unsafe { HandleOrNull::from_raw_handle(CreateEventW(null(), 1, 0, null())) };
    event.try_into().map_err(|_| io::Error::last_os_error())
}

fn is(error: &io::Error, code: u32) -> bool {
    error.raw_os_error() == Some(code.cast_signed())
}
