//! Under a NaN policy, the integer of an invalid conversion is judged.

use bin_float::{BinaryFlags, NanPolicy};
use corpus_tests::{BinFloatSubject, Functions, ReadOptions, Subject, Verdict, read_rows};

fn passes(subject: &dyn Subject, nan_policy: Option<NanPolicy>, name: &str, row: &str) -> bool {
    let options = ReadOptions {
        nan_policy,
        ..ReadOptions::default()
    };
    let rows = read_rows(name, row.as_bytes(), &options).unwrap();
    rows[0].row.judge(subject) == Verdict::Passed
}

#[test]
fn each_policy_takes_softfloats_integer_and_no_other() {
    // The leading digit of the results for too large, too small and NaN, as each build of
    // SoftFloat defines them: signed, then unsigned.
    for (policy, signed, unsigned) in [
        (NanPolicy::X86Sse, "888", "FFF"),
        (NanPolicy::X87, "888", "FFF"),
        (NanPolicy::Arm, "780", "F00"),
        (NanPolicy::RiscV, "787", "F0F"),
        // Rust's `as`.
        (NanPolicy::FirstOperand, "780", "F00"),
    ] {
        let operands = [
            ["7F800000", "5F800000"],
            ["FF800000", "DF800000"],
            ["7FC00000", "FF800001"],
        ];
        for (integer, digits, leading) in [
            ("i32", 8, signed),
            ("i64_exact", 16, signed),
            ("ui32_exact", 8, unsigned),
            ("ui64", 16, unsigned),
        ] {
            let name = format!("f32_to_{integer}");
            for (operands, right) in operands.iter().zip(leading.chars()) {
                for (first, rest) in [('0', "0"), ('7', "F"), ('8', "0"), ('F', "F")] {
                    for operand in operands {
                        let row = format!("{operand} {first}{} 10", rest.repeat(digits - 1));
                        let passes = |policy| passes(&BinFloatSubject, policy, &name, &row);
                        assert_eq!(
                            passes(Some(policy)),
                            first == right,
                            "{policy} {name} {row}"
                        );
                        assert!(passes(None), "{name} {row}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_soft_float_is_judged_on_its_own_integer() {
    let giving = |integer| {
        Functions::new().with_soft("f32_to_i32", move |_, _| {
            Some((integer, BinaryFlags::INVALID))
        })
    };
    let passes = |integer, policy| {
        passes(
            &giving(integer),
            policy,
            "f32_to_i32",
            "7FC00000 7FFFFFFF 10",
        )
    };
    assert!(passes(0x7FFF_FFFF, Some(NanPolicy::RiscV)));
    assert!(!passes(0, Some(NanPolicy::RiscV)));
    assert!(passes(0, None));
}
