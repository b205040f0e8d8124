use crate::act::{Action, keyboard};
use crate::commands::prelude::*;
use crate::input::Chord;

/// Press a key and hold it until `keyup`
#[derive(Parser)]
#[command(name = "keydown")]
pub struct Keydown {
    /// Such as Shift, ArrowDown or a
    key: Chord,
}

impl Command for Keydown {
    const NEEDS: Needs = Needs::WRITE;
    const SUBJECT: Subject = Subject::Found;
    const EXAMPLES: &[&str] = &["keydown Shift; press Tab; keyup Shift"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let mut action = Action::begin(cx, &keyboard::focused(cx).await?).await?;
        let outcome = action.hold(&self.key, true).await;
        action.finish(&format!("Holding: {}", self.key), outcome).await
    }
}
