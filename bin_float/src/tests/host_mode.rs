//! No result depends on the thread's floating-point mode, and no call disturbs it.
//!
//! Constants are cached for good, so each path and mode gets a process of its own.
#![allow(unsafe_code)]

use core::arch::asm;
use core::hint::black_box;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::Command;
use std::string::{String, ToString};
use std::sync::LazyLock;
use std::{env, println, thread};

use super::*;
use crate::BinCoeff;
use crate::limbs::tests::test_each_path;

/// Names the mode of a child process.
const CASE: &str = "BIN_FLOAT_TEST_HOST_MODE";

/// Values of MXCSR.
const MODES: [(&str, u32); 6] = [
    ("nearest", 0x1f80),
    ("downward", 0x3f80),
    ("upward", 0x5f80),
    ("toward zero", 0x7f80),
    ("subnormals flushed", 0x9fc0),
    ("exceptions unmasked", 0),
];

/// MXCSR's flag for inexact, and the mask of its trap.
const INEXACT: u32 = 0x20;
const INEXACT_MASK: u32 = 0x1000;

/// Long enough for a transform on every path.
const WIDE: u32 = 100_000;

/// Calls `work` as a C program might, with `mode` in MXCSR, and returns what MXCSR then holds.
fn under(mode: u32, work: &mut dyn FnMut()) -> u32 {
    let swap = |new: u32| {
        let mut old = 0;
        // SAFETY: both words are valid, and `mode` has no reserved bit. The only code to run
        // under it is the library, which must bear that.
        unsafe { asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &raw mut old, in(reg) &new) };
        old
    };
    let usual = swap(mode);
    black_box(work)();
    swap(usual)
}

/// A digest of many results under `mode`, which they must leave as it is.
fn digest(mode: u32) -> u64 {
    let (mut results, mut texts) = (Vec::new(), Vec::new());
    let after = under(mode, &mut || {
        let constants = [BinFloat::pi, BinFloat::ln_2, BinFloat::ln_10, BinFloat::e];
        results.extend(constants.map(|constant| constant(WIDE)));
        results.extend([64, 113, 11_000, WIDE].into_iter().flat_map(arithmetic));
        results.extend([64, 300, 11_000].into_iter().flat_map(functions));
        for bits in [0, 1, 0x7ff << 52, 0x7ff << 52 | 1, u64::MAX] {
            let x = BinFloat::from(f64::from_bits(black_box(bits)));
            texts.push(format!(
                "{x} {x:e} {x:?} {}",
                x.to_shortest(&x.own_context())
            ));
            results.extend([x.to_f32().into(), x.to_f64().into(), x.atanpi()]);
        }
    });
    assert_eq!(after, mode);

    // Short square roots may raise inexact.
    let after = under(mode | INEXACT_MASK, &mut || {
        for precision in [11, 24, 53] {
            results.extend(
                arithmetic(precision)
                    .into_iter()
                    .chain(functions(precision)),
            );
            let ctx = BinaryContext::nearest(precision);
            results.extend((1..2000).map(|n| BinFloat::from(n).sqrt_ctx(&ctx).0));
        }
    });
    assert_eq!(after & !INEXACT, mode | INEXACT_MASK);

    let mut hasher = DefaultHasher::new();
    texts.extend(results.iter().map(BinFloat::to_hex));
    texts.hash(&mut hasher);
    hasher.finish()
}

/// `atan(1 / n) * 2^bits`, within a unit for each term.
fn arccotangent(n: u32, bits: u32) -> BinCoeff {
    let (mut power, mut sums) = ((BinCoeff::from(1u8) << bits) / n, [BinCoeff::ZERO; 2]);
    for k in 0..bits / n.ilog2() / 2 {
        sums[k as usize % 2] += &power / (2 * k + 1);
        power /= n * n;
    }
    &sums[0] - &sums[1]
}

/// A product and π, against exact integers and Machin's formula.
fn check_reference() {
    let ctx = BinaryContext::nearest(WIDE);
    let rounded = |n: BinCoeff, place| BinFloat::from_parts(false, &n, place, &ctx).0;
    let [x, y] = operands(WIDE);
    let product = x.coefficient() * y.coefficient();
    assert!(&x * &y == rounded(product, x.exponent2() + y.exponent2()));
    let bits = WIDE + 100;
    let pi = arccotangent(5, bits) * 16u8 - arccotangent(239, bits) * 4u8;
    assert!(BinFloat::pi(WIDE) == rounded(pi, -i64::from(bits)));
}

/// What every child must print. A new thread takes the best path, whichever test asks first.
static EXPECTED: LazyLock<String> = LazyLock::new(|| {
    let reference = thread::spawn(|| {
        check_reference();
        digest(MODES[0].1)
    });
    format!("digest {}\n", reference.join().unwrap())
});

test_each_path!(results_are_the_same_in_every_mode);

fn results_are_the_same_in_every_mode(path: Path) {
    if let Ok(wanted) = env::var(CASE) {
        let (_, mode) = MODES.iter().find(|(name, _)| *name == wanted).unwrap();
        return println!("digest {}", digest(*mode));
    }
    let test = format!("the_same_in_every_mode::{path:?}").to_lowercase();
    for (name, _) in MODES {
        let child = Command::new(env::current_exe().unwrap())
            .args(["--nocapture", "--include-ignored", &test])
            .env(CASE, name)
            .output()
            .unwrap();
        let [out, errors] = [&child.stdout, &child.stderr]
            .map(|bytes| core::str::from_utf8(bytes).unwrap().to_string());
        let is_right = child.status.success() && out.contains(&*EXPECTED);
        assert!(is_right, "{name}: {}\n{out}{errors}", child.status);
    }
}
