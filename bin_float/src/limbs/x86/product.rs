//! Schoolbook products in radix 2^52, by columns, eight columns to a vector.

use alloc::vec::Vec;
use core::arch::x86_64::*;
use core::mem::{MaybeUninit, transmute};
use core::ptr;

use super::Ifma;

/// Vectors of zeros on each side of an operand's digits, so that no lane needs a mask.
const PADDING: usize = 4;

/// Vectors of working space on the stack.
const ON_STACK: usize = 60;

/// The most limbs in the shorter operand. That is 2^11 digits, so a column sums at most 2^11 low
/// and 2^11 high halves, each below 2^52, and fits a lane of 64 bits.
const MAX_LIMBS: usize = 2048 * 52 / 64;

impl Ifma {
    /// [`window`](crate::limbs::window), for an `x` no shorter than `y` and a window
    /// within the product.
    #[inline(always)]
    pub(crate) fn schoolbook(self, out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
        assert!(y.len() <= MAX_LIMBS && from + out.len() <= x.len() + y.len());
        // SAFETY: `self` proves the features, and the window is within the product.
        unsafe { schoolbook(out, x, y, from) }
    }
}

/// A byte permutation, given each byte's source.
macro_rules! byte_table {
    (|$i:ident| $source:expr) => {
        const {
            let (mut table, mut $i) = ([0u8; 64], 0);
            while $i < 64 {
                table[$i] = $source as u8;
                $i += 1;
            }
            // SAFETY: any 64 bytes are a vector.
            unsafe { transmute::<[u8; 64], __m512i>(table) }
        }
    };
}

/// Digits with [`PADDING`] on both sides. IFMA ignores the top 12 bits of each.
#[derive(Clone, Copy)]
struct Digits {
    first: *const u64,
    count: isize,
}

const fn vectors(x: &[u64]) -> usize {
    (8 * x.len()).div_ceil(52)
}

/// The mask of the first `count` bytes, of at most 63.
#[inline(always)]
pub(super) fn first_bytes(count: isize, most: isize) -> u64 {
    (1 << count.clamp(0, most)) - 1
}

/// Eight digits from the first 52 bytes. Each odd one starts in the middle of a byte.
#[inline]
#[target_feature(enable = "avx512f,avx512vbmi")]
pub(super) fn spread(bytes: __m512i) -> __m512i {
    let lanes = _mm512_permutexvar_epi8(byte_table!(|i| i / 8 * 13 / 2 + i % 8), bytes);
    _mm512_srlv_epi64(lanes, _mm512_setr_epi64(0, 4, 0, 4, 0, 4, 0, 4))
}

/// Writes the digits of `x` and the padding above them.
///
/// # Safety
///
/// `out` must have room for them, and padding below it.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
unsafe fn unpack(out: *mut __m512i, x: &[u64]) -> Digits {
    // SAFETY: the mask keeps each load within `x`, and the caller has made the room.
    unsafe {
        for i in 0..vectors(x) {
            let mask = first_bytes((8 * x.len() - 52 * i) as isize, 52);
            let bytes = _mm512_maskz_loadu_epi8(mask, x.as_ptr().cast::<i8>().add(52 * i));
            out.add(i).write(spread(bytes));
        }
        out.add(vectors(x))
            .cast::<[__m512i; PADDING]>()
            .write([_mm512_setzero_si512(); PADDING]);
    }
    Digits {
        first: out.cast(),
        count: (64 * x.len()).div_ceil(52) as isize,
    }
}

/// Carries the sums of columns, in order, and writes them as limbs.
pub(super) struct Packer<'a> {
    out: &'a mut [u64],
    /// Where the next vector's 52 bytes go. The first may start below the window.
    byte: isize,
    high: __m512i,
    excess: __m512i,
    carry: u32,
}

impl<'a> Packer<'a> {
    #[inline]
    #[target_feature(enable = "avx512f")]
    pub(super) fn new(out: &'a mut [u64], byte: isize) -> Self {
        let zero = _mm512_setzero_si512();
        Self {
            out,
            byte,
            high: zero,
            excess: zero,
            carry: 0,
        }
    }

    /// `high` holds the high halves of the columns' products, which belong one column up.
    #[inline]
    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vbmi")]
    fn push_halves(&mut self, low: __m512i, high: __m512i) {
        self.push(_mm512_add_epi64(
            low,
            _mm512_alignr_epi64::<7>(high, self.high),
        ));
        self.high = high;
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vbmi")]
    pub(super) fn push(&mut self, sum: __m512i) {
        let digit = _mm512_set1_epi64((1 << 52) - 1);
        let excess = _mm512_srli_epi64::<52>(sum);
        let mut digits = _mm512_add_epi64(
            _mm512_and_si512(sum, digit),
            _mm512_alignr_epi64::<7>(excess, self.excess),
        );
        self.excess = excess;
        let generates = u32::from(_mm512_cmpgt_epu64_mask(digits, digit));
        if generates | self.carry != 0 {
            crate::cold_path();
            let passes = u32::from(_mm512_cmpeq_epi64_mask(digits, digit));
            let rippled = 2 * generates + passes + self.carry;
            self.carry = rippled >> 8;
            digits = _mm512_and_si512(
                _mm512_mask_sub_epi64(digits, (rippled ^ passes) as u8, digits, digit),
                digit,
            );
        }
        // Each pair of digits becomes 13 bytes.
        let swapped = _mm512_slli_epi64::<52>(_mm512_shuffle_epi32::<0x4e>(digits));
        let pairs = _mm512_mask_srli_epi64::<12>(_mm512_or_si512(digits, swapped), 0xaa, digits);
        let packed = _mm512_permutexvar_epi8(byte_table!(|i| i / 13 * 16 + i % 13), pairs);
        let mask =
            first_bytes(8 * self.out.len() as isize - self.byte, 52) & !first_bytes(-self.byte, 52);
        // SAFETY: the mask keeps the store within `out`.
        unsafe {
            _mm512_mask_storeu_epi8(
                self.out
                    .as_mut_ptr()
                    .cast::<i8>()
                    .wrapping_offset(self.byte),
                mask,
                packed,
            )
        };
        self.byte += 52;
    }
}

/// Sums and pushes the `8 K` columns from `column`, which is even.
///
/// Step `j` multiplies the eight digits of `y` from `j` by one digit of `x` for each vector.
/// A square takes only the pairs in which the digit of `y` is the higher, and doubles them.
///
/// # Safety
///
/// `K <= PADDING`, and `0 <= column < x.count + y.count`.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512ifma,avx512vbmi")]
unsafe fn columns<const K: usize>(packer: &mut Packer, x: Digits, y: Digits, column: isize) {
    let (mut low, mut high) = ([_mm512_setzero_si512(); K], [_mm512_setzero_si512(); K]);
    let mut step = |j: isize, lanes: [u8; K]| {
        // SAFETY: by the ranges below, no index is more than 8 K - 1 outside its digits.
        unsafe {
            let row = _mm512_loadu_si512(y.first.offset(j).cast());
            for k in 0..K {
                let factor = _mm512_set1_epi64(*x.first.offset(column + 8 * k as isize - j) as i64);
                low[k] = _mm512_mask_madd52lo_epu64(low[k], lanes[k], row, factor);
                high[k] = _mm512_mask_madd52hi_epu64(high[k], lanes[k], row, factor);
            }
        }
    };
    let square = x.first == y.first;
    let mut first = (column + 1 - x.count).max(-7);
    if square {
        let diagonal = column / 2 - 3;
        for t in 0..4 * K as isize {
            // Lane l has digit j + l of y, and column + 8 k - j of x.
            step(
                diagonal + t,
                core::array::from_fn(|k| {
                    (0xff_u32 << (8 * k as isize + 7 - 2 * t).clamp(0, 8)) as u8
                }),
            );
        }
        first = first.max(diagonal + 4 * K as isize);
    }
    for j in first..y.count.min(column + 8 * K as isize - 7) {
        step(j, [u8::MAX; K]);
    }
    for k in 0..K {
        if square {
            // SAFETY: this reads four digits, which end under 4 K past the last.
            let digits = unsafe {
                _mm512_maskz_expandloadu_epi64(
                    0x55,
                    x.first.offset(column / 2 + 4 * k as isize).cast(),
                )
            };
            low[k] = _mm512_madd52lo_epu64(_mm512_add_epi64(low[k], low[k]), digits, digits);
            high[k] = _mm512_madd52hi_epu64(_mm512_add_epi64(high[k], high[k]), digits, digits);
        }
        packer.push_halves(low[k], high[k]);
    }
}

/// # Safety
///
/// `from + out.len() <= x.len() + y.len()`.
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512ifma,avx512vbmi")]
unsafe fn schoolbook(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
    let needed = vectors(x) + vectors(y) + 3 * PADDING;
    let mut on_stack = MaybeUninit::<[__m512i; ON_STACK]>::uninit();
    let mut on_heap = Vec::<__m512i>::with_capacity(if needed > ON_STACK { needed } else { 0 });
    let space = if needed > ON_STACK {
        on_heap.as_mut_ptr()
    } else {
        on_stack.as_mut_ptr().cast()
    };
    let zero = _mm512_setzero_si512();

    // Start at an even column with 52 column <= 64 from - 68. Each of at most 2^11 digits of y
    // contributes under 2^(52 column + 52) to the columns left out. Their sum is under 2^(64
    // from - 68 + 52 + 11), which is 2^-5 units of the window's lowest limb.
    let mut column = ((64 * from).saturating_sub(68) / 104 * 2) as isize;
    let end = (64 * (from + out.len())).div_ceil(52) as isize;
    let byte = column / 2 * 13 - 8 * from as isize;
    let mut packer = Packer::new(out, byte);

    // SAFETY: `space` has room for both operands with padding around each. The window is
    // within the product, so `column < end <= x.count + y.count`.
    unsafe {
        space.cast::<[__m512i; PADDING]>().write([zero; PADDING]);
        let long = unpack(space.add(PADDING), x);
        let short = if ptr::eq(x, y) {
            long
        } else {
            unpack(space.add(2 * PADDING + vectors(x)), y)
        };
        while column < end {
            match end - column {
                ..=8 => columns::<1>(&mut packer, long, short, column),
                9..=16 => columns::<2>(&mut packer, long, short, column),
                17..=24 => columns::<3>(&mut packer, long, short, column),
                _ => columns::<4>(&mut packer, long, short, column),
            }
            column += 32;
        }
    }
}
