//! Commands that watch or bend a page's requests, scripts and surroundings.

mod messages;
pub mod saving;
mod settings;

crate::command::commands! { "Inspecting":
    network::Network,
    set::Set,
    console::Console,
    errors::Errors,
    vitals::Vitals,
    react::React,
    addinitscript::AddInitScript,
    removeinitscript::RemoveInitScript,
    pdf::Pdf,
    record::Record,
    trace::Trace,
    profiler::Profiler,
    inspect::Inspect,
}
