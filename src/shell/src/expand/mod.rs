//! Turns words into arguments: braces, then expansions, then splitting, then globs.

mod arithmetic;
mod braces;
mod fields;
mod parameter;
mod pattern;

use futures::FutureExt;
use futures::future::LocalBoxFuture;

pub use self::arithmetic::parse_integer;
use self::fields::{Origin, Pieces};
use self::pattern::Pattern;
use crate::ast::{Command, CommandKind, Expansion, List, Part, Redirect, Word, commands, leading_name};
use crate::limits::{MAX_TEXT, MAX_WORDS, too_much_text};
use crate::parse::awaits_code;
use crate::run::{Flow, Scope, leave_subshell};
use crate::value::Value;
use crate::{Shell, Writer, escape_for_js};

impl Shell {
    pub(crate) async fn expand_words(&mut self, words: &[Word], scope: &Scope) -> Flow<Vec<Value>> {
        let declares = words.first().is_some_and(|word| word.is_any_of(&["export", "local"]));
        let mut arguments = Vec::new();
        let (mut size, mut is_code) = (0, false);
        for (index, written) in words.iter().enumerate() {
            for word in braces::expand(written).map_err(|message| scope.fail(message))? {
                let before = arguments.len();
                if is_code {
                    arguments.push(self.expand_code(&word, scope).await?);
                } else if declares && is_assignment(&word) {
                    arguments.push(self.expand_text(&word, scope).await?);
                } else {
                    self.expand_fields(&word, &mut arguments, scope).await?;
                }
                size += arguments.iter().skip(before).map(|argument| argument.text.len()).sum::<usize>();
                if size > MAX_TEXT || arguments.len() > MAX_WORDS {
                    return Err(scope.abort(too_many_words()));
                }
            }
            is_code |= words.get(..=index).is_some_and(awaits_code);
        }
        Ok(arguments)
    }

    async fn expand_fields(&mut self, word: &Word, arguments: &mut Vec<Value>, scope: &Scope) -> Flow<()> {
        let fields = self.pieces(word, scope).await?.split(&self.separators());
        for field in fields.ok_or_else(|| scope.abort(too_many_words()))? {
            let matches = match field.glob().filter(|_| !self.options.noglob) {
                Some(pattern) => scope.host.glob(&pattern).await.map_err(|message| scope.fail(message))?,
                None => Vec::new(),
            };
            if matches.is_empty() {
                arguments.push(field.value());
            } else {
                // The folder in which the glob starts is as the user wrote it.
                let pattern = field.value();
                let folder =
                    pattern.as_destination().written.split(['*', '?']).next().and_then(|start| start.rfind('/'));
                let written = folder.map_or(0, |slash| slash + 1);
                arguments.extend(matches.iter().map(|path| Value { written, ..Value::new(path, true) }));
            }
            if arguments.len() > MAX_WORDS {
                break;
            }
        }
        Ok(())
    }

    /// The word as one piece of text, neither split nor globbed.
    pub(crate) async fn expand_text(&mut self, word: &Word, scope: &Scope) -> Flow<Value> {
        Ok(self.pieces(word, scope).await?.joined().value())
    }

    /// JavaScript, in which a template's item is escaped so that it cannot end the string that it stands in.
    async fn expand_code(&mut self, word: &Word, scope: &Scope) -> Flow<Value> {
        let item = self.call.item.take();
        self.call.item = item.as_deref().map(|item| escape_for_js(item).as_str().into());
        self.undoing(|shell| shell.call.item = item).expand_text(word, scope).await
    }

    pub(crate) async fn expand_pattern(&mut self, word: &Word, scope: &Scope) -> Flow<Pattern> {
        Pattern::new(&self.pieces(word, scope).await?.joined().pattern()).map_err(|message| scope.fail(message))
    }

    pub(crate) async fn calculate(&mut self, expression: &Word, scope: &Scope) -> Flow<i64> {
        let expression = self.expand_text(expression, scope).await?.text;
        arithmetic::evaluate(&expression, self).map_err(|message| scope.fail(message))
    }

    /// The characters at which unquoted expansions are split.
    pub(crate) fn separators(&self) -> String {
        self.variable("IFS").unwrap_or(" \t\n").to_owned()
    }

    fn pieces<'a>(&'a mut self, word: &'a Word, scope: &'a Scope) -> LocalBoxFuture<'a, Flow<Pieces>> {
        async move {
            let mut pieces = Pieces::default();
            for part in &word.0 {
                match part {
                    Part::Text { text, quoted } => self.push_written(text, *quoted, &mut pieces),
                    Part::Expansion { expansion, quoted } => {
                        // Expansions nest as blocks do, so they count towards the same depth.
                        let mut shell = self.descend(1, scope)?;
                        pieces.extend(shell.expand(expansion, scope).await?, *quoted);
                    }
                }
                if pieces.size() > MAX_TEXT {
                    return Err(scope.abort(too_much_text("a word")));
                }
            }
            Ok(pieces)
        }
        .boxed_local()
    }

    fn push_written(&self, text: &str, quoted: bool, pieces: &mut Pieces) {
        let origin = if quoted { Origin::Quoted } else { Origin::Written };
        let Some(item) = &self.call.item else { return pieces.push(Value::new(text, false), origin) };
        for (index, between) in text.split("{}").enumerate() {
            if index > 0 {
                pieces.push(Value { text: item.clone(), is_data: true, written: 0 }, Origin::Quoted);
            }
            pieces.push(Value::new(between, false), origin);
        }
    }

    fn expand<'a>(&'a mut self, expansion: &'a Expansion, scope: &'a Scope) -> LocalBoxFuture<'a, Flow<Pieces>> {
        match expansion {
            Expansion::Parameter { name, operation } => {
                self.expand_parameter(name, operation.as_ref(), scope).boxed_local()
            }
            Expansion::Command(list) => self.substitute(list, scope).boxed_local(),
            Expansion::Arithmetic(expression) => {
                async { Ok(Value::new(&self.calculate(expression, scope).await?.to_string(), false).into()) }
                    .boxed_local()
            }
        }
    }

    async fn substitute(&mut self, list: &List, outer: &Scope) -> Flow<Pieces> {
        let (stdout, output) = Writer::capture();
        let mut scope = outer.subshell();
        scope.io.stdout = stdout.within(&outer.io);
        // A failure in here is that of the command around it.
        scope.text = None;
        let mut shell = self.fork(outer)?;
        shell.options.errexit = false;
        let flow = match lone_input(list) {
            Some(redirects) => shell.copy_input(redirects, &scope).boxed_local().await,
            None => shell.run_list(list, &scope).await,
        };
        self.status = leave_subshell(flow)?;
        self.progress.substitution_status = Some(self.status);
        Ok(Value::new(output().trim_end_matches('\n'), !self.only_echoes(list)).into())
    }

    async fn copy_input(&mut self, redirects: &[Redirect], scope: &Scope) -> Flow {
        let Some(Scope { io, .. }) = self.redirect(redirects, scope).await? else { return Ok(1) };
        io.stdout.write(&io.stdin.read_to_end().await).map(|()| 0).map_err(|error| scope.abort(error))
    }

    /// Whether `list` is an `echo` of plain words, whose output the user wrote.
    fn only_echoes(&self, list: &List) -> bool {
        let is_plain = |word: &Word| word.bare().is_some_and(|text| !text.contains(['*', '?', '{']));
        commands(list).all(|command| command.calling(&["echo"]).is_some_and(|echo| echo.words.iter().all(is_plain)))
            && !self.functions.iter().any(|(name, _)| name.eq_ignore_ascii_case("echo"))
    }
}

/// The redirect of `$(< FILE)`.
fn lone_input(list: &List) -> Option<&[Redirect]> {
    let mut commands = commands(list);
    let Command { kind: CommandKind::Simple(simple), redirects } = commands.next()? else { return None };
    let is_alone = simple.words.is_empty() && commands.next().is_none();
    (is_alone && matches!(redirects.as_slice(), [Redirect::Read(_)])).then_some(redirects)
}

fn too_many_words() -> String {
    format!("a command may have {MAX_WORDS} words and {} MB; use a pipe and `while read`", MAX_TEXT >> 20)
}

fn is_assignment(word: &Word) -> bool {
    matches!(word.0.first(), Some(Part::Text { text, quoted: false })
        if text.strip_prefix(leading_name(text)).is_some_and(|rest| rest.starts_with('=')))
}
