//! Puts short lines of an excerpt together, since each line costs tokens.

use crate::Role;

/// In bytes.
const SHORT_LINE: usize = 40;
const JOINED_LINE: usize = 200;
const MANY_BOXES: usize = 8;

/// Short texts that follow each other share a line.
pub(super) fn joined_short_lines(text: &str) -> String {
    let (mut out, mut length) = (String::new(), None::<usize>);
    for line in text.lines() {
        let is_short = line.len() <= SHORT_LINE
            && !line.contains(['@', '|'])
            && !line.trim_start().starts_with(['#', '…', '-', '>'])
            && Role::parse(line.trim()).is_none();
        let goes_on = length.filter(|length| is_short && *length < JOINED_LINE);
        out.extend(if goes_on.is_some() { [" | ", line.trim()] } else { ["\n", line] });
        length = is_short.then(|| goes_on.unwrap_or_default() + line.len());
    }
    out.trim_start_matches('\n').to_owned()
}

/// In a long run of checkboxes or radio buttons, only the first of each line says what it is.
/// A row that starts with a box keeps its own line.
pub(super) fn joined_boxes(text: &str) -> String {
    let kind = |line: &str| {
        line.trim_start().strip_prefix("@e").filter(|rest| !rest.contains(" | ")).and_then(|rest| {
            [" checkbox \"", " radio \""]
                .into_iter()
                .find(|kind| rest.trim_start_matches(|it: char| it.is_ascii_digit()).starts_with(kind))
        })
    };
    let lines: Vec<_> = text.lines().collect();
    let join = |boxes: &[&str]| {
        let bare = |line: &&str| line.trim_start().replacen(kind(line).unwrap_or_default(), " \"", 1);
        boxes
            .iter()
            .take(1)
            .map(|first| (*first).to_owned())
            .chain(boxes.iter().skip(1).map(bare))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let runs = lines.chunk_by(|line, next| kind(line).is_some() && kind(line) == kind(next));
    runs.flat_map(|run| run.chunks(if run.len() < MANY_BOXES { 1 } else { MANY_BOXES }).map(join))
        .collect::<Vec<_>>()
        .join("\n")
}
