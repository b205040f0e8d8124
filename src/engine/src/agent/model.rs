//! Gets a reply to the whole conversation, asking again in another form for as long as there is one.

use domshell_filters::wording::quoted;
use domshell_session::error::{Result, fail};

use super::calls::Reply;
use super::conversation::Conversation;
use super::dialect::{Dialect, Ending};
use super::endpoint::Endpoint;
use super::refusal::Cause;
use crate::command::Context;

pub struct Model<'a> {
    cx: &'a Context<'a>,
    endpoint: Endpoint<'a>,
    pub name: String,
    dialect: Dialect,
}

impl<'a> Model<'a> {
    pub async fn find(cx: &'a Context<'a>, endpoint: Endpoint<'a>, hint: Option<&str>) -> Result<Self> {
        let name = endpoint.model(hint).await?;
        let dialect = Dialect::new(endpoint.ollama_version().await.as_deref());
        Ok(Self { cx, endpoint, name, dialect })
    }

    /// This ends, since each repeat gives up something that does not come back.
    pub(super) async fn reply(&mut self, conversation: &mut Conversation, turn: usize) -> Result<Reply> {
        loop {
            let request = self.dialect.body(&self.name, conversation.request());
            let answer = self.endpoint.chat(self.dialect.is_ollama, &request).await?;
            let Some(completion) = self.dialect.read(&answer.body) else {
                match answer.cause() {
                    Cause::ContextFull => self.make_room(conversation)?,
                    Cause::Setting(setting) if self.dialect.give_up(setting) => {}
                    Cause::Tools if conversation.drop_tools() => {
                        self.cx.warn("agent: the server refuses tools; the model will write its commands as text");
                    }
                    _ => return Err(self.endpoint.failure(&answer)),
                }
                continue;
            };
            let reply = Reply::read(&completion.message, turn);
            if completion.ending == Ending::Finished {
                return Ok(reply);
            }
            let words = quoted(&reply.words, 300);
            match (reply.words.is_empty(), reply.into_whole_calls()) {
                (_, Some(reply)) => return Ok(reply),
                _ if completion.ending == Ending::ContextFull => self.make_room(conversation)?,
                (true, None) if self.dialect.allow_thinking() => {}
                _ => fail!("the model ran out of tokens before it finished: {words}"),
            }
        }
    }

    fn make_room(&self, conversation: &mut Conversation) -> Result<()> {
        if !conversation.shrink() {
            fail!(
                "the model's context is too small; shorten the task, or start the server with 4096 tokens or more \
                 (OLLAMA_CONTEXT_LENGTH, or llama-server's -c)"
            );
        }
        self.cx.warn("agent: the model's context is full; asking again with a shorter conversation");
        Ok(())
    }
}
