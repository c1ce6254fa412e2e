//! The forecast question's members and checks.

use super::Language;
use crate::study::Outcome;
use crate::study::forecast::{Check, Member};

impl Member {
    pub fn words(&self, _language: Language) -> String {
        match *self {}
    }
}

impl Check {
    pub fn words(&self, _outcome: &Outcome, _language: Language) -> String {
        match *self {}
    }
}
