//! Asks Chrome for its own accessibility tree of each frame, to compare ours with.

use std::time::Duration;

use domshell_tree::Tree;
use domshell_tree::oracle::{Breadth, Comparison};

use super::World;
use crate::devtools::methods::GetAxTree;
use crate::fault::Result;
use crate::{Fault, Tab};

const ANSWER_LIMIT: Duration = Duration::from_secs(30);

impl Tab {
    pub async fn compare_with_chrome(&self, tree: &Tree, breadth: Breadth) -> Result<Comparison> {
        self.attach().await?;
        let mut comparison = Comparison::default();
        for (index, frame) in tree.dom().frames().iter().enumerate() {
            let Ok(capture) = &frame.content else { continue };
            let world = World::of(self, capture.document_id()).await.ok_or(Fault::PageChanged)?;
            let (session, get_tree) = (world.session.as_deref(), GetAxTree { frame_id: &world.frame });
            comparison.add_frame(tree, index, &self.devtools_within(ANSWER_LIMIT, session, get_tree).await?, breadth);
        }
        Ok(comparison)
    }
}
