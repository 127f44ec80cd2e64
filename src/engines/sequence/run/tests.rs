//! Runs against whole tables. In tests a run starts early, with a shallow window and few snapshots.

use fastrand::Rng;

use super::super::Totals;
use super::super::tests::{budget, list};
use super::super::{Sequence, Values};
use super::Run;
use crate::error::ErrorKind;
use crate::kernels::Kernel;
use crate::numbers::Natural;
use crate::rules::HeapRule;
use crate::schedule::Budget;

fn sequence(code: &str) -> Sequence {
    Sequence::new(HeapRule::Code(code.parse().unwrap()))
}

/// The table engine is tested against the definition, and its prover against long tables.
fn table(code: &str, length: u64) -> (Vec<u32>, Sequence) {
    let (mut whole, budget) = (sequence(code), &mut budget(1));
    whole.extend(length, length, budget).unwrap();
    ((0..length).map(|heap| whole.small_value(heap) as u32).collect(), whole)
}

fn check_past(own: &Sequence, values: &[u32], rng: &mut Rng, budget: &mut Budget) {
    for _ in 0..crate::cases(10) {
        let last = rng.usize(own.values.len()..values.len());
        let from = if rng.bool() { rng.usize(..2) } else { rng.usize(..=last) };
        let range = &values[from..=last];
        let expected = Totals {
            sum: range.iter().map(|&value| u128::from(value)).sum(),
            zeros: range.iter().filter(|&&value| value == 0).count() as u64,
            max: *range.iter().max().unwrap(),
        };
        let [from, last] = [from, last].map(|heap| Natural::from(heap as u64));
        assert_eq!(own.far_totals(&from, &last, budget).unwrap(), Some(expected));
        let count = rng.usize(1..=range.len().min(5000));
        let latest = own.far_values(&last, count, budget).unwrap().unwrap();
        assert!(
            latest
                .iter()
                .map(|&value| u32::from(value))
                .eq(range[range.len() - count..].iter().copied())
        );
    }
}

/// As a checkpoint would give it back.
fn reloaded(own: &Sequence) -> Sequence {
    let (HeapRule::Code(code), Values::Narrow(table)) = (&own.rule, &own.values) else { panic!() };
    let run =
        own.run.as_ref().map(|run| Run::from_numbers(code, table, &mut run.to_numbers()).unwrap());
    Sequence { values: Values::Narrow(table.clone()), run, ..Sequence::new(own.rule.clone()) }
}

#[test]
fn a_run_has_the_values_of_the_table() {
    let mut rng = Rng::with_seed(1);
    let mut widened = 0;
    for code in ["0.454", "0.106", "0.104", "0.167", "0.354", "4.404", "0.1712", "0.054", "0.36"] {
        let (values, _) = table(code, 120_000);
        for (kernel, threads) in Kernel::available().into_iter().zip([3, 1, 1]) {
            let (mut own, budget) = (sequence(code), &mut budget(threads));
            while !own.has_passed(120_000) {
                if rng.bool() {
                    own = reloaded(&own);
                    budget.memory.release(budget.memory.used());
                }
                let last = (own.proved() + rng.u64(1..30_000)).min(119_999);
                // Only a far goal starts a run.
                if !own
                    .advance_run(if own.run.is_some() { last + 1 } else { u64::MAX }, None, budget)
                    .unwrap()
                {
                    own.extend(own.values.len() as u64 + 1000, 0, budget).unwrap();
                }
                own.run.iter_mut().for_each(|run| run.recurrence.kernel = kernel);
            }
            let run = own.run.as_ref().unwrap();
            widened += usize::from(run.depth > run.recurrence.order() + super::BLOCK);
            check_past(&own, &values, &mut rng, budget);
        }
    }
    assert!(widened > 0);
}

#[test]
fn a_run_proves_the_least_period_and_preperiod() {
    let mut rng = Rng::with_seed(2);
    for code in ["0.156", "0.16", "0.56", "0.356", "0.644"].into_iter().take(crate::cases(5)) {
        let (values, whole) = table(code, 700_000);
        let period = whole.period().unwrap();
        for threads in [1, 2] {
            let (mut own, budget) = (sequence(code), &mut budget(threads));
            // The table must not get there first.
            own.next_look = usize::MAX;
            // A run that starts within the period has snapshots of heaps that it did not verify.
            own.extend(if threads == 1 { 0 } else { 160_000 }, 0, budget).unwrap();
            own.prove_to(Some(700_000), budget).unwrap();
            let own = reloaded(&own);
            let (found, end) = own.run.as_ref().unwrap().period().unwrap();
            assert_eq!(
                (found.start, found.length),
                (period.start() as u64, period.length() as u64),
                "{code}"
            );
            assert!(
                period.start() < 100_000
                    || threads > 1
                    || end < (found.start + found.length) * 3 / 2,
                "{code}: {end}"
            );
            check_past(&own, &values, &mut rng, budget);
            let mut own = own;
            own.reach(&(1 << 60).into(), budget).unwrap();
            assert_eq!(own.small_value(1 << 60), whole.small_value(1 << 60));
        }
    }
}

#[test]
fn a_late_rare_heap_is_never_passed_on_trust() {
    let mut obstacles = 0;
    for code in ["0.16", "0.376", "0.127", "0.1122", "0.3546", "0.161", "0.166", "4!.0", "0.416"] {
        let (values, _) = table(code, 120_000);
        let (mut own, budget) = (sequence(code), &mut budget(1));
        while !own.has_passed(120_000) {
            if !own.advance_run(u64::MAX, None, budget).unwrap() {
                obstacles += usize::from(own.run.is_some());
                own.extend(own.values.len() as u64 + 2000, 0, budget).unwrap();
            }
        }
        let kept = list(&own.values);
        assert!(kept.iter().zip(&values).all(|(own, value)| own == value), "{code}");
        assert_eq!(
            own.any_value(&119_999.into(), budget).unwrap(),
            u64::from(values[119_999]),
            "{code}"
        );
    }
    assert!(obstacles > 0);
}

#[test]
fn the_table_gets_back_what_a_run_has_proved_without_the_engine() {
    let (values, _) = table("0.454", 100_000);
    for threads in [1, 3] {
        let (mut own, budget) = (sequence("0.454"), &mut budget(1));
        own.prove_to(Some(100_000), budget).unwrap();
        let (Some(run), Values::Narrow(table)) = (&own.run, &mut own.values) else { panic!() };
        // It is stopped when each of many spans is half done.
        let (known, brief) = (table.len(), &mut Budget::new(budget.limits().clone().with_steps(9)));
        run.refill(table, 90_000, brief).unwrap_err();
        assert!((known + 1..20_000).contains(&table.len()), "{}", table.len());
        // This engine would give other values.
        own.engine = sequence("0.6").engine;
        budget.set_limits(budget.limits().clone().with_threads(threads.try_into().unwrap()));
        own.extend(99_000, 0, budget).unwrap();
        assert_eq!(list(&own.values), values[..99_000], "{threads}");
    }
}

#[test]
fn a_replay_for_the_next_heap_makes_as_many_new_values_as_old_ones() {
    let (values, _) = table("0.454", 30_000);
    let (mut own, budget) = (sequence("0.454"), &mut budget(1));
    own.prove_to(Some(1_000_000), budget).unwrap();
    let trail = &own.run.as_ref().unwrap().trail;
    let snapshots = Vec::from_iter(trail.all().map(|snapshot| snapshot.heap as usize));
    assert!(snapshots[1] - snapshots[0] > snapshots[0] / 2 && snapshots[0] < 20_000);
    while own.values.len() < values.len() {
        let known = own.values.len();
        own.reach(&(known as u64).into(), budget).unwrap();
        let old = known - snapshots.iter().rfind(|&&heap| heap <= known).unwrap();
        let length = own.values.len();
        assert!(length - known >= old || snapshots.contains(&length), "{known} to {length}");
    }
    assert_eq!(list(&own.values)[..values.len()], values);
}

#[test]
fn a_run_goes_on_from_any_table_that_a_checkpoint_may_hold() {
    // Among so many starts, some come just before a witness that is deeper than the first window.
    let (values, _) = table("0.1712", 60_000);
    for length in (8200..50_000).step_by(211) {
        let kept = Values::Narrow(values[..length].iter().map(|&value| value as u16).collect());
        let (mut own, budget) = (Sequence { values: kept, ..sequence("0.1712") }, &mut budget(1));
        budget.set_limits(budget.limits().clone().with_memory(1 << 23));
        let end = length as u64 + 3000;
        for _ in 0..50 {
            if own.proved() < end && !own.advance_run(u64::MAX, None, budget).unwrap() {
                own.extend(own.values.len() as u64 + 1, 0, budget).unwrap();
            }
        }
        assert!(own.proved() >= end, "{length}");
        assert_eq!(
            own.any_value(&(end - 1).into(), budget).unwrap(),
            u64::from(values[end as usize - 1])
        );
    }
}

#[test]
fn a_deep_window_is_widened_only_where_the_table_would_not_fit() {
    let (heap, deep) = (1 << 25, super::CHEAP_DEPTH as usize);
    for (depth, bytes, widened) in
        [(deep / 4, 1 << 30, deep), (deep, 1 << 30, deep), (deep, 100 << 20, 4 * deep)]
    {
        let (mut own, budget) = (sequence("0.454"), &mut budget(1));
        own.prove_to(Some(100_000), budget).unwrap();
        budget.set_limits(budget.limits().clone().with_memory(bytes));
        let run = own.run.as_mut().unwrap();
        (run.trail.tip.heap, run.depth) = (heap, depth);
        run.widen(heap, budget);
        assert_eq!((run.depth, run.obstacle), (widened, (widened == depth).then_some(heap)));
    }
}

#[test]
fn a_run_that_cannot_go_on_says_how_far_it_has_proved() {
    let (mut own, budget) = (sequence("0.454"), &mut budget(1));
    own.prove_to(Some(100_000), budget).unwrap();
    let proved = own.proved();
    budget.set_limits(budget.limits().clone().with_memory(1 << 16));
    let error = own.prove_to(Some(1 << 30), budget).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
    assert!(error.to_string().contains(&format!("proved up to heap {}", proved - 1)), "{error}");
}

#[test]
fn a_malformed_state_is_refused_or_harmless() {
    let (mut own, budget) = (sequence("0.167"), &mut budget(1));
    own.prove_to(Some(60_000), budget).unwrap();
    let (HeapRule::Code(code), Values::Narrow(table)) = (&own.rule, &own.values) else { panic!() };
    let numbers: Vec<u64> = own.run.as_ref().unwrap().to_numbers().collect();
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let mut forged = numbers.clone();
        let at = if rng.bool() { rng.usize(..18) } else { rng.usize(..forged.len()) };
        forged[at] =
            [0, 1, forged[at] * 2, forged[at] + 256, forged[at] ^ 2, rng.u64(..)][rng.usize(..6)];
        let Some(run) = Run::from_numbers(code, table, &mut forged.into_iter()) else { continue };
        let mut own =
            Sequence { values: Values::Narrow(table.clone()), run: Some(run), ..sequence("0.167") };
        let budget = &mut super::super::tests::budget(1);
        own.prove_to(Some(70_000), budget).unwrap();
        own.any_value(&70_000.into(), budget).unwrap();
    }
    assert!(
        Run::from_numbers(code, table, &mut numbers[..numbers.len() - 1].iter().copied()).is_none()
    );
}
