//! Code that is generic over `num_traits::Float`, and complex functions, at 256 bits.
//!
//! Run it with `cargo run -p bin_float --features num-traits --example generic`.

use num_complex::Complex;
use num_traits::{Float, FloatConst, FromPrimitive};

type Real = bin_float::Float![256];

/// The Taylor series of e, by Horner's rule. The terms left out are under 1/60!, or 2^-272.
fn taylor_e<T: Float + FromPrimitive>() -> T {
    (1..=60).rev().fold(T::one(), |tail, k| {
        T::one() + tail / T::from_u32(k).expect("a float takes any integer")
    })
}

/// π by the iteration of Gauss and Legendre, which doubles its digits at each step.
fn legendre_pi<T: Float + FloatConst>() -> T {
    let two = T::one() + T::one();
    let (mut a, mut b, mut t) = (T::one(), T::FRAC_1_SQRT_2(), two.powi(-2));
    for step in 0..7 {
        t = t - two.powi(step - 2) * (a - b).powi(2);
        (a, b) = ((a + b) / two, (a * b).sqrt());
    }
    a * a / t
}

/// Prints the relative error, and fails if it costs more than the last 4 of the 256 bits.
fn check(name: &str, actual: impl Into<Complex<Real>>, expected: impl Into<Complex<Real>>) {
    let expected = expected.into();
    let error = (actual.into() - expected).norm() / expected.norm();
    println!("{name:>16}: relative error {error:.1e}");
    assert!(error <= Real::epsilon() * 16, "{name} lost precision");
}

fn main() {
    check("Taylor's e", taylor_e::<Real>(), Real::E());
    check("Legendre's pi", legendre_pi::<Real>(), Real::PI());

    let complex = |re: i32, im: i32| Complex::new(Real::with_val(re), Real::with_val(im));
    let (i, z) = (complex(0, 1), complex(3, 4));
    check("exp(i pi)", (i * Real::PI()).exp(), -Real::ONE);
    check("i^i", i.powc(i), (-Real::FRAC_PI_2()).exp());
    check("sqrt(3 + 4i)", z.sqrt(), complex(2, 1));
    check("exp(ln z)", z.ln().exp(), z);
    check("|1 + i|", complex(1, 1).norm(), Real::SQRT_2());
}
