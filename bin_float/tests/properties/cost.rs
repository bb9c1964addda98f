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
            (three.pow_int_ctx(5, context).unwrap(), 243),
            (square.pow_ctx(&1.5.into(), context).unwrap(), 343),
            (six.exp2_ctx(context).unwrap(), 64),
        ] {
            assert!(value == expected && flags.is_empty(), "{expected}");
            assert_eq!(value.precision(), u32::MAX);
        }
    });
    assert!(memory.bytes_max < 4096, "{memory:?}");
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
