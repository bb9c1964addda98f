//! Operands at which a function is real.

use bin_float::Domain;
use rug::Float;

/// The member of `domain`, of the same precision, that stands for a number of either sign.
pub fn moved_into(domain: Domain, x: Float) -> Float {
    match domain {
        Domain::Positive => x.abs(),
        Domain::AboveMinusOne if x <= -1 => x.recip(),
        Domain::AboveOne => x.abs() + 1,
        Domain::Unit => x.clone() / (x.abs() + 1),
        _ => x,
    }
}
