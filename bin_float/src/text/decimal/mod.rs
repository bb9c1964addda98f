//! Decimal text.
//!
//! Reading and every kind of printing come down to [`scale::floor`], which multiplies an
//! integer by powers of two and five, and to a change of radix for integers.

mod digits;
mod format;
mod parse;
mod radix;
mod scale;
mod shortest;
