//! Lengths of time, as `sleep` and `watch` take them.

use std::time::Duration;

/// JavaScript's timers fire at once when set for much longer.
pub const LONGEST: Duration = Duration::from_secs(24 * 24 * 3600);

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds =
        units.iter().find_map(|(unit, seconds)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * seconds));
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.map(|time| time.min(LONGEST)).ok_or("give a number of seconds, such as 0.5")
}
