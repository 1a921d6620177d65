//! The instruction sets that the engine runs on, and the choice among them at run time.

#[cfg(not(target_feature = "simd128"))]
use fearless_simd::Fallback;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
use fearless_simd::Level;

use super::vector::Processor;
use crate::choice::{Choice, choice};

choice! {
    /// An instruction set for the engine. Every one gives the same answers.
    ///
    /// They are listed from the slowest to the fastest. Each prints as its name on the command line.
    #[derive(Hash)]
    #[non_exhaustive]
    pub enum Backend {
        /// Portable code, for any processor. A build for [`Backend::Simd128`] leaves it out.
        Scalar = "scalar",
        /// Any x86-64 processor.
        Sse2 = "sse2",
        /// x86-64-v2.
        Sse42 = "sse4.2",
        /// x86-64-v3.
        Avx2 = "avx2",
        /// AVX-512 as of Ice Lake and Zen 4.
        Avx512 = "avx512",
        /// 64-bit Arm.
        Neon = "neon",
        /// WebAssembly, in a module that is built with its vector instructions.
        Simd128 = "simd128",
    }
    impl Display;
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
    /// The fastest back end that this processor runs.
    pub fn best() -> Self {
        let mut fastest_first = Self::ALL.iter().rev().map(|choice| choice.0);
        fastest_first.find(|backend| backend.is_supported()).unwrap_or(Self::Scalar)
    }

    /// Every back end that this processor runs, slowest first.
    pub fn supported() -> impl Iterator<Item = Self> {
        Self::values().filter(|backend| backend.is_supported())
    }

    /// Every back end, whether this processor runs it or not.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::values()
    }

    /// The back end of a [name](Backend::name), or the fastest for `auto`.
    pub fn named(name: &str) -> Option<Self> {
        if name == "auto" { Some(Self::best()) } else { Self::all().find(|it| it.name() == name) }
    }

    /// The word that it prints as.
    pub fn name(self) -> &'static str {
        self.word()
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
            // A module with vector instructions loads only where they run, so it needs nothing else.
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => Some(on(Level::new().as_wasm_simd128()?, work)),
            #[cfg(not(target_feature = "simd128"))]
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
