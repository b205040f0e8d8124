//! Commands that watch or bend a page's requests, scripts and surroundings.

mod loading;
mod messages;
pub mod saving;
mod settings;

crate::command::commands! { "Inspecting":
    network::Network,
    set::Set,
    console::Console,
    errors::Errors,
    vitals::Vitals,
    a11y::A11y,
    clipboard::Clipboard,
    webmcp::WebMcp,
    react::React,
    addinitscript::AddInitScript,
    removeinitscript::RemoveInitScript,
    pdf::Pdf,
    record::Record,
    trace::Trace,
    profiler::Profiler,
    inspect::Inspect,
}
