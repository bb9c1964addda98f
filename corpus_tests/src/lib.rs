//! Reads floating-point corpora and judges an implementation row by row.
