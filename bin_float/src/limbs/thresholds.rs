//! Where one method gives way to the next. `just tune` rewrites the numbers.
//!
//! Each is the least size for the later method. The first path that the processor has applies.

thresholds! {
    /// The limbs from which a shift or a sum is quicker in vectors.
    vector_sum: Ifma 7;
    /// The products of limbs from which radix 2^52 repays its conversions.
    vector_product: Ifma 70;
    /// The products of limbs that cost as much as one limb of a transform with IFMA.
    vector_transform: Ifma 176;
    /// The longer operand from which strips beat columns.
    strips: Portable 4;
    /// The operand from which a square is quicker by its symmetry.
    square: Portable 15;
    /// The shorter operand from which Karatsuba's method beats strips.
    karatsuba: Portable 31;
    /// The same for a square.
    karatsuba_square: Portable 80;
    /// The window and shorter operand from which Mulders' parts beat strips.
    mulders: Portable 112;
    /// The area of a product, for each limb of a transform, from which that is quickest.
    transform: Avx2 84, Portable 318;
    /// The quotient from which Goldschmidt's factors beat one limb at a time. It is above 5.
    vector_quotient: Ifma 7;
    /// The quotient and divisor from which Newton's method beats one limb at a time.
    newton_quotient: Ifma 26, Avx2 400, Portable 855;
    /// The same for a reciprocal, which saves a product.
    newton_reciprocal: Ifma 26, Avx2 200, Portable 318;
    /// The root from which Newton's method beats one limb at a time.
    newton_root: Ifma 58, Avx2 795, Portable 2301;
    /// The quotient and divisor from which an estimate and a product beat long division.
    estimated_quotient: Ifma 17, Avx2 57, Portable 17;
}
