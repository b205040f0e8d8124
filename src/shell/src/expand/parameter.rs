//! Variables, arguments and what `${…}` does to them.

use super::fields::Pieces;
use crate::Shell;
use crate::ast::{Operation, Word};
use crate::limits::too_much_text;
use crate::run::{Flow, Scope};
use crate::value::Value;

pub(super) fn unset_error(name: &str) -> String {
    format!("${name} is not set; put text with a $ in single quotes, or give a default: ${{{name}:-}}")
}

impl Shell {
    fn parameter(&self, name: &str) -> Option<Value> {
        let arguments = &self.call.arguments;
        let plain = |text: &str| Some(Value::new(text, false));
        match (name, name.parse::<usize>()) {
            ("?", _) => plain(&self.status.to_string()),
            ("#", _) => plain(&arguments.len().to_string()),
            ("@" | "*", _) => Some(self.joined(arguments)),
            (_, Ok(0)) => plain(self.call.name.as_deref().unwrap_or("domshell")),
            (_, Ok(position)) => arguments.get(position - 1).cloned(),
            _ => self.variables.get(name).cloned(),
        }
    }

    fn joined(&self, arguments: &[Value]) -> Value {
        let separator: String = self.separators().chars().take(1).collect();
        let texts: Vec<_> = arguments.iter().map(|argument| &*argument.text).collect();
        Value::new(&texts.join(&separator), arguments.iter().any(|argument| argument.is_data))
    }

    pub(super) async fn expand_parameter(
        &mut self,
        name: &str,
        operation: Option<&Operation>,
        scope: &Scope,
    ) -> Flow<Pieces> {
        let value = self.parameter(name);
        if let Some(Operation::Fallback { sign, or_empty, word }) = operation {
            let is_set = value.as_ref().is_some_and(|value| !(*or_empty && value.text.is_empty()));
            if is_set == (*sign == '+') {
                return self.fall_back(name, *sign, word, scope).await;
            } else if *sign == '+' {
                return Ok(Value::default().into());
            }
        }
        let value = value.or(self.options.allow_unset.then(Value::default));
        let value = value.ok_or_else(|| scope.fail(unset_error(name)))?;
        match operation {
            None | Some(Operation::Fallback { .. }) if name == "@" => Ok(Pieces::separate(&self.call.arguments)),
            Some(Operation::Length) if matches!(name, "@" | "*") => Ok(self.parameter("#").unwrap_or_default().into()),
            Some(Operation::Slice { offset, length }) if matches!(name, "@" | "*") => {
                let (offset, length) = self.bounds(offset, length.as_ref(), scope).await?;
                if length < 0 {
                    return Err(scope.fail(format!("${{{name}:…}} takes no negative length")));
                }
                let all = self.parameter("0").into_iter().chain(self.call.arguments.iter().cloned());
                let chosen: Vec<_> = slice(all, offset, length).collect();
                Ok(if name == "@" { Pieces::separate(&chosen) } else { self.joined(&chosen).into() })
            }
            Some(operation) => Ok(self.transform(value, operation, scope).await?.into()),
            None => Ok(value.into()),
        }
    }

    async fn bounds(&mut self, offset: &Word, length: Option<&Word>, scope: &Scope) -> Flow<(i64, i64)> {
        let offset = self.calculate(offset, scope).await?;
        let Some(length) = length else { return Ok((offset, i64::MAX)) };
        Ok((offset, self.calculate(length, scope).await?))
    }

    async fn fall_back(&mut self, name: &str, sign: char, word: &Word, scope: &Scope) -> Flow<Pieces> {
        if matches!(sign, '-' | '+') {
            let mut pieces = Pieces::from(Value::default());
            pieces.extend(self.pieces(word, scope).await?, false);
            return Ok(pieces);
        }
        let value = self.expand_text(word, scope).await?;
        if sign == '?' {
            let message = if value.text.is_empty() { "not set, or empty" } else { &value.text };
            return Err(scope.fail(format!("{name}: {message}")));
        }
        self.assign(name, value.clone()).map_err(|message| scope.fail(message))?;
        Ok(value.into())
    }

    async fn transform(&mut self, value: Value, operation: &Operation, scope: &Scope) -> Flow<Value> {
        let Value { text, mut is_data, .. } = value;
        let changed = match operation {
            Operation::Fallback { .. } => text.to_string(),
            Operation::Length => text.chars().count().to_string(),
            Operation::Trim { from_end, longest, pattern } => {
                self.expand_pattern(pattern, scope).await?.trim(&text, *from_end, *longest).to_owned()
            }
            Operation::Replace { place, pattern, replacement } => {
                let pattern = self.expand_pattern(pattern, scope).await?;
                let replacement = self.expand_text(replacement, scope).await?;
                is_data |= replacement.is_data;
                pattern.replace(&text, &replacement.text, *place).ok_or_else(|| scope.abort(too_much_text("a word")))?
            }
            Operation::Slice { offset, length } => {
                let (offset, length) = self.bounds(offset, length.as_ref(), scope).await?;
                slice(text.chars(), offset, length).collect()
            }
            Operation::ChangeCase { upper, all } => {
                let (head, tail) = text.split_at(if *all { text.len() } else { text.ceil_char_boundary(1) });
                (if *upper { head.to_uppercase() } else { head.to_lowercase() }) + tail
            }
        };
        Ok(Value::new(&changed, is_data))
    }
}

/// A negative offset or length counts from the end.
fn slice<I: Iterator + Clone>(items: I, offset: i64, length: i64) -> impl Iterator<Item = I::Item> {
    let count = items.clone().count() as i64;
    let start = if offset < 0 { count + offset } else { offset.min(count) };
    let length = if length < 0 { (count + length).saturating_sub(start) } else { length.min(count) };
    let (start, length) = usize::try_from(start).ok().zip(usize::try_from(length).ok()).unwrap_or_default();
    items.skip(start).take(length)
}
