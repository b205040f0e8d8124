use base64::prelude::*;
use domshell_filters::wording::counted;
use domshell_probe::{AwaitChooser, FileInputFor, GiveFiles, GivenFile};

use domshell_session::files::FilePath;

use crate::act::pointer::Click;
use crate::act::{self, Action};
use crate::commands::prelude::*;
use crate::fs::Target;

/// All the files of one upload travel to the page in one message.
const MAX_BYTES: usize = 32 << 20;

/// Give files to a file input, a button that opens a file chooser, or a drop zone
#[derive(Parser)]
#[command(name = "upload")]
pub struct Upload {
    /// The input, its label, the button or the zone
    target: String,
    /// Files of this computer, or of ~/tmp
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
}

impl Command for Upload {
    const NEEDS: Needs = Needs::WRITE;
    const SUBJECT: Subject = Subject::Found;
    const PURPOSE: Option<Use> = Some(Use::File);
    const EXAMPLES: &[&str] = &["echo Happy birthday > ~/tmp/card.txt; upload 'css=[type=file]' ~/tmp/card.txt"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let (mut files, mut size) = (Vec::new(), 0);
        for path in &self.files {
            let bytes = cx.read_bytes(&FilePath::of_argument(path)?).await?;
            size += bytes.len();
            if size > MAX_BYTES {
                fail!("the files are larger than {} MiB together, which is the most one upload takes", MAX_BYTES >> 20);
            }
            let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
            let mime_type = cx.session.converter.media_type(name).await.map_err(Error::Failed)?;
            files.push(GivenFile { name: name.into(), mime_type, base64: BASE64_STANDARD.encode(bytes) });
        }
        act::on(cx, &self.target, &format!("Uploaded {} to", counted(files.len(), "file")), async |action, target| {
            let input = target.ask(&FileInputFor).await?;
            if input.is_none() && !open_chooser(action, target).await? {
                return action.drop_files(target, files.clone()).await;
            }
            action.will_press();
            action.mark_verified(true);
            let given = target.tab.probe(target.frame(), &GiveFiles { id: input, files: files.clone() }).await;
            given.map_err(|error| target.blame(error))
        })
        .await
    }
}

/// Clicks the button, and hands the probe the input whose chooser would have opened. False if none would have.
async fn open_chooser(action: &mut Action<'_>, button: &Target) -> Result<bool> {
    let tab = &button.tab;
    tab.probe(button.frame(), &AwaitChooser).await?;
    // Where no script may be injected, a file input is still caught.
    drop(tab.stand_in_for_picker(button.frame()).await);
    tab.catch_choosers(true).await;
    let clicked = action.click(button, Click::default()).await;
    let chooser = if clicked.is_ok() { action.await_chooser().await } else { None };
    tab.catch_choosers(false).await;
    clicked?;
    let Some(chooser) = chooser else { return Ok(false) };
    tab.hand_over(chooser).await.map(|()| true)
}
