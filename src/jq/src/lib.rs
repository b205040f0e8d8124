//! The entry point of the worker that runs jq programs.

use std::alloc::System;

use cap::Cap;
use wasm_bindgen::prelude::*;

/// A jq worker shares its process with the engine, which would die with it.
const JQ_MEMORY_BYTES: usize = 512 << 20;

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, JQ_MEMORY_BYTES);

/// Takes a job and returns its report, both as JSON. It traps when the program outgrows the stack or the memory.
#[wasm_bindgen(js_name = runJq)]
pub fn run_jq(job: &str) -> Result<String, JsError> {
    Ok(serde_json::to_string(&domshell_filters::jq::run(&serde_json::from_str(job)?))?)
}
