use std::time::Duration;

use domshell_session::files::FilePath;

use crate::commands::prelude::*;

/// Remove files from ~/tmp
#[derive(Parser)]
#[command(name = "rm")]
pub struct Rm {
    /// Ignore files that do not exist
    #[arg(short, long)]
    force: bool,
    #[arg(short, short_alias = 'R', hide = true)]
    recursive: bool,
    #[arg(required_unless_present = "force")]
    files: Vec<String>,
}

impl Command for Rm {
    const NEEDS: Needs = Needs::READ;
    const EXAMPLES: &[&str] = &["echo a > ~/tmp/note; rm ~/tmp/note"];

    fn deadline(&self) -> Option<Duration> {
        None
    }

    async fn run(self, cx: &mut Context<'_>) -> Result<()> {
        let name_of = |path: &String| match cx.file_path(path)? {
            FilePath::Lane(name) => Ok(name),
            other => Err(Error::Failed(format!("{other} is on this computer, and only files of ~/tmp are removed"))),
        };
        let names = self.files.iter().map(name_of).collect::<Result<Vec<_>>>()?;
        let failures: Vec<_> =
            names.iter().filter_map(|name| cx.change_file(name, |files| files.remove(name)).err()).collect();
        failures.into_iter().find(|failure| !(self.force && matches!(failure, Error::NotFound(_)))).map_or(Ok(()), Err)
    }
}
