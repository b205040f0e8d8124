//! Pipelines. Their stages run side by side, each in a subshell.

use futures::future::try_join_all;

use super::{Flow, Scope, boxed, leave_subshell};
use crate::ast::{Command, CommandKind, Pipeline};
use crate::{Shell, Status, Writer};

impl Pipeline {
    /// Whether `set -e` applies to its status. A block only passes on the status of a command already judged.
    pub(super) fn fails_by_itself(&self) -> bool {
        use CommandKind::{Arithmetic, Simple, Subshell};
        !matches!(self.stages.as_slice(), [only] if !matches!(only.kind, Simple(_) | Subshell(_) | Arithmetic(_)))
    }
}

impl Shell {
    pub(super) async fn run_pipeline(&mut self, pipeline: &Pipeline, scope: &Scope) -> Flow {
        let status = match pipeline.stages.as_slice() {
            [only] => self.run_command(only, scope).await?,
            stages => {
                let mut shell = self.descend(1, scope)?;
                boxed(|| shell.run_stages(stages, scope)).await?
            }
        };
        Ok(if pipeline.negated { Status::from(status == 0) } else { status })
    }

    async fn run_stages(&mut self, stages: &[Command], outer: &Scope) -> Flow {
        let mut running = Vec::new();
        let mut stdin = outer.io.stdin.clone();
        for (index, stage) in stages.iter().enumerate() {
            let (is_first, is_last) = (index == 0, index + 1 == stages.len());
            // `open URL | head` should leave the user in the new tab.
            let moves_user =
                is_first && matches!(stage.kind, CommandKind::Simple(_)) && stage.calling(&["cd"]).is_none();
            let mut scope = if moves_user { outer.clone() } else { outer.subshell() };
            scope.io.stdin = stdin.clone();
            if !is_last {
                let (writer, reader) = Writer::pipe();
                (scope.io.stdout, stdin) = (writer.within(&outer.io), reader);
            }
            let mut shell = self.fork(outer)?;
            running.push(async move {
                let status = leave_subshell(shell.run_command(stage, &scope).await)?;
                if !is_first {
                    scope.io.stdin.close();
                }
                if !is_last {
                    scope.io.stdout.close();
                }
                Ok((status, shell.take_culprit()))
            });
        }
        let mut endings = try_join_all(running).await?.into_iter();
        let (status, culprit) = endings.rfind(|(status, _)| *status != 0 || !self.options.pipefail).unwrap_or_default();
        self.progress.culprit = culprit;
        Ok(status)
    }
}
