//! Runs a hot loop compiled for the widest vectors that the processor has.
//!
//! Each loop is written once, in safe code over fixed-size arrays, and inlined into a function for
//! each instruction set. So the kernels differ in speed only.
#![allow(unsafe_code)]

/// An instruction set that this processor has been seen to have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::engines::sequence) struct Kernel(Set);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Set {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Portable,
}

impl Kernel {
    /// Those that can run here, fastest first.
    pub(in crate::engines::sequence) fn available() -> Vec<Self> {
        let mut all = vec![Self(Set::Portable)];
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2") {
            all.insert(0, Self(Set::Avx2));
            if is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl") {
                all.insert(0, Self(Set::Avx512));
            }
        }
        all
    }

    /// The one that `SPRAGUE_KERNEL` names, if it can run here, or else the fastest.
    pub(super) fn choose() -> Self {
        let (all, wanted) = (Self::available(), std::env::var("SPRAGUE_KERNEL").unwrap_or_default());
        let named = all.iter().find(|kernel| format!("{:?}", kernel.0).eq_ignore_ascii_case(&wanted));
        *named.unwrap_or(&all[0])
    }

    /// `work` and all that it calls in its hot loops must be `#[inline(always)]`.
    #[inline(always)]
    pub(super) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            // SAFETY: `available` makes this kernel only after detecting all that `avx512` enables.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { avx512(work) },
            // SAFETY: `available` makes this kernel only after detecting all that `avx2` enables.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { avx2(work) },
            Set::Portable => work(),
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,avx512bw,avx512vl")]
fn avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}
