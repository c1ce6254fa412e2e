//! The Learn screen's four lessons: each is a few controls as plain data, and a function from them to a picture.
//!
//! The two options that flatter a model, in-sample fitness and denoising the whole series, exist only in [`fool`].

pub mod by_hand;
pub mod dam;
pub mod fool;
pub mod landscape;
pub mod watch;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lesson {
    #[default]
    ByHand,
    Watch,
    Fool,
    Dam,
}

impl Lesson {
    pub const ALL: [Lesson; 4] = [Lesson::ByHand, Lesson::Watch, Lesson::Fool, Lesson::Dam];
}

/// The open lesson, and where every control stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lessons {
    pub open: Lesson,
    pub by_hand: by_hand::ByHand,
    pub watch: watch::Watch,
    pub fool: fool::Fool,
    pub dam: dam::Dam,
}

impl Lessons {
    /// Whether every control is within its range. The lessons' functions take that for granted.
    pub fn is_in_range(&self) -> bool {
        self.by_hand.is_in_range() && self.watch.is_in_range() && self.fool.is_in_range() && self.dam.is_in_range()
    }
}

/// The root mean square of the differences.
fn rms_error(pairs: impl IntoIterator<Item = (f64, f64)>) -> f64 {
    crate::evaluate::metrics::Metrics::of(pairs).map_or(0.0, |metrics| metrics.rmse())
}
