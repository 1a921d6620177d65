//! The vectors that the kernels are written over, and the one shuffle that differs by processor.

use fearless_simd::{Fallback, prelude::*, u16x8};

/// One 16-bit value for each of several puzzles.
pub(super) trait Vector<S: Simd>: SimdInt<S, Element = u16> {
    /// Interleaves two vectors within each block of eight lanes: the low halves, then the high.
    fn interleave_blocks(self, other: Self) -> (Self, Self);
}

/// An instruction set, with the widest vector that it handles natively.
pub(super) trait Processor: Simd {
    type Wide: Vector<Self>;
}

impl<S: Simd> Vector<S> for u16x8<S> {
    #[inline(always)]
    fn interleave_blocks(self, other: Self) -> (Self, Self) {
        (self.zip_low(other), self.zip_high(other))
    }
}

impl Processor for Fallback {
    type Wide = u16x8<Self>;
}

#[cfg(target_arch = "aarch64")]
impl Processor for fearless_simd::Neon {
    type Wide = u16x8<Self>;
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::{Avx2, Avx512, Sse2, Sse4_2, kernel, prelude::*, u16x8, u16x16, u16x32};

    use super::{Processor, Vector};

    impl Processor for Sse2 {
        type Wide = u16x8<Self>;
    }

    impl Processor for Sse4_2 {
        type Wide = u16x8<Self>;
    }

    // The portable `zip` crosses 128-bit blocks, which costs two or three times as much.
    macro_rules! wide_vector {
        ($level:ident, $vector:ident, $low:ident, $high:ident) => {
            impl Processor for $level {
                type Wide = $vector<Self>;
            }

            impl Vector<$level> for $vector<$level> {
                #[inline(always)]
                fn interleave_blocks(self, other: Self) -> (Self, Self) {
                    type Wide = $vector<$level>;
                    kernel!(
                        #[inline(always)]
                        fn unpack(simd: $level, a: Wide, b: Wide) -> (Wide, Wide) {
                            let (a, b) = (a.into(), b.into());
                            ($low(a, b).simd_into(simd), $high(a, b).simd_into(simd))
                        }
                    );
                    unpack(self.simd, self, other)
                }
            }
        };
    }

    wide_vector!(Avx2, u16x16, _mm256_unpacklo_epi16, _mm256_unpackhi_epi16);
    wide_vector!(Avx512, u16x32, _mm512_unpacklo_epi16, _mm512_unpackhi_epi16);
}

/// Transposes the 8x8 matrix that each block of eight lanes holds across the eight vectors.
#[inline(always)]
pub(super) fn transpose<S: Simd, V: Vector<S>>(mut rows: [V; 8]) -> [V; 8] {
    for _ in 0..3 {
        let before = rows;
        for row in 0..4 {
            (rows[2 * row], rows[2 * row + 1]) = before[row].interleave_blocks(before[row + 4]);
        }
    }
    rows
}

/// The sum of one or more vectors.
#[inline(always)]
pub(super) fn total<S: Simd, V: Vector<S>>(vectors: &[V]) -> V {
    let mut total = vectors[0];
    for &vector in &vectors[1..] {
        total += vector;
    }
    total
}
