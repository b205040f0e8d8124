//! Takes an audit through a page's frames.

use domshell_browser::FrameId;
use domshell_probe::{Audit, AuditFrame, AuditJob, AuditPage, AuditScope, FrameToAudit, FramesToAudit, InnerAudit};
use domshell_tree::ElementRef;

use crate::commands::prelude::*;
use crate::fs::Target;

/// The audit of all that is in `target`, and each frame there that was left out, by its holder and with the reason.
pub async fn audit(target: &Target, tags: &[String]) -> Result<(Audit, Vec<(Target, String)>)> {
    if target.page.is_document {
        fail!("only a web page can be audited, not a PDF or a file; `open` one first");
    }
    let scope = if target.is_root() { AuditScope::Document } else { AuditScope::Element(target.element().id) };
    let mut walk = Walk { page: target, tags, skipped: Vec::new() };
    let job = walk.job(target.element().frame, target.frame(), scope).await?;
    Ok((target.tab.probe_with_axe(target.frame(), &AuditPage { job }).await?, walk.skipped))
}

struct Walk<'a> {
    page: &'a Target,
    tags: &'a [String],
    skipped: Vec<(Target, String)>,
}

impl Walk<'_> {
    /// Audits the frames within the one at `index` among the page's.
    async fn job(&mut self, index: usize, frame: FrameId, scope: AuditScope) -> Result<AuditJob> {
        let (mut inner, frames) = (Vec::new(), self.page.page.tree.dom().frames());
        if frames.iter().any(|it| it.owner.is_some_and(|owner| owner.frame == index)) {
            let question = FramesToAudit { scope: scope.clone() };
            for FrameToAudit { holder, scope } in self.page.tab.probe_with_axe(frame, &question).await? {
                let owner = ElementRef { frame: index, id: holder };
                match Box::pin(self.held_by(owner, scope)).await {
                    Ok(results) => inner.push(InnerAudit { holder, results }),
                    Err(reason) => self.skipped.push((self.page.at_element(owner), reason.to_string())),
                }
            }
        }
        Ok(AuditJob { frame: index, scope, tags: self.tags.to_vec(), inner })
    }

    async fn held_by(&mut self, owner: ElementRef, scope: AuditScope) -> Result<String> {
        let page = &self.page.page;
        let held =
            page.tree.dom().frames().iter().zip(&page.frames).enumerate().find(|(_, it)| it.0.owner == Some(owner));
        let Some((index, (held, id))) = held else { fail!("it has not loaded") };
        let (Ok(_), Some(frame)) = (&held.content, *id) else {
            fail!("{}", held.content.clone().err().unwrap_or_default())
        };
        let job = self.job(index, frame, scope).await?;
        self.page.tab.probe_with_axe(frame, &AuditFrame { job }).await
    }
}
