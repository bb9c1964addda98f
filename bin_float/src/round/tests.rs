//! What rounding decides that no result shows.

use alloc::vec::Vec;

use super::excludes_boundaries;
use crate::limbs::tests::{awkward_limbs, integer};
use crate::number::Kind;
use crate::{BinCoeff, BinFloat, BinaryContext};

/// A false "yes" is a wrong result. A false "no" costs an attempt, or every attempt.
#[test]
fn boundaries_are_excluded_if_and_only_if_none_is_within_the_error() {
    let (mut rng, mut limb) = (fastrand::Rng::with_seed(1), awkward_limbs(1));
    for _ in 0..50_000 {
        let (count, zeros) = (rng.u32(1..7), rng.u32(..3) * rng.u32(..20));
        let bits = 64 * count - zeros;
        let precision = rng.u32(1..bits - 1);
        let spacing = BinCoeff::from(1u8) << (bits - precision - 1);
        let error = rng.u64(..1 << 28) >> rng.u32(..30);

        // One end of the interval is on a boundary, next to it, or a power of two away.
        let any: Vec<u64> = (0..count).map(|_| limb()).collect();
        let any = integer(&any) >> zeros | BinCoeff::from(1u8) << (bits - 1);
        let boundary = &any - &any % &spacing;
        let gap = BinCoeff::from(rng.u8(..2)) << rng.u32(..bits - precision);
        let distance = gap + (error + rng.u64(..3)).saturating_sub(1);
        let x = match rng.u8(..3) {
            0 if distance < boundary => boundary - distance,
            1 => boundary + distance,
            _ => any,
        };
        if x.bits() != u64::from(bits) {
            continue;
        }

        let above = &x % &spacing;
        let nearest = (&spacing - &above).min(above);
        assert_eq!(
            excludes_boundaries(&x.to_u64_digits(), zeros, error, precision),
            nearest > error.into(),
            "{x:#x} within {error}, at {precision} bits"
        );
    }
}

/// A kind that is too wide sends all later arithmetic down a slower path.
#[test]
fn a_long_number_is_rounded_to_the_narrowest_kind() {
    let alternating = (BinCoeff::from(1u8) << 400) / 3u8;
    for precision in 1..300 {
        let (x, _) =
            BinFloat::from_parts(false, &alternating, 0, &BinaryContext::nearest(precision));
        let narrowest = match precision {
            ..=53 => Kind::Single,
            54..=124 => Kind::Double,
            _ => Kind::Wide,
        };
        assert_eq!(x.kind, narrowest, "{precision} bits");
    }
}
