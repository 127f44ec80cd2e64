use super::{Kernel, NO_PLACE, Reads};

/// Small enough for Miri, which can run the AVX-512 kernel on any processor.
#[test]
fn each_kernel_does_the_vector_steps_as_defined() {
    let mut rng = fastrand::Rng::with_seed(14);
    if cfg!(all(target_feature = "avx512bw", target_feature = "avx512vl")) {
        assert_eq!(Kernel::available().len(), 3);
    } else if cfg!(target_arch = "aarch64") {
        assert_eq!(Kernel::available()[0].name(), "neon");
    }
    for kernel in Kernel::available().repeat(50) {
        let mut bytes = |end: u16| [(); 32].map(|()| rng.u16(..end) as u8);
        let places = bytes(20).map(|place| if place < 16 { place } else { NO_PLACE });
        let ([mut low, mut high], with) = ([bytes(256), bytes(256)], bytes(16)[0]);
        let word = |low: u8, high: u8| u16::from_le_bytes([low, high]);
        let bit = |place: u8| if place == NO_PLACE { 0 } else { 1 << (place ^ with) };
        let expected =
            [(); 32].iter().enumerate().map(|(at, ())| word(low[at], high[at]) | bit(places[at]));
        let expected: Vec<u16> = expected.collect();
        let mut reads = Reads::default();
        reads.push(0, with);
        [[low], [high]] = kernel.run(|kernel| kernel.set_bits([[low], [high]], &places, &reads));
        assert!((0..32).map(|at| word(low[at], high[at])).eq(expected), "{kernel:?}");

        let (old, places, with) = ([(); 4].map(|()| bytes(256)), bytes(256), bytes(256)[0]);
        // Many places are in the band, or just past it.
        let places = places.map(|place| if place % 3 == 0 { place } else { (place / 4) ^ with });
        let mut bits = old;
        kernel.run(|kernel| kernel.set_band(&mut bits, &places, u32::from_le_bytes([with; 4])));
        for at in 0..32 {
            let word = |bytes: [[u8; 32]; 4]| u32::from_le_bytes(bytes.map(|bytes| bytes[at]));
            let bit = 1u32.unbounded_shl((places[at] ^ with).into());
            assert_eq!(word(bits), word(old) | bit, "{kernel:?}");
        }

        let (rows, withs, wanted) = ([(); 3].map(|()| bytes(8)), bytes(8), bytes(8));
        let row = |at: usize| (&rows[at], u32::from_le_bytes([withs[at]; 4]));
        let lanes = kernel.run(|kernel| kernel.equal_lanes(3, row, &wanted));
        let has = |lane: usize| (0..3).any(|at| rows[at][lane] ^ withs[at] == wanted[lane]);
        assert!((0..32).all(|lane| (lanes >> lane & 1 == 1) == has(lane)), "{kernel:?}");

        let [old, first, second] = [bytes(256), bytes(256), bytes(256)];
        let (mut bits, mut full) = (old, [[u8::MAX; 32]; 3]);
        kernel.run(|kernel| kernel.or_xor(&mut bits, &first, &second));
        assert!((0..32).all(|at| bits[at] == old[at] | (first[at] ^ second[at])), "{kernel:?}");
        assert!(kernel.run(|kernel| kernel.is_full(&full)), "{kernel:?}");
        full.as_flattened_mut()[rng.usize(..96)] ^= 1 << rng.u8(..8);
        assert!(!kernel.run(|kernel| kernel.is_full(&full)), "{kernel:?}");

        let [old, values, wanted] =
            [(); 3].map(|()| [(); 16].map(|()| rng.u16(..4).wrapping_sub(2)));
        let (mut hits, with) = (old, rng.u16(..4).wrapping_sub(2));
        kernel.run(|kernel| kernel.or_equal(&mut hits, &values, with, &wanted));
        let expected = |at: usize| if values[at] ^ with == wanted[at] { u16::MAX } else { old[at] };
        assert!((0..16).all(|at| hits[at] == expected(at)), "{kernel:?}");
    }
}
