//! What a client has not seen of the calls that it cancelled or gave up on.

use std::sync::Mutex;
use std::time::Duration;

use rmcp::model::RequestId;
use tokio::task::JoinHandle;
use tokio::time::Instant;

use super::reply::Reply;
use crate::waiting::locked;

/// A cancellation this soon after a reply has crossed it on the way, and the client drops that reply.
const CROSSING: Duration = Duration::from_secs(2);

/// Of a call's output, the last so many characters are repeated.
const MOST_REPEATED: usize = 2000;

#[derive(Default)]
pub struct Unseen {
    accounts: Mutex<Vec<JoinHandle<String>>>,
    just_answered: Mutex<Vec<(RequestId, Instant, String)>>,
}

impl Unseen {
    /// `output` is all that the call has printed by the time that it stops.
    pub fn add(&self, output: impl Future<Output = String> + Send + 'static) {
        locked(&self.accounts).push(tokio::spawn(async { account_of(&output.await) }));
    }

    pub fn note_reply(&self, id: RequestId, reply: &Reply) {
        let mut answered = locked(&self.just_answered);
        answered.retain(|(_, at, _)| at.elapsed() < CROSSING);
        answered.push((id, Instant::now(), reply.preamble.clone() + &account_of(&reply.text)));
    }

    pub fn note_cancellation(&self, id: &RequestId) {
        let mut answered = locked(&self.just_answered);
        let crossed = answered.extract_if(.., |(it, at, _)| it == id && at.elapsed() < CROSSING);
        locked(&self.accounts).extend(crossed.map(|(.., account)| tokio::spawn(async { account })));
    }

    pub async fn take(&self) -> String {
        let accounts = std::mem::take(&mut *locked(&self.accounts));
        let mut all = String::new();
        for account in accounts {
            all.extend(account.await);
        }
        all
    }
}

fn account_of(output: &str) -> String {
    let output = match output.trim() {
        "" => "(it ended with no output)",
        output => output,
    };
    let shown = match output.char_indices().nth_back(MOST_REPEATED) {
        Some((start, _)) => format!("…{}", &output[start..]),
        None => output.to_owned(),
    };
    format!("[An earlier call was cancelled before you had its reply:\n{shown}\nThis call's reply follows.]\n")
}
