//! A progress bar on standard error, for long runs on a terminal.

use std::{
    fmt::Display,
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Runs shorter than this show no bar.
const PATIENCE: Duration = Duration::from_millis(500);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// Shows how much of some work is done. Dropping it clears the bar.
pub struct Progress {
    /// `None` unless standard error is a terminal.
    next_draw: Option<Instant>,
    length: Option<u64>,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// `length` measures the work, if it can; it is called only on a terminal.
    pub fn new(length: impl FnOnce() -> Option<u64>) -> Self {
        let next_draw = io::stderr()
            .is_terminal()
            .then(|| Instant::now() + PATIENCE);
        Self {
            next_draw,
            length: next_draw.and_then(|_| length()),
            bar: None,
        }
    }

    pub fn update(&mut self, position: u64, message: impl Display) {
        if self.next_draw.is_none_or(|due| Instant::now() < due) {
            return;
        }
        self.next_draw = Some(Instant::now() + REDRAW_INTERVAL);
        let bar = self.bar.get_or_insert_with(|| new_bar(self.length));
        bar.set_position(position);
        bar.set_message(message.to_string());
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

fn new_bar(length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length), "{wide_bar} {percent:>3}%  {msg}"),
        None => (ProgressBar::no_length(), "{spinner} {msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("both templates are valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
