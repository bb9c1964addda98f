//! The `--threads` option.

use std::{num::NonZeroUsize, thread};

use clap::builder::TypedValueParser;

const MOST_THREADS: i64 = 1024;

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = parser())]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    pub fn count(&self) -> NonZeroUsize {
        self.threads.unwrap_or_else(cores)
    }
}

pub fn parser() -> impl TypedValueParser<Value = NonZeroUsize> {
    (clap::value_parser!(u16).range(1..=MOST_THREADS))
        .try_map(|count| NonZeroUsize::try_from(usize::from(count)))
}

pub fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}
