use std::rc::Rc;

use clap::Subcommand;
use domshell_filters::wording::counted;
use domshell_protocol::LaneChoice;
use domshell_session::lanes::{Lane, SHARED};

use super::groups::{describe, list_lanes};
use crate::commands::prelude::*;
use crate::dispatch;

/// Work in a lane: a tab group with its own shell state, which sees only its own tabs
#[derive(Parser)]
#[command(name = "group")]
pub struct Group {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Say which lane this is (the default)
    Status,
    /// Make a lane and move to it
    New {
        /// Its first page; blank if none
        #[arg(long)]
        url: Option<String>,
        name: Vec<String>,
    },
    /// Move to a lane
    Attach {
        /// Its id or name
        #[arg(required = true)]
        lane: Vec<String>,
    },
    /// Go back to the user's own tabs
    Detach,
    /// End a lane and close the tabs that it opened
    Close {
        /// Its id or name; this lane if none
        lane: Vec<String>,
    },
    /// List the lanes
    List,
}

impl Command for Group {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["group", "group new research && group close"];
    const SUBJECT: Subject = Subject::Found;
    const GUARDS_WHAT_FOLLOWS: bool = true;

    fn needs(&self) -> Needs {
        match self.action {
            Some(Action::Close { .. }) => Needs::WRITE,
            Some(Action::New { url: Some(_), .. }) => Needs::NAVIGATE,
            _ => Self::NEEDS,
        }
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        match self.action.unwrap_or(Action::Status) {
            Action::Status => {}
            Action::List => return list_lanes(cx).await,
            Action::Close { lane } => return close(cx, &lane.join(" ")).await,
            Action::New { url, name } => {
                check_may_leave(cx)?;
                let lane = cx.session.new_lane(&cx.call.client, Some(&name.join(" ")), None)?;
                dispatch::open_first_tab(&cx.in_lane(lane.clone()), url.as_deref(), &cx.io).await?;
                move_to(cx, lane);
            }
            Action::Attach { lane } => {
                check_may_leave(cx)?;
                move_to(cx, cx.session.choose_lane(&cx.call.client, &LaneChoice::Join(lane.join(" ")))?);
            }
            Action::Detach => {
                check_may_leave(cx)?;
                move_to(cx, cx.session.choose_lane(&cx.call.client, &LaneChoice::Join(SHARED.into()))?);
            }
        }
        cx.println(format_args!("In lane {}", describe(&cx.lane(), cx.tabs().await?.len())))
    }
}

fn check_may_leave(cx: &Context<'_>) -> Result<()> {
    if cx.is_confined() {
        let advice = "choose another with group_id or --session";
        return Err(Error::Denied(format!("not allowed: this call is confined to lane {}; {advice}", cx.lane().id())));
    }
    Ok(())
}

fn move_to(cx: &Context<'_>, lane: Rc<Lane>) {
    cx.session.attach_client(&cx.call.client, Some(&*lane).filter(|lane| lane.is_group()));
    cx.switch_lane(lane);
}

async fn close(cx: &Context<'_>, wanted: &str) -> Result<()> {
    let lane = if wanted.is_empty() { cx.lane() } else { cx.session.lanes.find(wanted)? };
    let is_own = Rc::ptr_eq(&lane, &cx.lane());
    if !lane.is_group() {
        fail!("the shared lane cannot be closed; name a lane from `groups`");
    }
    if !is_own {
        check_may_leave(cx)?;
    }
    cx.confirm_closing(&lane).await?;
    let closing = cx.session.close_lane(&lane).await?;
    if is_own && !cx.is_confined() {
        cx.switch_lane(cx.session.choose_lane(&cx.call.client, &LaneChoice::Shared)?);
    }
    cx.println(format_args!("✓ Closed lane {} and {}", lane.id(), counted(closing.closed, "tab")))?;
    match closing.dropped_work {
        0 => Ok(()),
        count => cx.println(format_args!("  {} warned of unsaved work, which is lost", counted(count, "tab"))),
    }
}
