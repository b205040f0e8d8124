//! `--on-failure`: a screenshot and a snapshot of the page where a call has failed.

use std::rc::Rc;

use domshell_filters::wording::{clipped, quoted};
use domshell_protocol::{Ask, Input, Stream};
use domshell_session::error::{Error, Result, fail};
use domshell_session::files::FilePath;
use domshell_shell::{Io, Reader, Shell, Writer, statements};

use crate::command::Scope;
use crate::dispatch;

/// Says what it has saved or why it could not, and changes neither the page nor the call's status.
pub async fn save(scope: &Rc<Scope>, input: &Input, outer: &str) {
    if matches!(input, Input::Script { source, .. } if statements(source).is_err()) {
        return say(scope, "--on-failure saved nothing: the script did not run");
    }
    if let Err(reason) = save_page(&scope.subshell(), outer).await {
        say(scope, &format!("--on-failure saved nothing: {reason}"));
    }
}

async fn save_page(scope: &Rc<Scope>, outer: &str) -> Result<()> {
    let id = match scope.mishaps.page.get() {
        Some(id) => id,
        None => scope.here().await?,
    };
    let shown = scope.listed_tab(id).await.map(|info| scope.shown(info))?;
    // Or else the user would be asked about a site that the script has not used.
    if !scope.is_in_reach(id).await {
        fail!("the page in ~/tabs/{id} is out of reach");
    }
    scope.change_position(|position| position.enter(id));
    let ask = Ask::MakeNumberedFolder { path: outer.to_owned(), stem: "failure-".into() };
    let folder: String = scope.call.client.ask(ask).await?;
    let (picture, outline) = (format!("{folder}/screenshot.png"), format!("{folder}/snapshot.txt"));
    let (pictured, snapshot) = match scope.tab(id).await?.dialog() {
        // Answering it could do harm, and until then Chrome neither draws the page nor runs its scripts.
        Some(dialog) => {
            let reason = format!("a {} dialog holds the page still: {}", dialog.kind, quoted(&dialog.message, 200));
            (Err(Error::Failed(reason.clone())), Err(Error::Failed(reason)))
        }
        None => (output_of(scope, &["screenshot", &picture]).await, output_of(scope, &["snapshot"]).await),
    };
    match pictured {
        Ok(_) => say(scope, &format!("saved {picture}")),
        Err(reason) => say(scope, &format!("no screenshot: {reason}")),
    }
    let (body, lack) = match snapshot {
        Ok(snapshot) => (snapshot, ""),
        Err(reason) => (format!("Not readable: {reason}\n"), ", which says why the page could not be read"),
    };
    let text = scope.redact(&format!("URL:   {}\nTitle: {}\n\n{body}", shown.url, clipped(&shown.title, 300)));
    scope.write_bytes(&FilePath::Disk(outline.clone()), text.as_bytes(), false).await?;
    say(scope, &format!("saved {outline}{lack}"));
    Ok(())
}

/// Through `dispatch`, so that the client's limits hold here too.
async fn output_of(scope: &Rc<Scope>, words: &[&str]) -> Result<String> {
    let ((stdout, output), (stderr, complaint)) = (Writer::capture(), Writer::capture());
    let (argv, io) =
        (words.iter().map(|word| word.to_string()).collect(), Io { stdin: Reader::empty(), stdout, stderr });
    match Box::pin(dispatch::run(scope, argv, &mut Shell::default(), io)).await {
        0 => Ok(output()),
        _ => Err(Error::Failed(clipped(&complaint(), 300))),
    }
}

fn say(scope: &Scope, news: &str) {
    scope.call.remark(Stream::Stderr, &format!("domshell: {}", scope.redact(news)));
}
