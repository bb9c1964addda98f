//! Numbers read from text and written as text.

mod decimal;
mod hex;
