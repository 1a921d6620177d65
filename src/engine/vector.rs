//! The vectors that the kernels are written over, and the shuffles that differ by processor.

use fearless_simd::{Fallback, prelude::*, u8x16, u16x8};

/// One 16-bit value for each of several puzzles.
pub(crate) trait Vector<S: Simd>: SimdInt<S, Element = u16> {
    /// Interleaves two vectors within each block of eight lanes: the low halves, then the high.
    fn interleave_blocks(self, other: Self) -> (Self, Self);

    /// The same, a byte at a time.
    fn interleave_bytes(self, other: Self) -> (Self, Self);

    /// Takes each block of sixteen bytes from its index.
    fn from_blocks(block: impl Fn(usize) -> u8x16<S>) -> Self;
}

/// An instruction set, with the widest vector that it handles natively.
pub(crate) trait Processor: Simd {
    type Wide: Vector<Self>;
}

impl<S: Simd> Vector<S> for u16x8<S> {
    #[inline(always)]
    fn interleave_blocks(self, other: Self) -> (Self, Self) {
        (self.zip_low(other), self.zip_high(other))
    }

    #[inline(always)]
    fn interleave_bytes(self, other: Self) -> (Self, Self) {
        let (a, b) = (self.to_bytes(), other.to_bytes());
        (a.zip_low(b).bitcast(), a.zip_high(b).bitcast())
    }

    #[inline(always)]
    fn from_blocks(block: impl Fn(usize) -> u8x16<S>) -> Self {
        block(0).bitcast()
    }
}

impl Processor for Fallback {
    type Wide = u16x8<Self>;
}

#[cfg(target_arch = "aarch64")]
impl Processor for fearless_simd::Neon {
    type Wide = u16x8<Self>;
}

#[cfg(target_feature = "simd128")]
impl Processor for fearless_simd::WasmSimd128 {
    type Wide = u16x8<Self>;
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::{
        Avx2, Avx512, Sse2, Sse4_2, kernel, prelude::*, u8x16, u16x8, u16x16, u16x32,
    };

    use super::{Processor, Vector};

    impl Processor for Sse2 {
        type Wide = u16x8<Self>;
    }

    impl Processor for Sse4_2 {
        #[cfg(not(test))]
        type Wide = u16x8<Self>;
        /// So that the unit tests take 32 lanes at once, as AVX-512 does, on any x86 machine.
        #[cfg(test)]
        type Wide = u16x32<Self>;
    }

    // The portable `zip` crosses 128-bit blocks, which costs two or three times as much.
    macro_rules! interleave {
        ($name:ident, $level:ident, $vector:ident, $low:ident, $high:ident) => {
            #[inline(always)]
            fn $name(self, other: Self) -> (Self, Self) {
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
        };
    }

    impl Processor for Avx2 {
        type Wide = u16x16<Self>;
    }

    impl Vector<Avx2> for u16x16<Avx2> {
        interleave!(interleave_blocks, Avx2, u16x16, _mm256_unpacklo_epi16, _mm256_unpackhi_epi16);
        interleave!(interleave_bytes, Avx2, u16x16, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8);

        #[inline(always)]
        fn from_blocks(block: impl Fn(usize) -> u8x16<Avx2>) -> Self {
            block(0).combine(block(1)).bitcast()
        }
    }

    impl Processor for Avx512 {
        type Wide = u16x32<Self>;
    }

    impl Vector<Avx512> for u16x32<Avx512> {
        interleave!(
            interleave_blocks,
            Avx512,
            u16x32,
            _mm512_unpacklo_epi16,
            _mm512_unpackhi_epi16
        );
        interleave!(interleave_bytes, Avx512, u16x32, _mm512_unpacklo_epi8, _mm512_unpackhi_epi8);

        #[inline(always)]
        fn from_blocks(block: impl Fn(usize) -> u8x16<Avx512>) -> Self {
            block(0).combine(block(1)).combine(block(2).combine(block(3))).bitcast()
        }
    }
}

/// The widest vector, a block at a time.
#[cfg(all(test, target_arch = "x86_64"))]
mod wide_in_blocks {
    use fearless_simd::{Sse4_2, prelude::*, u8x16, u16x8, u16x32};

    use super::Vector;

    type Block = u16x8<Sse4_2>;
    type Wide = u16x32<Sse4_2>;

    fn by_blocks(a: Wide, b: Wide, shuffle: fn(Block, Block) -> (Block, Block)) -> (Wide, Wide) {
        let block =
            |of: Wide, nth: usize| Block::from_slice(of.simd, &of.as_slice()[8 * nth..][..8]);
        let pair = |nth| shuffle(block(a, nth), block(b, nth));
        (
            Wide::from_blocks(|nth| pair(nth).0.to_bytes()),
            Wide::from_blocks(|nth| pair(nth).1.to_bytes()),
        )
    }

    impl Vector<Sse4_2> for Wide {
        fn interleave_blocks(self, other: Self) -> (Self, Self) {
            by_blocks(self, other, Vector::interleave_blocks)
        }

        fn interleave_bytes(self, other: Self) -> (Self, Self) {
            by_blocks(self, other, Vector::interleave_bytes)
        }

        fn from_blocks(block: impl Fn(usize) -> u8x16<Sse4_2>) -> Self {
            block(0).combine(block(1)).combine(block(2).combine(block(3))).bitcast()
        }
    }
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
