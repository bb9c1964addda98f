//! One instruction of an emulator: RISC-V's `fmadd.s`, from register bits to register bits.

use bin_float::BinaryRoundingMode::*;
use bin_float::{BinaryInterchange, BinaryInterchangeFormat, NanPolicy};

const SINGLE: BinaryInterchangeFormat = BinaryInterchangeFormat::BINARY32;

/// Returns `rd`, and accrues the exceptions in `fflags`, whose layout is TestFloat's.
fn fmadd_s(registers: [u32; 3], frm: usize, fflags: &mut u8) -> u32 {
    let mode = [
        TiesToEven,
        TowardZero,
        TowardNegative,
        TowardPositive,
        TiesToAway,
    ][frm];
    let ctx = SINGLE
        .context()
        .with_rounding(mode)
        .with_nan_policy(NanPolicy::RiscV);
    let [x, y, z] =
        registers.map(|bits| BinaryInterchange::from_bits(SINGLE, bits.into()).to_bin_float());
    let (result, flags) = x.mul_add_ctx(&y, &z, &ctx);
    *fflags |= flags.to_testfloat_bits();
    result.to_interchange(SINGLE, &ctx).0.to_bits() as u32
}

fn main() {
    for registers in [
        [0x3dcc_cccd, 0x4120_0000, 0xbf80_0000],
        [0x0080_0000, 0x3eaa_aaab, 0],
        [0x7f80_0000, 0, 0xffc0_1234],
    ] {
        let mut fflags = 0;
        let rd = fmadd_s(registers, 0, &mut fflags);
        println!("fmadd.s {registers:08x?} -> {rd:08x}, fflags {fflags:05b}");
    }
}
