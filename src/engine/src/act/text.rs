//! Putting text into a field, and making sure that it is there.

use domshell_probe::{DescribeField, EnterField, FieldValue, OfferedOptions, ReadTyped, SetFieldValue};
use domshell_session::error::{Error, Result, fail};
use domshell_tree::Role;

use super::changes::Changes;
use super::field::{Kind, admit};
use super::meaning::zero_padded;
use super::verdict::{Verdict, essentials, judge};
use super::{Action, Need};
use crate::fs::Target;

/// Past this, only the end of a line is typed key by key.
const MAX_KEYS: usize = 300;

#[derive(Clone, Copy, PartialEq)]
pub enum TextMode {
    /// Replaces what the field holds.
    Fill,
    /// Adds keys at the caret.
    Type,
}

/// How text goes in. `fill` tries each in turn, since masks understand only keys and some editors only single lines.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Whole,
    Lines,
    Keys,
}

impl Action<'_> {
    pub async fn enter_text(&mut self, target: &Target, text: &str, mode: TextMode) -> Result<()> {
        if Box::pin(self.fill_widget(target, text, mode)).await? {
            return Ok(());
        }
        self.remembers_text = true;
        self.type_into_field(target, text, mode).await
    }

    pub(super) async fn type_into_field(&mut self, target: &Target, text: &str, mode: TextMode) -> Result<()> {
        let (given, replace) = (text, mode == TextMode::Fill);
        let text = &text.replace("\r\n", "\n");
        let Some(facts) = target.ask(&DescribeField { text: text.clone() }).await? else {
            fail!("{} takes no text", target.name())
        };
        if facts.secret && !text.is_empty() {
            self.cx.mark_typed_secret(target.page.tree.url(), given);
        }
        let field = &target.beside(facts.id);
        if replace
            && facts.control.as_deref().is_some_and(|control| control.starts_with("select"))
            && let Some(offered) = field.ask(&OfferedOptions).await?
        {
            self.mark_verified(true);
            return self.select_native(target, &offered, std::slice::from_ref(text)).await;
        }
        let kind = admit(&facts, text, replace).map_err(|refusal| target.refuses(&refusal))?;
        self.typed = Some(text.clone());
        // A disabled field is left to `aim`, which waits a moment for it.
        if replace || facts.disabled || !field.node().states().focused {
            self.aim(field, Need::Keys).await?;
        }
        let ways: &[Way] = match kind {
            _ if !replace => &[Way::Keys],
            Kind::Picked => &[Way::Whole],
            Kind::Rich if text.contains('\n') => &[Way::Whole, Way::Lines, Way::Keys],
            Kind::Rich | Kind::Plain => &[Way::Whole, Way::Keys],
        };
        let padded = zero_padded(text).filter(|_| replace && kind == Kind::Plain && !facts.secret);
        let tries = ways.iter().map(|way| (text, *way)).chain(padded.iter().map(|padded| (padded, Way::Keys)));
        let mut verdict = Verdict::Unchanged;
        for (form, way) in tries {
            verdict = match (self.attempt(field, kind, form, mode, way).await?, verdict) {
                (Verdict::Unchanged | Verdict::Differs, _) if self.has_become_tags(field, text).await => Verdict::Moved,
                (Verdict::Held, _) if form != text => Verdict::Reformatted,
                (Verdict::Unchanged, earlier) => earlier,
                (latest, _) => latest,
            };
            if !matches!(verdict, Verdict::Unchanged | Verdict::Differs) {
                break;
            }
        }
        if replace && kind == Kind::Rich && text.contains('\n') && verdict == Verdict::Held {
            // An editor may lose count of the caret over the new paragraphs.
            self.press_named("ControlOrMeta+End").await?;
        }
        let name = target.name();
        match verdict {
            Verdict::Held => {}
            Verdict::Reformatted => self.note(format!("The page reformatted the text; `get value {name}` shows it")),
            Verdict::Moved => self.note("The page took the text out of the field and shows it"),
            Verdict::Unchanged => fail!("{name} refused the text and holds what it held before"),
            Verdict::Differs => {
                let now =
                    field.ask(&FieldValue { may_be_secret: false }).await.ok().flatten().filter(|_| !facts.secret);
                let detail = now.map_or_else(
                    || format!("; `get value {name}` shows it"),
                    |now| format!(" to {}", self.unlogged(&now)),
                );
                fail!("{name} does not hold the text: the page cut or changed it{detail}")
            }
            Verdict::Strayed => fail!("the page took the focus from {name}, so the text was not all typed"),
        }
        self.mark_verified(true);
        Ok(())
    }

    /// Whether each separator in the text has made the page show the words before it, and the field holds the rest.
    async fn has_become_tags(&self, field: &Target, text: &str) -> bool {
        let ended = text.strip_suffix(' ').or(text.rsplit_once([',', ';']).map(|(start, _)| start)).unwrap_or_default();
        let tags: Vec<_> = ended.split([',', ';']).map(str::trim).filter(|tag| !tag.is_empty()).collect();
        let is_list = text.ends_with([',', ';', ' ']) || tags.iter().all(|tag| tag.contains(char::is_alphabetic));
        let Some(before) = self.before.as_ref().filter(|_| is_list && !tags.is_empty()) else { return false };
        let rest = text.get(ended.len() + 1..).unwrap_or_default().trim();
        let held = field.ask(&FieldValue { may_be_secret: false }).await.ok().flatten().unwrap_or_default();
        let Some(after) = self.cx.read_page(&self.tab).await.ok().filter(|_| held.trim() == rest) else { return false };
        let count = |page: &Target, tag: &str| {
            let runs = page.page.tree.root().subtree().filter(|node| node.role() == Role::Text);
            runs.map(|run| run.label().matches(tag).count()).sum::<usize>()
        };
        tags.iter().all(|tag| count(&after, tag) > count(before, tag))
    }

    /// Presses Enter in the field that has the focus, and fails if its form takes no notice.
    pub async fn submit_by_enter(&mut self) -> Result<()> {
        let before = self.cx.read_page(&self.tab).await?;
        self.press_key(&"Enter".parse().map_err(Error::Failed)?).await?;
        self.settle().await?;
        if self.is_enter_ignored && self.happenings.arrival.is_none() {
            let after = self.cx.read_page(&self.tab).await?;
            if Changes::between(&before, &after, true).lines().is_empty() {
                fail!(
                    "Enter did not submit the form: its button is disabled or missing, or the field takes several \
                     lines; name a button with --submit"
                );
            }
        }
        Ok(())
    }

    async fn attempt(&mut self, field: &Target, kind: Kind, text: &str, mode: TextMode, way: Way) -> Result<Verdict> {
        let (replace, mut expected) = (mode == TextMode::Fill, text.to_owned());
        if kind == Kind::Picked {
            self.will_act();
            expected = field.ask(&SetFieldValue { text: text.into() }).await?;
        } else if field.ask(&EnterField { replace }).await? {
            if replace && kind == Kind::Rich {
                Box::pin(self.select_all(field)).await?;
                // An editor learns of the new selection from an event that comes with the next frame.
                self.settle().await?;
            }
            if replace && (text.is_empty() || way == Way::Keys || kind == Kind::Rich) {
                self.press_named("Backspace").await?;
            }
            self.write(text, kind, way, replace).await?;
        } else {
            fail!("{} does not keep the focus, so nothing was typed", field.name());
        }
        self.settle().await?;
        let question = ReadTyped { essentials: essentials(&expected), text: expected, remembers: self.remembers_text };
        self.devices.filled_frames.borrow_mut().extend(self.remembers_text.then(|| field.frame()));
        let typed = self.ask_after(field, &question).await?.flatten();
        Ok(typed.map_or(Verdict::Held, |typed| judge(&typed, &question.text, kind, replace)))
    }

    async fn write(&mut self, text: &str, kind: Kind, way: Way, is_retry: bool) -> Result<()> {
        if way == Way::Whole && !text.is_empty() {
            return self.insert(text).await;
        }
        let by_keys = way == Way::Keys;
        for (index, line) in text.split('\n').enumerate() {
            match index {
                0 => {}
                _ if by_keys && is_retry => self.press_named("Shift+Enter").await?,
                _ if kind == Kind::Plain => self.insert("\n").await?,
                _ => self.break_line().await?,
            }
            let keys = if !by_keys {
                0
            } else if text.len() > MAX_KEYS {
                1
            } else {
                MAX_KEYS
            };
            let start = line.char_indices().rev().take(keys).last().map_or(line.len(), |(at, _)| at);
            let (inserted, typed) = line.split_at_checked(start).unwrap_or((line, ""));
            if !inserted.is_empty() {
                self.insert(inserted).await?;
            }
            self.type_keys(typed).await?;
        }
        Ok(())
    }
}
