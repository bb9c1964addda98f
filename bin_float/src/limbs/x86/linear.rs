//! Shifts and sums, eight limbs at a time.

use alloc::boxed::Box;
use core::arch::x86_64::*;

use super::Ifma;
use crate::limbs::Shifted;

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
    pub(crate) fn combined(
        self,
        count: usize,
        [x, y]: [Shifted; 2],
        subtract: bool,
        carry: bool,
    ) -> Box<[u64]> {
        let mut out = Box::<[u64]>::new_uninit_slice(count);
        // SAFETY: `self` proves the features, and the kernel writes all `count` limbs.
        unsafe {
            combine(out.as_mut_ptr().cast(), count, x, y, subtract, carry);
            out.assume_init()
        }
    }

    #[inline(always)]
    pub(crate) fn accumulate(self, sum: &mut [u64], y: Shifted, subtract: bool) -> bool {
        // SAFETY: `self` proves the features.
        unsafe { accumulate(sum, y, subtract) }
    }
}

/// The limbs of a [`Shifted`], a vector at a time.
struct Reader<'a> {
    limbs: &'a [u64],
    next: isize,
    indices: __m512i,
    previous: __m512i,
    within: __m512i,
}

impl<'a> Reader<'a> {
    #[inline]
    #[target_feature(enable = "avx512f,avx512vbmi2")]
    fn new(x: Shifted<'a>) -> Self {
        let first = (x.offset >> 6) as isize;
        Self {
            limbs: x.limbs,
            next: first + 1,
            indices: _mm512_add_epi64(
                _mm512_set1_epi64(first as i64),
                _mm512_setr_epi64(1, 2, 3, 4, 5, 6, 7, 8),
            ),
            previous: _mm512_set1_epi64(x.source(first as i64) as i64),
            within: _mm512_set1_epi64(x.offset),
        }
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512vbmi2")]
    fn read(&mut self) -> __m512i {
        let inside =
            _mm512_cmplt_epu64_mask(self.indices, _mm512_set1_epi64(self.limbs.len() as i64));
        // SAFETY: only the lanes whose index is within the slice are read.
        let high = unsafe {
            _mm512_maskz_loadu_epi64(
                inside,
                self.limbs.as_ptr().wrapping_offset(self.next).cast(),
            )
        };
        let low = _mm512_alignr_epi64::<7>(high, self.previous);
        (self.next, self.previous) = (self.next + 8, high);
        self.indices = _mm512_add_epi64(self.indices, _mm512_set1_epi64(8));
        _mm512_shrdv_epi64(low, high, self.within)
    }
}

/// Stores the vectors that `next` gives. It is told where each goes and which lanes count.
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
    let mut x = Reader::new(x);
    // SAFETY: the caller's promise.
    unsafe { fill(out, count, |_, _| x.read()) }
}

/// # Safety
///
/// `out` must be valid for writing `count` limbs.
#[target_feature(enable = "avx512f,avx512dq,avx512vbmi2")]
unsafe fn combine(
    out: *mut u64,
    count: usize,
    x: Shifted,
    y: Shifted,
    subtract: bool,
    carry: bool,
) {
    let (mut x, mut y, mut carry) = (Reader::new(x), Reader::new(y), u32::from(carry));
    let flip = _mm512_set1_epi64(-i64::from(subtract));
    // SAFETY: the caller's promise.
    unsafe {
        fill(out, count, |_, _| {
            add(
                x.read(),
                _mm512_xor_si512(y.read(), flip),
                u8::MAX,
                &mut carry,
            )
        })
    }
}

#[target_feature(enable = "avx512f,avx512dq,avx512vbmi2")]
fn accumulate(sum: &mut [u64], y: Shifted, subtract: bool) -> bool {
    let (mut y, mut carry) = (Reader::new(y), u32::from(subtract));
    let flip = _mm512_set1_epi64(-i64::from(subtract));
    let (out, count) = (sum.as_mut_ptr(), sum.len());
    // SAFETY: `out` has `count` limbs, and each load reads just the lanes that are then written.
    unsafe {
        fill(out, count, |at, lanes| {
            add(
                _mm512_maskz_loadu_epi64(lanes, out.add(at).cast()),
                _mm512_xor_si512(y.read(), flip),
                lanes,
                &mut carry,
            )
        });
    }
    (carry != 0) != subtract
}
