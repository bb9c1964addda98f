//! The lines that a subject in another process reads and writes.

use bin_float::{BinaryInterchangeFormat as Format, BinaryRoundingMode};
use corpus_tests::{TestFloatFunction, parse_rounding};

/// The one line that answers a whole batch which the subject cannot compute.
pub const UNSUPPORTED: &str = "unsupported";

/// A batch, as a subject sees it.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub function: TestFloatFunction,
    pub rounding: BinaryRoundingMode,
    /// The arguments of all rows, end to end.
    pub arguments: &'a [u128],
}

/// Why a batch was not answered to its end.
pub enum Stopped {
    Lacking,
    /// Completes a sentence that starts with the subject's name.
    Failed(String),
}

impl<'a> Question<'a> {
    pub fn rows(self) -> impl ExactSizeIterator<Item = &'a [u128]> {
        self.arguments
            .chunks_exact(self.function.operation().arity())
    }

    /// A line such as `binary64 sin TiesToEven 2`, then one line for each row.
    pub fn to_text(self) -> Vec<u8> {
        let (format, operation) = (self.function.format(), self.function.operation());
        let (width, rounding, count) = (format.width(), self.rounding, self.rows().len());
        let mut text = format!("binary{width} {operation} {rounding:?} {count}\n").into_bytes();
        write_rows(format, self.arguments, operation.arity(), &mut text);
        text
    }
}

/// The function, the rounding and the number of rows that a question's first line states.
pub fn read_header(line: &str) -> Option<(TestFloatFunction, BinaryRoundingMode, usize)> {
    let [format, operation, rounding, count] = Vec::from_iter(line.split_whitespace())[..] else {
        return None;
    };
    let function = format!("{format}_{operation}").parse().ok()?;
    Some((
        function,
        parse_rounding(rounding).ok()?,
        count.parse().ok()?,
    ))
}

/// The bytes that one number takes, with the space or the newline after it.
pub fn field_length(format: Format) -> usize {
    format.width() as usize / 4 + 1
}

pub fn write_rows(format: Format, numbers: &[u128], per_row: usize, text: &mut Vec<u8>) {
    fn write<const BYTES: usize>(numbers: &[u128], fields: &mut [u8]) {
        for (number, field) in numbers.iter().zip(fields.chunks_exact_mut(2 * BYTES + 1)) {
            let bytes = &number.to_be_bytes()[16 - BYTES..];
            for (byte, digits) in bytes.iter().zip(field.chunks_exact_mut(2)) {
                let digit = |nibble: u8| const_hex::HEX_CHARS_UPPER[usize::from(nibble)];
                digits.copy_from_slice(&[digit(byte >> 4), digit(byte & 15)]);
            }
        }
    }
    let (start, length) = (text.len(), field_length(format));
    text.resize(start + numbers.len() * length, b' ');
    let fields = &mut text[start..];
    match format.width() {
        16 => write::<2>(numbers, fields),
        32 => write::<4>(numbers, fields),
        64 => write::<8>(numbers, fields),
        _ => write::<16>(numbers, fields),
    }
    (fields.chunks_exact_mut(per_row * length)).for_each(|row| row[per_row * length - 1] = b'\n');
}

/// An encoding with all its digits, so that a decimal or a line cut short is not taken for one.
#[inline]
pub fn read_number(format: Format, field: &[u8]) -> Option<u128> {
    let digits = field.trim_ascii();
    let digits = digits.strip_prefix(b"0x").unwrap_or(digits);
    let (mut number, mut seen) = (0, 0);
    // Four digits at a time, since every format has a multiple of four.
    for group in digits.as_chunks::<4>().0 {
        let values = group.map(|digit| const_hex::HEX_DECODE_LUT[usize::from(digit)]);
        seen |= u32::from_ne_bytes(values);
        number = number << 16
            | u128::from(
                values
                    .iter()
                    .fold(0, |sum, &value| sum << 4 | u32::from(value)),
            );
    }
    (digits.len() + 1 == field_length(format) && seen & 0xF0F0_F0F0 == 0).then_some(number)
}
