//! Names, detection and writers.

use bin_float::{BinaryInterchangeFormat, BinaryRoundingMode, Tininess};
use corpus_tests::{
    Method, Operation, ReadOptions, Row, TestFloatFunction, TestFloatSpec, read_rows,
};

use crate::support::{RIGHT, row};

#[test]
fn every_name_and_alias_means_one_operation() {
    for &operation in Operation::ALL {
        for name in operation.aliases().iter().chain([&operation.name()]) {
            assert_eq!(name.to_uppercase().parse(), Ok(operation));
        }
    }
}

#[test]
fn every_spec_is_read_back_from_its_name() {
    let in_binary32 =
        |&operation| TestFloatFunction::new(BinaryInterchangeFormat::BINARY32, operation);
    let functions = Operation::ALL.iter().filter_map(in_binary32);
    for function in functions.chain(["f128_to_f16".parse().unwrap()]) {
        for rounding in BinaryRoundingMode::ALL {
            for (tininess, exact) in [
                (Tininess::BeforeRounding, true),
                (Tininess::AfterRounding, false),
            ] {
                let spec = TestFloatSpec::new(function, rounding, tininess, exact);
                assert_eq!(
                    TestFloatSpec::from_file_name(&format!("{spec}.testfloat")),
                    Ok(spec)
                );
            }
        }
    }
}

#[test]
fn file_names_are_read_as_people_write_them() {
    for (name, spec) in [
        ("f64_rmax/f16_add.txt", "f16_add_rnear_even_after"),
        (
            "Copy of F32_MULADD-rminMag (2).tv",
            "f32_mulAdd_rminMag_after",
        ),
        (
            "binary64_to_u32_toward_negative_exact",
            "f64_to_ui32_rmin_after_exact",
        ),
        (
            "f16_roundToInt_not_exact_tininessbefore",
            "f16_roundToInt_rnear_even_before",
        ),
        ("f16_le_quiet.rodd.xz", "f16_le_quiet_rodd_after"),
    ] {
        assert_eq!(
            TestFloatSpec::from_file_name(name).unwrap().to_string(),
            spec
        );
    }
    for name in [
        "f16",
        "f160_add",
        "extF64_add",
        "f32_to_f32",
        "f32_pown",
        "i16_to_f32",
    ] {
        assert!(TestFloatSpec::from_file_name(name).is_err(), "{name}");
    }
}

#[test]
fn options_override_only_what_they_state() {
    let options = ReadOptions {
        function: Some("sub".into()),
        rounding: Some(BinaryRoundingMode::TowardZero),
        ..ReadOptions::default()
    };
    let rows = read_rows("f16_add_rmax_before", RIGHT.as_bytes(), &options).unwrap();
    assert_eq!(
        rows[0].name().to_string(),
        "testfloat::f16_sub_rminMag_before:1"
    );
}

#[test]
fn mpfr_rows_are_detected_named_and_written_back() {
    for (family, text) in [
        ("sqrt", "24 53 na 0x1bp-3 -inf"),
        ("sqrt", "24 53 * -0x0p0 -0x0p0"),
        ("sqrt", "24 3 Z 0x1p1 0x5p-2"),
        ("pow", "11 a 3 -1 1 -3 1b -3 0 1"),
        ("div", "div 53 o 0x1p0 -0x0p0 0 -inf 0 0 1"),
        ("pown", "pown 11 d nan - -7 0x1p-24 1 1 0 -14 15 before 0 1"),
    ] {
        let row = row("mpfr-hex-sqrt.txt", text);
        assert_eq!(row.family().to_string(), family);
        let written = match row {
            Row::MpfrData(row) => row.to_string(),
            Row::MpfrPow(row) => row.to_string(),
            Row::MpfrElementary(row) => row.to_string(),
            other => panic!("taken for {other:?}"),
        };
        assert_eq!(written, text);
    }
}

#[test]
fn a_file_named_after_a_function_holds_that_function() {
    let unary = |operation: &&Operation| matches!(operation.method(), Method::Unary(_));
    let names = Operation::ALL.iter().filter(unary).map(|&f| (f.name(), f));
    for (name, operation) in names.chain([("log", Operation::Ln)]) {
        for file in [
            format!("data/{name}"),
            format!("my_{name}_10_2.txt"),
            format!("ulp_{name}.txt"),
        ] {
            assert_eq!(row(&file, "53 53 n 0x1p0 0x1p0").operation(), operation);
        }
    }
}

#[test]
fn testfloat_generates_no_elementary_function() {
    let names: Vec<_> = TestFloatFunction::all().map(|f| f.to_string()).collect();
    // In each of five formats: 18 operations and eight conversions, but no extF80_mulAdd.
    assert_eq!(names.len(), 5 * 26 - 1);
    assert!(names.contains(&"f64_sqrt".into()) && !names.contains(&"f64_sin".into()));
}
