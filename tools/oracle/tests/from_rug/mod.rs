//! Every row of the table in `docs/from-rug.md`, against rug.

use bin_float::BinaryRoundingMode::{
    self, AwayFromZero, TiesToEven, TowardNegative, TowardPositive, TowardZero,
};
use bin_float::{BigInt, BinFloat, BinaryContext, BinaryFlags, Calculation};
use gmp_mpfr_sys::mpfr;
use oracle::{from_mpfr, to_mpfr};
use rug::float::{Constant, Round, Special};
use rug::ops::Pow;
use rug::{Float, Integer};

const MODES: [(Round, BinaryRoundingMode); 5] = [
    (Round::Nearest, TiesToEven),
    (Round::Zero, TowardZero),
    (Round::Up, TowardPositive),
    (Round::Down, TowardNegative),
    (Round::AwayZero, AwayFromZero),
];

/// Operands of 200 bits in both libraries, a mode and a small integer that is not zero.
struct Case {
    x: BinFloat,
    y: BinFloat,
    rug_x: Float,
    rug_y: Float,
    round: Round,
    ctx: BinaryContext,
    n: i32,
}

/// Equal in value, sign and precision. Any NaN matches any other.
#[track_caller]
fn same(theirs: Float, ours: BinFloat) {
    let is_same = from_mpfr(&theirs).is_identical(&ours) || theirs.is_nan() && ours.is_nan();
    assert!(is_same, "{theirs} is not {ours:?}");
}

#[track_caller]
fn same_integer(theirs: Integer, ours: BigInt) {
    assert_eq!(theirs.to_string(), ours.to_string());
}

/// `x * 2^shift` as MPFR emulates binary64, with its flags for inexact and overflow.
#[allow(unsafe_code)]
fn scaled_to_double(x: &Float, shift: i32, round: Round) -> (Float, [bool; 2]) {
    let mut scaled = x.clone() << shift;
    let order = scaled.set_prec_round(53, round);
    let raw_round = match round {
        Round::Zero => mpfr::rnd_t::RNDZ,
        Round::Up => mpfr::rnd_t::RNDU,
        Round::Down => mpfr::rnd_t::RNDD,
        Round::AwayZero => mpfr::rnd_t::RNDA,
        _ => mpfr::rnd_t::RNDN,
    };
    // SAFETY: the range and flags are this thread's own. While the range is narrow, only `scaled`
    // is used, and `check_range` first brings it in.
    unsafe {
        let (emin, emax) = (mpfr::get_emin(), mpfr::get_emax());
        mpfr::clear_flags();
        mpfr::set_emin(-1073);
        mpfr::set_emax(1024);
        let order = mpfr::check_range(scaled.as_raw_mut(), order as i32, raw_round);
        mpfr::set_emin(emin);
        mpfr::set_emax(emax);
        let overflow = mpfr::overflow_p() != 0;
        let order = scaled.subnormalize_ieee_round(order.cmp(&0), round);
        (scaled, [order.is_ne(), overflow])
    }
}

/// A shift to near either end of binary64's range.
fn to_an_end(c: &Case) -> i32 {
    if c.n < 0 { -1050 + 3 * c.n } else { 1015 + c.n }
}

/// How each row starts, and its check.
type Row = (&'static str, fn(&Case));

const ROWS: [Row; 22] = [
    ("`Float::with_val(200, 1.5)`", |c| {
        let double = c.x.to_f64();
        same(
            Float::with_val(200, double),
            BinFloat::with_val(200, double),
        );
    }),
    ("`Float::with_val(200, Float::parse(", |c| {
        let text = format!("{:e}", c.x.to_f64() / 10.0);
        let theirs = Float::with_val(200, Float::parse(&text).unwrap());
        same(theirs, BinFloat::from_decimal(&text, 200).unwrap());
    }),
    ("`Float::parse_radix(", |c| {
        let digits = format!("-{:x}.{:x}", c.x.coefficient(), c.y.coefficient());
        let theirs = Float::parse_radix(format!("{digits}@{}", c.n), 16).unwrap();
        let ours = BinFloat::from_hex(&format!("{digits}p{}", 4 * c.n), 200);
        same(Float::with_val(200, theirs), ours.unwrap());
    }),
    ("`Float::with_val(200, Constant::Pi)`", |c| {
        same(Float::with_val(200, Constant::Pi), BinFloat::pi(200));
        let (theirs, _) = Float::with_val_round(200, Constant::Pi, c.round);
        same(theirs, BinFloat::pi_ctx(&c.ctx).unwrap().0);
    }),
    ("`Float::with_val(200, Special::Infinity)`", |_| {
        same(
            Float::with_val(200, Special::Infinity),
            BinFloat::infinity(200),
        );
        same(Float::with_val(200, Special::Zero), BinFloat::zero(200));
        same(Float::with_val(200, Special::Nan), BinFloat::nan(200));
    }),
    ("`x + &y`", |c| {
        let short = BinFloat::from(c.y.to_f32());
        let theirs = c.rug_x.clone() + &to_mpfr(&short);
        same(theirs.clone(), &c.x + &short);
        same(theirs, &short + &c.x);
    }),
    ("`Float::with_val_round(", |c| {
        let (theirs, _) = Float::with_val_round(200, &c.rug_x + &c.rug_y, c.round);
        same(theirs, c.x.add_ctx(&c.y, &c.ctx).0);
    }),
    ("`x.exp()`", |c| {
        same(c.rug_x.clone().exp(), c.x.exp());
        let mut theirs = c.rug_x.clone();
        theirs.exp_round(c.round);
        same(theirs, c.x.exp_ctx(&c.ctx).unwrap().0);
    }),
    ("`exp_m1`", |c| {
        same(c.rug_x.clone().exp_m1(), c.x.expm1());
        same(c.rug_x.clone().ln_1p(), c.x.log1p());
        same(c.rug_x.clone().sin_pi(), c.x.sinpi());
        same(c.rug_x.clone().recip_sqrt(), c.x.rsqrt());
    }),
    ("`x.pow(n)`", |c| {
        let degree = c.n.unsigned_abs();
        same(c.rug_x.clone().pow(c.n), c.x.pow_int(c.n.into()));
        same(c.rug_x.clone().root(degree), c.x.rootn(degree.into()));
        same(
            c.rug_x.clone().remainder(&c.rug_y),
            c.x.rem_ctx(&c.y, &c.ctx).0,
        );
    }),
    ("`Float::sum`", |c| {
        let (theirs, ours) = ([&c.rug_x, &c.rug_y, &c.rug_x], [&c.x, &c.y, &c.x]);
        let (sum, _) = Float::with_val_round(200, Float::sum(theirs.into_iter()), c.round);
        same(sum, BinFloat::sum_ctx(ours, &c.ctx).0);
        let dot = Float::dot(theirs.into_iter().map(|x| (x, &c.rug_y)));
        let (dot, _) = Float::with_val_round(200, dot, c.round);
        same(dot, BinFloat::dot_ctx(ours.map(|x| (x, &c.y)), &c.ctx).0);
    }),
    ("`x << n`", |c| {
        same(c.rug_x.clone() << c.n, c.x.scaleb(c.n.into()));
        let mut theirs = c.rug_x.clone();
        theirs.next_up();
        same(theirs, c.x.next_up());
    }),
    ("`x.prec()`", |c| {
        let long =
            c.x.mul_ctx(&c.y, &BinaryContext::unbounded(400, TiesToEven))
                .0;
        let mut theirs = Float::with_val(400, &c.rug_x * &c.rug_y);
        assert_eq!(theirs.prec(), long.precision());
        theirs.set_prec_round(200, c.round);
        same(theirs, long.round_ctx(&c.ctx).0);
    }),
    ("`x.get_exp()`", |c| {
        assert_eq!(c.rug_x.get_exp().map(|e| i64::from(e) - 1), c.x.ilogb());
    }),
    ("`x.to_integer_exp()`", |c| {
        let (integer, exponent) = c.rug_x.to_integer_exp().unwrap();
        let zeros = integer.find_one(0).unwrap();
        same_integer(integer.abs() >> zeros, c.x.coefficient().into());
        assert_eq!(i64::from(exponent) + i64::from(zeros), c.x.exponent2());
    }),
    ("`x.to_integer()`", |c| {
        let ours = c.x.round_ties_even().to_bigint();
        same_integer(c.rug_x.to_integer().unwrap(), ours.unwrap());
    }),
    ("`x.to_integer_round(round)`", |c| {
        let (theirs, _) = c.rug_x.to_integer_round(c.round).unwrap();
        same_integer(theirs, c.x.to_bigint_ctx(&c.ctx).unwrap().0);
        let (theirs, _) = c.rug_x.to_integer_round(Round::Zero).unwrap();
        same_integer(theirs, c.x.to_bigint().unwrap());
    }),
    ("`x.to_f64_round(round)`", |c| {
        for shift in [0, to_an_end(c)] {
            let theirs = (c.rug_x.clone() << shift).to_f64_round(c.round);
            let (ours, _) = c.x.scaleb(shift.into()).to_f64_ctx(&c.ctx);
            assert_eq!(theirs.to_bits(), ours.to_bits());
        }
    }),
    ("`x.to_string_radix_round(", |c| {
        let digits = c.n.unsigned_abs() as usize;
        let theirs = c.rug_x.to_string_radix_round(10, Some(digits), c.round);
        let (ours, _) = c.x.to_decimal(digits, c.ctx.rounding()).unwrap();
        // Doubles tell so few digits apart.
        assert_eq!(theirs.parse::<f64>().unwrap(), ours.parse::<f64>().unwrap());
    }),
    ("`Round::{", |c| {
        let (theirs, _) = Float::with_val_round(2, &c.rug_x, c.round);
        same(
            theirs,
            c.x.round_ctx(&BinaryContext::unbounded(2, c.ctx.rounding()))
                .0,
        );
    }),
    ("`subnormalize_ieee`", |c| {
        let double = BinaryContext::binary64().with_rounding(c.ctx.rounding());
        let (theirs, _) = scaled_to_double(&c.rug_x, to_an_end(c), c.round);
        same(theirs, c.x.scaleb_ctx(to_an_end(c).into(), &double).0);
    }),
    ("MPFR's flags", |c| {
        let double = Calculation::new(BinaryContext::binary64().with_rounding(c.ctx.rounding()));
        let (_, theirs) = scaled_to_double(&c.rug_x, to_an_end(c), c.round);
        let _ = double.value(c.x.scaleb(to_an_end(c).into()));
        let flags = [BinaryFlags::INEXACT, BinaryFlags::OVERFLOW];
        assert_eq!(theirs, flags.map(|flag| double.flags().contains(flag)));
    }),
];

/// An odd number of quarters or halves, which makes ties, or 200 random bits.
fn operand(rng: &mut fastrand::Rng) -> Float {
    let mut x = Float::with_val(200, rng.i8(..) | 1) >> rng.u32(1..=2);
    if rng.bool() {
        x /= rng.u32(1..1000);
    }
    x
}

#[test]
fn every_row_holds() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (round, mode) in MODES.into_iter().cycle().take(1000) {
        let (rug_x, rug_y) = (operand(&mut rng), operand(&mut rng));
        let case = Case {
            x: from_mpfr(&rug_x),
            y: from_mpfr(&rug_y),
            rug_x,
            rug_y,
            round,
            ctx: BinaryContext::unbounded(200, mode),
            n: rng.i32(1..=12) * if rng.bool() { 1 } else { -1 },
        };
        ROWS.iter().for_each(|(_, check)| check(&case));
    }
}

#[test]
fn every_row_has_a_check() {
    let page = include_str!("../../../../docs/from-rug.md");
    let rows = Vec::from_iter(
        page.lines()
            .filter_map(|line| line.strip_prefix("| "))
            .skip(1),
    );
    assert_eq!(rows.len(), ROWS.len());
    for (row, (start, _)) in rows.iter().zip(ROWS) {
        assert!(row.starts_with(start), "{row}");
    }
}
