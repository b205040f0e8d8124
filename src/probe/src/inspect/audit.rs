//! An accessibility audit by axe-core. Each frame is audited by itself, the inner ones first.

use crate::ElementId;

methods! {
    /// The other methods need it, and it is put into a frame only for them.
    Method hasAxe: HasAxe -> bool;
    Method framesToAudit: FramesToAudit { scope: AuditScope } -> Vec<FrameToAudit>;
    /// Gives what the frame around this one takes as [`InnerAudit::results`].
    Method auditFrame: AuditFrame { job: AuditJob } -> String;
    /// For the outermost frame of an audit.
    Method auditPage: AuditPage { job: AuditJob } -> Audit;
}

shapes! {
    pub enum AuditScope {
        Document,
        Element(ElementId),
        /// From [`FrameToAudit`].
        Context(String),
    }

    pub struct FrameToAudit {
        pub holder: ElementId,
        pub scope: AuditScope,
    }

    pub struct AuditJob {
        /// The frame's number in each [`Flaw`].
        pub frame: usize,
        pub scope: AuditScope,
        /// None stands for axe's usual rules.
        pub tags: Vec<String>,
        pub inner: Vec<InnerAudit>,
    }

    pub struct InnerAudit {
        pub holder: ElementId,
        pub results: String,
    }

    pub struct Audit {
        pub axe_version: String,
        pub violations: Vec<Finding>,
        /// Those that take a person to judge.
        pub incomplete: Vec<Finding>,
        pub passes: usize,
        pub inapplicable: usize,
    }

    /// One rule, and the elements that break it.
    pub struct Finding {
        pub id: String,
        pub impact: String,
        pub help: String,
        pub help_url: String,
        pub tags: Vec<String>,
        pub flaws: Vec<Flaw>,
    }

    pub struct Flaw {
        pub frame: usize,
        pub element: ElementId,
        /// For each frame on the way, a selector for each shadow root on the way.
        pub selectors: Vec<Vec<String>>,
        pub html: String,
        pub summary: String,
    }
}
