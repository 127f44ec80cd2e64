//! A misère quotient, ready to be laid out.

use serde::Serialize;
use sprague_front::failure::Result;
use sprague_front::request::{Quotient, QuotientAnswer, QuotientOfPosition, Request};
use ts_rs::TS;

use crate::question::Work;

#[derive(Serialize, TS)]
pub(crate) struct Presented {
    #[serde(flatten)]
    quotient: QuotientAnswer,
    relations: Vec<(String, String)>,
    /// The first ones, of a position.
    components: Vec<String>,
}

pub(crate) fn of_game(request: Quotient, work: &mut Work) -> Result<Presented> {
    Ok(request.answer(&work.game()?, work.solver(false))?.into())
}

pub(crate) fn of_position(request: QuotientOfPosition, work: &mut Work) -> Result<Presented> {
    Ok(request.answer(&work.position(true)?, work.solver(false))?.into())
}

impl From<QuotientAnswer> for Presented {
    fn from(mut quotient: QuotientAnswer) -> Self {
        quotient.product = None;
        let (relations, components) = (quotient.quotient.relations(), quotient.components.clone());
        Self { relations, components, quotient }
    }
}
