//! A table as a b-file of the OEIS: on each line, an index and an integer.

use std::io::Write;

use sprague::{Entry, Natural, Outcome, Table, message};

use super::Sheet;
use crate::failure::{Failure, Result};
use crate::show::{abridge, write_number};

impl Sheet<'_> {
    /// The index starts at the first heap. In misère play a loss is 0 and a win is 1.
    pub fn b_file(&self, table: &mut Table, out: &mut impl Write) -> Result<()> {
        let (loss, win) = (Natural::from(0), Natural::from(1));
        for (offset, entry) in
            (0u64..).zip(sprague::internal::entries_as_sequence(table, self.range.clone())?)
        {
            let (index, entry) = (self.range.start() + offset, entry?);
            let term = match &entry {
                Entry::Outcome(Outcome::Second) => &loss,
                Entry::Outcome(Outcome::First) => &win,
                _ => entry.number().ok_or_else(|| self.no_integer(&index))?,
            };
            write_number(&index, out)?;
            out.write_all(b" ")?;
            write_number(term, out)?;
            out.write_all(b"\n")?;
        }
        Ok(())
    }

    fn no_integer(&self, index: &Natural) -> Failure {
        let (index, what) = (
            abridge(index, 60),
            if self.misere { message!("a draw") } else { message!("infinite") },
        );
        Failure::input(message!(
            "a b-file holds only integers, and entry {index} is {what}; CSV holds any table", index; what
        ))
    }
}
