use clap::ValueEnum;
use domshell_probe::{BoxOf, MatchesState};
use domshell_tree::Toggle;
use serde_json::json;

use crate::commands::prelude::*;
use crate::fs::Target;

/// Print true or false; false also gives status 1
#[derive(Parser)]
#[command(name = "is")]
pub struct Is {
    state: State,
    target: String,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(super) enum State {
    Visible,
    Hidden,
    Enabled,
    Disabled,
    Checked,
    Selected,
    Expanded,
    Editable,
    Focused,
}

impl Command for Is {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const PURPOSE: Option<Use> = Some(Use::Look);
    const EXAMPLES: &[&str] =
        &["is visible send_btn", "is checked newsletter_chk", "is enabled send_btn && echo ready"];

    fn purpose(&self) -> Option<Use> {
        self.state.purpose()
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let (holds, reason) = match cx.target(&self.target).await {
            Ok(target) => (self.state.holds(&target).await?, String::new()),
            // What is hidden has no name, so it cannot be told from what is not there.
            Err(Error::NotFound(reason)) if matches!(self.state, State::Visible | State::Hidden) => {
                (self.state == State::Hidden, reason)
            }
            Err(error) => return Err(error),
        };
        if cx.wants_json() {
            cx.print_json(&json!({ self.state.describe(true): holds }))?;
        } else {
            cx.println(holds)?;
        }
        if holds { Ok(()) } else { Err(Error::NoMatch(reason)) }
    }
}

impl State {
    pub(super) fn purpose(self) -> Option<Use> {
        match self {
            // That it is not there is an answer, and is given at once.
            Self::Visible | Self::Hidden => None,
            Self::Checked => Some(Use::Tick),
            Self::Editable => Some(Use::Text),
            _ => Some(Use::Click),
        }
    }

    /// The word for an element that has this state, or lacks it.
    pub(super) fn describe(self, holds: bool) -> String {
        let name = format!("{self:?}").to_lowercase();
        match self {
            _ if holds => name,
            Self::Visible => "hidden".into(),
            Self::Enabled => "disabled".into(),
            Self::Checked => "unchecked".into(),
            _ => format!("not {name}"),
        }
    }

    pub(super) async fn holds(self, target: &Target) -> Result<bool> {
        let states = target.own_node().map(|node| node.states()).unwrap_or_default();
        let matches = async |selector: &str| target.ask(&MatchesState { selector: selector.into() }).await;
        let lacks =
            |what: &str| Error::Failed(format!("{} cannot be {what}; `cat` shows its role and states", target.name()));
        Ok(match self {
            Self::Visible | Self::Hidden => {
                let area = target.ask(&BoxOf).await?;
                let has_area = area.is_some_and(|[_, _, width, height]| width > 0.0 && height > 0.0);
                (has_area && target.is_shown().await) == (self == Self::Visible)
            }
            Self::Enabled | Self::Disabled => {
                (states.disabled || matches(":disabled").await?) == (self == Self::Disabled)
            }
            // A checkbox is often hidden behind a drawn one, and then has no node.
            Self::Checked if !target.has_node() && matches("[type=checkbox], [type=radio]").await? => {
                matches(":checked").await?
            }
            Self::Checked => target.tick().await?.ok_or_else(|| lacks("checked"))? == Toggle::On,
            Self::Selected => states.selected.unwrap_or_default(),
            Self::Expanded => states.expanded.ok_or_else(|| lacks("expanded"))?,
            Self::Editable => states.editable && !states.disabled && !states.readonly,
            Self::Focused => states.focused,
        })
    }
}
