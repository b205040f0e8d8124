use crate::act::{Action, keyboard};
use crate::commands::prelude::*;
use crate::input::Chord;

/// Release a key that `keydown` holds
#[derive(Parser)]
#[command(name = "keyup")]
pub struct Keyup {
    /// Such as Shift, ArrowDown or a
    key: Chord,
}

impl Command for Keyup {
    const NEEDS: Needs = Needs::WRITE;
    const SUBJECT: Subject = Subject::Found;
    const EXAMPLES: &[&str] = &["keyup Shift"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let mut action = Action::begin(cx, &keyboard::focused(cx).await?).await?;
        let outcome = action.hold(&self.key, false).await;
        action.finish(&format!("Released: {}", self.key), outcome).await
    }
}
