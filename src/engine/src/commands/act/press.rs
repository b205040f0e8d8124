use crate::act::{Action, keyboard};
use crate::commands::prelude::*;
use crate::input::{Chord, Modifiers};

/// Press a key where the focus is
///
/// ControlOrMeta is Meta (Command) on a Mac, and Control elsewhere. Control with a, c, x, v or z selects all, copies,
/// cuts, pastes or undoes on a Mac too.
#[derive(Parser)]
#[command(name = "press", visible_alias = "key")]
pub struct Press {
    /// Enter, Tab, Escape, ArrowDown, F2, one character, or a chord such as Control+a
    key: Chord,
    /// Keys to hold, such as ctrl,shift
    #[arg(long, value_name = "KEYS")]
    modifiers: Option<Modifiers>,
    /// Changes nothing: keys are real in a background tab too
    #[arg(long, hide = true)]
    activate: bool,
}

impl Command for Press {
    const NEEDS: Needs = Needs::WRITE;
    const SUBJECT: Subject = Subject::Found;
    const EXAMPLES: &[&str] = &["press Tab", "focus name_input; press Control+a", "press ControlOrMeta+k"];

    async fn run(mut self, cx: &mut Context<'_>) -> Result<()> {
        self.key.modifiers = self.key.modifiers.with(self.modifiers.unwrap_or_default());
        let focus = keyboard::focused(cx).await?;
        cx.trail.borrow_mut().push((String::new(), Use::Look, focus.clone()));
        let mut action = Action::begin(cx, &focus).await?;
        action.tell_focus();
        let chord = action.adapt(&self.key, &focus).await;
        let outcome = action.press_key(&chord).await;
        action.finish(&format!("Pressed: {chord}"), outcome).await
    }
}
