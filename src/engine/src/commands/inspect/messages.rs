//! What `console` and `errors` share.

use clap::Args;
use domshell_filters::wording::clipped;
use domshell_inspect::console::{self, Message, Stream};
use domshell_session::style::Style;
use serde_json::json;

use crate::commands::prelude::*;

#[derive(Args)]
pub struct MessageOptions {
    /// Forget the messages so far
    #[arg(long)]
    clear: bool,
}

impl MessageOptions {
    /// Every client reads the same messages.
    pub fn needs(&self) -> Needs {
        if self.clear { Needs::WRITE } else { Needs::READ }
    }

    pub async fn run(self, cx: &Context<'_>, stream: Stream) -> Result<()> {
        let (tab, noun) = (cx.current_tab().await?, if stream == Stream::Console { "messages" } else { "errors" });
        if self.clear {
            console::clear(cx.inspector(), &tab, stream).await?;
            return super::settings::confirm(cx, &format!("Cleared the {noun}"));
        }
        let mut messages = console::read(cx.inspector(), &tab, stream, &cx.sites()).await?;
        if messages.iter().any(|it| it.unmasked.is_some()) && cx.may_see_secrets(&cx.mandate.line).await {
            for message in &mut messages {
                message.text = message.unmasked.take().unwrap_or(std::mem::take(&mut message.text));
            }
        }
        let navigations =
            (stream == Stream::Console).then(|| console::navigations(cx.inspector(), &tab, &messages, &cx.sites()));
        if cx.wants_json() {
            return cx.print_json(&match navigations {
                Some(navigations) => json!({ noun: messages, "navigations": navigations }),
                None => json!({ noun: messages }),
            });
        }
        if messages.is_empty() {
            cx.warn(format_args!("No {noun}"));
        }
        for index in 0..=messages.len() {
            for navigation in navigations.iter().flatten().filter(|it| it.before == index) {
                cx.println(cx.paint(Style::Dim, &format!("[navigated] {}", clipped(&navigation.url, 300))))?;
            }
            messages.get(index).map_or(Ok(()), |message| cx.println(line(cx, message)))?;
        }
        Ok(())
    }
}

/// Later lines are indented, so that no message can pass for another.
fn line(cx: &Context<'_>, Message { level, text, url, line, .. }: &Message) -> String {
    let style = match level.as_str() {
        "error" | "assert" => Style::Red,
        "warning" => Style::Yellow,
        _ => Style::Dim,
    };
    let place = if style == Style::Dim || url.is_empty() || text.contains(url) {
        String::new()
    } else {
        format!(" ({}{})", clipped(url, 200), line.map(|line| format!(":{line}")).unwrap_or_default())
    };
    format!("{} {}{place}", cx.paint(style, &format!("[{level}]")), text.replace('\n', "\n  "))
}
