//! File choosers, which are caught before they open.

use crate::devtools::methods::{CallOn, InterceptChoosers, ResolveNode};
use crate::devtools::{EnablePage, Notice};
use crate::fault::Result;
use crate::{Event, Fault, FrameId, Tab};

const HAND_OVER: &str = "function () { dispatchEvent(new FocusEvent('domshell-chooser', { relatedTarget: this })) }";

/// The input whose chooser would have opened.
pub struct Chooser {
    session: Option<String>,
    /// `None` for a picker that a script has opened.
    node: Option<i64>,
}

impl Chooser {
    pub fn caught_in(event: &Event) -> Option<Self> {
        let Event::Devtools { session, notice: Notice::ChooserOpened(opened), .. } = event else { return None };
        Some(Self { session: session.clone(), node: opened.backend_node_id })
    }
}

impl Tab {
    pub async fn catch_choosers(&self, enabled: bool) {
        for session in self.sessions() {
            drop(self.devtools_in(session.as_deref(), EnablePage {}).await);
            drop(self.devtools_in(session.as_deref(), InterceptChoosers { enabled }).await);
        }
    }

    /// Until the action ends, the frame's `showOpenFilePicker` opens a file input's chooser.
    pub async fn stand_in_for_picker(&self, frame: FrameId) -> Result<()> {
        self.browser.inject(self.id, &[frame], "picker").await.map(drop)
    }

    /// Shows the input to the probe of its frame.
    pub async fn hand_over(&self, Chooser { session, node }: Chooser) -> Result<()> {
        let (session, node) = (session.as_deref(), node.ok_or(Fault::PickerWithoutInput)?);
        let input = self.devtools_in(session, ResolveNode { backend_node_id: node, ..ResolveNode::default() }).await?;
        let call = CallOn { object_id: &input, function_declaration: HAND_OVER, ..CallOn::default() };
        self.devtools_in(session, call).await.map(drop)
    }
}
