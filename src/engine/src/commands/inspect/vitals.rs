use std::time::Duration;

use domshell_browser::TOP_FRAME;
use domshell_filters::wording::clipped;
use domshell_probe::MeasureVitals;
use serde_json::json;

use super::loading::load;
use crate::commands::browse::force::Force;
use crate::commands::prelude::*;

/// Each measure with its unit, and the values up to which it counts as good and as fair.
const MEASURES: [(&str, &str, f64, f64); 5] = [
    ("ttfb", " ms", 800.0, 1800.0),
    ("fcp", " ms", 1800.0, 3000.0),
    ("lcp", " ms", 2500.0, 4000.0),
    ("cls", "", 0.1, 0.25),
    ("inp", " ms", 200.0, 500.0),
];

/// Measure the page's Web Vitals: TTFB, FCP, LCP, CLS and INP
#[derive(Parser)]
#[command(name = "vitals")]
pub struct Vitals {
    /// Load this page first; without it, the current page's load is measured
    url: Option<String>,
    #[command(flatten)]
    force: Force,
}

impl Command for Vitals {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const EXAMPLES: &[&str] = &["vitals", "vitals $(get url) --json | jq .lcp"];

    fn needs(&self) -> Needs {
        if self.url.is_some() { Needs::NAVIGATE } else { Self::NEEDS }
    }

    fn deadline(&self) -> Option<Duration> {
        Some(Duration::from_secs(60))
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let tab = match &self.url {
            Some(url) => load(cx, "vitals", url, self.force).await?,
            None => cx.current_tab().await?,
        };
        let vitals = json!(tab.probe(TOP_FRAME, &MeasureVitals { paints: tab.is_attached() }).await?);
        if cx.wants_json() {
            return cx.print_json(&vitals);
        }
        for (name, unit, good, fair) in MEASURES {
            let reading = match vitals[name].as_f64() {
                None if name == "inp" => "none: nothing has been clicked or typed".into(),
                None => "none: the page was hidden or empty as it loaded; `vitals URL` loads it as if in front".into(),
                Some(value) if value <= good => format!("{value}{unit} (good)"),
                Some(value) if value <= fair => format!("{value}{unit} (needs improvement)"),
                Some(value) => format!("{value}{unit} (poor)"),
            };
            let element = vitals["lcpElement"].as_str().filter(|_| name == "lcp");
            let element = element.map(|element| format!(" {}", clipped(element, 100))).unwrap_or_default();
            cx.println(format_args!("{:4} {reading}{element}", name.to_uppercase()))?;
        }
        vitals["hydration"].as_f64().map_or(Ok(()), |time| cx.println(format_args!("React hydrated at {time} ms")))
    }
}
