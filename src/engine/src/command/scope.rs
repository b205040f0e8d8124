//! A caller, with what the engine keeps for their commands.

use std::ops::Deref;
use std::rc::Rc;

use domshell_browser::PerTab;
use domshell_filters::wording::quoted;
use domshell_inspect::Inspector;
use domshell_protocol::{Grant, RunOptions, Tier};
use domshell_session::error::Result;
use domshell_session::lanes::{Lane, PerLane};
use domshell_session::oversight::Place;
use domshell_session::reach::Tab;
use domshell_session::{Caller, JobTabs, Mandate};
use domshell_tree::pick::Use;

use super::{Chain, Mishaps, Registry};
use crate::fs::{LastView, Listed, Refs, Resolver, Target};
use crate::input::Devices;
use crate::script::Journal;

/// What all commands share, whoever runs them.
pub struct Toolkit {
    pub commands: Registry,
    pub inspector: Rc<Inspector>,
    pub refs: Rc<Refs>,
    pub devices: PerTab<Devices>,
    pub views: PerTab<LastView>,
    pub journals: PerLane<Journal>,
}

/// Dereferences to its [`Caller`], which reaches the lane and its tabs.
pub struct Scope {
    caller: Caller,
    pub toolkit: Rc<Toolkit>,
    /// One for the whole call.
    listed: Rc<Listed>,
    pub chain: Rc<Chain>,
    pub mishaps: Rc<Mishaps>,
    /// The local agent's model reads the output, so the client's terminal and `--json` do not shape it.
    is_for_model: bool,
}

impl Deref for Scope {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.caller
    }
}

impl Scope {
    pub fn new(caller: Caller, toolkit: &Rc<Toolkit>) -> Rc<Self> {
        let (listed, chain, mishaps) = Default::default();
        Rc::new(Self { caller, toolkit: toolkit.clone(), listed, chain, mishaps, is_for_model: false })
    }

    pub fn caller(&self) -> &Caller {
        &self.caller
    }

    pub fn under(&self, mandate: Mandate) -> Rc<Self> {
        self.with(self.caller.under(mandate))
    }

    pub fn subshell(&self) -> Rc<Self> {
        self.with(self.caller.subshell())
    }

    /// With a chain of its own, since others act meanwhile.
    pub fn in_job(&self, job: &Rc<JobTabs>) -> Rc<Self> {
        Rc::new(Self { chain: Rc::default(), ..self.copy(self.caller.in_job(job)) })
    }

    pub fn narrowed(&self, grant: &Grant) -> Rc<Self> {
        self.with(self.caller.narrowed(grant))
    }

    pub fn in_lane(&self, lane: Rc<Lane>) -> Rc<Self> {
        self.with(self.caller.in_lane(lane))
    }

    /// For one call of the local agent's model, which is reported as a client's call would be.
    pub fn for_model(&self) -> Rc<Self> {
        Rc::new(Self { chain: Rc::default(), is_for_model: true, ..self.copy(self.caller.narrowed(self.grant())) })
    }

    /// What the reader of the output has asked for.
    pub fn reader_options(&self) -> Option<&RunOptions> {
        Some(&self.call.options).filter(|_| !self.is_for_model)
    }

    fn with(&self, caller: Caller) -> Rc<Self> {
        Rc::new(self.copy(caller))
    }

    fn copy(&self, caller: Caller) -> Self {
        let (listed, chain, mishaps) = (self.listed.clone(), self.chain.clone(), self.mishaps.clone());
        Self { caller, toolkit: self.toolkit.clone(), listed, chain, mishaps, is_for_model: self.is_for_model }
    }

    pub fn inspector(&self) -> &Rc<Inspector> {
        &self.toolkit.inspector
    }

    pub fn resolver(&self) -> Resolver<'_> {
        let acting = self.mandate.needs.highest() >= Tier::Write;
        Resolver {
            caller: &self.caller,
            refs: &self.toolkit.refs,
            listed: &self.listed,
            acting,
            purpose: Use::Look,
            within: None,
            patient_until: 0.0,
            is_exact: false,
            frozen: None,
            trail: None,
        }
    }

    /// The root of the tab's page as it is now.
    pub async fn read_page(&self, tab: &Tab) -> Result<Target> {
        self.resolver().read_page(tab).await
    }

    /// The root of the page as it was just before the last action in the tab.
    pub fn page_before(&self, tab: &Tab) -> Option<Target> {
        self.baseline(tab).map(|page| Target::root(tab, page, &self.toolkit.refs))
    }

    /// With `--confirm`, asks the user about this very element.
    pub async fn confirm_element(&self, target: &Target) -> Result<()> {
        if !self.needs_confirming() {
            return Ok(());
        }
        let label = target.own_node().map(|node| node.label()).filter(|label| !label.is_empty());
        let label = label.map(|label| format!(" {}", quoted(label, 60))).unwrap_or_default();
        // Its row or card tells it from its twins.
        let around = target.node().parent().filter(|outer| outer.parent().is_some()).map(|outer| outer.path());
        let around = around.map(|path| format!(" in {path}")).unwrap_or_default();
        let element = (!target.is_root()).then(|| format!("{}{label}{around}", target.name()));
        self.confirm(vec![Place::tab(&target.tab.info().await?).at(element)]).await
    }
}
