//! What the page's own timing knows. Times are in milliseconds.

use serde::{Serialize, Serializer};

methods! {
    Method timedRequests: TimedRequests -> Vec<TimedRequest>;
    /// When the navigation to this document started, since the Unix epoch.
    Method pageBegan: PageBegan -> f64;
    /// `paints` says that the page paints even in the background.
    Method vitals: MeasureVitals { paints: bool } -> Vitals;
}

shapes! {
    pub struct TimedRequest {
        pub url: String,
        /// The address of the document that asked.
        pub document: String,
        pub kind: String,
        pub method: Option<String>,
        pub status: Option<u64>,
        pub size: Option<f64>,
        pub mime_type: Option<String>,
        pub started: f64,
        pub duration: f64,
    }

    pub struct Vitals {
        pub url: String,
        pub ttfb: Option<u64>,
        pub fcp: Option<u64>,
        pub lcp: Option<u64>,
        pub lcp_element: Option<String>,
        #[serde(serialize_with = "shortest")]
        pub cls: Option<f64>,
        #[serde(serialize_with = "shortest")]
        pub inp: Option<f64>,
        pub hydration: Option<u64>,
    }
}

/// A whole number would print as `12.0`.
fn shortest<S: Serializer>(number: &Option<f64>, out: S) -> Result<S::Ok, S::Error> {
    match number {
        Some(whole) if whole.fract() == 0.0 => out.serialize_i64(*whole as i64),
        other => other.serialize(out),
    }
}
