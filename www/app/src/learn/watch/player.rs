//! Play, pause and step. The replay's clock counts evaluations, so searches side by side have always had the same.

use leptos::prelude::*;
use plumbline::study::lessons::watch::BUDGET;
use plumbline::tr;

use crate::browser::now;
use crate::text::{t, text};
use crate::widgets::button;

const END: f64 = BUDGET as f64;
const SECONDS_A_STEP: f64 = 0.7;
/// A search of many small steps is played faster, so as to last no longer than this.
const LONGEST_SECONDS: f64 = 45.0;

#[derive(Clone, Copy)]
pub struct Player {
    /// Evaluations so far, with the fraction that moves the searchers smoothly.
    pub at: RwSignal<f64>,
    pub evaluations: Memo<usize>,
    /// Where the replay is heading.
    until: RwSignal<f64>,
    /// The evaluations at which steps end.
    stops: Signal<Vec<usize>>,
}

impl Player {
    /// Starts again whenever there is something new to show, and plays at once unless the user asks for less motion.
    pub fn new(stops: Signal<Vec<usize>>) -> Player {
        let (at, until) = (RwSignal::new(0.0), RwSignal::new(0.0));
        let player = Player { at, evaluations: Memo::new(move |_| at.get() as usize), until, stops };
        Effect::new(move || {
            stops.track();
            let is_calm = window().match_media("(prefers-reduced-motion)").ok().flatten().is_some_and(|m| m.matches());
            let stays_paused = is_calm || (at.get_untracked() > 0.0 && until.get_untracked() < END);
            untrack(|| player.restart(!stays_paused));
        });
        Effect::new(move || {
            let (from, until, began) = (at.get(), until.get(), now());
            if from < until {
                let seconds = (SECONDS_A_STEP * stops.get_untracked().len() as f64).min(LONGEST_SECONDS);
                // A hidden tab gets no frames, and should not find the replay over when it is shown again.
                let advance = move || at.set(until.min(from + END / seconds * ((now() - began) / 1000.0).min(0.25)));
                let frame = request_animation_frame_with_handle(advance);
                on_cleanup(move || frame.iter().for_each(|frame| frame.cancel()));
            }
        });
        player
    }

    fn restart(self, plays: bool) {
        self.at.set(self.stop_after(0.0));
        self.until.set(if plays { END } else { self.at.get() });
    }

    fn stop_after(self, evaluations: f64) -> f64 {
        self.stops.get().into_iter().map(|stop| stop as f64).find(|&stop| stop > evaluations).unwrap_or(END)
    }

    fn is_playing(self) -> bool {
        self.until.get() == END && self.evaluations.get() < BUDGET
    }

    fn jump(self, to: f64) {
        self.at.set(to);
        self.until.set(to);
    }

    pub fn view(self) -> AnyView {
        let toggle = move || match self.is_playing() {
            true => self.jump(self.at.get().floor()),
            false if self.at.get() == END => self.restart(true),
            false => self.until.set(END),
        };
        let step = move || {
            if !self.is_playing() {
                self.at.set(self.until.get());
            }
            self.until.set(self.stop_after(self.at.get()));
        };
        let (play, pause) = (t("Play", "播放"), t("Pause", "暂停"));
        let count = text(move |language| {
            let done = self.evaluations.get();
            tr!(language, "{done} of {BUDGET} evaluations", "已评价 {done} / {BUDGET} 次")
        });
        view! {
            <div class="player">
                {button(text(move |_| if self.is_playing() { pause.get() } else { play.get() }), "primary", toggle)}
                {button(t("Step", "单步"), "", step)}
                {button(t("Rewind", "回到开头"), "", move || self.restart(false))}
                <input type="range" max=BUDGET aria-label=t("Evaluations", "评价次数") prop:value=move || self.evaluations.get()
                    on:input=move |event| self.jump(event_target_value(&event).parse().unwrap_or(0.0))/>
                <span>{count}</span>
            </div>
        }
        .into_any()
    }
}
