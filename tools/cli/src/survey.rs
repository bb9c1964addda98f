//! The graded hard cases that `just survey` mines, built into the command.

macro_rules! embedded {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../survey/", $name)))),*]
    };
}

/// The name and the text of each file.
pub const FILES: &[(&str, &str)] = embedded! {
    "hard_acos.txt"
    "hard_acosh.txt"
    "hard_acospi.txt"
    "hard_asin.txt"
    "hard_asinh.txt"
    "hard_asinpi.txt"
    "hard_atan.txt"
    "hard_atan2.txt"
    "hard_atan2pi.txt"
    "hard_atanh.txt"
    "hard_atanpi.txt"
    "hard_cbrt.txt"
    "hard_cos_0_1.txt"
    "hard_cos_wide.txt"
    "hard_cosh.txt"
    "hard_cospi.txt"
    "hard_exp.txt"
    "hard_exp10.txt"
    "hard_exp10m1.txt"
    "hard_exp2.txt"
    "hard_exp2m1.txt"
    "hard_expm1.txt"
    "hard_hypot.txt"
    "hard_ln.txt"
    "hard_log10.txt"
    "hard_log10p1.txt"
    "hard_log1p.txt"
    "hard_log2.txt"
    "hard_log2p1.txt"
    "hard_pow_0_1.txt"
    "hard_pow_dyadic.txt"
    "hard_pow_wide_x.txt"
    "hard_pow_wide_y.txt"
    "hard_powr.txt"
    "hard_rsqrt.txt"
    "hard_sin_0_1.txt"
    "hard_sin_wide.txt"
    "hard_sinh.txt"
    "hard_sinpi.txt"
    "hard_sqrt.txt"
    "hard_tan_0_1.txt"
    "hard_tan_wide.txt"
    "hard_tanh.txt"
    "hard_tanpi.txt"
};
