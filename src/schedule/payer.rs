//! Paying for work where a whole budget is not at hand.

use super::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::message;

pub(crate) trait Payer {
    /// An error ends the work.
    fn pay(&mut self, steps: u64) -> Result<()>;
}

impl Payer for Budget {
    #[inline]
    fn pay(&mut self, steps: u64) -> Result<()> {
        self.spend(steps)
    }
}

/// So many steps, which no request is charged for.
pub(crate) struct Purse(pub(crate) u64);

impl Default for Purse {
    /// For one call of a user's formula where no limit can be looked at.
    fn default() -> Self {
        Self(1 << 31)
    }
}

impl Payer for Purse {
    fn pay(&mut self, steps: u64) -> Result<()> {
        let too_long =
            || Error::of(ErrorKind::TimeLimit, message!("one call of the rule takes too long"));
        self.0 = self.0.checked_sub(steps).ok_or_else(|| too_long().without_remedies())?;
        Ok(())
    }
}

impl Payer for &mut dyn Payer {
    fn pay(&mut self, steps: u64) -> Result<()> {
        (**self).pay(steps)
    }
}
