//! The markers and the ranks against the splits themselves, on tables of random values.

use std::collections::HashSet;

use fastrand::Rng;

use super::bands::{Bands, MOST_TAKE, WITNESSES};
use super::group::Group;
use super::learned::Witness;
use super::marker::Marker;
use super::marks::Marks;
use super::options::Options;
use super::ranks::{HEAPS, Ranks};
use super::{Kernel, Mask, Shape, Survey, ValuedHeap};

fn random_survey(rng: &mut Rng) -> Survey {
    let longest = format!("0.{}4", "0".repeat(MOST_TAKE - 1));
    let codes =
        ["0.6", "0.04", "0.404", "0.76", "4!.0", "4.04!", "0.4444", "0.400000004004", &longest];
    let mut survey = Survey::new(Shape::of(&rng.choice(codes).unwrap().parse().unwrap()).unwrap());
    survey.bound = 4 << rng.usize(..10);
    let (bits, counts_parity) = (rng.u16(1..survey.bound as u16), rng.bool());
    let mask = Mask::from_parts(bits, counts_parity, &survey.shape).unwrap_or_default();
    survey.mask = if mask.has_ranks_by_words() { mask } else { Mask::default() };
    if survey.mask.is_none() {
        survey.bound = survey.bound.min(1024);
    }
    survey
}

/// It must give no value that is no option, and each that `is_due` from a witness and its partner.
fn check_marker(
    survey: &Survey,
    (marker, kernel): (&mut dyn Marker, Kernel),
    is_due: impl Fn(Witness, ValuedHeap) -> bool,
    rng: &mut Rng,
) -> usize {
    let Survey { shape, bound, .. } = survey;
    let cells: Vec<u16> = (0..14_000).map(|_| rng.u16(..*bound as u16)).collect();
    let (mut witnesses, mut known, mut checked) = (Vec::<Witness>::new(), 40, 0);
    while known < cells.len() {
        let first = known + rng.usize(..200);
        let (heaps, mut options) =
            (first..first + rng.usize(1..=Group::width(shape)), Options::default());
        options.clear(*bound);
        marker.add_options((survey, &cells[..known]), heaps.clone(), &mut options, kernel);
        for (lane, heap) in heaps.enumerate() {
            let is_marked = |value: u16| options.lacks(lane, value, |_| u64::MAX) != Some(value);
            let mut values = HashSet::new();
            for (&witness, split) in itertools::iproduct!(&witnesses, &shape.splits) {
                let partner = heap.saturating_sub(split.take + witness.heap);
                if !(1..known).contains(&partner) || split.unequal && partner == witness.heap {
                    continue;
                }
                let value = witness.value ^ cells[partner];
                values.insert(value);
                // Near the ends of the table a marker may pass over a witness.
                if split.take + shape.lead <= first
                    && (8..known - 8).contains(&partner)
                    && !(shape.has_unequal && value == 0)
                    && is_due(witness, ValuedHeap { heap: partner, value: cells[partner] })
                {
                    assert!(is_marked(value), "{kernel:?}: heap {heap} lacks {value}");
                    checked += 1;
                }
            }
            let wrong =
                (0..*bound as u16).find(|value| is_marked(*value) && !values.contains(value));
            assert_eq!(wrong, None, "{kernel:?}, heap {heap}");
        }
        // The last two are the largest heap that a ring has room for, and one that it may not.
        for heap in
            [rng.usize(1..known.min(WITNESSES)), WITNESSES - 1, WITNESSES + rng.usize(..1200)]
        {
            let heap = heap.min(known - 1);
            witnesses.push(Witness { heap, value: cells[heap], target: rng.u16(..*bound as u16) });
            marker.learn(witnesses[witnesses.len() - 1]);
        }
        // Now and then it leaps further than a ring is long.
        known += if rng.u8(..12) == 0 { 5000 } else { rng.usize(..900) };
    }
    checked
}

#[test]
fn markers_give_the_options_of_their_witnesses_and_no_others() {
    let (mut rng, mut checked) = (Rng::with_seed(8), [0; 2]);
    for kernel in Kernel::available().repeat(crate::cases(32)) {
        let survey = random_survey(&mut rng);
        let mask = survey.mask;
        let is_in_band = |witness: Witness, partner: ValuedHeap| {
            witness.heap < WITNESSES
                && (mask.is_none() || mask.is_common(partner.heap, partner.value))
                && mask.rank(witness.value ^ partner.value) / 32 == mask.rank(witness.target) / 32
        };
        checked[0] += check_marker(&survey, (&mut Bands::new(mask), kernel), is_in_band, &mut rng);
        checked[1] += check_marker(&survey, (&mut Marks::default(), kernel), |_, _| true, &mut rng);
    }
    assert!(checked.iter().all(|&count| count > 1000), "{checked:?}");
}

#[test]
fn ranks_miss_no_option_of_a_rare_heap() {
    let mut rng = Rng::with_seed(9);
    for kernel in Kernel::available().into_iter().filter(|kernel| kernel.is_wide()) {
        let mut survey = Survey::new(Shape::of(&"0.04".parse().unwrap()).unwrap());
        let cells: Vec<u16> = (0..HEAPS - 32).map(|_| rng.u16(..512)).collect();
        let (mut ranks, mut mask) = (Ranks::new(Mask::default()), Mask::default());
        for (stage, known) in (cells.len() % 1000..=cells.len()).step_by(1000).enumerate() {
            // Every third stage has a new mask.
            if stage % 3 == 0 {
                mask = Mask::from_parts(rng.u16(1..512), rng.bool(), &survey.shape).unwrap();
            }
            survey.bound = 512;
            survey.set_mask(mask, &cells[..known]);
            assert!(Ranks::suit(&survey, known + 32, kernel));
            ranks.follow(&survey, &cells[..known]);
            let first = known - 32;
            let start = rng.usize(..survey.rares.len() / 2);
            let rares = &survey.rares[start..start + 8];
            let partners =
                |lane: usize| rares.iter().map(move |rare| (rare, first + lane - rare.heap));
            let wanted: [u16; 32] = std::array::from_fn(|lane| {
                let (rare, partner) = partners(lane).nth(rng.usize(..8)).unwrap();
                if rng.bool() { rare.value ^ cells[partner] } else { rng.u16(..512) }
            });
            let wanted_ranks = wanted.map(|value| ranks.of(value));
            let lanes = kernel
                .run(|kernel| ranks.may_hit((first, start..start + 8), &wanted_ranks, kernel));
            for lane in 0..32 {
                // A rare partner passes for the last rank.
                let rank = |heap: usize| {
                    if mask.is_common(heap, cells[heap]) { mask.rank(cells[heap]) } else { 255 }
                };
                let gives = |(rare, partner): (&ValuedHeap, usize)| {
                    mask.rank(rare.value) ^ rank(partner) == mask.rank(wanted[lane])
                };
                assert_eq!(
                    lanes >> lane & 1 == 1,
                    partners(lane).any(gives),
                    "{kernel:?}, {known} heaps"
                );
                let may_give =
                    (start..start + 8).map(|at| ranks.may_give(first + lane, at, wanted[lane]));
                assert!(may_give.eq(partners(lane).map(gives)), "{kernel:?}, {known} heaps");
            }
        }
        assert!(!Ranks::suit(&survey, HEAPS + 1, kernel));
    }
}
