//! The processes that the command line runs under, by which the engine keeps jobs that run at once apart.

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

const MOST_ANCESTORS: usize = 12;

/// The nearest first. This process counts only if it stays for several calls.
pub fn ancestry(stays: bool) -> Vec<String> {
    let mut system = System::new();
    let mut next = sysinfo::get_current_pid().ok();
    let names = std::iter::from_fn(|| {
        let (name, parent) = look_up(&mut system, next?)?;
        next = parent;
        Some(name)
    });
    names.skip(usize::from(!stays)).take(MOST_ANCESTORS).collect()
}

pub fn any_running(names: &[String]) -> bool {
    let mut system = System::new();
    names.iter().any(|name| {
        let pid = name.split('@').next().and_then(|pid| pid.parse().ok());
        pid.and_then(|pid| look_up(&mut system, pid)).is_some_and(|(running, _)| running == *name)
    })
}

/// A running process's name and its parent. The start time is part of the name, because ids are given out again.
fn look_up(system: &mut System, pid: Pid) -> Option<(String, Option<Pid>)> {
    let only_basics = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, only_basics);
    let process = system.process(pid).filter(|process| process.status() != sysinfo::ProcessStatus::Zombie)?;
    Some((format!("{pid}@{}", process.start_time()), process.parent()))
}
