//! Assembles the unpacked extension: `bundle PROFILE OUT_DIR`.
//!
//! Both `build.sh` and `cargo install` come through here, so they make the same extension.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

mod wasm;

fn main() -> Result<()> {
    let args: Vec<_> = env::args().skip(1).collect();
    let (is_release, out) = match args.as_slice() {
        [profile, out] if profile == "dev" || profile == "release" => (profile == "release", out),
        _ => bail!("usage: bundle dev|release OUT_DIR"),
    };
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let target =
        std::path::absolute(env::var_os("CARGO_TARGET_DIR").map_or_else(|| root.join("target"), PathBuf::from))?;
    let (out, bindings) = (std::path::absolute(out)?, target.join("bindings"));

    install_packages(&root.join("www"))?;
    wasm::build(&root, &target, is_release, &bindings)?;
    let mut bundler = Command::new("node");
    bundler.arg(root.join("www/bundle.js")).arg(bindings).arg(out);
    run(&mut bundler, "install Node.js 20 or later")
}

fn install_packages(www: &Path) -> Result<()> {
    let modified = |file: &str| fs::metadata(www.join(file)).and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") >= modified("package-lock.json") {
        return Ok(());
    }
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    run(npm.args(["ci", "--ignore-scripts"]).current_dir(www), "install Node.js 20 or later, with npm")
}

fn run(command: &mut Command, advice: &str) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot start {program}; {advice}"))?;
    ensure!(status.success(), "{program} failed; {advice}");
    Ok(())
}
