//! The lines that a subject in another process reads and writes.

use bin_float::{BinaryInterchangeFormat as Format, BinaryRoundingMode};

use super::{Answers, Question};
use crate::{TestFloatFunction, parse_rounding};

/// The one line that answers a whole batch which the subject cannot compute.
pub const UNSUPPORTED: &str = "unsupported";
/// The host's first line, once the library is loaded. Any other says why it is not.
pub const READY: &str = "ready";
/// The host puts this line before the result of a call that left the floating-point mode changed.
pub const MODE_CHANGED: &str = "mode changed";

/// A batch's first line, such as `binary64 sin TiesToEven 2`. For the host, a symbol follows.
pub struct Header {
    pub function: TestFloatFunction,
    pub rounding: BinaryRoundingMode,
    pub rows: usize,
    pub symbol: String,
}

impl Header {
    pub fn read(line: &str) -> Option<Self> {
        let words = Vec::from_iter(line.split_whitespace());
        let ([format, operation, rounding, rows], symbol) = words.split_first_chunk()?;
        Some(Self {
            function: format!("{format}_{operation}").parse().ok()?,
            rounding: parse_rounding(rounding).ok()?,
            rows: rows.parse().ok()?,
            symbol: symbol.join(" "),
        })
    }
}

/// The header, then one line for each row.
pub fn write_question(question: Question, symbol: &str) -> Vec<u8> {
    let (format, operation) = (question.function.format(), question.function.operation());
    let (rounding, rows) = (question.rounding, question.rows().len());
    let header = format!(
        "{format} {operation} {rounding:?} {rows} {}",
        symbol.escape_debug()
    );
    let mut text = format!("{}\n", header.trim_end()).into_bytes();
    write_rows(format, question.arguments, operation.arity(), &mut text);
    text
}

pub fn write_answers(format: Format, answers: &Answers, text: &mut Vec<u8>) {
    let mut written = 0;
    for &index in &answers.mode_changes {
        write_rows(format, &answers.results[written..index], 1, text);
        text.extend(MODE_CHANGED.bytes().chain([b'\n']));
        written = index;
    }
    write_rows(format, &answers.results[written..], 1, text);
}

/// The bytes that one number takes, with the space or the newline after it.
pub fn field_length(format: Format) -> usize {
    format.width() as usize / 4 + 1
}

/// Each byte in hexadecimal.
const DIGIT_PAIRS: [[u8; 2]; 256] = {
    let (mut pairs, mut byte, digits) = ([[0; 2]; 256], 0, const_hex::HEX_CHARS_UPPER);
    while byte < 256 {
        pairs[byte] = [digits[byte / 16], digits[byte % 16]];
        byte += 1;
    }
    pairs
};

fn write_rows(format: Format, numbers: &[u128], per_row: usize, text: &mut Vec<u8>) {
    fn write<const BYTES: usize>(numbers: &[u128], fields: &mut [u8]) {
        for (number, field) in numbers.iter().zip(fields.chunks_exact_mut(2 * BYTES + 1)) {
            let (bytes, mut digits) = (number.to_be_bytes(), [[0; 2]; BYTES]);
            for place in 0..BYTES {
                digits[place] = DIGIT_PAIRS[usize::from(bytes[16 - BYTES + place])];
            }
            field[..2 * BYTES].copy_from_slice(digits.as_flattened());
        }
    }
    let (start, length) = (text.len(), field_length(format));
    text.resize(start + numbers.len() * length, b' ');
    let fields = &mut text[start..];
    match format.width() {
        16 => write::<2>(numbers, fields),
        32 => write::<4>(numbers, fields),
        64 => write::<8>(numbers, fields),
        128 => write::<16>(numbers, fields),
        _ => unreachable!("{format} is not measurable"),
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
