//! Storage for significands of more than 128 bits.

use thin_vec::ThinVec;

/// An optional vector of limbs, one pointer wide.
#[derive(Clone)]
pub(crate) struct Heap(Option<ThinVec<u64>>);

impl Heap {
    pub(crate) const NONE: Self = Self(None);

    #[inline(always)]
    pub(crate) fn new(limbs: ThinVec<u64>) -> Self {
        Self(Some(limbs))
    }

    #[inline(always)]
    pub(crate) fn limbs(&self) -> Option<&[u64]> {
        self.0.as_deref()
    }

    #[inline(always)]
    pub(crate) const fn is_used(&self) -> bool {
        self.0.is_some()
    }
}

/// Frees the limbs by value. The vector's own `drop` takes its address, which
/// would keep every number that it is a part of out of registers.
impl Drop for Heap {
    #[inline(always)]
    fn drop(&mut self) {
        #[cold]
        #[inline(never)]
        fn free(_: ThinVec<u64>) {}

        if let Some(limbs) = self.0.take() {
            free(limbs);
        }
    }
}
