use clap::Subcommand;

use crate::act::{Action, Point};
use crate::commands::prelude::*;
use crate::input::{Button, Motion};

/// Use the mouse by coordinates, as on a canvas or a map
#[derive(Parser)]
#[command(name = "mouse")]
pub struct Mouse {
    #[command(subcommand)]
    step: Step,
}

#[derive(Subcommand)]
enum Step {
    /// Move to a point, in CSS pixels from the top left of the viewport
    Move {
        #[arg(value_parser = pixels)]
        x: f64,
        #[arg(value_parser = pixels)]
        y: f64,
    },
    /// Press a button
    Down {
        #[arg(value_enum, default_value_t)]
        button: Button,
    },
    /// Release a button
    Up {
        #[arg(value_enum, default_value_t)]
        button: Button,
    },
    /// Turn the wheel by pixels; a negative number goes up or left
    #[command(allow_negative_numbers = true)]
    Wheel {
        #[arg(value_parser = pixels, default_value = "100")]
        down: f64,
        #[arg(value_parser = pixels, default_value = "0")]
        right: f64,
    },
}

impl Command for Mouse {
    const NEEDS: Needs = Needs::WRITE;
    const SUBJECT: Subject = Subject::Found;
    const EXAMPLES: &[&str] = &["mouse move 100 200; mouse down; mouse up", "mouse wheel 100"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let (motion, headline) = match self.step {
            Step::Move { x, y } => (Motion::Move(Point { x, y }), format!("Moved the mouse to {x},{y}")),
            Step::Down { button } => (Motion::Down(button, 1), "Pressed the mouse button".into()),
            Step::Up { button } => (Motion::Up(button, 1), "Released the mouse button".into()),
            Step::Wheel { down, right } => (Motion::Wheel(Point { x: right, y: down }), "Turned the wheel".into()),
        };
        let mut action = Action::begin(cx, &cx.read_page(&cx.current_tab().await?).await?).await?;
        // Scrolling and drawing do not show in the tree.
        action.mark_verified(true);
        let outcome = action.use_mouse(motion).await;
        action.finish(&headline, outcome).await
    }
}

fn pixels(word: &str) -> Result<f64, &'static str> {
    word.parse().ok().filter(|number: &f64| number.abs() < 1e7).ok_or("not a number of pixels")
}
