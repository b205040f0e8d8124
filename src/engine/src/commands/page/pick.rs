use std::time::Duration;

use domshell_browser::Event;
use domshell_probe::{Attend, Banner, Deed, Duty, Report, StopAttending};
use domshell_protocol::ClientKind;
use domshell_session::oversight::{answer_deadline, describe};
use domshell_session::person::Attendance;
use domshell_tree::pick;
use serde_json::json;

use crate::commands::prelude::*;
use crate::fs::{Form, Target};
use crate::record::purpose_of;

/// For the rest of the click, which the page must not get either.
const RELEASE: Duration = Duration::from_millis(60);

/// Let the user point at an element, and print its target
///
/// The page does not get the click. Into a pipe or `$(…)` it prints the element's ref, as in `text $(pick)`.
#[derive(Parser)]
#[command(name = "pick")]
pub struct Pick {
    /// What to point at
    message: Vec<String>,
}

impl Command for Pick {
    const NEEDS: Needs = Needs::READ;
    const TAKES_JSON: bool = true;
    const GUARDS_WHAT_FOLLOWS: bool = true;
    const EXAMPLES: &[&str] = &["pick 'the price' || echo nobody pointed"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        cx.check_person_is_there()?;
        let tab = cx.current_tab().await?;
        cx.read_page(&tab).await?;
        let wanted = if self.message.is_empty() { "an element".into() } else { self.message.join(" ") };
        let title = if cx.is_person() { "Pick:".into() } else { format!("{} asks:", describe(&cx.call.client)) };
        let banner = Banner { title, text: cx.for_person(&format!("Click {wanted}")), buttons: vec!["Cancel".into()] };
        let mut attendance = cx.attend(&tab, Attend { duty: Duty::Pick, banner }).await?;
        cx.call.progress("Click an element in the page; Esc cancels");
        let waiting = Box::pin(pointed_at(cx, tab.id, &mut attendance));
        let target = match cx.call.client.hello.kind {
            ClientKind::Mcp => {
                let left = Duration::from_millis((answer_deadline(cx) - cx.clock().now()) as u64);
                let Some(target) = cx.clock().within(left, waiting).await else {
                    fail!("the user did not point in time; tell them, then `pick` again")
                };
                target
            }
            ClientKind::Cli | ClientKind::Panel => waiting.await,
        }?;
        cx.clock().sleep(RELEASE).await;
        drop(attendance);
        drop(target.tab.probe(target.frame(), &StopAttending).await);
        let naming = Box::pin(cx.scope.resolver().naming(&target, purpose_of(&target), Form::Any)).await;
        let reference = target.reference();
        match naming {
            naming if cx.wants_json() => {
                let (word, place) = naming.map_or((reference.to_string(), None), |it| (it.word, it.place));
                let path = target.paths(cx)(target.node());
                cx.print_json(&json!({ "target": word, "in": place, "ref": reference, "path": path }))
            }
            Some(naming) if cx.io.stdout.is_sink() && target.tab.id == tab.id => cx.println(naming),
            _ => cx.println(reference),
        }
    }
}

async fn pointed_at(cx: &Context<'_>, root: i64, attendance: &mut Attendance) -> Result<Target> {
    loop {
        let event = attendance.next().await;
        let (id, frame, text) = match &*event {
            Event::TabClosed { tab } if *tab == root => fail!("the user closed the tab"),
            Event::Report { tab, frame, text } => (*tab, *frame, text),
            _ => continue,
        };
        match serde_json::from_str(text) {
            Ok(Report { deed: Deed::Answer(_), .. }) => fail!("the user cancelled"),
            Ok(Report { deed: Deed::Click(press), capture: Some(capture), .. }) => {
                let tab = cx.tab(id).await?;
                let page = Target::root(&tab, cx.read_moment(&tab, frame, capture).await?, &cx.toolkit.refs);
                let hit = page.in_frame(frame, press.id);
                let Some(hit) = hit.as_ref().and_then(Target::dom) else {
                    fail!("the user pointed at nothing that can be named")
                };
                return Ok(page.at_element(pick::pressed(&page.page.tree, hit).element()));
            }
            _ => {}
        }
    }
}
