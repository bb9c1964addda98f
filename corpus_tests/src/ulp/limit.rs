//! The rules by which a report fails a gate.

use super::{Report, Set, function_name, show_arguments};

impl Set {
    /// Each way in which it fails a limit in ulps, in words: an error above the limit, a
    /// [fault](super::Fault), or a change of the floating-point mode. No error is within a limit
    /// that is a NaN. A gate must also ask [`Report::untested`].
    pub fn failures(&self, max_ulp: f64) -> Vec<String> {
        let worst = self.tally.worst.first();
        let too_large = worst.filter(|case| case.error.abs() > max_ulp || max_ulp.is_nan());
        let too_large = too_large.map(|case| {
            let arguments = show_arguments(&case.arguments);
            format!("{:?} ulp at {arguments}", case.error.abs())
        });
        too_large
            .into_iter()
            .chain(self.faults_in_words())
            .collect()
    }
}

impl Report {
    /// The functions whose lack fails a gate. If the run asked for every known function, as a
    /// survey does by default, the subject may do without some. It may not do without all, nor
    /// without some rows of a function that is reported.
    pub fn untested(&self, asked_for_all: bool) -> Vec<&str> {
        let is_reported =
            |name: &str| (self.sets.iter()).any(|set| function_name(set.function) == name);
        (self.lacking.iter().map(String::as_str))
            .filter(|name| !asked_for_all || self.sets.is_empty() || is_reported(name))
            .collect()
    }
}
