//! The processes that this one runs under.

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

use crate::system::Variables;

const MOST_ANCESTORS: usize = 12;

/// Names by which the engine keeps jobs that run at once apart. This process counts only if it stays for several calls.
pub fn ancestry(stays: bool) -> Vec<String> {
    lineage(basics(), unique_name).skip(usize::from(!stays)).take(MOST_ANCESTORS).collect()
}

pub fn any_running(names: &[String]) -> bool {
    let mut system = System::new();
    names.iter().any(|name| {
        let pid = name.split('@').next().and_then(|pid| pid.parse().ok());
        pid.and_then(|pid| look_up(&mut system, pid, basics())).is_some_and(|process| unique_name(process) == *name)
    })
}

/// The nearest first.
pub fn ancestor_programs() -> impl Iterator<Item = String> {
    lineage(basics(), |process| process.name().to_string_lossy().into_owned()).skip(1).take(MOST_ANCESTORS)
}

/// The nearest first. Another user's process has none.
pub fn ancestor_variables() -> impl Iterator<Item = Variables> {
    let variables = |process: &Process| {
        let pairs = process.environ().iter().filter_map(|pair| pair.to_str()?.split_once('='));
        pairs.map(|(name, value)| (name.to_owned(), value.into())).collect()
    };
    lineage(basics().with_environ(UpdateKind::Always), variables).skip(1).take(MOST_ANCESTORS)
}

/// A fact about this process, then about its parent, and so on.
fn lineage<T>(details: ProcessRefreshKind, fact: impl Fn(&Process) -> T) -> impl Iterator<Item = T> {
    let (mut system, mut next) = (None, sysinfo::get_current_pid().ok());
    std::iter::from_fn(move || {
        let process = look_up(system.get_or_insert_with(System::new), next?, details)?;
        next = process.parent();
        Some(fact(process))
    })
}

/// The start time is part of it, because ids are given out again.
fn unique_name(process: &Process) -> String {
    format!("{}@{}", process.pid(), process.start_time())
}

fn basics() -> ProcessRefreshKind {
    ProcessRefreshKind::nothing().without_tasks()
}

fn look_up(system: &mut System, pid: Pid, details: ProcessRefreshKind) -> Option<&Process> {
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, details);
    system.process(pid).filter(|process| process.status() != ProcessStatus::Zombie)
}
