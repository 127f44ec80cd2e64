//! The search for a law: larger and larger tables, each read in several numerations.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::learner::learn;
use super::measures::measures;
use super::sample::{ABSENT, Sample};
use super::{Checked, Checker, Claim, Coding, Found, Obstacle, Pattern, Saltus, Theorem};
use crate::automata::Numeration;
use crate::engines::Evaluator;
use crate::error::Result;
use crate::language::{Clause, Expression, Int, Items, Kind, Line, List, Operator, Rule};
use crate::message;
use crate::message::Message;
use crate::positions::Play;
use crate::rules::Code;
use crate::schedule::{Budget, Spends, Turn, shares};

const FIRST_CELLS: usize = 64;
const MOST_CELLS: usize = 1 << 22;
/// Once who wins is proved, for a law of the values.
const MOST_LATER_CELLS: usize = 1 << 18;
/// The longest period, with what comes before it, that is made an automaton.
pub(crate) const LONGEST_AUTOMATIC_PERIOD: usize = 2500;
const MOST_SUGGESTED_BASE: u64 = 36;
/// These are tried last, and on small tables only, unless the rule names them.
const RARE: [Numeration; 5] = [
    Numeration::Base(5),
    Numeration::Base(7),
    Numeration::Base(6),
    Numeration::Metallic(2),
    Numeration::Metallic(3),
];
const MOST_RARE_CELLS: usize = 1 << 16;

/// When a search may stop.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Goal {
    Winner,
    Values,
}

/// A law before it is checked.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Candidate {
    Automaton(Claim),
    Periodic(Pattern, Coding),
    Saltus(Pattern),
}

/// It goes on from where it was stopped.
pub(crate) struct Prover {
    rule: Arc<Rule>,
    play: Play,
    /// The rule as a code that leaves three heaps, if it is one.
    code: Option<Code>,
    /// Each with its checker, once that has been tried.
    numerations: Vec<(Numeration, Option<Found<Arc<Checker>>>)>,
    /// The last position, where play climbs to one that no table from 0 reaches. Tables then count
    /// down from it.
    top: Option<u64>,
    /// That of the next table.
    side: usize,
    /// Those whose first, brief check did not end, and those that are done with.
    unfinished: Vec<Candidate>,
    dropped: FxHashSet<Candidate>,
    theorem: Option<Theorem>,
    saltus: Option<Saltus>,
    /// The last number of the largest table so far.
    checked: u64,
    /// What became of the last candidate from that table.
    last_failure: Option<Message>,
}

impl Prover {
    pub(crate) fn new(rule: &Arc<Rule>, play: Play, code: Option<Code>) -> Self {
        let is_enough = |side: &usize| side.saturating_pow(rule.size() as u32) >= FIRST_CELLS;
        let numerations = [Numeration::BINARY]
            .into_iter()
            .chain(bases_of(rule))
            .chain([Numeration::Base(3), Numeration::ZECKENDORF]);
        Self {
            rule: Arc::clone(rule),
            play,
            code: code.filter(|code| code.most_heaps() == 3 && play == Play::Normal),
            numerations: numerations.chain(RARE).unique().map(|own| (own, None)).collect(),
            top: None,
            side: [4, 8].into_iter().find(is_enough).unwrap_or(FIRST_CELLS),
            unfinished: Vec::new(),
            dropped: FxHashSet::default(),
            theorem: None,
            saltus: None,
            checked: 0,
            last_failure: None,
        }
    }

    /// Adds the bases that `law` names.
    pub(crate) fn suggest(&mut self, law: &Expression) {
        for base in named_bases(std::iter::once(law), Vec::new()) {
            if self.numerations.iter().all(|(own, _)| *own != base) {
                self.numerations.push((base, None));
            }
        }
    }

    pub(crate) fn play(&self) -> Play {
        self.play
    }

    pub(crate) fn theorem(&self) -> Option<&Theorem> {
        self.theorem.as_ref()
    }

    pub(crate) fn saltus(&self) -> Option<&Saltus> {
        self.saltus.as_ref()
    }

    /// The last number of its largest table from 0.
    pub(crate) fn checked(&self) -> u64 {
        if self.top.is_some() { 0 } else { self.checked }
    }

    pub(crate) fn has_reached(&self, goal: Goal) -> bool {
        let suffices =
            |own: &Theorem| own.gives_values() || goal == Goal::Winner || self.play == Play::Misere;
        self.saltus.is_some() || self.theorem.as_ref().is_some_and(suffices)
    }

    /// Why no numeration has a checker, if each has been tried.
    pub(crate) fn obstacle(&self) -> Option<Obstacle> {
        if self.play == Play::Misere && self.rule.splits() {
            return Some(Obstacle::MisereSplits);
        }
        let mut tried = self.numerations.iter().map(|(_, own)| own.as_ref()?.as_ref().err());
        match tried.clone().flatten().find(|own| matches!(own, Obstacle::Endless)) {
            None if tried.clone().any(|own| own.is_none()) => None,
            endless => endless.or(tried.next()?).cloned(),
        }
    }

    /// Why it has no theorem.
    pub(crate) fn reason(&self) -> Message {
        let checked = self.checked;
        if let (Some(top), None) = (self.top, self.obstacle()) {
            return message!("no small automaton fits the positions just below {top}", top);
        }
        match (self.obstacle(), self.last_failure.clone()) {
            (Some(obstacle), _) => obstacle.reason(&self.rule.source.text),
            (_, Some(failure)) => {
                message!("a law fits the table up to {checked}, but {failure}", checked; failure)
            }
            _ if checked == 0 => message!("no table of it is within reach to learn a law from"),
            _ => message!("no small automaton fits the table up to {checked}", checked),
        }
    }

    /// The next checker from the one at `index` on, in the order of the numerations.
    pub(crate) fn next_checker(
        &mut self,
        index: &mut usize,
        budget: &mut Budget,
    ) -> Result<Option<Arc<Checker>>> {
        while *index < self.numerations.len() && self.obstacle().is_none() {
            *index += 1;
            let steps = budget.share(shares::PROOF_CHECK);
            match attempt(steps, budget, |budget| self.checker(*index - 1, budget))? {
                Ok(checker) => return Ok(Some(checker)),
                Err(obstacle) => self.numerations[*index - 1].1 = Some(Err(obstacle)),
            }
        }
        Ok(None)
    }

    fn checker(&mut self, index: usize, budget: &mut Budget) -> Found<Arc<Checker>> {
        let (numeration, known) = &mut self.numerations[index];
        if let Some(known) = known {
            return known.clone();
        }
        let checker =
            Checker::new(&self.rule, *numeration, &measures(&self.rule).collect_vec(), budget);
        // More room or more steps may come.
        if let Err(Obstacle::Error(error)) = &checker
            && (!error.remedies().is_empty() || !error.is_limit())
        {
            return Err(error.clone().into());
        }
        known.insert(checker.map(Arc::new)).clone()
    }

    /// Goes on until it has reached `goal`, or has nothing more to try. `exact` gives its tables.
    pub(crate) fn seek(
        &mut self,
        goal: Goal,
        exact: &mut dyn Evaluator,
        budget: &mut Budget,
    ) -> Result<()> {
        let is_passing = |own: &mut Found<_>| matches!(own, Err(Obstacle::Error(error)) if !error.remedies().is_empty());
        self.numerations.iter_mut().for_each(|(_, own)| _ = own.take_if(is_passing));
        if self.has_reached(goal) {
            return Ok(());
        }
        let Some(checker) = self.next_checker(&mut 0, budget)? else { return Ok(()) };
        let top = attempt(u64::MAX, budget, |budget| checker.top(budget))?.ok().flatten();
        self.top = top.filter(|&top| top > MOST_CELLS as u64);
        while !self.has_reached(goal) {
            let Some(sample) = self.next_sample(exact, budget)? else { break };
            let candidates = self.candidates(&sample, budget)?;
            let (again, new): (Vec<_>, Vec<_>) =
                candidates.into_iter().partition(|own| self.unfinished.contains(own));
            let mut unfinished = Vec::new();
            for candidate in new {
                if !self.settle(&candidate, shares::PROOF_FIRST_CHECK, budget)? {
                    unfinished.push(candidate);
                }
            }
            // One that a larger table bears out is worth a long check.
            self.settle_for_good(again, goal, budget)?;
            (self.unfinished, self.checked) = (unfinished, sample.side as u64 - 1);
            self.side *= if self.rule.size() == 1 && !self.rule.splits() { 4 } else { 2 };
        }
        self.settle_for_good(self.unfinished.clone(), goal, budget)
    }

    fn next_sample(
        &mut self,
        exact: &mut dyn Evaluator,
        budget: &mut Budget,
    ) -> Result<Option<Sample>> {
        let (most, share) = match self.theorem {
            Some(_) => (MOST_LATER_CELLS, shares::PROOF_LATER),
            None => (MOST_CELLS, shares::PROOF_TABLE),
        };
        if self.side.saturating_pow(self.rule.size() as u32) > most {
            return Ok(None);
        }
        let table = |budget: &mut Budget| {
            Ok(Sample::new((&self.rule, self.play), (self.side, self.top), exact, budget)?)
        };
        Ok(attempt(budget.share(share), budget, table)?.ok().flatten())
    }

    /// The likeliest first.
    fn candidates(&mut self, sample: &Sample, budget: &mut Budget) -> Result<Vec<Candidate>> {
        let is_small = sample.largest() <= 2 * sample.side.ilog2();
        let codings = [
            (Coding::Value, self.play == Play::Normal),
            (Coding::Unary, self.play == Play::Normal && !self.rule.splits() && is_small),
            (Coding::Lost(self.play), self.theorem.is_none() && !self.rule.splits()),
        ];
        let (mut all, named) = (Vec::new(), bases_of(&self.rule));
        for (coding, _) in codings.into_iter().filter(|(_, is_wanted)| *is_wanted) {
            budget.spend(10 * sample.values.len() as u64)?;
            all.extend(self.periodic(sample, coding));
            let mut claims = Vec::new();
            let rare = if sample.values.len() > MOST_RARE_CELLS { RARE.as_slice() } else { &[] };
            for &(numeration, ref checker) in self
                .numerations
                .iter()
                .filter(|own| !rare.contains(&own.0) || named.contains(&own.0))
            {
                if !matches!(checker, Some(Err(_))) && coding.suits(numeration) {
                    let learned = attempt(u64::MAX, budget, |budget| {
                        Ok(learn(sample, numeration, coding, budget)?)
                    })?;
                    claims.extend(learned.ok().flatten().filter(|claim| sample.supports(claim)));
                }
            }
            claims.sort_by_key(|claim| claim.automaton.bytes());
            all.extend(claims.into_iter().map(Candidate::Automaton));
        }
        if all.is_empty() {
            self.last_failure = None;
        }
        all.retain(|candidate| !self.dropped.contains(candidate));
        Ok(all)
    }

    fn periodic(&self, sample: &Sample, coding: Coding) -> Vec<Candidate> {
        let who_wins = |&own: &u32| if own == ABSENT { own } else { own.min(1) };
        let pattern = match coding {
            _ if sample.width > 1 => None,
            Coding::Value => Pattern::find(&sample.values),
            Coding::Lost(_) => Pattern::find(&sample.values.iter().map(who_wins).collect_vec()),
            Coding::Unary => None,
        };
        let Some(pattern) = pattern.filter(|own| own.values.len() <= LONGEST_AUTOMATIC_PERIOD)
        else {
            return Vec::new();
        };
        let has_saltus = pattern.saltus > 0
            && self.code.as_ref().is_some_and(|code| code.digits.len() < sample.side);
        let saltus = has_saltus.then(|| Candidate::Saltus(pattern.clone()));
        [Candidate::Periodic(pattern, coding)].into_iter().chain(saltus).collect()
    }

    fn settle_for_good(
        &mut self,
        mut candidates: Vec<Candidate>,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<()> {
        candidates.sort_by_key(|own| !matches!(own, Candidate::Saltus(_)));
        for candidate in candidates {
            let share =
                if self.theorem.is_some() { shares::PROOF_LATER } else { shares::PROOF_CHECK };
            if !self.has_reached(goal) {
                self.settle(&candidate, budget.share(share), budget)?;
                self.dropped.insert(candidate);
            }
        }
        Ok(())
    }

    /// Checks `candidate`, unless it can tell nothing new. Returns whether `steps` were enough.
    fn settle(&mut self, candidate: &Candidate, steps: u64, budget: &mut Budget) -> Result<bool> {
        let gives_values = match candidate {
            Candidate::Automaton(Claim { coding, .. }) | Candidate::Periodic(_, coding) => {
                coding.gives_values()
            }
            Candidate::Saltus(_) => true,
        };
        if self.dropped.contains(candidate)
            || self.has_reached(if gives_values { Goal::Values } else { Goal::Winner })
        {
            return Ok(true);
        }
        let outcome = attempt(steps, budget, |budget| self.check(candidate, budget))?;
        let is_settled =
            !matches!(&outcome, Err(Obstacle::Error(error)) if !error.is_out_of_memory());
        self.last_failure = match outcome {
            Ok(failure) => failure,
            Err(obstacle) => {
                let cause = obstacle.reason(&self.rule.source.text);
                Some(message!("it could not be checked: {cause}"; cause))
            }
        };
        if is_settled {
            self.dropped.insert(candidate.clone());
        }
        Ok(is_settled)
    }

    /// Keeps what it proves, or tells how `candidate` fails.
    fn check(&mut self, candidate: &Candidate, budget: &mut Budget) -> Found<Option<Message>> {
        let (checker, claim) = match (candidate, &self.code) {
            (Candidate::Saltus(pattern), Some(code)) => {
                self.saltus = Saltus::prove(code, pattern, budget)?;
                return Ok(self.saltus.is_none().then(|| message!("it fails further on")));
            }
            (Candidate::Saltus(_), None) => return Ok(None),
            (Candidate::Automaton(claim), _) => {
                let is_its = |(own, _): &(Numeration, _)| *own == claim.automaton.numeration();
                (
                    self.checker(self.numerations.iter().position(is_its).unwrap_or(0), budget)?,
                    claim.clone(),
                )
            }
            (Candidate::Periodic(pattern, coding), _) => {
                let checker = self.next_checker(&mut 0, budget)?.ok_or(Obstacle::Outside(None))?;
                let claim =
                    pattern.claim(checker.encoding().positions.numeration(), *coding, budget)?;
                (checker, claim)
            }
        };
        let claim = match self.top {
            Some(top) => claim.counted_down_from(top, budget)?,
            None => claim,
        };
        match checker.check(&claim, budget)? {
            Checked::Proved(theorem) => {
                self.theorem = Some(theorem);
                Ok(None)
            }
            Checked::Fails(failure) => {
                let (position, _) = checker.counterexample(failure, budget)?;
                let position = self.rule.show(&position.iter().map(Int::from).collect_vec());
                Ok(Some(message!("it fails at {position}", position)))
            }
        }
    }

    /// About what it keeps.
    pub(crate) fn bytes(&self) -> u64 {
        let checkers = self.numerations.iter().filter_map(|(_, own)| own.as_ref()?.as_ref().ok());
        checkers
            .map(|own| own.encoding().bytes())
            .chain(self.theorem.iter().map(|own| own.automaton().bytes()))
            .sum()
    }
}

/// Gives `work` up to `steps`. It is an error only if the work around it must end too, or if the rule fails.
pub(crate) fn attempt<T>(
    steps: u64,
    budget: &mut Budget,
    work: impl FnOnce(&mut Budget) -> Found<T>,
) -> Result<Found<T>> {
    let work = |budget: &mut Budget| match work(budget) {
        Err(Obstacle::Error(error)) if !error.is_out_of_memory() => Err(error),
        found => Ok(found),
    };
    Ok(match budget.within(steps, work)? {
        Turn::Done(found) => found,
        Turn::Paused(refusal) => Err(refusal.into()),
    })
}

fn is_base(number: &u64) -> bool {
    (2..=MOST_SUGGESTED_BASE).contains(number)
}

/// The bases that `expressions` multiply or divide by, and those of `lists`.
fn named_bases<'a>(
    expressions: impl Iterator<Item = &'a Expression>,
    lists: Vec<Int>,
) -> Vec<Numeration> {
    let mut named = lists;
    for expression in expressions {
        expression.any(&mut |kind| {
            if let Kind::Binary(Operator::Multiply | Operator::Divide | Operator::Modulo, both) =
                kind
            {
                named.extend(both.iter().filter_map(Expression::constant).cloned());
            }
            false
        });
    }
    let named = named.iter().filter_map(Int::to_u64).filter(is_base);
    // A power of a base has the same laws.
    let root = |base: u64| (2..=base).find(|own| own.pow(base.ilog(*own)) == base).unwrap_or(base);
    named.map(|base| Numeration::Base(root(base) as u8)).unique().take(4).collect()
}

/// Those that `rule` names.
fn bases_of(rule: &Rule) -> Vec<Numeration> {
    let base_of = |clause: &Clause| match clause {
        Clause::For(_, Items::List(_, [_, base])) => base.constant().cloned(),
        _ => None,
    };
    let lists = rule.lines.iter().flat_map(|line| &line.clauses).filter_map(base_of).collect();
    // Digits are read only in their own base.
    let of_digits = |clause: &Clause| match clause {
        Clause::For(_, Items::List(List::Digits, [_, base])) => {
            base.constant()?.to_u64().filter(is_base)
        }
        _ => None,
    };
    let digits = rule.lines.iter().flat_map(|line| &line.clauses).filter_map(of_digits).take(1);
    let named =
        named_bases(rule.lines.iter().flat_map(Line::expressions).chain(&rule.conditions), lists);
    digits.map(|base| Numeration::Base(base as u8)).chain(named).collect()
}
