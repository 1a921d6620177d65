//! The instruction sets that the engine runs on, and the choice among them at run time.

use std::fmt;

use fearless_simd::Fallback;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use fearless_simd::Level;

use super::vector::Processor;

/// An instruction set for the engine. Every one gives the same answers.
///
/// Prints as its name on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Portable code, for any processor.
    Scalar,
    /// Any x86-64 processor.
    Sse2,
    /// x86-64-v2.
    Sse42,
    /// x86-64-v3.
    Avx2,
    /// AVX-512 as of Ice Lake and Zen 4.
    Avx512,
    /// 64-bit Arm.
    Neon,
}

/// The error for a [`Backend`] that this processor cannot run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this processor cannot run the {0} back end")]
pub struct UnsupportedBackend(pub(super) Backend);

/// Work that is written once and compiled for every instruction set.
///
/// `run`, and all that it calls with vectors, must be `#[inline(always)]`. Anything else is
/// compiled without the instruction set: still correct, but many times slower.
pub(crate) trait Portable {
    type Output;

    fn run<S: Processor>(self, simd: S) -> Self::Output;
}

impl Backend {
    /// From the slowest to the fastest.
    const ALL: [Self; 6] =
        [Self::Scalar, Self::Sse2, Self::Sse42, Self::Avx2, Self::Avx512, Self::Neon];

    /// The fastest back end that this processor runs.
    pub fn best() -> Self {
        Self::ALL.into_iter().rfind(|backend| backend.is_supported()).unwrap_or(Self::Scalar)
    }

    /// Every back end that this processor runs, slowest first.
    pub fn supported() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|backend| backend.is_supported())
    }

    /// Every back end, whether this processor runs it or not.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter()
    }

    /// The back end of a [name](Backend::name), or the fastest for `auto`.
    pub fn named(name: &str) -> Option<Self> {
        if name == "auto" { Some(Self::best()) } else { Self::all().find(|it| it.name() == name) }
    }

    /// The word that it prints as.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Sse2 => "sse2",
            Self::Sse42 => "sse4.2",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        }
    }

    pub(super) fn is_supported(self) -> bool {
        struct Nothing;

        impl Portable for Nothing {
            type Output = ();

            fn run<S: Processor>(self, _: S) {}
        }

        self.try_run(Nothing).is_some()
    }

    pub(crate) fn run<W: Portable>(self, work: W) -> W::Output {
        self.try_run(work).expect("a solver only holds a back end that the processor runs")
    }

    fn try_run<W: Portable>(self, work: W) -> Option<W::Output> {
        fn on<S: Processor, W: Portable>(simd: S, work: W) -> W::Output {
            simd.vectorize(
                #[inline(always)]
                || work.run(simd),
            )
        }

        match self {
            Self::Scalar => Some(on(Fallback::new(), work)),
            #[cfg(target_arch = "x86_64")]
            Self::Sse2 => Some(on(Level::new().as_sse2()?, work)),
            #[cfg(target_arch = "x86_64")]
            Self::Sse42 => Some(on(Level::new().as_sse4_2()?, work)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Some(on(Level::new().as_avx2()?, work)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Some(on(Level::new().as_avx512()?, work)),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Some(on(Level::new().as_neon()?, work)),
            _ => None,
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
