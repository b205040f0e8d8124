use domshell_filters::wording::clipped;
use domshell_session::Dir;
use domshell_session::files::{DISK, FilePath};

use crate::commands::prelude::*;

/// Copy files between ~/downloads, ~/files and ~/tmp
#[derive(Parser)]
#[command(name = "cp", override_usage = "cp FILE... DESTINATION")]
pub struct Cp {
    /// The files, then the copy's path or a folder
    #[arg(required = true, num_args = 2.., value_name = "FILE")]
    paths: Vec<String>,
}

impl Command for Cp {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["text > notes.txt; cp notes.txt ~/files"];

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let Some((destination, sources)) = self.paths.split_last() else { return Ok(()) };
        let folder = folder_named(cx, destination).await?;
        if folder.is_none() && (sources.len() > 1 || destination.ends_with('/')) {
            fail!("{}: No such folder", clipped(destination, 120));
        }
        for source in sources {
            let source = cx.file_path(source)?;
            let copy = match &folder {
                Some(folder) => folder.join(source.name()),
                None => cx.destination(cx.shell.destination(destination))?,
            };
            cx.write_bytes(&copy, &cx.read_bytes(&source).await?, false).await?;
        }
        Ok(())
    }
}

async fn folder_named(cx: &Context<'_>, word: &str) -> Result<Option<FilePath>> {
    let (cwd, bare) = (cx.position().cwd, word.trim_end_matches('/'));
    if bare == Dir::Tmp.to_string() || bare == "." && cwd == Dir::Tmp {
        return Ok(Some(FilePath::Lane(String::new())));
    }
    let word = if bare == "." && !matches!(cwd, Dir::Folder(_)) { DISK } else { word };
    let place = cx.destination(cx.shell.destination(word))?;
    let is_folder =
        matches!(place, FilePath::Disk(_)) && cx.describe_file(&place).await?.is_some_and(|it| it.is_folder);
    Ok(is_folder.then_some(place))
}
