//! The vector kernels: AVX-512, AVX2 and a portable form, chosen at run time, and WebAssembly's.
//!
//! Each hot loop is written once and inlined into a function for each instruction set, where the
//! compiler vectorises it. The steps that it does not vectorise reliably are spelled out here.
#![allow(unsafe_code)]

#[cfg(target_feature = "simd128")]
use std::{arch::wasm32::*, mem::transmute};
#[cfg(target_arch = "x86_64")]
use std::{arch::x86_64::*, mem::transmute};

/// An instruction set that this processor has been seen to have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Kernel(Set);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Set {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_feature = "simd128")]
    Simd128,
    #[cfg(not(target_feature = "simd128"))]
    Portable,
}

/// Starts to bring `place` into the cache, where the processor has a way to ask for that.
#[inline(always)]
pub(super) fn prefetch<T>(place: &T) {
    // SAFETY: every x86-64 has SSE, and a prefetch changes nothing that a program can see.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    let _ = place;
}

impl Kernel {
    /// Those that can run here, fastest first.
    pub(super) fn available() -> Vec<Self> {
        let mut all = Vec::new();
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            if is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl") {
                all.push(Self(Set::Avx512));
            }
            all.push(Self(Set::Avx2));
        }
        #[cfg(target_feature = "simd128")]
        all.extend([Self(Set::Simd128)]);
        #[cfg(not(target_feature = "simd128"))]
        all.extend([Self(Set::Portable)]);
        all
    }

    /// The one that `SPRAGUE_KERNEL` names, if it can run here, or else the fastest.
    pub(crate) fn choose() -> Self {
        let (all, wanted) =
            (Self::available(), std::env::var("SPRAGUE_KERNEL").unwrap_or_default());
        let named =
            all.iter().find(|kernel| format!("{:?}", kernel.0).eq_ignore_ascii_case(&wanted));
        *named.unwrap_or(&all[0])
    }

    /// Runs `work` with this kernel as a constant. `work`, and all that its hot loops call, must
    /// be `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        match self.0 {
            // SAFETY: `available` makes this kernel only after detecting all that `avx512` enables.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { avx512(work) },
            // SAFETY: `available` makes this kernel only after detecting all that `avx2` enables.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { avx2(work) },
            #[cfg(target_feature = "simd128")]
            Set::Simd128 => simd128(work),
            #[cfg(not(target_feature = "simd128"))]
            Set::Portable => portable(work),
        }
    }

    /// Whether any of `rows` has, in some lane, that lane's value of `wanted`.
    #[inline(always)]
    pub(super) fn has_any<const ROWS: usize>(
        self,
        rows: &[[u16; 8]; ROWS],
        wanted: [u16; 8],
    ) -> bool {
        const { assert!(ROWS.is_multiple_of(2)) };
        match self.0 {
            // SAFETY: these kernels have AVX2, and both types are any 32 bytes.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 | Set::Avx2 => unsafe {
                let wanted = transmute::<[[u16; 8]; 2], __m256i>([wanted; 2]);
                let mut hits = _mm256_setzero_si256();
                for at in 0..ROWS / 2 {
                    let pair = transmute::<[[u16; 8]; 2], __m256i>(rows.as_chunks().0[at]);
                    hits = _mm256_or_si256(hits, _mm256_cmpeq_epi16(pair, wanted));
                }
                _mm256_movemask_epi8(hits) != 0
            },
            #[cfg(target_feature = "simd128")]
            Set::Simd128 => {
                let vector = |[a, b, c, d, e, f, g, h]: [u16; 8]| u16x8(a, b, c, d, e, f, g, h);
                let hit =
                    |hits, row: &[u16; 8]| v128_or(hits, u16x8_eq(vector(*row), vector(wanted)));
                v128_any_true(rows.iter().fold(u16x8_splat(0), hit))
            }
            #[cfg(not(target_feature = "simd128"))]
            Set::Portable => {
                // Subtracting 1 from four differences at once sets a new top bit only if one is 0.
                let word = |row: &[u16; 8], at: usize| {
                    (0..4).fold(0, |word, lane| word | u64::from(row[at + lane]) << (16 * lane))
                };
                let mut zeros = 0;
                for row in rows {
                    for at in [0, 4] {
                        let differences = word(row, at) ^ word(&wanted, at);
                        zeros |= differences.wrapping_sub(0x0001_0001_0001_0001) & !differences;
                    }
                }
                zeros & 0x8000_8000_8000_8000 != 0
            }
        }
    }

    /// In each lane, sets bit `rank ^ with` of `bits`, if it has such a bit.
    #[inline(always)]
    pub(super) fn set_bits<const LANES: usize>(
        self,
        bits: &mut [u32; LANES],
        ranks: &[u32; LANES],
        with: u32,
    ) {
        const { assert!(LANES.is_multiple_of(8)) };
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 if LANES.is_multiple_of(16) => {
                for at in 0..LANES / 16 {
                    let (bits, ranks) = (&mut bits.as_chunks_mut().0[at], &ranks.as_chunks().0[at]);
                    // SAFETY: this kernel has AVX-512, and both types are any 64 bytes.
                    unsafe {
                        let [old, ranks] =
                            transmute::<[[u32; 16]; 2], [__m512i; 2]>([*bits, *ranks]);
                        let places = _mm512_xor_si512(ranks, _mm512_set1_epi32(with as i32));
                        let new =
                            _mm512_or_si512(old, _mm512_sllv_epi32(_mm512_set1_epi32(1), places));
                        *bits = transmute::<__m512i, [u32; 16]>(new);
                    }
                }
            }
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 | Set::Avx2 => {
                for at in 0..LANES / 8 {
                    let (bits, ranks) = (&mut bits.as_chunks_mut().0[at], &ranks.as_chunks().0[at]);
                    // SAFETY: these kernels have AVX2, and both types are any 32 bytes.
                    unsafe {
                        let [old, ranks] =
                            transmute::<[[u32; 8]; 2], [__m256i; 2]>([*bits, *ranks]);
                        let places = _mm256_xor_si256(ranks, _mm256_set1_epi32(with as i32));
                        let new =
                            _mm256_or_si256(old, _mm256_sllv_epi32(_mm256_set1_epi32(1), places));
                        *bits = transmute::<__m256i, [u32; 8]>(new);
                    }
                }
            }
            #[cfg(target_feature = "simd128")]
            Set::Simd128 => {
                // Lanes cannot shift by different amounts, so each byte looks its bit up.
                let (powers, starts) = (u64x2(0x8040_2010_0804_0201, 0), u32x4_splat(0x1810_0800));
                for at in 0..LANES / 4 {
                    let (bits, ranks) = (&mut bits.as_chunks_mut().0[at], &ranks.as_chunks().0[at]);
                    // SAFETY: both types are any 16 bytes.
                    let [old, ranks] =
                        unsafe { transmute::<[[u32; 4]; 2], [v128; 2]>([*bits, *ranks]) };
                    let places = u32x4_min(v128_xor(ranks, u32x4_splat(with)), u32x4_splat(32));
                    let spread = u8x16_shuffle::<0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12>(
                        places, places,
                    );
                    let new = v128_or(old, u8x16_swizzle(powers, u8x16_sub(spread, starts)));
                    // SAFETY: as above.
                    *bits = unsafe { transmute::<v128, [u32; 4]>(new) };
                }
            }
            #[cfg(not(target_feature = "simd128"))]
            Set::Portable => {
                for at in 0..LANES {
                    bits[at] |= 1u32.unbounded_shl(ranks[at] ^ with);
                }
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512bw,avx512vl")]
fn avx512<T>(work: impl FnOnce(Kernel) -> T) -> T {
    work(Kernel(Set::Avx512))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn avx2<T>(work: impl FnOnce(Kernel) -> T) -> T {
    work(Kernel(Set::Avx2))
}

#[cfg(target_feature = "simd128")]
#[inline(never)]
fn simd128<T>(work: impl FnOnce(Kernel) -> T) -> T {
    work(Kernel(Set::Simd128))
}

#[cfg(not(target_feature = "simd128"))]
#[inline(never)]
fn portable<T>(work: impl FnOnce(Kernel) -> T) -> T {
    work(Kernel(Set::Portable))
}

/// Small enough for Miri, which can run the AVX-512 kernel on any processor.
#[cfg(test)]
#[test]
fn each_kernel_does_the_vector_steps_as_defined() {
    let mut rng = fastrand::Rng::with_seed(14);
    if cfg!(all(target_feature = "avx512bw", target_feature = "avx512vl")) {
        assert_eq!(Kernel::available().len(), 3);
    }
    for kernel in Kernel::available().repeat(50) {
        let (ranks, with) = ([(); 32].map(|()| rng.u32(..70) | rng.u32(..2) << 31), rng.u32(..64));
        let mut bits = ranks.map(|_| rng.u32(..));
        let bit = |rank: u32| if rank < 32 { 1 << rank } else { 0 };
        let expected: [u32; 32] = std::array::from_fn(|at| bits[at] | bit(ranks[at] ^ with));
        kernel.run(|kernel| kernel.set_bits(&mut bits, &ranks, with));
        assert_eq!(bits, expected, "{kernel:?}");

        let [wanted, rows @ ..] = [(); 5].map(|()| [(); 8].map(|()| rng.u16(..40).wrapping_sub(2)));
        let expected = rows.iter().any(|row| (0..8).any(|lane| row[lane] == wanted[lane]));
        assert_eq!(kernel.run(|kernel| kernel.has_any(&rows, wanted)), expected, "{kernel:?}");
    }
}
