//! Berkeley's `testfloat_gen` as a source of rows.

use std::path::PathBuf;
use std::process::{ChildStdout, Command, Stdio};

use bin_float::{BinaryRoundingMode, Tininess};

use bin_float::BinaryInterchangeFormat as Format;

use super::{from_shell, setting};
use crate::{TestFloatFunction, TestFloatSpec};

const PROGRAM: &str = "TESTFLOAT_GEN";
const LEVEL: &str = "TESTFLOAT_LEVEL";
const SEED: &str = "TESTFLOAT_SEED";

/// What the names of its tests start with.
pub const PREFIX: &str = "generated";

/// The environment variables that decide what is generated.
pub const VARIABLES: [&str; 3] = [PROGRAM, LEVEL, SEED];

/// The generator at one level and seed.
#[derive(Clone)]
pub struct Generator {
    program: PathBuf,
    level: u32,
    seed: u32,
}

impl Generator {
    /// The generator, if the environment asks for a level or a seed.
    pub fn requested() -> Result<Option<Self>, String> {
        if setting(LEVEL).is_none() && setting(SEED).is_none() {
            return Ok(None);
        }
        let number = |name, range: std::ops::RangeInclusive<u32>| {
            let text = setting(name).unwrap_or_else(|| "1".to_owned());
            let number = text.trim().parse().ok().filter(|n| range.contains(n));
            let (least, most) = range.into_inner();
            number.ok_or(format!(
                "{name} is `{text}`, not a number from {least} to {most}"
            ))
        };
        let program = PathBuf::from(setting(PROGRAM).unwrap_or_else(|| "testfloat_gen".to_owned()));
        let is_on_path = program.components().count() == 1;
        Ok(Some(Self {
            program: if is_on_path {
                program
            } else {
                from_shell(program)
            },
            level: number(LEVEL, 1..=2)?,
            seed: number(SEED, 0..=u32::MAX)?,
        }))
    }

    /// The name under which its totals are printed.
    pub fn corpus(&self) -> String {
        format!("testfloat_gen -level {} -seed {}", self.level, self.seed)
    }

    /// How many rows TestFloat 3e writes for `spec`. Its output has no end mark, so only this
    /// number tells a whole stream from one that was cut short.
    pub fn rows(&self, spec: &TestFloatSpec) -> u64 {
        if let Some(integer) = spec.function().integer_operand() {
            let by_level = if integer.width() == 32 {
                [372, 15_500]
            } else {
                [756, 63_756]
            };
            return by_level[self.level as usize - 1];
        }
        // An operand is one of a list of signs with exponents, times one of a list of
        // significands. The lengths of the lists depend on the format, the level and the arity.
        let (unary_exponents, level_2_significands) = match spec.function().format() {
            Format::BINARY16 => (34, 36),
            Format::BINARY32 => (50, 88),
            Format::BINARY64 => (64, 204),
            Format::X87_EXTENDED => (76, 248),
            Format::BINARY128 => (78, 443),
            other => unreachable!("TestFloat has no {other}"),
        };
        let arity = spec.operation().arity() as u32;
        let exponents: u64 = if arity == 1 { unary_exponents } else { 22 };
        match self.level {
            1 => u64::from(3 * arity) * (exponents * 4).pow(arity),
            _ => 2 * (exponents * level_2_significands).pow(arity),
        }
    }

    /// Starts the generator and gives its output to `read`, which says whether it read to the end.
    pub fn stream(
        &self,
        spec: &TestFloatSpec,
        read: impl FnOnce(ChildStdout) -> bool,
    ) -> Result<(), String> {
        let program = self.program.display();
        let mut child = Command::new(&self.program)
            .args([
                "-level",
                &self.level.to_string(),
                "-seed",
                &self.seed.to_string(),
            ])
            .args(spec.generator_arguments())
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| {
                format!(
                    "cannot start {program}: {error}; put Berkeley TestFloat 3e's \
                     testfloat_gen on PATH or name it in {PROGRAM}"
                )
            })?;
        let read_all = read(child.stdout.take().expect("its output is piped"));
        let lost = |error| format!("{program}: {error}");
        if !read_all {
            child.kill().map_err(lost)?;
        }
        match child.wait().map_err(lost)? {
            status if read_all && !status.success() => Err(format!("{program} died: {status}")),
            _ => Ok(()),
        }
    }
}

/// Every function in IEEE's five roundings and both tininess rules and, where that differs, exact.
pub fn matrix() -> Vec<TestFloatSpec> {
    use BinaryRoundingMode::*;
    let mut specs = Vec::new();
    for function in TestFloatFunction::all() {
        for rounding in [
            TiesToEven,
            TiesToAway,
            TowardZero,
            TowardNegative,
            TowardPositive,
        ] {
            for tininess in [Tininess::AfterRounding, Tininess::BeforeRounding] {
                let [plain, exact] = [false, true]
                    .map(|exact| TestFloatSpec::new(function, rounding, tininess, exact));
                specs.push(plain);
                specs.extend((exact.operation() != plain.operation()).then_some(exact));
            }
        }
    }
    specs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(level: u32, functions: &[&str]) -> u64 {
        let generator = Generator {
            program: PathBuf::new(),
            level,
            seed: 1,
        };
        let wanted = |spec: &&TestFloatSpec| functions.contains(&&*spec.function().to_string());
        matrix()
            .iter()
            .filter(wanted)
            .map(|spec| generator.rows(spec))
            .sum()
    }

    #[test]
    fn row_counts_are_those_of_the_real_generator() {
        let binary16 = ["f16_add", "f16_sub", "f16_mul", "f16_div", "f16_sqrt"];
        assert_eq!(rows(2, &binary16), 50_205_600);
        assert_eq!(
            rows(
                1,
                &["f16_mulAdd", "f32_mulAdd", "f64_mulAdd", "f128_mulAdd"]
            ),
            245_329_920
        );
        for (function, level_1, level_2) in [
            ("f32_sqrt", 600, 8_800),
            ("f64_to_f32", 768, 26_112),
            ("extF80_sqrt", 912, 37_696),
            ("ui32_to_f16", 372, 15_500),
            ("i64_to_f16", 756, 63_756),
            ("f128_sqrt", 936, 69_108),
        ] {
            assert_eq!(rows(1, &[function]), 10 * level_1);
            assert_eq!(rows(2, &[function]), 10 * level_2);
        }
        assert_eq!(rows(1, &["f16_roundToInt"]), 20 * 408);
    }
}
