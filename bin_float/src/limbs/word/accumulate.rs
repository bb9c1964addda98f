//! Sums of products, the inner step of every column-wise multiplication.

/// A sum of products of limbs, in three limbs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Column {
    low: u64,
    middle: u64,
    high: u64,
}

impl Column {
    /// `self += x * y`.
    ///
    /// Left to itself the compiler gathers the carries in vector registers, which
    /// takes three times as long.
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    #[allow(unsafe_code)]
    #[inline(always)]
    pub(crate) fn add_product(&mut self, x: u64, y: u64) {
        let (high, low) = super::split(super::mul_wide(x, y));
        // SAFETY: this touches only the named registers and the flags.
        unsafe {
            core::arch::asm!(
                "add {0}, {low}",
                "adc {1}, {high}",
                "adc {2}, 0",
                inout(reg) self.low,
                inout(reg) self.middle,
                inout(reg) self.high,
                low = in(reg) low,
                high = in(reg) high,
                options(pure, nomem, nostack),
            );
        }
    }

    #[cfg(not(all(target_arch = "x86_64", not(miri))))]
    #[inline(always)]
    pub(crate) fn add_product(&mut self, x: u64, y: u64) {
        self.add_product_portably(x, y);
    }

    #[inline(always)]
    pub(crate) fn add_product_portably(&mut self, x: u64, y: u64) {
        self.add(super::mul_wide(x, y));
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, term: u128) {
        let (sum, carry) = super::join(self.middle, self.low).overflowing_add(term);
        (self.middle, self.low) = super::split(sum);
        self.high += u64::from(carry);
    }

    /// Takes the lowest limb, and leaves the carry into the next column.
    #[inline(always)]
    pub(crate) fn next(&mut self) -> u64 {
        let low = self.low;
        *self = Self {
            low: self.middle,
            middle: self.high,
            high: 0,
        };
        low
    }
}

#[cfg(test)]
mod tests {
    use super::Column;
    use crate::limbs::tests::awkward_limbs;

    #[test]
    fn the_instructions_equal_their_portable_twin() {
        let mut limb = awkward_limbs(9);
        let (mut column, mut twin) = (Column::default(), Column::default());
        for step in 0..100_000 {
            let (x, y) = (limb(), limb());
            column.add_product(x, y);
            twin.add_product_portably(x, y);
            assert_eq!(column, twin);
            if step % 5 == 0 {
                assert_eq!(column.next(), twin.next());
            }
        }
    }
}
