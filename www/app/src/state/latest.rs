//! Tells a reply that is still wanted from one that a later request has overtaken.

use leptos::prelude::*;

/// One kind of request, of which only the latest counts.
#[derive(Clone, Copy, Default)]
pub struct Latest(StoredValue<u32>);

#[derive(Clone, Copy)]
pub struct Ticket(Latest, u32);

impl Latest {
    /// Overtakes every ticket given so far.
    pub fn renew(self) -> Ticket {
        self.0.update_value(|count| *count += 1);
        self.ticket()
    }

    pub fn ticket(self) -> Ticket {
        Ticket(self, self.0.get_value())
    }
}

impl Ticket {
    /// False too once the view that asked has gone.
    pub fn is_valid(self) -> bool {
        self.0.0.try_get_value() == Some(self.1)
    }
}
