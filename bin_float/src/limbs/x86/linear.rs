//! Shifts and sums, eight limbs at a time.

use alloc::boxed::Box;
use core::arch::x86_64::*;

use super::Ifma;
use crate::limbs::{Shifted, Terms};

impl Ifma {
    #[inline(always)]
    pub(crate) fn shift_into(self, out: &mut [u64], x: Shifted) {
        // SAFETY: `self` proves the features, and `out` has that many limbs.
        unsafe { shift(out.as_mut_ptr(), out.len(), x) }
    }

    #[inline(always)]
    pub(crate) fn shifted(self, count: usize, x: Shifted) -> Box<[u64]> {
        let mut out = Box::<[u64]>::new_uninit_slice(count);
        // SAFETY: `self` proves the features, and the kernel writes all `count` limbs.
        unsafe {
            shift(out.as_mut_ptr().cast(), count, x);
            out.assume_init()
        }
    }

    #[inline(always)]
    pub(crate) fn sum(self, count: usize, first: &[u64], terms: Terms) -> Box<[u64]> {
        let mut out = Box::<[u64]>::new_uninit_slice(count);
        // SAFETY: `self` proves the features, and the kernel writes all `count` limbs.
        unsafe {
            combine(out.as_mut_ptr().cast(), count, first, &terms);
            out.assume_init()
        }
    }

    #[inline(always)]
    pub(crate) fn sum_in_place(self, first: &mut [u64], terms: Terms) {
        let (count, first) = (first.len(), &raw mut *first);
        // SAFETY: `self` proves the features, and one pointer both reads and writes `first`.
        unsafe { combine(first.cast(), count, first, &terms) }
    }

    #[inline(always)]
    pub(crate) fn accumulate(self, sum: &mut [u64], y: Shifted, subtract: bool) -> bool {
        // SAFETY: `self` proves the features.
        unsafe { accumulate(sum, y, subtract) }
    }
}

/// The limbs of a [`Shifted`], a vector at a time.
struct Reader {
    /// The source of the high bits of limb 0, which may be outside the slice.
    start: *const i64,
    length: __m512i,
    indices: __m512i,
    previous: __m512i,
    within: __m512i,
}

impl Reader {
    /// # Safety
    ///
    /// `limbs` must be valid for reading while the reader lives.
    #[inline]
    #[target_feature(enable = "avx512f,avx512vbmi2")]
    unsafe fn new(limbs: *const [u64], offset: i64) -> Self {
        // A masked load far from any mapped page is very slow, even if it reads nothing.
        let first = (offset >> 6).min(limbs.len() as i64) as isize;
        // SAFETY: the caller's promise.
        let lowest = Shifted::new(unsafe { &*limbs }, 0).source(first as i64);
        Self {
            start: limbs.cast::<i64>().wrapping_offset(first + 1),
            length: _mm512_set1_epi64(limbs.len() as i64),
            indices: _mm512_add_epi64(
                _mm512_set1_epi64(first as i64),
                _mm512_setr_epi64(1, 2, 3, 4, 5, 6, 7, 8),
            ),
            previous: _mm512_set1_epi64(lowest as i64),
            within: _mm512_set1_epi64(offset),
        }
    }

    /// The next vector.
    ///
    /// # Safety
    ///
    /// `at` must be the number of limbs read so far.
    #[inline]
    #[target_feature(enable = "avx512f,avx512vbmi2")]
    unsafe fn read(&mut self, at: usize) -> __m512i {
        let inside = _mm512_cmplt_epu64_mask(self.indices, self.length);
        // SAFETY: only the lanes whose index is within the slice are read.
        let high = unsafe { _mm512_maskz_loadu_epi64(inside, self.start.wrapping_add(at)) };
        let low = _mm512_alignr_epi64::<7>(high, self.previous);
        self.previous = high;
        self.indices = _mm512_add_epi64(self.indices, _mm512_set1_epi64(8));
        _mm512_shrdv_epi64(low, high, self.within)
    }
}

/// Stores the vectors that `next` gives. It is told, in order, where each goes and which lanes count.
///
/// # Safety
///
/// `out` must be valid for writing `count` limbs.
#[inline]
#[target_feature(enable = "avx512f")]
unsafe fn fill(out: *mut u64, count: usize, mut next: impl FnMut(usize, u8) -> __m512i) {
    let whole = count - count % 8;
    for at in (0..whole).step_by(8) {
        // SAFETY: `at + 8 <= count`.
        unsafe { _mm512_storeu_si512(out.add(at).cast(), next(at, u8::MAX)) };
    }
    if whole < count {
        let lanes = (1 << (count % 8)) - 1;
        // SAFETY: only the lanes below `count` are written.
        unsafe { _mm512_mask_storeu_epi64(out.add(whole).cast(), lanes, next(whole, lanes)) };
    }
}

/// Adds the given lanes. A lane that overflows generates a carry and one of all ones
/// passes it on, so an addition of the two masks finds every carry at once.
#[inline]
#[target_feature(enable = "avx512f,avx512dq")]
fn add(x: __m512i, y: __m512i, lanes: u8, carry: &mut u32) -> __m512i {
    let (sum, ones) = (_mm512_add_epi64(x, y), _mm512_set1_epi64(-1));
    let generates = u32::from(_mm512_mask_cmplt_epu64_mask(lanes, sum, x));
    let passes = u32::from(_mm512_cmpeq_epi64_mask(sum, ones) | !lanes);
    let rippled = 2 * generates + passes + *carry;
    *carry = rippled >> 8;
    _mm512_mask_sub_epi64(sum, (rippled ^ passes) as u8, sum, ones)
}

/// # Safety
///
/// `out` must be valid for writing `count` limbs.
#[target_feature(enable = "avx512f,avx512vbmi2")]
unsafe fn shift(out: *mut u64, count: usize, x: Shifted) {
    // SAFETY: the caller's promise, and `x` is borrowed throughout.
    unsafe {
        let mut x = Reader::new(x.limbs, x.offset);
        fill(out, count, |at, _| x.read(at))
    }
}

/// # Safety
///
/// `out` must be valid for writing `count` limbs, and `first` for reading.
#[target_feature(enable = "avx512f,avx512dq,avx512vbmi2")]
unsafe fn combine(out: *mut u64, count: usize, first: *const [u64], terms: &Terms) {
    let mut carry = u32::from(terms.carry);
    let flipped = |x, i: usize| _mm512_xor_si512(x, _mm512_set1_epi64(terms.flips[i] as i64));
    // SAFETY: the caller's promises, and the second term is borrowed throughout.
    unsafe {
        let mut x = Reader::new(first, terms.offset);
        let mut y = Reader::new(terms.second.limbs, terms.second.offset);
        fill(out, count, |at, _| {
            add(
                flipped(x.read(at), 0),
                flipped(y.read(at), 1),
                u8::MAX,
                &mut carry,
            )
        })
    }
}

#[target_feature(enable = "avx512f,avx512dq,avx512vbmi2")]
fn accumulate(sum: &mut [u64], y: Shifted, subtract: bool) -> bool {
    // SAFETY: `y` is borrowed throughout.
    let (mut y, mut carry) = (
        unsafe { Reader::new(y.limbs, y.offset) },
        u32::from(subtract),
    );
    let flip = _mm512_set1_epi64(-i64::from(subtract));
    let (out, count) = (sum.as_mut_ptr(), sum.len());
    // SAFETY: `out` has `count` limbs, and each load reads just the lanes that are then written.
    unsafe {
        fill(out, count, |at, lanes| {
            add(
                _mm512_maskz_loadu_epi64(lanes, out.add(at).cast()),
                _mm512_xor_si512(y.read(at), flip),
                lanes,
                &mut carry,
            )
        });
    }
    (carry != 0) != subtract
}
