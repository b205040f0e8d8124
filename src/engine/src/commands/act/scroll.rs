use domshell_probe::{ScrollAround, Scrolled, Wheeled};
use domshell_protocol::Tier;

use super::scrollintoview::ScrollIntoView;
use crate::act::Action;
use crate::commands::prelude::*;

/// A bare number from here on is pixels: nobody scrolls by so many screens.
const FEWEST_PIXELS: f64 = 50.0;
const DIRECTIONS: [&str; 6] = ["down", "up", "left", "right", "top", "bottom"];

/// Scroll the page or a pane, or bring an element into view
#[derive(Parser)]
#[command(name = "scroll", override_usage = "scroll [OPTIONS] [down|up|left|right|top|bottom] [AMOUNT] [TARGET]")]
pub struct Scroll {
    /// The amount is screens (1), or pixels as 500px or from 50 on. A target alone is brought into view; with a
    /// direction, its pane is scrolled
    #[arg(num_args = 0..=3, value_name = "WORD")]
    words: Vec<String>,
    /// Scroll the pane at or around this element
    #[arg(short, long, value_name = "TARGET")]
    selector: Option<String>,
    /// Scroll the document, not the pane around the current directory
    #[arg(long)]
    window: bool,
}

impl Command for Scroll {
    const NEEDS: Needs = Needs::NAVIGATE;
    const EXAMPLES: &[&str] = &["scroll down 100px", "scroll bottom", "scroll see_also_heading"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let (mut direction, mut amount, mut target) = (None, None, self.selector.clone());
        for word in &self.words {
            let is_repeated = match (DIRECTIONS.iter().find(|way| way.eq_ignore_ascii_case(word)), parse_amount(word)) {
                (Some(way), _) => direction.replace(*way).is_some(),
                (_, Some(given)) => amount.replace(given).is_some(),
                _ => target.replace(word.clone()).is_some(),
            };
            if is_repeated {
                return Err(Error::Usage("give one direction, amount and target, as in `scroll down 500px`".into()));
            }
        }
        if let (None, None, None, Some(target)) = (direction, amount, &self.selector, target.clone()) {
            return ScrollIntoView { target }.run(cx).await;
        }
        let direction = direction.unwrap_or("down");
        let (size, in_pixels) =
            if matches!(direction, "top" | "bottom") { (1e8, true) } else { amount.unwrap_or((1.0, false)) };
        let mut place = cx.target_or_here(target.as_deref()).await?;
        if self.window {
            place = place.at(place.page.tree.root());
        } else if let Some(content) =
            place.dom().filter(|dom| dom.tag() == "iframe").and_then(|dom| dom.children().next())
        {
            place = place.at_element(content.element());
        }
        let how = ScrollAround {
            amount: if matches!(direction, "up" | "left" | "top") { -size } else { size },
            in_pixels,
            sideways: matches!(direction, "left" | "right"),
            whole_page: self.window,
            nearby: false,
        };
        let mut action = Action::begin(cx, &place).await?;
        action.will_act();
        action.mark_verified(true);
        let is_to_end = matches!(direction, "top" | "bottom");
        // The page's own scrollbar comes first, but a part's own wheel before a scrollbar around it.
        let is_page = place.is_root() || place.dom().is_some_and(|dom| dom.tag() == "html");
        // The wheel is real input, which may turn a picker too, so it takes the write tier.
        let mut scrolled = if is_page { place.ask(&how).await? } else { None };
        if scrolled.is_none() && !self.window && cx.grant().allows(Tier::Write) {
            match Box::pin(action.turn_wheel(&place, &how)).await? {
                Wheeled::AtEnd if !is_to_end => {
                    return Err(Error::NoMatch(format!("scroll: cannot go further {direction}")));
                }
                Wheeled::Moved | Wheeled::AtEnd => return action.finish("Scrolled by the wheel", Ok(())).await,
                Wheeled::Ignored => scrolled = place.ask(&how).await?,
            }
        }
        let Some(Scrolled { moved, at, end }) = scrolled else {
            return Err(Error::NoMatch("scroll: nothing to scroll that way; all of it is in view".into()));
        };
        if moved == 0 && !is_to_end {
            return Err(Error::NoMatch(format!("scroll: cannot go further {direction}: at {at} of {end} px")));
        }
        action.finish(&format!("Scrolled {moved} px, to {at} of {end}"), Ok(())).await
    }
}

/// The number, and whether it is pixels.
fn parse_amount(word: &str) -> Option<(f64, bool)> {
    let number: f64 =
        word.trim_end_matches("px").parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0)?;
    Some((number, word.ends_with("px") || number >= FEWEST_PIXELS))
}
