//! One search on several workers. The lead runs the study and scores candidates too; helpers score what it sends them.
//!
//! Static hosts allow no shared memory, so each helper gets its own copy of the problem, once. Batches that are
//! cheaper than a message never leave the lead.

use std::ops::Range;
use std::pin::Pin;

use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver};
use js_sys::Uint8Array;
use plumbline::search::Candidate;
use plumbline::study::tune::{Problem, Scorer};
use plumbline::study::{Pool, Progress};
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageChannel, MessagePort};

use crate::envelope::{FromWorker, decode, encode};
use crate::serve::{listener, post, scope};

/// Milliseconds of scoring below which a round trip to a helper costs more than it saves.
const WORTH_SHARING: f64 = 1.0;
/// Milliseconds that a search runs alone first, since each helper must build its own caches.
const HEAD_START: f64 = 5.0;
const MILLISECONDS_BETWEEN_REPORTS: f64 = 40.0;

#[derive(Serialize, Deserialize)]
enum Order {
    Open(Box<Problem>),
    /// Candidates, and where in the batch they start.
    Score(usize, Vec<Candidate>),
    Close,
}

/// Scores, and where in the batch they start. An empty one says that the helper is ready.
type Scored = (usize, Vec<f64>);

/// Serves the lead on this port.
pub fn help(port: MessagePort) {
    send(&port, &encode(&Scored::default()));
    let (reply_to, mut scorer) = (port.clone(), None);
    port.set_onmessage(Some(&listener(move |order| match decode(order.unchecked_ref()) {
        Order::Open(problem) => scorer = Some(Scorer::new(*problem)),
        Order::Score(start, candidates) => {
            let scorer = scorer.as_mut().expect("a problem is opened before it is scored");
            let scored: Scored = (start, candidates.iter().map(|candidate| scorer.score(candidate)).collect());
            send(&reply_to, &encode(&scored));
        }
        Order::Close => scorer = None,
    })));
}

/// Copying so few bytes is quicker than transferring them.
fn send(port: &MessagePort, payload: &[u8]) {
    port.post_message(&Uint8Array::from(payload)).expect("bytes can be posted");
}

pub(crate) fn now() -> f64 {
    scope().performance().map_or(0.0, |performance| performance.now())
}

struct Helper {
    port: MessagePort,
    ready: bool,
    has_problem: bool,
    /// Parcels sent and not yet scored.
    owed: usize,
}

/// The lead's side of its helpers.
struct Helpers {
    each: Vec<Helper>,
    /// A helper's scores, or `None` for the echo.
    inbox: UnboundedReceiver<Option<(usize, Scored)>>,
    /// A message to oneself, which arrives after those that are already waiting.
    echo: MessagePort,
}

impl Helpers {
    /// Waits for one message and files its scores. Returns whether it was the echo.
    async fn receive(&mut self, scores: &mut [f64]) -> bool {
        let Some((index, (start, scored))) = self.inbox.next().await.flatten() else { return true };
        let helper = &mut self.each[index];
        helper.ready = true;
        helper.owed -= usize::from(!scored.is_empty());
        scores[start..start + scored.len()].copy_from_slice(&scored);
        false
    }

    async fn collect_waiting(&mut self, scores: &mut [f64]) {
        self.echo.post_message(&JsValue::NULL).expect("a port takes a null");
        while !self.receive(scores).await {}
    }

    /// Gives each helper a parcel from `left`, and a second to go on with while the lead is too busy to hand out more.
    fn hand_out(&mut self, problem: &[u8], batch: &[Candidate], left: &mut Range<usize>) {
        let workers = self.each.len() + 1;
        for owed in [0, 1] {
            for helper in self.each.iter_mut().filter(|helper| helper.ready && helper.owed == owed) {
                if Range::is_empty(left) {
                    return;
                }
                if !std::mem::replace(&mut helper.has_problem, true) {
                    send(&helper.port, problem);
                }
                let parcel = take_parcel(left, workers);
                send(&helper.port, &encode(&Order::Score(parcel.start, batch[parcel].to_vec())));
                helper.owed += 1;
            }
        }
    }
}

/// Parcels shrink towards the end of a batch, so that the workers finish together.
fn take_parcel(left: &mut Range<usize>, workers: usize) -> Range<usize> {
    let start = left.start;
    left.start += left.len().div_ceil(3 * workers);
    start..left.start
}

/// The search in hand.
struct Open {
    scorer: Scorer,
    /// The encoded problem, for helpers.
    order: Vec<u8>,
    /// Milliseconds that the lead spent, and on how many candidates.
    spent: f64,
    scored: usize,
}

/// The engine's [`Pool`] inside a worker.
#[derive(Default)]
pub struct Crew {
    helpers: Option<Helpers>,
    shared: bool,
    open: Option<Open>,
    last_report: Option<(f64, Progress)>,
}

impl Crew {
    pub(crate) fn lead(&mut self, ports: Vec<MessagePort>) {
        let (sender, inbox) = mpsc::unbounded();
        for (index, port) in ports.iter().enumerate() {
            let sender = sender.clone();
            port.set_onmessage(Some(&listener(move |scored| {
                let _ = sender.unbounded_send(Some((index, decode(scored.unchecked_ref()))));
            })));
        }
        let echo = MessageChannel::new().expect("workers have message channels");
        echo.port2().set_onmessage(Some(&listener(move |_| drop(sender.unbounded_send(None)))));
        let each = ports.into_iter().map(|port| Helper { port, ready: false, has_problem: false, owed: 0 }).collect();
        self.helpers = Some(Helpers { each, inbox, echo: echo.port1() });
    }

    pub(crate) fn begin(&mut self, shared: bool) {
        (self.shared, self.last_report) = (shared, None);
    }

    /// Frees the problem's caches, here and in the helpers.
    pub(crate) fn close(&mut self) {
        self.open = None;
        for helper in self.helpers.iter_mut().flat_map(|helpers| &mut helpers.each) {
            if std::mem::take(&mut helper.has_problem) {
                send(&helper.port, &encode(&Order::Close));
            }
        }
    }

    async fn score_batch(&mut self, batch: &[Candidate]) -> Vec<f64> {
        let open = self.open.as_mut().expect("a problem is opened before it is scored");
        let mut helpers = self.helpers.as_mut().filter(|_| self.shared);
        let workers = helpers.as_ref().map_or(1, |helpers| helpers.each.len() + 1);
        let (mut scores, mut left) = (vec![f64::INFINITY; batch.len()], 0..batch.len());
        while !left.is_empty() {
            let worth_sharing = open.spent > HEAD_START
                && open.spent / open.scored as f64 * batch.len() as f64 > WORTH_SHARING
                && left.len() > 1;
            let own = take_parcel(&mut left, if open.spent > HEAD_START { workers } else { workers.max(4) });
            if let Some(helpers) = helpers.as_mut().filter(|_| worth_sharing) {
                if helpers.each.iter().any(|helper| helper.owed > 0 || !helper.ready) {
                    helpers.collect_waiting(&mut scores).await;
                }
                helpers.hand_out(&open.order, batch, &mut left);
            }
            let started = now();
            open.scored += own.len();
            own.for_each(|index| scores[index] = open.scorer.score(&batch[index]));
            open.spent += now() - started;
        }
        while let Some(helpers) = helpers.as_mut().filter(|helpers| helpers.each.iter().any(|helper| helper.owed > 0)) {
            helpers.receive(&mut scores).await;
        }
        scores
    }
}

impl Pool for Crew {
    fn open(&mut self, problem: Problem) {
        self.close();
        let is_shared = self.shared && self.helpers.is_some();
        let order = if is_shared { encode(&Order::Open(Box::new(problem.clone()))) } else { vec![] };
        self.open = Some(Open { scorer: Scorer::new(problem), order, spent: 0.0, scored: 0 });
    }

    fn score<'a>(&'a mut self, batch: &'a [Candidate]) -> Pin<Box<dyn Future<Output = Vec<f64>> + 'a>> {
        Box::pin(self.score_batch(batch))
    }

    fn report(&mut self, progress: Progress) {
        let time = now();
        let is_due = |(then, last): (f64, Progress)| {
            last.stage != progress.stage || progress.done < last.done || time - then >= MILLISECONDS_BETWEEN_REPORTS
        };
        if self.last_report.is_none_or(is_due) {
            self.last_report = Some((time, progress));
            post(&FromWorker::Progress(progress));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::take_parcel;

    #[test]
    fn parcels_cover_a_batch_once_and_end_in_single_candidates() {
        let mut left = 0..200;
        let parcels: Vec<_> = std::iter::from_fn(|| (!left.is_empty()).then(|| take_parcel(&mut left, 4))).collect();
        assert!(parcels.iter().cloned().flatten().eq(0..200));
        assert!(parcels.iter().rev().take(8).all(|parcel| parcel.len() == 1));
    }
}
