use domshell_filters::wording::{clipped, counted};
use domshell_inspect::rules::Effect;
use domshell_inspect::setup;

use super::settings::confirm;
use crate::commands::prelude::*;

/// Keep an init script out of the pages that load from now on
#[derive(Parser)]
#[command(name = "removeinitscript")]
pub struct RemoveInitScript {
    /// What `addinitscript` printed, the path given to --init-script, or react-devtools
    #[arg(required_unless_present = "all")]
    id: Option<String>,
    /// All of the lane's init scripts
    #[arg(long, conflicts_with = "id")]
    all: bool,
}

impl Command for RemoveInitScript {
    const NEEDS: Needs = Needs::WRITE;
    const EXAMPLES: &[&str] = &["removeinitscript --all", "removeinitscript $(addinitscript 'window.testing = true')"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let is_it =
            |effect: &Effect| matches!(effect, Effect::Script { id, .. } if self.all || self.id.as_ref() == Some(id));
        match (setup::remove(cx.inspector(), &cx.lane(), is_it).await?, &self.id) {
            (0, Some(id)) => fail!("this lane has no init script '{}'; `set` lists them", clipped(id, 80)),
            (count, _) => confirm(cx, &format!("Removed {}", counted(count, "init script"))),
        }
    }
}
