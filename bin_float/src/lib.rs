//! Correctly rounded binary floating point.
