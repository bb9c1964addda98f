//! Where one algorithm gives way to another, in limbs.

/// From here a shift or a sum is quicker in vectors.
pub(super) const VECTOR_SUM: usize = 6;
/// From this many products of limbs, radix 2^52 repays its conversions.
pub(super) const VECTOR_PRODUCT: usize = 70;
/// Products of limbs that cost as much as one limb of a vector transform.
pub(super) const VECTOR_TRANSFORM: usize = 190;
/// The shorter operand from which Karatsuba's method beats columns.
pub(super) const KARATSUBA: usize = 48;
/// The shorter operand from which the scalar transform beats Karatsuba's method.
pub(super) const SCALAR_TRANSFORM: usize = 1500;
/// The quotient and divisor from which Newton's method beats long division.
pub(super) const NEWTON_QUOTIENT: usize = 44;
/// The same for a reciprocal, which saves a product.
pub(super) const NEWTON_RECIPROCAL: usize = 36;
/// The root from which Newton's method beats one limb at a time.
pub(super) const NEWTON_ROOT: usize = 100;
