//! `bin_float` as a subject.

use bin_float::{
    BinFloat, BinaryContext, BinaryFlags, BinaryInterchange, BinaryInterchangeFormat as Format,
    Error,
};

use crate::{
    Answer, Call, IntegerType, Method, Refusal, Subject, TestFloatSpec, spec::encoding::exact_bits,
};

/// The `bin_float` library, which has every operation and all flags.
#[derive(Clone, Copy, Debug, Default)]
pub struct BinFloatSubject;

impl Subject for BinFloatSubject {
    fn compute_bits(
        &self,
        spec: &TestFloatSpec,
        operands: &[u128],
    ) -> Result<Answer<Option<u128>>, Refusal> {
        // With constant formats, decoding and encoding shrink to a few instructions.
        let function = spec.function();
        if let (Some(integer), &[bits]) = (function.integer_operand(), operands) {
            let (value, context) = (integer.decode(bits), &spec.context());
            return encode(
                function.result_format(),
                context,
                &Ok(value.round_ctx(context)),
            );
        }
        match (function.format(), function.result_format()) {
            (Format::BINARY16, Format::BINARY16) => {
                compute_in(Format::BINARY16, Format::BINARY16, spec, operands)
            }
            (Format::BINARY32, Format::BINARY32) => {
                compute_in(Format::BINARY32, Format::BINARY32, spec, operands)
            }
            (Format::BINARY64, Format::BINARY64) => {
                compute_in(Format::BINARY64, Format::BINARY64, spec, operands)
            }
            (Format::BINARY128, Format::BINARY128) => {
                compute_in(Format::BINARY128, Format::BINARY128, spec, operands)
            }
            _ => compute_in(function.format(), function.result_format(), spec, operands),
        }
    }

    fn compute(&self, call: &Call) -> Result<Answer<BinFloat>, Refusal> {
        let (operation, context) = (call.operation, &call.context);
        let result = match (operation.method(), &call.operands[..]) {
            (Method::Unary(f), [x]) => f(x, context),
            (Method::Binary(f), [x, y]) => f(x, y, context),
            (Method::Ternary(f), [x, y, z]) => f(x, y, z, context),
            (Method::WithInteger(f), [x]) => f(x, call.integer, context),
            (Method::ToInteger(_, f), [x]) => {
                let (integer, flags) = f(x, context);
                Ok((integer.map_or(f64::NAN.into(), BinFloat::from), flags))
            }
            (Method::Comparison(f), [x, y]) => {
                let (holds, flags) = f(x, y);
                Ok((u8::from(holds).into(), flags))
            }
            _ => return Err(wrong_shape()),
        };
        Ok(result?.into())
    }

    fn parse_decimal(&self, text: &str, format: Format) -> Result<u128, Refusal> {
        let (value, _) = BinFloat::from_decimal_ctx(text, &format.context())?;
        // Rounding again here could hide a fault.
        exact_bits(format, &value)
            .ok_or_else(|| Refusal::Failed(format!("{} does not fit the format", value.to_hex())))
    }

    fn is_reference(&self) -> bool {
        true
    }
}

#[inline(always)]
fn compute_in(
    format: Format,
    result_format: Format,
    spec: &TestFloatSpec,
    operands: &[u128],
) -> Result<Answer<Option<u128>>, Refusal> {
    let context = &spec.context_in(result_format);
    match (spec.operation().method(), operands) {
        (Method::Unary(f), &[x]) => encode(result_format, context, &f(&decode(format, x), context)),
        (Method::Binary(f), &[x, y]) => encode(
            result_format,
            context,
            &f(&decode(format, x), &decode(format, y), context),
        ),
        (Method::Ternary(f), &[x, y, z]) => encode(
            result_format,
            context,
            &f(
                &decode(format, x),
                &decode(format, y),
                &decode(format, z),
                context,
            ),
        ),
        (Method::ToInteger(width, f), &[x]) => {
            let x = decode(format, x);
            let (integer, flags) = f(&x, context);
            let integer = integer.or_else(|| invalid_integer(spec, &x));
            let bits = integer.map(|integer| integer as u128 & ((1 << width) - 1));
            Ok((bits, flags).into())
        }
        (Method::Comparison(f), &[x, y]) => {
            let (holds, flags) = f(&decode(format, x), &decode(format, y));
            Ok((Some(holds.into()), flags).into())
        }
        _ => Err(wrong_shape()),
    }
}

/// What an invalid conversion of `x` gives, if the spec names a processor.
fn invalid_integer(spec: &TestFloatSpec, x: &BinFloat) -> Option<i128> {
    let range = IntegerType::result_of(spec.operation())?.range();
    Some(spec.nan_policy()?.invalid_integer(x, range))
}

#[inline(always)]
fn decode(format: Format, bits: u128) -> BinFloat {
    BinaryInterchange::from_bits(format, bits).to_bin_float()
}

/// The result is read where it lies, since a copy would stall on the stores just made.
#[inline(always)]
fn encode(
    format: Format,
    context: &BinaryContext,
    result: &Result<(BinFloat, BinaryFlags), Error>,
) -> Result<Answer<Option<u128>>, Refusal> {
    let (value, flags) = result.as_ref().map_err(Error::clone)?;
    // A result that the format cannot hold shows up in the flags of encoding it.
    let (encoded, encoding_flags) = value.to_interchange(format, context);
    Ok((Some(encoded.to_bits()), *flags | encoding_flags).into())
}

fn wrong_shape() -> Refusal {
    Refusal::Failed("the operands or the kind of result do not fit the operation".into())
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Failed(error.to_string())
    }
}
