//! Cost follows precision, never exponent, and up to 256 bits there is no allocation.

use std::hint::black_box;

use bin_float::{
    BinFloat, BinaryContext, BinaryFlags, BinaryInterchangeFormat, BinaryRoundingMode, ErrorKind,
};

use crate::check::for_all;

/// Aligning these terms would take 125 terabytes, so returning at all is the test of speed.
#[test]
fn a_huge_exponent_gap_costs_nothing() {
    for precision in [1, 53, 113, 1000] {
        let [huge, one] =
            ["0x1p1000000000000000", "1"].map(|text| BinFloat::from_hex(text, precision).unwrap());
        let context = BinaryContext::unbounded(precision, BinaryRoundingMode::TiesToEven);
        let (sum, flags) = huge.add_ctx(&one, &context);
        assert!(sum.is_identical(&huge));
        assert_eq!(flags, BinaryFlags::INEXACT);
        // An even power of two is one more than a multiple of 3.
        assert!(
            huge.rem_ctx(&BinFloat::from(3), &context)
                .0
                .is_identical(&one)
        );
    }
}

/// A number that fills this precision takes 512 MiB.
#[test]
fn short_exact_results_cost_nothing_at_the_greatest_precision() {
    let context = &BinaryContext::unbounded(u32::MAX, BinaryRoundingMode::TiesToEven);
    let [six, three, square] = [6, 3, 49].map(BinFloat::from);
    let memory = allocation_counter::measure(|| {
        for ((value, flags), expected) in [
            (six.add_ctx(&three, context), 9),
            (three.sub_ctx(&six, context), -3),
            (six.mul_ctx(&three, context), 18),
            (six.div_ctx(&-&three, context), -2),
            (square.sqrt_ctx(context), 7),
            (six.mul_add_ctx(&three, &square, context), 67),
            (square.rem_ctx(&six, context), 1),
            (square.round_ctx(context), 49),
            (square.round_to_int_ctx(context), 49),
            (BinFloat::sum_ctx([&six, &three, &square], context), 58),
            (
                BinFloat::dot_ctx([(&six, &three), (&six, &six)], context),
                54,
            ),
        ] {
            assert!(value == expected && flags.is_empty(), "{expected}");
            assert_eq!(value.precision(), u32::MAX);
        }
    });
    assert!(memory.bytes_max < 4096, "{memory:?}");
}

#[test]
fn short_exact_functions_and_texts_cost_nothing_at_vast_precisions() {
    for precision in [1 << 27, u32::MAX] {
        let context = &BinaryContext::unbounded(precision, BinaryRoundingMode::TowardPositive);
        let of = |x: f64| BinFloat::from(x);
        let memory = allocation_counter::measure(|| {
            for (result, expected) in [
                (BinFloat::from_decimal_ctx("0.5", context), 0.5),
                (BinFloat::from_decimal_ctx("-3125000e-8", context), -0.03125),
                (BinFloat::from_decimal_ctx("1e22", context), 1e22),
                (BinFloat::from_hex_ctx("0x1.8p-1", context), 0.75),
                (of(3.0).hypot_ctx(&of(-4.0), context), 5.0),
                // With y = 2^26 + 1, these are y, (y^2 - 1) / 2 and 1 more.
                (
                    of(67108865.0).hypot_ctx(&of(2251799880794112.0), context),
                    2251799880794113.0,
                ),
                (of(-27.0).cbrt_ctx(context), -3.0),
                (of(7.59375).rootn_ctx(5, context), 1.5),
                (of(0.125).rootn_ctx(-3, context), 2.0),
                (of(0.25).rsqrt_ctx(context), 2.0),
                (of(3.0).pow_int_ctx(5, context), 243.0),
                (of(49.0).pow_ctx(&of(1.5), context), 343.0),
                (of(16.0).powr_ctx(&of(-0.25), context), 0.5),
                (of(0.5).compound_ctx(3, context), 3.375),
                (of(3.0).compound_ctx(-1, context), 0.25),
                (of(6.0).exp2_ctx(context), 64.0),
                (of(3.0).exp10_ctx(context), 1000.0),
                (of(-2.0).exp2m1_ctx(context), -0.75),
                (of(3.0).exp10m1_ctx(context), 999.0),
                (of(0.125).log2_ctx(context), -3.0),
                (of(1000.0).log10_ctx(context), 3.0),
                (of(7.0).log2p1_ctx(context), 3.0),
                (of(999.0).log10p1_ctx(context), 3.0),
                (of(0.0).exp_ctx(context), 1.0),
                (of(1.0).ln_ctx(context), 0.0),
                (of(0.0).cos_ctx(context), 1.0),
                (of(0.0).cosh_ctx(context), 1.0),
                (of(1.0).acos_ctx(context), 0.0),
                (of(1.0).acosh_ctx(context), 0.0),
                (of(1.5).sinpi_ctx(context), -1.0),
                (of(3.0).cospi_ctx(context), -1.0),
                (of(0.75).tanpi_ctx(context), -1.0),
                (of(1.0).asinpi_ctx(context), 0.5),
                (of(-1.0).acospi_ctx(context), 1.0),
                (of(2.0).atan2pi_ctx(&of(-2.0), context), 0.75),
            ] {
                let (value, flags) = result.unwrap_or_else(|error| panic!("{expected}: {error}"));
                assert!(value == expected && flags.is_empty(), "{expected}");
                assert_eq!(value.precision(), precision);
                assert_eq!(value.to_string(), expected.to_string());
            }
        });
        assert!(memory.bytes_max < 4096, "{memory:?}");
    }
}

#[test]
fn the_memory_of_a_sum_does_not_follow_the_number_of_terms() {
    const COUNT: usize = 600_000;
    let far = |sign: i32, exponent: i64| BinFloat::from(sign).scaleb(exponent);
    let one = BinFloat::from(1);
    let close = [0.25, 1e300, -1e300, 1e-300, -1e-300, 2.75].map(BinFloat::from);
    let spread = [
        far(1, 1 << 60),
        far(3, 0),
        far(-1, 1 << 60),
        far(1, -1 << 60),
        far(0, 0),
        far(-1, -1 << 60),
    ];
    for cycle in [close, spread] {
        let terms = || cycle.iter().cycle().take(COUNT);
        let memory = allocation_counter::measure(|| {
            let context = &BinaryContext::binary64();
            let sums = [
                terms().sum(),
                terms().cloned().sum(),
                BinFloat::sum_ctx(terms(), context).0,
                BinFloat::dot_ctx(terms().map(|x| (x, &one)), context).0,
            ];
            assert_eq!(sums, [COUNT / 2; 4]);
            assert_eq!(std::iter::repeat_n(&one, COUNT).product::<BinFloat>(), 1);
        });
        assert!(memory.bytes_max < 1 << 20, "{memory:?}");
    }
}

#[test]
fn an_exact_power_past_the_limit_is_refused() {
    let context = BinaryContext::unbounded(u32::MAX, BinaryRoundingMode::TiesToEven);
    let error = BinFloat::from(3)
        .pow_int_ctx(1 << 30, &context)
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Uncertified);
}

#[test]
fn nothing_allocates_up_to_256_bits() {
    for_all(40_000, |draw| {
        let context = draw.context();
        let exponent = draw.exponent(&context);
        let operands = [0, draw.gap(&context), draw.gap(&context)]
            .map(|gap| draw.operand(&context, exponent + gap));
        let [x, y, z] = operands.each_ref().map(|operand| &operand.float);
        if [
            x.precision(),
            y.precision(),
            z.precision(),
            context.precision(),
        ]
        .iter()
        .any(|&bits| bits > 256)
        {
            return;
        }
        macro_rules! assert_no_allocation {
            ($($call:expr),*) => {$(
                let count = allocation_counter::measure(|| _ = black_box($call)).count_total;
                assert_eq!(count, 0, "{} allocates: {operands:?}, {context:?}", stringify!($call));
            )*};
        }
        assert_no_allocation!(
            x.clone(),
            x.add_ctx(y, &context),
            x.sub_ctx(y, &context),
            x.mul_ctx(y, &context),
            x.div_ctx(y, &context),
            x.sqrt_ctx(&context),
            x.rem_ctx(y, &context),
            x.fmod_ctx(y, &context),
            x.mul_add_ctx(y, z, &context),
            x.round_ctx(&context),
            x.round_to_int_ctx(&context),
            x.to_int_ctx::<i128>(&context),
            x.total_cmp(y),
            -x + y * z,
            BinFloat::from(x.to_f64()),
            x.to_interchange(BinaryInterchangeFormat::BINARY128, &context)
                .0
                .to_bin_float()
        );
    });
}

#[test]
fn the_counter_sees_allocations() {
    let wide = BinFloat::from_hex(&"7".repeat(1000), 4000).unwrap();
    assert!(allocation_counter::measure(|| _ = black_box(&wide * &wide)).count_total > 0);
}

#[test]
fn assigning_operators_keep_their_storage() {
    for precision in [280, 320, 1024, 4096] {
        let number = |n: u32| {
            BinFloat::from(n)
                .sqrt_ctx(&BinaryContext::unbounded(precision, Default::default()))
                .0
        };
        let (mut x, y) = (number(3), number(2));
        let allocations = allocation_counter::measure(|| {
            for _ in 0..100 {
                x *= &y;
                x += &y;
                x /= &y;
                x -= &y;
            }
        });
        // A result whose lowest limb happens to be zero is stored shorter.
        assert!(allocations.count_total < 10, "{precision}: {allocations:?}");
    }
}
