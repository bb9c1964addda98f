//! The five IEEE 754 exceptions.

use alloc::vec::Vec;
use core::fmt;

bitflags::bitflags! {
    /// The exceptions that an operation raised. Combine them with `|`.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext, BinaryFlags};
    ///
    /// let huge = BinFloat::from(f64::MAX);
    /// let (_, flags) = huge.mul_ctx(&huge, &BinaryContext::binary64());
    /// assert_eq!(flags, BinaryFlags::OVERFLOW | BinaryFlags::INEXACT);
    /// assert_eq!(flags.to_string(), "inexact, overflow");
    /// assert_eq!(flags.to_testfloat_bits(), 0x05);
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct BinaryFlags: u8 {
        /// The result differs from the exact one.
        const INEXACT = 1;
        /// The result is both tiny (see [`Tininess`](crate::Tininess)) and inexact.
        const UNDERFLOW = 2;
        /// Rounded with an unbounded exponent, the result exceeds the largest finite number.
        const OVERFLOW = 4;
        /// Finite operands gave an exactly infinite result.
        const DIVISION_BY_ZERO = 8;
        /// The operation has no meaningful result, or an operand is a signaling NaN.
        const INVALID = 16;
    }
}

impl BinaryFlags {
    /// The mask that Berkeley TestFloat prints for these flags.
    #[must_use]
    #[inline]
    pub const fn to_testfloat_bits(self) -> u8 {
        self.bits()
    }

    /// The flags of a Berkeley TestFloat mask, or `None` if it has an unknown bit.
    #[must_use]
    #[inline]
    pub const fn from_testfloat_bits(mask: u8) -> Option<Self> {
        Self::from_bits(mask)
    }

    /// These flags if `raised`, and none otherwise.
    #[inline(always)]
    pub(crate) const fn when(self, raised: bool) -> Self {
        Self::from_bits_retain(self.bits() * raised as u8)
    }
}

impl fmt::Display for BinaryFlags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: [(BinaryFlags, &str); 5] = [
            (BinaryFlags::INEXACT, "inexact"),
            (BinaryFlags::UNDERFLOW, "underflow"),
            (BinaryFlags::OVERFLOW, "overflow"),
            (BinaryFlags::DIVISION_BY_ZERO, "division by zero"),
            (BinaryFlags::INVALID, "invalid"),
        ];
        let raised = NAMES.iter().filter(|(flag, _)| self.contains(*flag));
        match &Vec::from_iter(raised.map(|&(_, name)| name))[..] {
            [] => f.pad("none"),
            names => f.pad(&names.join(", ")),
        }
    }
}
