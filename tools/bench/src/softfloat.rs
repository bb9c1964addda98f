//! The cells whose peer is Berkeley SoftFloat: bits in, bits and flags out.
//!
//! Both sides know the format when compiled and the rounding mode only when run. Both gather
//! sticky flags over a pass, which spares SoftFloat clearing and reading them for each operation.
#![allow(unsafe_code)]

use std::fmt::Debug;
use std::hint::black_box;
use std::iter::repeat_with;

use bin_float::{
    BinFloat, BinaryContext, BinaryFlags, BinaryInterchange, BinaryInterchangeFormat,
    BinaryRoundingMode,
};
use fastrand::Rng;
use softfloat_sys as sys;

use crate::operands;
use crate::report::Report;
use crate::timing::race;

/// An unsigned integer that holds a format's encoding, with SoftFloat's operations on it.
trait Encoding: Copy + Debug + Eq + Into<u128> {
    const FORMAT: BinaryInterchangeFormat;
    fn truncate(bits: u128) -> Self;
    fn add(self, y: Self) -> Self;
    fn sub(self, y: Self) -> Self;
    fn mul(self, y: Self) -> Self;
    fn div(self, y: Self) -> Self;
    fn sqrt(self) -> Self;
    fn mul_add(self, y: Self, z: Self) -> Self;

    #[inline(always)]
    fn decode(self) -> BinFloat {
        BinaryInterchange::from_bits(Self::FORMAT, self.into()).to_bin_float()
    }
}

macro_rules! encoding {
    ($bits:ty, $format:ident, $float:ty: $($method:ident($($operand:ident),*) = $function:ident),*) => {
        impl Encoding for $bits {
            const FORMAT: BinaryInterchangeFormat = BinaryInterchangeFormat::$format;
            fn truncate(bits: u128) -> Self {
                bits as Self
            }
            $(fn $method(self $(, $operand: Self)*) -> Self {
                use std::mem::transmute;
                // SAFETY: SoftFloat's type is these bits in native order, any pattern is valid,
                // and its functions touch only their arguments and this thread's mode and flags.
                unsafe {
                    let wrap = transmute::<Self, $float>;
                    transmute::<$float, Self>(sys::$function(wrap(self) $(, wrap($operand))*))
                }
            })*
        }
    };
}

encoding!(u16, BINARY16, sys::float16_t: add(y) = f16_add, sub(y) = f16_sub, mul(y) = f16_mul,
    div(y) = f16_div, sqrt() = f16_sqrt, mul_add(y, z) = f16_mulAdd);
encoding!(u32, BINARY32, sys::float32_t: add(y) = f32_add, sub(y) = f32_sub, mul(y) = f32_mul,
    div(y) = f32_div, sqrt() = f32_sqrt, mul_add(y, z) = f32_mulAdd);
encoding!(u64, BINARY64, sys::float64_t: add(y) = f64_add, sub(y) = f64_sub, mul(y) = f64_mul,
    div(y) = f64_div, sqrt() = f64_sqrt, mul_add(y, z) = f64_mulAdd);
encoding!(u128, BINARY128, sys::float128_t: add(y) = f128_add, sub(y) = f128_sub, mul(y) = f128_mul,
    div(y) = f128_div, sqrt() = f128_sqrt, mul_add(y, z) = f128_mulAdd);

/// Reads and clears SoftFloat's flags.
fn take_peer_flags() -> u8 {
    // SAFETY: these read and write one byte of this thread's.
    unsafe {
        let flags = sys::softfloat_exceptionFlags_read_helper();
        sys::softfloat_exceptionFlags_write_helper(0);
        flags
    }
}

/// A kind of operand and its targets.
struct Group {
    name: &'static str,
    operand: fn(&mut Rng, BinaryInterchangeFormat) -> u128,
    each_target: Option<f64>,
    mean_target: Option<f64>,
}

const GROUPS: [Group; 2] = [
    Group {
        name: "softfloat",
        operand: operands::ordinary_bits,
        each_target: Some(1.0),
        mean_target: Some(2.0),
    },
    Group {
        name: "edges",
        operand: operands::edge_bits,
        each_target: None,
        mean_target: None,
    },
];

pub fn run(report: &mut Report) {
    for group in &GROUPS {
        let formats = [format::<u16>, format::<u32>, format::<u64>, format::<u128>];
        let ratios = formats.map(|format| format(report, group));
        let name = format!("{}, geometric mean", group.name);
        report.geometric_mean(&name, group.mean_target, ratios.as_flattened());
    }
}

#[rustfmt::skip]
fn format<E: Encoding>(report: &mut Report, group: &Group) -> [Option<f64>; 6] {
    let mut rng = Rng::with_seed(1);
    let count = operands::count(E::FORMAT.precision());
    let [x, y, z]: [Vec<E>; 3] = [(); 3].map(|()| {
        repeat_with(|| E::truncate((group.operand)(&mut rng, E::FORMAT))).take(count).collect()
    });
    let sign = 1 << (E::FORMAT.width() - 1);
    let magnitudes: Vec<E> = x.iter().map(|&x| E::truncate(x.into() & !sign)).collect();
    let any = [&x[..], &y, &z];
    [
        cell(report, group, "add", any, |[x, y, _]| x.add(y),
            #[inline(always)] |[x, y, _], context| x.decode().add_ctx(&y.decode(), context)),
        cell(report, group, "sub", any, |[x, y, _]| x.sub(y),
            #[inline(always)] |[x, y, _], context| x.decode().sub_ctx(&y.decode(), context)),
        cell(report, group, "mul", any, |[x, y, _]| x.mul(y),
            #[inline(always)] |[x, y, _], context| x.decode().mul_ctx(&y.decode(), context)),
        cell(report, group, "div", any, |[x, y, _]| x.div(y),
            #[inline(always)] |[x, y, _], context| x.decode().div_ctx(&y.decode(), context)),
        cell(report, group, "sqrt", [&magnitudes, &y, &z], |[x, _, _]| x.sqrt(),
            #[inline(always)] |[x, _, _], context| x.decode().sqrt_ctx(context)),
        cell(report, group, "mul_add", any, |[x, y, z]| x.mul_add(y, z),
            #[inline(always)] |[x, y, z], context| x.decode().mul_add_ctx(&y.decode(), &z.decode(), context)),
    ]
}

#[inline(always)]
fn encode<E: Encoding>(
    (value, flags): (BinFloat, BinaryFlags),
    context: &BinaryContext,
) -> (E, BinaryFlags) {
    let (encoded, more_flags) = value.to_interchange(E::FORMAT, context);
    (E::truncate(encoded.to_bits()), flags | more_flags)
}

fn cell<E: Encoding>(
    report: &mut Report,
    group: &Group,
    operation: &str,
    columns: [&[E]; 3],
    peer: impl Fn([E; 3]) -> E,
    ours: impl Fn([E; 3], &BinaryContext) -> (BinFloat, BinaryFlags),
) -> Option<f64> {
    let name = format!("{}/{operation}/binary{}", group.name, E::FORMAT.width());
    let rows = || operands::rows(columns).map(|[&x, &y, &z]| [x, y, z]);
    report.cell(&name, group.each_target, || {
        take_peer_flags();
        for row in rows() {
            let context = E::FORMAT.context();
            let (bits, flags) = encode::<E>(ours(row, &context), &context);
            let (expected, expected_flags) = (peer(row), take_peer_flags());
            let both_nan = bits.decode().is_nan() && expected.decode().is_nan();
            assert!(
                (bits == expected || both_nan) && flags.to_testfloat_bits() == expected_flags,
                "{name} of {row:X?} gave {bits:X?} ({flags}), SoftFloat {expected:X?} ({expected_flags:02X})"
            );
        }
        let (mut our_results, mut peer_results) = (columns[0].to_vec(), columns[0].to_vec());
        race(
            our_results.len(),
            || {
                let context = E::FORMAT.context().with_rounding(black_box(BinaryRoundingMode::TiesToEven));
                let mut raised = BinaryFlags::empty();
                for (out, row) in our_results.iter_mut().zip(rows()) {
                    let (bits, flags) = encode(ours(row, &context), &context);
                    *out = bits;
                    raised |= flags;
                }
                black_box((&our_results, raised));
            },
            || {
                for (out, row) in peer_results.iter_mut().zip(rows()) {
                    *out = peer(row);
                }
                black_box((&peer_results, take_peer_flags()));
            },
        )
    })
}
