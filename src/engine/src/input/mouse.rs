//! Where the mouse is, and which button it holds.

use std::cell::Cell;

use clap::ValueEnum;
use domshell_browser::devtools::{MouseButton, MouseEvent, MouseKind};
use domshell_probe::Point;

use super::{Modifiers, System};

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Button {
    #[default]
    Left,
    Right,
    Middle,
}

#[derive(Clone, Copy)]
pub enum Motion {
    Move(Point),
    /// With the number of this click in a series.
    Down(Button, u8),
    Up(Button, u8),
    Wheel(Point),
}

#[derive(Default)]
pub struct Mouse {
    at: Cell<Point>,
    held: Cell<MouseButton>,
}

impl From<Button> for MouseButton {
    fn from(button: Button) -> Self {
        match button {
            Button::Left => Self::Left,
            Button::Right => Self::Right,
            Button::Middle => Self::Middle,
        }
    }
}

impl Mouse {
    pub fn at(&self) -> Point {
        self.at.get()
    }

    /// Makes the motion, and gives the event that tells of it. `system` is the browser's own.
    pub fn make(&self, motion: Motion, modifiers: Modifiers, system: System) -> MouseEvent {
        let (kind, button, click_count, wheel) = match motion {
            Motion::Move(point) => {
                self.at.set(point);
                (MouseKind::MouseMoved, self.held.get(), 0, None)
            }
            Motion::Down(button, count) => {
                self.held.set(button.into());
                (MouseKind::MousePressed, button.into(), count, None)
            }
            Motion::Up(button, count) => {
                self.held.take();
                (MouseKind::MouseReleased, button.into(), count, None)
            }
            Motion::Wheel(by) => (MouseKind::MouseWheel, MouseButton::None, 0, Some((by.x, by.y))),
        };
        let (Point { x, y }, held, (delta_x, delta_y)) = (self.at(), self.held.get(), wheel.unzip());
        let force = if held == MouseButton::None { 0.0 } else { 0.5 };
        let modifiers = if button == MouseButton::Left { modifiers.for_click(system) } else { modifiers };
        MouseEvent {
            kind,
            x,
            y,
            button,
            buttons: held as u8,
            click_count,
            delta_x,
            delta_y,
            force,
            modifiers: modifiers.bits(),
        }
    }
}
