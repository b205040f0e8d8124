//! `script record`: shows each step as it is taken, and keeps the script.

use std::pin::pin;
use std::rc::Rc;

use domshell_filters::wording::{clipped, counted};
use domshell_session::shelf::SCRIPTS;
use domshell_session::style::Style;
use futures::future::{Either, select};

use crate::command::Scope;
use crate::commands::prelude::*;
use crate::record::Recorder;
use crate::script::{Header, Step, lines_of, script_of};

const MAX_STEPS: usize = 1000;

pub async fn record(cx: &Context<'_>, name: Option<String>, description: Option<String>) -> Result<()> {
    if !cx.is_person() {
        let advice = "ask them to press Record there; `script save NAME --steps` saves your own steps";
        return Err(Error::Denied(format!(
            "not allowed: only the user starts a recording, in the side panel; {advice}"
        )));
    }
    let name = match name {
        Some(name) => name,
        None => unused_name(cx).await?,
    };
    SCRIPTS.check_free(cx, &name).await?;
    let title = cx.shown_page_title().await?;
    let description = description.unwrap_or_else(|| format!("Recorded on {}", clipped(&title, 80)));
    let mut interrupted = cx.call.catch_interrupt();
    let mut recorder = Box::pin(Recorder::start(cx, &name)).await?;
    let mut sheet = Sheet { scope: cx.scope.clone(), name, description, steps: Vec::new(), printed: 0 };
    cx.println(cx.paint(Style::Dim, "Recording. Use the page as you would; Stop or Ctrl-C ends it."))?;
    cx.call.progress("Recording");
    loop {
        sheet.show(cx, recorder.take.steps(), recorder.take.kept().len())?;
        let news = match select(&mut interrupted, pin!(recorder.next())).await {
            Either::Left(_) => break,
            Either::Right((news, _)) => news,
        };
        if !Box::pin(recorder.note(news)).await {
            break;
        }
        if sheet.steps.len() >= MAX_STEPS {
            cx.warn(format_args!("A recording ends at {MAX_STEPS} steps; record the rest as another script"));
            break;
        }
    }
    Box::pin(recorder.finish()).await;
    sheet.show(cx, recorder.take.steps(), usize::MAX)?;
    let (count, Some(text)) = (sheet.steps.len(), sheet.take_text()) else {
        fail!("nothing was done in the page, so no script was saved")
    };
    let call = format!("script run {} {}", sheet.name, Header::of(&text).usage());
    SCRIPTS.save(cx, &sheet.name, text, None).await?;
    let tick = cx.paint(Style::Green, "✓");
    cx.println(format_args!("{tick} Saved {}. To run them: {}", counted(count, "step"), call.trim_end()))
}

async fn unused_name(cx: &Context<'_>) -> Result<String> {
    let taken = SCRIPTS.names(cx).await?;
    Ok((1..).map(|number| format!("recording-{number}")).find(|name| !taken.contains(name)).unwrap_or_default())
}

/// The steps so far. They are saved even if the panel closes.
struct Sheet {
    scope: Rc<Scope>,
    name: String,
    description: String,
    steps: Vec<Step>,
    printed: usize,
}

impl Sheet {
    /// The first `kept` are final.
    fn show(&mut self, cx: &Context<'_>, steps: Vec<Step>, kept: usize) -> Result<()> {
        let kept = kept.min(steps.len());
        if steps == self.steps && kept == self.printed {
            return Ok(());
        }
        let lines = lines_of(&steps);
        cx.call.draft("");
        lines.iter().take(kept).skip(self.printed).try_for_each(|line| cx.println(line))?;
        cx.call.draft(&lines.get(kept..).unwrap_or_default().join("\n"));
        (self.steps, self.printed) = (steps, kept);
        Ok(())
    }

    fn take_text(&mut self) -> Option<String> {
        let steps = std::mem::take(&mut self.steps);
        steps.iter().any(|step| !step.is("open")).then(|| script_of(&self.description, &steps))
    }
}

impl Drop for Sheet {
    fn drop(&mut self) {
        let (Some(text), scope, name) = (self.take_text(), self.scope.clone(), self.name.clone()) else { return };
        self.scope.clock().spawn(async move { drop(SCRIPTS.save(&scope, &name, text, None).await) });
    }
}
