//! Vector instructions behind two traits, chosen at run time. All of the library's `unsafe` is here.
//!
//! A back end's constructor fails unless the processor has its instructions, and only a back end
//! makes its vectors. So holding either one proves that they are safe to run.
#![allow(unsafe_code)]

#[macro_use]
mod isa;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx2_pairs;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod avx512_pairs;
mod buffer;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "aarch64")]
mod neon_pairs;
mod pairs;
mod scalar;

use crate::{Error, Result, names};
pub(crate) use buffer::Buffer;
pub(crate) use isa::{Isa, Kernel, LANES, Lanes, Plane};
pub(crate) use pairs::{FIRST_RISING, LaneCounts, LaneRows, MOST_ADDITIONS, Pairs};
use std::{fmt, str::FromStr};

/// An instruction set. It prints and parses as its name in lower case.
///
/// ```
/// # use queens::Simd;
/// assert_eq!(Simd::Auto.resolve()?, Simd::available()[0]);
/// assert!(Simd::available().contains(&"scalar".parse()?));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// The fastest that the processor has.
    #[default]
    Auto,
    /// AVX-512 F, BW, DQ and VL, on x86-64.
    Avx512,
    /// AVX2, on x86-64.
    Avx2,
    /// NEON, on 64-bit Arm.
    Neon,
    /// No vector instructions: backtracking a node at a time, and joins on 64-bit words.
    Scalar,
}

impl Simd {
    /// The instruction sets that this processor has, fastest first.
    pub fn available() -> Vec<Self> {
        let mut sets: Vec<_> = Backend::available().into_iter().map(Backend::simd).collect();
        sets.dedup();
        sets
    }

    /// The instruction set that this choice means here. Fails if the processor lacks it.
    pub fn resolve(self) -> Result<Self> {
        Backend::new(self).map(Backend::simd)
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Simd {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let sets = [Self::Auto, Self::Avx512, Self::Avx2, Self::Neon, Self::Scalar];
        names::find(name, "an instruction set", &sets)
    }
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512Popcount(avx512::Avx512<true>),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512<false>),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    Scalar,
}

impl Backend {
    /// Fastest first.
    pub(crate) fn available() -> Vec<Self> {
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512Popcount),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Self::Neon),
            Some(Self::Scalar),
        ];
        candidates.into_iter().flatten().collect()
    }

    pub(crate) fn new(simd: Simd) -> Result<Self> {
        let matches = |backend: &Self| simd == Simd::Auto || simd == backend.simd();
        let found = Self::available().into_iter().find(matches);
        found.ok_or_else(|| Error::MissingSimd(simd.to_string()))
    }

    pub(crate) fn simd(self) -> Simd {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Popcount(_) | Self::Avx512(_) => Simd::Avx512,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Simd::Avx2,
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => Simd::Neon,
            Self::Scalar => Simd::Scalar,
        }
    }

    /// Runs `kernel`, compiled for this instruction set.
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Popcount(isa) => kernel.run(isa),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(isa) => kernel.run(isa),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(isa) => kernel.run(isa),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(isa) => kernel.run(isa),
            Self::Scalar => kernel.run(scalar::Scalar),
        }
    }
}

/// For each mask of `WIDTH` lanes, the lanes that it selects, then zeros.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
const fn selected_lanes<const WIDTH: usize, const MASKS: usize>() -> [[u32; WIDTH]; MASKS] {
    let (mut table, mut mask) = ([[0; WIDTH]; MASKS], 0);
    while mask < MASKS {
        let (mut rest, mut slot) = (mask, 0);
        while rest != 0 {
            table[mask][slot] = rest.trailing_zeros();
            (rest, slot) = (rest & (rest - 1), slot + 1);
        }
        mask += 1;
    }
    table
}
