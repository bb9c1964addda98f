use approx::{assert_relative_eq, relative_eq, ulps_eq};
use nalgebra::{ComplexField, Matrix2, RealField};
use ndarray::array;

use super::{Real, hilbert};

#[test]
fn the_hilbert_system_loses_only_its_condition_number() {
    super::main();
}

#[test]
fn decompositions_converge_to_full_precision() {
    let (matrix, epsilon) = (hilbert::<Real>(6), Real::ONE.scaleb(-248));
    let eigen = matrix.clone().symmetric_eigen().recompose();
    let singular = matrix.clone().svd(true, true).recompose().unwrap();
    assert_relative_eq!(eigen, matrix, epsilon = epsilon);
    assert_relative_eq!(singular, matrix, epsilon = epsilon);
}

#[test]
fn the_field_means_what_it_means_for_f64() {
    fn all<T: RealField + Copy>(x: T, y: T) -> [T; 28] {
        [
            T::pi(),
            T::two_pi(),
            T::frac_pi_2(),
            T::frac_pi_3(),
            T::frac_pi_4(),
            T::frac_pi_6(),
            T::frac_pi_8(),
            T::frac_1_pi(),
            T::frac_2_pi(),
            T::frac_2_sqrt_pi(),
            T::e(),
            T::log2_e(),
            T::log10_e(),
            T::ln_2(),
            T::ln_10(),
            x.real(),
            x.imaginary(),
            x.conjugate(),
            x.argument(),
            x.modulus(),
            x.modulus_squared(),
            x.norm1(),
            x.scale(y),
            x.unscale(y),
            x.powc(y),
            x.try_sqrt().unwrap_or(y),
            x.clamp(-y, y),
            ComplexField::signum(x),
        ]
    }
    type Double = bin_float::Float![53];
    for x in [-2.5, -0.0, 0.75] {
        assert_eq!(all(Double::with_val(x), Double::with_val(2)), all(x, 2.0));
    }
}

#[test]
fn closeness_is_measured_at_full_precision() {
    let above = |ulps: u32| Real::ONE + Real::ONE.ulp() * ulps;
    assert!(relative_eq!(Real::ONE, above(1)) && !relative_eq!(Real::ONE, above(2)));
    assert!(ulps_eq!(Real::ONE, above(4)) && !ulps_eq!(Real::ONE, above(5)));
    assert!(relative_eq!(Real::INFINITY, Real::INFINITY));
    assert!(!relative_eq!(Real::INFINITY, Real::ONE) && !ulps_eq!(Real::NAN, Real::NAN));
}

#[test]
fn casts_round_once() {
    type Short = bin_float::Float![100];
    let thirds = Matrix2::new(1.0, 2.0, 4.0, 5.0).cast::<Real>() / Real::with_val(3);
    assert_eq!(thirds.cast::<Short>().m22, Short::with_val(5) / 3);
    assert_eq!(thirds.cast::<f64>().m22, 5.0 / 3.0);
}

#[test]
fn ndarray_keeps_bits_that_f64_would_lose() {
    let tiny = Real::ONE.scaleb(-100);
    let matrix = array![[Real::ONE, tiny], [tiny, Real::ONE]];
    let square = matrix.dot(&matrix) * Real::with_val(2);
    assert_eq!(square[[0, 0]] - 2, tiny.square() * 2);
    assert_eq!(matrix.mean().unwrap() - 0.5, tiny / 2);
}

#[test]
fn no_bounds_make_clamp_panic() {
    assert_eq!(RealField::clamp(Real::ONE, Real::ZERO, Real::NAN), 1);
}
