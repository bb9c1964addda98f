//! Decimal conversion against `mpfr_strtofr` and `mpfr_get_str`, both in place.
#![allow(unsafe_code)]

use std::ffi::CString;
use std::hint::black_box;
use std::ptr;

use bin_float::{BinFloat, BinaryContext, BinaryRoundingMode::TiesToEven};
use fastrand::Rng;
use gmp_mpfr_sys::mpfr::{self, rnd_t::RNDN};
use rug::Float;

use crate::operands::{self, Column};
use crate::others::{COMPARED, Task, Work};
use crate::report::Report;
use crate::timing::race_with_others;

const TARGETS: [(u32, f64); 8] = [
    (24, 2.0),
    (53, 2.0),
    (113, 2.0),
    (256, 2.0),
    (1024, 1.5),
    (4096, 1.5),
    (32_768, 1.5),
    (1_000_000, 1.5),
];

/// Enough digits to read back, which is as near as MPFR comes to the shortest.
pub fn digits(precision: u32) -> usize {
    (f64::from(precision) * std::f64::consts::LOG10_2) as usize + 2
}

pub fn print(x: &BinFloat) -> String {
    x.to_decimal(digits(x.precision()), TiesToEven)
        .expect("a fair count")
        .0
}

pub fn run(report: &mut Report) {
    for (precision, target) in TARGETS {
        let name = |operation: &str| format!("decimal/{operation}/{precision}");
        if !["parse", "print", "shortest"]
            .iter()
            .any(|operation| report.selects(&name(operation)))
        {
            continue;
        }
        let count = operands::count(precision);
        let column = Column::random(&mut Rng::with_seed(1), precision, count);
        let context = BinaryContext::unbounded(precision, TiesToEven);
        let digits = digits(precision);
        let texts: Vec<String> = column.ours.iter().map(print).collect();
        for (x, text) in column.ours.iter().zip(&texts).take(64) {
            assert_eq!(*text, oracle::print_decimal(x, digits, TiesToEven).0);
            assert_eq!(
                BinFloat::from_decimal_ctx(text, &context),
                Ok(oracle::parse_decimal(text, &context))
            );
        }

        let task = |work| Task {
            work,
            precision,
            columns: [&column.peer; 3],
            expected: &column.peer[..count.min(COMPARED)],
        };
        report.cell_with_others(&name("parse"), Some(target), |others| {
            let c_texts: Vec<CString> = texts
                .iter()
                .map(|text| CString::new(&**text).expect("no NUL"))
                .collect();
            let mut out = Float::new(precision);
            race_with_others(
                [count; 2],
                || {
                    texts.iter().for_each(|text| {
                        drop(black_box(BinFloat::from_decimal_ctx(
                            text,
                            black_box(&context),
                        )))
                    })
                },
                || {
                    for text in &c_texts {
                        // SAFETY: `out` is initialised, the text ends in NUL, and the end is not asked for.
                        unsafe {
                            mpfr::strtofr(
                                out.as_raw_mut(),
                                text.as_ptr(),
                                ptr::null_mut(),
                                10,
                                RNDN,
                            )
                        };
                    }
                },
                others.enter(&task(Work::Parse)),
            )
        });

        let (mut buffer, mut exponent) = (vec![0; digits + 8], 0);
        let mut peer = || {
            for x in &column.peer {
                // SAFETY: the buffer has room for the digits, a sign and a NUL, and at least 7 bytes.
                unsafe {
                    mpfr::get_str(
                        buffer.as_mut_ptr(),
                        &mut exponent,
                        10,
                        digits,
                        x.as_raw(),
                        RNDN,
                    )
                };
            }
        };
        report.cell_with_others(&name("print"), Some(target), |others| {
            race_with_others(
                [count; 2],
                || {
                    column
                        .ours
                        .iter()
                        .for_each(|x| drop(black_box(x.to_decimal(digits, TiesToEven))))
                },
                &mut peer,
                others.enter(&task(Work::Print)),
            )
        });
        report.cell_with_others(&name("shortest"), Some(target), |others| {
            race_with_others(
                [count; 2],
                || {
                    column
                        .ours
                        .iter()
                        .for_each(|x| drop(black_box(x.to_shortest(&context))))
                },
                &mut peer,
                others.enter(&task(Work::Print)),
            )
        });
    }
}
