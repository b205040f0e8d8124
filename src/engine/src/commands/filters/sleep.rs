use std::time::Duration;

use crate::commands::prelude::*;

/// Wait for a time. To wait for a page, `wait` is faster and surer
#[derive(Parser)]
#[command(name = "sleep")]
pub struct Sleep {
    /// Seconds, or a number with ms, s, m or h
    #[arg(required = true, value_parser = duration)]
    time: Vec<Duration>,
}

impl Command for Sleep {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["sleep 0.1"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        cx.engine.sleep(self.time.iter().sum::<Duration>().min(LONGEST)).await;
        Ok(())
    }
}

/// A browser's timers fire at once when set for much longer.
const LONGEST: Duration = Duration::from_secs(24 * 24 * 3600);

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds =
        units.iter().find_map(|(unit, seconds)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * seconds));
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.map(|time| time.min(LONGEST)).ok_or("give a number of seconds, such as 0.5")
}
