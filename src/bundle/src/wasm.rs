//! Compiles the wasm modules, binds them to JavaScript and, for a release, shrinks the engine.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;

use crate::run;

const WASM_TARGET: &str = "wasm32-unknown-unknown";
const ENGINE: &str = "engine";

/// The name of each module, and its package.
const MODULES: [(&str, &str); 4] =
    [(ENGINE, "domshell-web"), ("converter", "domshell-converter"), ("jq", "domshell-jq"), ("panel", "domshell-panel")];

/// These take seconds and rewrite no function. `-Oz` takes a minute and a half to save 5% more.
const WASM_OPT_PASSES: &[&str] =
    &["--duplicate-function-elimination", "--reorder-functions", "--memory-packing", "--remove-unused-module-elements"];

/// Leaves `NAME.wasm`, `NAME.js` and `NAME.d.ts` in `bindings` for each module.
pub fn build(root: &Path, target: &Path, is_release: bool, bindings: &Path) -> Result<()> {
    let (profile, folder) = if is_release { ("small", "small") } else { ("dev", "debug") };
    compile(root, target, profile)?;
    if bindings.exists() {
        fs::remove_dir_all(bindings)?;
    }
    for (name, package) in MODULES {
        let compiled = target.join(WASM_TARGET).join(folder).join(package.replace('-', "_")).with_extension("wasm");
        let module = bindings.join(name).with_extension("wasm");
        Bindgen::new()
            .input_path(compiled)
            .out_name(name)
            .web(true)?
            .typescript(true)
            .reset_state_function(true)
            .omit_default_module_path(true)
            .remove_name_section(is_release)
            .generate(bindings)?;
        fs::rename(bindings.join(format!("{name}_bg.wasm")), &module)?;
        // The others load seldom, so they are not worth the time.
        if is_release && name == ENGINE {
            shrink(root, &module)?;
        }
    }
    Ok(())
}

fn compile(root: &Path, target: &Path, profile: &str) -> Result<()> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root).args(["build", "--locked", "--target", WASM_TARGET, "--profile", profile]);
    cargo.args(MODULES.iter().flat_map(|(_, package)| ["--package", package]));
    run(
        cargo.arg("--target-dir").arg(target),
        &format!("if the target is missing, run `rustup target add {WASM_TARGET}`"),
    )
}

fn shrink(root: &Path, module: &Path) -> Result<()> {
    let mut wasm_opt = Command::new("node");
    wasm_opt.arg(root.join("www/node_modules/binaryen/bin/wasm-opt")).args(WASM_OPT_PASSES);
    run(wasm_opt.arg(module).arg("--output").arg(module), "its messages above say why")
}
