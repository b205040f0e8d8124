//! A stand-in for a browser on Windows. It finds and starts the native host as Chrome does, and answers every call
//! with that call and with what the host has said of the browser.

#[cfg(not(windows))]
fn main() {}

#[cfg(windows)]
fn main() -> anyhow::Result<()> {
    scripted::run()
}

#[cfg(windows)]
mod scripted {
    use std::collections::HashMap;
    use std::fs::{self, File};
    use std::io::{self, BufRead, BufReader, Read, Write};
    use std::os::windows::io::{FromRawHandle, RawHandle};
    use std::os::windows::process::CommandExt;
    use std::process::{Command, Stdio};
    use std::{env, thread};

    use anyhow::{Context, Result, ensure};
    use domshell_protocol::{EXTENSION_ID, Frame, HOST_NAME, PROTOCOL_VERSION};
    use serde_json::{Value, json};

    pub fn run() -> Result<()> {
        let Some(pipes) =
            env::args().find_map(|arg| Some(arg.strip_prefix("--remote-debugging-io-pipes=")?.to_owned()))
        else {
            thread::spawn(serve_host);
            return Ok(io::copy(&mut io::stdin(), &mut io::sink()).map(drop)?);
        };
        for flag in ["--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"] {
            ensure!(env::args().any(|arg| arg == flag), "without {flag}, a browser restarts and loses its pipes");
        }
        let (requests, replies) = pipes.split_once(',').context("two handles are needed")?;
        let mut replies = inherited(replies)?;
        for request in BufReader::new(inherited(requests)?).split(0) {
            let request: Value = serde_json::from_slice(&request?)?;
            match request["method"].as_str() {
                Some("Browser.close") => break,
                Some("Extensions.loadUnpacked") => drop(thread::spawn(serve_host)),
                _ => {}
            }
            write!(replies, "{}\0", json!({ "id": request["id"], "result": {} }))?;
        }
        Ok(())
    }

    #[expect(unsafe_code, reason = "a handle comes as a number")]
    fn inherited(handle: &str) -> Result<File> {
        // SAFETY: the parent has passed this handle on for us alone.
        Ok(unsafe { File::from_raw_handle(handle.parse::<usize>()? as RawHandle) })
    }

    fn serve_host() {
        if let Err(error) = answer_calls() {
            eprintln!("{error:#}");
            std::process::exit(1);
        }
    }

    fn answer_calls() -> Result<()> {
        let brand = if env::current_exe()?.ends_with("brave.exe") { "Chromium" } else { r"Google\Chrome" };
        let key = format!(r"Software\{brand}\NativeMessagingHosts\{HOST_NAME}");
        let manifest = fs::read(windows_registry::CURRENT_USER.open(key)?.get_string("")?)?;
        let manifest: Value = serde_json::from_slice(&manifest)?;
        let script = manifest["path"].as_str().context("the manifest has no path")?;
        let mut shell = Command::new(env::var("COMSPEC").context("COMSPEC is not set")?);
        shell.raw_arg(format!(r#"/d /s /c ""{script}" chrome-extension://{EXTENSION_ID}/ --parent-window=0""#));
        let host = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut to_host, mut from_host) = host.stdin.zip(host.stdout).context("the host has no pipes")?;

        let (mut browser, mut parts) = (Value::Null, HashMap::<u64, String>::new());
        loop {
            let mut length = [0; 4];
            from_host.read_exact(&mut length).context("the host has ended")?;
            match serde_json::from_reader(BufReader::new(from_host.by_ref().take(u32::from_ne_bytes(length).into())))? {
                Frame::Part { client, text, last } => {
                    parts.entry(client).or_default().push_str(&text);
                    let Some(message) = last.then(|| parts.remove(&client)).flatten() else { continue };
                    for reply in replies(&serde_json::from_str(&message)?, &browser) {
                        for frame in Frame::split(client, &reply.to_string()) {
                            let json = serde_json::to_vec(&frame)?;
                            to_host.write_all(&[&(json.len() as u32).to_ne_bytes(), json.as_slice()].concat())?;
                        }
                    }
                }
                Frame::Closed { .. } => {}
                facts => browser = json!(facts),
            }
        }
    }

    fn replies(message: &Value, browser: &Value) -> Vec<Value> {
        let (id, echo) = (&message["id"], json!({ "browser": browser, "input": message["input"] }));
        match message["type"].as_str() {
            Some("hello") => {
                vec![json!({ "type": "welcome", "protocol": PROTOCOL_VERSION, "version": env!("CARGO_PKG_VERSION") })]
            }
            Some("run") => vec![
                json!({ "type": "output", "id": id, "stream": "stdout", "text": echo.to_string() }),
                json!({ "type": "done", "id": id, "status": 0, "failed": false, "lane": null, "cwd": "~" }),
            ],
            _ => Vec::new(),
        }
    }
}
