//! The implementation under test: what is asked of it, and the subjects that come ready made.

mod contract;
mod functions;
mod native;
mod reference;

pub use contract::{Answer, Call, Refusal, Subject, Unjudged};
pub(crate) use contract::{contained, same_datum};
pub use {functions::Functions, native::NativeFunction, reference::BinFloatSubject};
