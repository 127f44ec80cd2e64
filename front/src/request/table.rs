//! A table may have billions of entries, so its answer is written as it comes.

use std::io::Write;
use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::Deserialize;
use sprague::{Game, Natural, internal, message};

use super::Number;
use crate::failure::{Failure, Result};
use crate::show::Style;
use crate::table::{Format, Sheet, Slot, refuse_wide};

const EXAMPLES: &str = "\
Examples:
  sprague table kayles --to 100
  sprague table kayles --to 20 --genus
  sprague table wythoff --to 15
  sprague table officers --to 1e6 --summary --plot officers.png
  sprague table 0.354 --to 1e7 --format bfile --checkpoint 0.354.ckpt";

/// Print the Grundy values of a game, heap by heap
#[derive(clap::Args, Deserialize)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct Table {
    /// The last heap
    #[arg(long, value_name = "N")]
    pub to: Number,
    /// The first heap
    #[arg(long, value_name = "M", default_value = "0")]
    pub from: Number,
    /// Print who wins misère play, in place of values
    #[arg(long)]
    pub misere: bool,
    /// Print genus symbols, such as 4^146, in place of values
    #[arg(long, conflicts_with_all = ["summary", "plot", "checkpoint"])]
    pub genus: bool,
    /// How to print [default: text, or nothing with --plot]
    #[arg(long)]
    pub format: Option<Format>,
    /// Print figures of the range, in place of its entries
    #[arg(long)]
    pub summary: bool,
}

impl Table {
    /// Its heaps, unless it makes no sense.
    pub fn range(&self) -> Result<RangeInclusive<Natural>> {
        let range = self.from.get()?..=self.to.get()?;
        if range.is_empty() {
            return Err(Failure::input(message!("--from is past --to, so the table is empty")));
        } else if self.format == Some(Format::Bfile) && (self.genus || self.summary) {
            let what = if self.genus { message!("genus symbols") } else { message!("a summary") };
            let message = message!("a b-file holds a sequence of integers, and not {what}"; what);
            return Err(Failure::input(message).help("use --format csv or --format json"));
        }
        Ok(range)
    }

    /// `table` is that of `game`.
    pub fn sheet<'a>(&self, game: &'a Game, table: &sprague::Table) -> Result<Sheet<'a>> {
        let (misere, is_grid) = (self.misere && !self.genus, table.is_grid());
        Ok(Sheet { game, range: self.range()?, misere, is_grid })
    }

    pub fn write(
        &self,
        game: &Game,
        table: &mut sprague::Table,
        style: Style,
        out: &mut impl Write,
    ) -> Result<()> {
        let (sheet, range) = (self.sheet(game, table)?, self.range()?);
        if !self.summary {
            refuse_wide(table)?;
        }
        match self.format.unwrap_or(Format::Text) {
            Format::Text if self.genus => sheet.text(None, table.genera(range)?, style, out),
            format if self.genus => sheet.data(format, table.genera(range)?, out),
            format if self.summary => Ok(sheet.summary(&table.summary(range)?, format, out)?),
            Format::Text => {
                let period = internal::early_period(table)?;
                sheet.text(period.as_ref(), table.cells(range)?.map_ok(Slot), style, out)
            }
            Format::Bfile => sheet.b_file(table, out),
            format => sheet.data(format, table.cells(range)?.map_ok(Slot), out),
        }
    }
}
