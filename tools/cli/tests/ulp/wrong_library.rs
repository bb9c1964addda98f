//! A shared library with known faults, which the tests compile.

#[unsafe(no_mangle)]
pub extern "C" fn one_ulp_up(x: f64) -> f64 {
    x.sqrt().next_up()
}

/// Reduces with 53 bits of pi, which costs about `x / 4` ulps.
#[unsafe(no_mangle)]
pub extern "C" fn short_reduction(x: f64) -> f64 {
    (x % std::f64::consts::TAU).sin()
}

#[unsafe(no_mangle)]
pub extern "C" fn careless(x: f64) -> f64 {
    if x.is_infinite() { f64::MAX } else { x.abs().sqrt() }
}

#[unsafe(no_mangle)]
pub extern "C" fn crashes_at_nine(x: f64) -> f64 {
    if x == 9.0 { std::process::abort() } else { x.sqrt() }
}

#[unsafe(no_mangle)]
pub extern "C" fn stalls_at_nine(x: f64) -> f64 {
    if x == 9.0 {
        std::thread::sleep(std::time::Duration::from_secs(60));
    }
    x.sqrt()
}
