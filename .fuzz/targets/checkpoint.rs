//! A checkpoint is refused and stays as it was, or it loads, can be asked, and loads again once saved.
#![no_main]

use std::num::NonZero;
use std::sync::LazyLock;
use std::time::Duration;

use sprague::{Limits, Play, Table};

const RULE: &str = "0.454";
/// The first 13 numbers of a real run of the rule, and the values in each of its snapshots.
const RUN: [u64; 13] = [20_480, 8192, 2, 32_768, 4352, 20_480, 64, 61, 0, 0, 0, 0, 0];
const SNAPSHOT: usize = 128 + 4096;
static VALUES: LazyLock<Vec<u64>> = LazyLock::new(|| table(Limits::default()).values(0.into()..=65_535.into()).unwrap());

fn table(limits: Limits) -> Table {
    Table::new(&RULE.parse().unwrap(), Play::Normal, limits.with_threads(NonZero::<usize>::MIN)).unwrap()
}

fn leb128(numbers: &[u64]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for mut number in numbers.iter().copied() {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    bytes
}

/// A real file with right checksums. Each five bytes of `edits` change a number: its part, its place, and by what.
fn forge(has_run: bool, edits: &[u8]) -> Vec<u8> {
    let edited = |part: u8, mut numbers: Vec<u64>| {
        for &[_, high, low, change, shift] in edits.as_chunks().0.iter().filter(|edit: &&[u8; 5]| edit[0] % 4 == part) {
            let at = usize::from(u16::from_be_bytes([high, low])) % numbers.len();
            numbers[at] ^= u64::from(change) << (shift % 64);
        }
        numbers
    };
    let head = edited(0, RUN.to_vec());
    let heaps = (0..head[2].min(5)).map(|nth| head[0].wrapping_add(nth.wrapping_mul(head[1]))).chain([head[3]]);
    let snapshots = heaps.map(|heap| heap.clamp(SNAPSHOT as u64, 65_536) as usize);
    let snapshots = snapshots.map(|heap| [&[0; 4], &VALUES[heap - SNAPSHOT..heap]].concat()).collect::<Vec<_>>();
    let run = leb128(&[head, edited(1, snapshots.concat())].concat());
    let run = [&(run.len() as u64).to_le_bytes(), &run[..]].concat();
    let body = [RULE.as_bytes(), &leb128(&edited(2, VALUES[..21_000].to_vec()))].concat();
    let end = 56 + body.len() as u64;
    let mut bytes = [&b"sprague\0ckpt"[..], &[1 + u8::from(has_run), 0, 0, 0]].concat();
    bytes.extend(edited(3, vec![21_000, end, end, RULE.len() as u64]).into_iter().flat_map(u64::to_le_bytes));
    bytes.extend(crc32fast::hash(&body).to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes.extend(body);
    if has_run {
        bytes.extend([&run[..], &crc32fast::hash(&run).to_le_bytes()].concat());
    }
    bytes
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [kind, heap, rest @ ..] = data else { return };
    // Half of the inputs get right checksums, to reach what lies behind them.
    let bytes = if kind % 2 == 0 { rest.to_vec() } else { forge(kind % 16 != 15, rest) };
    let path = std::env::temp_dir().join(format!("sprague-fuzz-{}", std::process::id()));
    std::fs::write(&path, &bytes).unwrap();
    let limits = || Limits::default().with_time(Duration::from_millis(20)).with_memory(1 << 25);
    let (mut own, heap) = (table(limits()), u64::from(*heap) * 199);
    let loaded = own.use_checkpoint(&path);
    assert_eq!(std::fs::read(&path).unwrap(), bytes);
    assert!(loaded.is_ok() || kind % 2 == 0 || !rest.is_empty(), "the real file is refused");
    if loaded.is_ok() {
        match kind / 16 % 4 {
            0 => drop(own.summary(0.into()..=heap.into())),
            1 => drop(own.summary(heap.into()..=(heap << 20).into())),
            2 => drop(own.values(heap.into()..=(heap + 9).into())),
            _ => drop(own.prove_period(Some(&heap.into()))),
        }
        own.save().unwrap();
        drop(own);
        table(limits()).use_checkpoint(&path).unwrap();
    }
    std::fs::remove_file(path).unwrap();
});
