//! The fast engine against the plain one, and the prover against long tables.

use std::num::NonZero;

use fastrand::Rng;

use super::octal::Octal;
use super::plain::Plain;
use super::prover::{Theorem, Verdict};
use super::subtraction::{Dense, Sparse, Subtraction};
use super::{OVERSHOOT, Sequence, Values};
use crate::cases;
use crate::kernels::Kernel;
use crate::rules::{Amounts, Code, HeapRule, parse_spans};
use crate::schedule::{Budget, Limits};

pub(super) fn budget(threads: usize) -> Budget {
    let limits = Limits::default().with_time(std::time::Duration::MAX);
    Budget::new(limits.with_threads(NonZero::new(threads).unwrap()))
}

pub(super) fn list(values: &Values) -> Vec<u32> {
    (0..values.len()).map(|heap| values.get(heap) as u32).collect()
}

fn plain(code: &Code, length: usize) -> Vec<u32> {
    let mut values = Values::Narrow(Vec::new());
    Plain::new(code.clone()).extend(&mut values, length, &mut budget(1)).unwrap();
    list(&values)
}

/// Runs every kernel, with one thread and with three, in stages of uneven length.
fn check_fast_engine(text: &str, length: usize, rng: &mut Rng) {
    let code: Code = text.parse().unwrap();
    let expected = plain(&code, length);
    for (kernel, threads) in itertools::iproduct!(Kernel::available(), [1, 3]) {
        let (mut cells, mut budget) = (Vec::new(), budget(threads));
        while cells.len() < length {
            // A new engine on old values is a resumed run.
            let Some(mut octal) = Octal::new(&code) else { return };
            octal.kernel = kernel;
            for _ in 0..3 {
                let stage = length.min(cells.len() + rng.usize(1..length / 2));
                octal.extend(&mut cells, stage, &mut budget).unwrap();
            }
        }
        let wrong =
            cells.iter().zip(&expected).position(|(&fast, &plain)| u32::from(fast) != plain);
        assert_eq!(wrong, None, "{text}, {kernel:?}, {threads} threads");
    }
}

#[test]
fn fast_engine_on_random_codes() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..cases(80) {
        let mut digit =
            |rng: &mut Rng| format!("{}{}", rng.digit(8), if rng.u8(..12) == 0 { "!" } else { "" });
        let digits: String = (0..rng.usize(1..=6))
            .map(|_| rng.fork())
            .collect::<Vec<_>>()
            .iter_mut()
            .map(&mut digit)
            .collect();
        let text = format!("{}.{digits}", rng.choice(["0", "0", "4", "4!"]).unwrap());
        check_fast_engine(&text, rng.usize(6000..12_000), &mut rng);
    }
}

#[test]
fn fast_engine_on_codes_with_late_rare_heaps_and_parity_masks() {
    let mut rng = Rng::with_seed(5);
    for code in [
        "0.6", "0.376", "0.127", "0.106", "0.354", "0.454", "0.16", "0.142", "0.64", "4!.0",
        "0.007",
    ] {
        // The plain engine takes the square of this.
        check_fast_engine(code, cases(40_000).max(16_000), &mut rng);
    }
}

#[test]
fn fast_engine_on_codes_whose_splitting_digits_lie_far_apart() {
    let (mut rng, scattered) = (Rng::with_seed(9), format!("0.{}", "0000000004".repeat(18)));
    for code in ["0.273610110077", "4.022124326304", "0.040000000004!0000000006", &scattered] {
        check_fast_engine(code, 3000, &mut rng);
    }
}

#[test]
fn fast_engine_on_many_threads_as_its_memory_changes() {
    for text in ["0.204", "0.76", "4!.0"] {
        let code: Code = text.parse().unwrap();
        let expected = plain(&code, 12_000);
        // Room for all the threads, for a few, for one with slices, and for none.
        let limits = [1 << 28, 1 << 25, 1 << 21, 1 << 16];
        for first in 0..limits.len() {
            let (mut octal, mut cells, mut budget) =
                (Octal::new(&code).unwrap(), Vec::new(), budget(16));
            for (stage, length) in (1500..=expected.len()).step_by(1500).enumerate() {
                budget.set_limits(
                    budget.limits().clone().with_memory(limits[(first + stage) % limits.len()]),
                );
                octal.extend(&mut cells, length, &mut budget).unwrap();
            }
            let values = cells.iter().map(|&value| u32::from(value));
            assert!(
                values.take(expected.len()).eq(expected.iter().copied()),
                "{text}, from limit {first}"
            );
        }
    }
}

#[test]
fn heaps_that_are_asked_for_one_by_one_are_computed_in_few_stages() {
    let codes = ["0.007", "0.106", "4!.0"].map(|text| {
        let code: Code = text.parse().unwrap();
        (text, plain(&code, 12_000), HeapRule::Code(code))
    });
    let mut squares = Vec::new();
    for heap in 0..12_000usize {
        let options = Vec::from_iter((1..=heap.isqrt()).map(|root| squares[heap - root * root]));
        squares.push((0..).find(|value| !options.contains(value)).unwrap());
    }
    let games = codes.into_iter().chain([("squares", squares, HeapRule::Take(Amounts::Squares))]);
    for ((text, expected, rule), threads) in itertools::iproduct!(games, [1, 3]) {
        let (mut sequence, mut budget) = (Sequence::new(rule), budget(threads));
        let mut lengths = Vec::new();
        for (heap, &value) in expected.iter().enumerate() {
            sequence.reach(&(heap as u64).into(), &mut budget).unwrap();
            assert_eq!(sequence.values.get(heap) as u32, value, "{text} at {heap}");
            assert!(sequence.values.len() <= heap + heap / 16 + OVERSHOOT, "{text} at {heap}");
            lengths.push(sequence.values.len());
        }
        lengths.dedup();
        assert!(lengths.len() < 250, "{text} took {} stages", lengths.len());
    }
}

#[test]
fn values_past_sixteen_bits_widen_the_storage() {
    let mut wide = Values::Narrow(Vec::new());
    Subtraction::new(&Amounts::Spans(parse_spans("1..").unwrap()))
        .extend(&mut wide, 70_000, &mut budget(1))
        .unwrap();
    assert!(matches!(wide, Values::Wide(_)) && list(&wide).into_iter().eq(0..70_000));

    // Heap n of this code has value n while n is at most its length, so a table can start late.
    let code: Code = format!("0.{}{}", "7".repeat(2), "3".repeat(66_000)).parse().unwrap();
    for start in [250, 16_380, 65_530] {
        let mut sequence = Sequence::new(HeapRule::Code(code.clone()));
        sequence.values = Values::Narrow((0..start).collect());
        let end = u64::from(start) + 300;
        sequence.extend(end, end, &mut budget(1)).unwrap();
        assert!(list(&sequence.values)[..end as usize].iter().copied().eq(0..end as u32));
    }
}

#[test]
fn subtraction_engine_matches_the_definition() {
    let mut rng = Rng::with_seed(6);
    for round in 0..200 {
        let mut item = |_| match (rng.u64(1..60), rng.u8(..10)) {
            (least, 0) => format!("{least}.."),
            (least, 1..4) => format!("{least}..{}", least + rng.u64(..30)),
            (amount, _) => amount.to_string(),
        };
        let text = [0; 4].map(&mut item).join(",");
        let far = format!("{text},{}", itertools::join([(); 60].map(|()| rng.u64(1..300)), ","));
        let amounts = match round {
            0 => Amounts::Primes,
            _ => Amounts::Spans(parse_spans(if round % 4 == 0 { &far } else { &text }).unwrap()),
        };
        let mut expected: Vec<u32> = Vec::new();
        for heap in 0..700 {
            let takes = amounts.ranges().take_while(|range| range.0 <= heap);
            let takes = takes.flat_map(|(least, most)| least..=most.min(heap));
            let options: Vec<u32> = takes.map(|take| expected[(heap - take) as usize]).collect();
            expected.extend((0..).find(|value| !options.contains(value)));
        }
        for kernel in Kernel::available().into_iter().map(Some).chain([None]) {
            let mut values = Values::Narrow(Vec::new());
            for length in [rng.usize(..400), 700] {
                // A new engine on old values is a resumed run.
                let mut engine = match kernel {
                    Some(kernel) => {
                        let mut dense = Dense::new(&amounts);
                        dense.kernel = kernel;
                        Subtraction::Dense(dense)
                    }
                    None => Subtraction::Sparse(Sparse::new(&amounts)),
                };
                engine.extend(&mut values, length, &mut budget(1)).unwrap();
            }
            assert_eq!(list(&values)[..700], expected, "{amounts}, {kernel:?}");
        }
        if round > 0 {
            check_prover(&HeapRule::Take(amounts), &expected, 200);
        }
    }
}

/// At every prefix up to `prefixes`: a claim must hold in all of `values`, and be the least.
fn check_prover(rule: &HeapRule, values: &[u32], prefixes: usize) -> bool {
    let theorem = Theorem::of(rule).unwrap();
    let holds = |start: usize, length: usize| {
        (start..values.len() - length)
            .all(|n| values[n + length] + values[start] == values[n] + values[start + length])
    };
    let mut claims: Vec<_> = (1..=prefixes)
        .map(|length| match theorem.examine(&values[..length]) {
            Verdict::Proved(period) => Some(period),
            Verdict::Later(later) => {
                assert!(later > length);
                None
            }
        })
        .collect();
    claims.dedup();
    for period in claims.iter().flatten() {
        let (start, length) = (period.start(), period.length());
        assert!(
            holds(start, length)
                && values[start] + period.saltus() as u32 == values[start + length],
            "{rule}: {period:?}"
        );
        assert!(start == 0 || !holds(start - 1, length), "{rule}: {period:?}");
        assert!((1..length).all(|shorter| !holds(start, shorter)), "{rule}: {period:?}");
    }
    claims.iter().any(Option::is_some)
}

#[test]
fn the_prover_never_claims_a_period_that_fails_later() {
    let mut rng = Rng::with_seed(7);
    let octal = itertools::iproduct!([0, 4], 0..0o1000)
        .map(|(whole, digits)| format!("{whole}.{digits:03o}"));
    let hexadecimal = (0..300).map(|_| format!("{:X}.{:02X}", 4 * rng.u8(..4), rng.u8(..)));
    let mut proved = [0; 4];
    for text in octal.chain(hexadecimal) {
        let code: Code = text.parse().unwrap();
        let values = plain(&code, if code.most_heaps() == 3 { 400 } else { 1500 });
        proved[code.most_heaps() as usize] +=
            usize::from(check_prover(&HeapRule::Code(code.clone()), &values, 190));
    }
    assert!(proved[2] > 300 && proved[3] > 10, "{proved:?}");
}

#[test]
fn work_stops_where_the_proof_holds() {
    for (code, needed) in [("0.77", 2 * (71 + 12) + 2), ("0.45", 2 * (498 + 20) + 2)] {
        let mut sequence = Sequence::new(HeapRule::Code(code.parse().unwrap()));
        sequence.extend(u64::MAX, u64::MAX, &mut budget(1)).unwrap();
        assert!((needed..needed + 8).contains(&sequence.values.len()), "{}", sequence.values.len());
        assert!(
            sequence.prove(needed as u64).is_some() && sequence.prove(needed as u64 - 1).is_none()
        );
    }
}
