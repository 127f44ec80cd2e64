//! Chooses between a grid and a search for each position of a formula.
//!
//! A grid is far quicker for each position, but a search visits only those that play reaches. So the
//! search goes first, for a fraction of what the grid would cost.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::listing::{Counted, as_parts, moves_to};
use crate::engines::sequence::Sequence;
use crate::engines::{Evaluator, Grid, Grundy, OwnRules, Parts, Plan, Shortcut, machine_words};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::language::Rule;
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::positions::Play;
use crate::schedule::{Budget, Charge, Spends, Turn, shares};

/// With moves that cost so much, a grid is better than a search wherever it fits.
const MANY_MOVES_STEPS: u64 = 1000;
const LEAST_SEARCH_BYTES: u64 = 256 << 20;
const SEARCH_BYTES_PER_CELL: u64 = 4000;

pub(super) struct Methods {
    rule: Arc<Rule>,
    /// For normal play and for misère play.
    grids: [Option<Grid>; 2],
    /// It takes the place of the search, where the rule has a shape that gives one.
    direct: Option<Box<dyn Evaluator>>,
    /// Whether that is a built-in game's, which is better than a grid but has other moves.
    is_built_in: bool,
    search: OwnRules,
    new_search: Box<dyn Fn() -> OwnRules + Send>,
    /// What the search has charged, and what it has spent since a grid was last considered.
    search_bytes: u64,
    search_steps: u64,
    /// What it gets at the least before a grid is considered. That doubles each time none will do.
    least_steps: u64,
    /// Those of the largest table that has been asked for.
    table_cells: u64,
}

impl Methods {
    pub(super) fn new(
        rule: Arc<Rule>,
        (direct, is_built_in): (Option<Box<dyn Evaluator>>, bool),
        new_search: impl Fn() -> OwnRules + Send + 'static,
    ) -> Self {
        Self {
            rule,
            grids: [None, None],
            direct,
            is_built_in,
            search: new_search(),
            new_search: Box::new(new_search),
            search_bytes: 0,
            search_steps: 0,
            least_steps: shares::SEARCH_BEFORE_PLAN,
            table_cells: 0,
        }
    }

    #[inline]
    fn known(&self, component: &[Natural]) -> Option<u32> {
        self.grids[0].as_ref()?.value(|number| component[number].saturated())
    }

    fn forget_search(&mut self, budget: &mut Budget) {
        self.search = (self.new_search)();
        budget.memory.release(std::mem::take(&mut self.search_bytes));
    }

    fn by_search<T>(
        &mut self,
        budget: &mut Budget,
        question: impl FnOnce(&mut OwnRules, &mut Budget) -> Result<T>,
    ) -> Result<T> {
        let steps = budget.steps();
        let answer =
            budget.tracking(&mut self.search_bytes, |budget| question(&mut self.search, budget));
        self.search_steps += budget.steps() - steps;
        answer
    }

    /// Lets the search go on until it has spent `steps` in all. Any limit only ends its turn.
    fn search_until<T>(
        &mut self,
        steps: u64,
        budget: &mut Budget,
        question: impl FnOnce(&mut OwnRules, &mut Budget) -> Result<T>,
    ) -> Result<Turn<T>> {
        let steps =
            steps.min(budget.share(shares::SEARCH_BEFORE_GRID)).saturating_sub(self.search_steps);
        match budget.within(steps, |budget| {
            budget.check_steps(1).and_then(|()| self.by_search(budget, question))
        }) {
            Err(error) if error.is_out_of_memory() => {
                self.forget_search(budget);
                Ok(Turn::Paused(error))
            }
            turn => turn,
        }
    }

    /// What the search says to `question`, or `None` if the grid has the value of `component`.
    fn answer<T>(
        &mut self,
        component: &[Natural],
        budget: &mut Budget,
        question: impl Fn(&mut OwnRules, &mut Budget) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.known(component).is_some() {
            return Ok(None);
        }
        let position = machine_words(component)?;
        let corners = [&position[..]; 2];
        if Grid::reaches(&mut self.grids[0], corners, budget)? {
            return Ok(None);
        }
        // A grid that has served once is made larger, and by a good deal, as more questions will come.
        let cells =
            position.iter().fold(1u64, |all, own| all.saturating_mul(own.saturating_add(1)));
        let is_growing = self.least_steps == shares::SEARCH_BEFORE_PLAN
            && self.grids[0]
                .as_ref()
                .is_some_and(|grid| (grid.count()..8 * grid.count()).contains(&cells));
        let briefly = budget.share(shares::SEARCH_OF_MANY_MOVES);
        if !is_growing
            && let Turn::Done(answer) =
                self.search_until(self.least_steps.max(briefly.min(cells / 4)), budget, &question)?
        {
            return Ok(Some(answer));
        }
        let roomy = roomy(&position);
        let is_roomy =
            self.grids[0].is_some() && budget.memory.check(cells.saturating_mul(32)).is_ok();
        if let Some(plan) =
            Plan::new(&self.rule, Play::Normal, if is_roomy { &roomy } else { &position }, budget)?
        {
            let estimate = plan.estimate(corners, budget);
            let steps = match &estimate {
                Ok(Some(own)) if budget.check_both(own.steps, own.bytes).is_ok() => {
                    if is_growing {
                        0
                    } else {
                        own.steps / shares::GRID_OVER_SEARCH
                    }
                }
                Ok(None) => 0,
                _ if plan.has_many_moves(&position, budget)? => briefly,
                _ => u64::MAX,
            };
            let turn = self.search_until(steps, budget, &question)?;
            match (turn, estimate) {
                (Turn::Done(answer), _) => return Ok(Some(answer)),
                (Turn::Paused(refusal), Err(no_grid)) => {
                    self.search_steps = 0;
                    return Err(if steps == briefly { no_grid } else { refusal });
                }
                (_, Ok(None)) => {}
                (_, Ok(Some(estimate))) => {
                    self.forget_search(budget);
                    self.search_steps = 0;
                    let before = budget.steps();
                    if Grid::build(&mut self.grids[0], (plan, estimate), corners, budget)? {
                        return Ok(None);
                    }
                    // Before the next grid, the search gets what this one has wasted.
                    self.least_steps = self.least_steps.max(budget.steps() - before);
                }
            }
        }
        (self.least_steps, self.search_steps) =
            (self.least_steps.max(self.search_steps).saturating_mul(2), 0);
        self.search_to_the_end(budget, question).map(Some)
    }

    /// A table may have no time limit and all the memory, which play with no end would fill. So there
    /// the search gets only what a table of that size could need.
    fn search_to_the_end<T>(
        &mut self,
        budget: &mut Budget,
        question: impl FnOnce(&mut OwnRules, &mut Budget) -> Result<T>,
    ) -> Result<T> {
        let allowed = self
            .table_cells
            .saturating_mul(SEARCH_BYTES_PER_CELL)
            .saturating_add(LEAST_SEARCH_BYTES);
        let spare = budget.memory.left().saturating_sub(allowed.saturating_sub(self.search_bytes));
        if budget.limits().time() != Duration::MAX || spare == 0 {
            return self.by_search(budget, question);
        }
        let mut reserve = Charge::default();
        budget.memory.charge(&mut reserve, spare)?;
        let answer = self.by_search(budget, question);
        budget.memory.discharge(reserve);
        answer.map_err(|error| match error.remedies().contains(&Remedy::MoreMemory) {
            true => Error::of(
                ErrorKind::TimeLimit,
                message!(
                    "play goes far beyond the table, and may have no end; it is followed further \
                 only under a time limit"
                ),
            ),
            false => error,
        })
    }

    /// What another evaluator says to a `question` about moves, or `None` if it is for [`Methods::moves`].
    fn list_with<T>(
        &mut self,
        component: &[Natural],
        budget: &mut Budget,
        question: impl Fn(&mut dyn Evaluator, &mut Budget) -> Result<T>,
    ) -> Result<Option<T>> {
        match &mut self.direct {
            Some(_) if self.is_built_in => return Ok(None),
            Some(direct) => return question(&mut **direct, budget).map(Some),
            None => {}
        }
        // The search leaves copies out. Play that can cycle has none.
        if self.rule.has_copies() && self.counter(component, budget)?.is_none() {
            return Ok(None);
        }
        self.answer(component, budget, |search, budget| question(search, budget))
    }

    fn moves(
        &mut self,
        component: &[Natural],
        (target, most): (&Natural, usize),
        budget: &mut Budget,
    ) -> Result<Vec<Counted>> {
        let (rule, position) = (Arc::clone(&self.rule), machine_words(component)?);
        moves_to(&rule, (&position, target.saturated(), most), budget, |part, budget| {
            if let Some(value) =
                self.grids[0].as_ref().and_then(|grid| grid.value(|number| part[number]))
            {
                return Ok(Some(value.into()));
            }
            let value =
                self.value(&part.iter().map(|&number| number.into()).collect_vec(), budget)?;
            Ok(if let Grundy::Finite(value) = value { value.to_u64() } else { None })
        })
    }

    /// Fills a grid for a table, unless it would not serve. It tells whether it has.
    fn fill(
        &mut self,
        play: Play,
        range: &RangeInclusive<u64>,
        budget: &mut Budget,
    ) -> Result<bool> {
        let side = (range.end() - range.start()).saturating_add(1);
        self.table_cells = self.table_cells.max(side.saturating_pow(self.rule.size() as u32));
        let [low, high] = [range.start(), range.end()].map(|&end| vec![end; self.rule.size()]);
        let (corners, grid) =
            ([&low[..], &high[..]], &mut self.grids[usize::from(play == Play::Misere)]);
        if Grid::reaches(grid, corners, budget)? {
            return Ok(true);
        }
        let Some(plan) = Plan::new(&self.rule, play, &high, budget)? else { return Ok(false) };
        let estimate = plan.estimate(corners, budget).and_then(|estimate| {
            estimate
                .iter()
                .try_for_each(|own| budget.check_both(own.steps, own.bytes))
                .map(|()| estimate)
        });
        // A short table far from 0 may be had from the few positions that it reaches.
        let is_far = range.end() - range.start() < range.start() / 16;
        match estimate {
            Ok(Some(own))
                if !is_far
                    || own.steps < shares::FAR_TABLE
                    || self.rule.least_steps(&high) >= MANY_MOVES_STEPS =>
            {
                Grid::build(grid, (plan, own), corners, budget)
            }
            Err(error) if !is_far || !budget.outlasts(&error) => Err(error),
            _ => Ok(false),
        }
    }
}

/// A corner beyond `position`, for a grid that later questions will need too.
fn roomy(position: &[u64]) -> Vec<u64> {
    position.iter().map(|own| own.saturating_add(own / position.len() as u64)).collect()
}

impl Evaluator for Methods {
    fn value(&mut self, component: &[Natural], budget: &mut Budget) -> Result<Grundy> {
        if self.known(component).is_none() {
            if let Some(direct) = &mut self.direct {
                return direct.value(component, budget);
            } else if let Some(value) =
                self.answer(component, budget, |search, budget| search.value(component, budget))?
            {
                return Ok(value);
            }
        }
        Ok(u64::from(self.known(component).expect("the grid has just been seen to have it")).into())
    }

    fn list(
        &mut self,
        component: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        match self
            .list_with(component, budget, |own, budget| own.list(component, target, most, budget))?
        {
            Some(moves) => Ok(moves),
            None => as_parts(&self.moves(component, (target, most), budget)?, budget),
        }
    }

    fn count(
        &mut self,
        component: &[Natural],
        target: &Natural,
        budget: &mut Budget,
    ) -> Result<Natural> {
        match self
            .list_with(component, budget, |own, budget| own.count(component, target, budget))?
        {
            Some(count) => Ok(count),
            None => Ok((self.moves(component, (target, usize::MAX), budget)?.len() as u64).into()),
        }
    }

    fn list_quickly(
        &mut self,
        component: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        if self.shortcut(component).is_none() || self.rule.has_copies() {
            return Ok(Vec::new());
        }
        let moves = self.answer(component, budget, |search, budget| {
            search.list_quickly(component, target, most, budget)
        });
        moves.map(Option::unwrap_or_default)
    }

    fn is_pruned(&mut self, component: &[Natural], budget: &mut Budget) -> Result<bool> {
        self.by_search(budget, |search, budget| search.is_pruned(component, budget))
    }

    fn shortcut(&mut self, component: &[Natural]) -> Option<&mut dyn Shortcut> {
        let is_searched = self.direct.is_none() && self.known(component).is_none();
        (is_searched && self.search.shortcut(component).is_some()).then_some(self)
    }

    fn counter(&mut self, component: &[Natural], budget: &mut Budget) -> Result<Option<u32>> {
        match (self.known(component), &mut self.direct) {
            (None, Some(direct)) => direct.counter(component, budget),
            _ => Ok(self
                .answer(component, budget, |search, budget| search.counter(component, budget))?
                .flatten()),
        }
    }

    fn expect_table(
        &mut self,
        range: RangeInclusive<u64>,
        pairs: bool,
        budget: &mut Budget,
    ) -> Result<()> {
        let has_grid = !self.is_built_in && self.fill(Play::Normal, &range, budget)?;
        match (&mut self.direct, self.search.for_table()) {
            (Some(direct), _) if !has_grid => direct.expect_table(range, pairs, budget),
            (_, Some(search)) if !has_grid => search.expect_table(range, pairs, budget),
            _ => Ok(()),
        }
    }

    fn expect_misere_table(
        &mut self,
        range: RangeInclusive<u64>,
        budget: &mut Budget,
    ) -> Result<()> {
        if !self.rule.splits() {
            self.fill(Play::Misere, &range, budget)?;
        }
        Ok(())
    }

    fn expect_lone_misere(&mut self, position: &[u64], budget: &mut Budget) -> Result<bool> {
        let (grid, corners) = (&mut self.grids[1], [position; 2]);
        if Grid::reaches(grid, corners, budget)? {
            return Ok(true);
        } else if self.rule.splits() || self.rule.least_steps(position) < MANY_MOVES_STEPS {
            return Ok(false);
        }
        let high = if grid.is_some() { roomy(position) } else { position.to_vec() };
        let Some(plan) = Plan::new(&self.rule, Play::Misere, &high, budget)? else {
            return Ok(false);
        };
        match plan.estimate(corners, budget) {
            Ok(Some(own)) if budget.check_both(own.steps, own.bytes).is_ok() => {
                Grid::build(grid, (plan, own), corners, budget)
            }
            Err(error) if !budget.outlasts(&error) => Err(error),
            _ => Ok(false),
        }
    }

    fn grid(&mut self, play: Play) -> Option<&Grid> {
        self.grids[usize::from(play == Play::Misere)].as_ref()
    }

    fn sequence(&mut self) -> Option<&mut Sequence> {
        self.direct.as_mut()?.sequence()
    }

    fn remark(&mut self, component: &[Natural]) -> Option<Message> {
        self.direct.as_mut()?.remark(component)
    }
}

impl Shortcut for Methods {
    fn has_value(
        &mut self,
        component: &[Natural],
        value: &Natural,
        budget: &mut Budget,
    ) -> Result<bool> {
        let answer = self.answer(component, budget, |search, budget| {
            search.has_value(component, value, budget)
        })?;
        Ok(answer
            .unwrap_or_else(|| self.known(component).is_some_and(|own| *value == u64::from(own))))
    }

    fn is_finite(&mut self, component: &[Natural], _: &mut Budget) -> Result<bool> {
        Ok(self.known(component).is_some())
    }

    fn is_search(&self) -> bool {
        true
    }
}
