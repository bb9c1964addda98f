//! The stored result of a run.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Tally;
use crate::{ParseError, TestFloatFunction};

/// One function on one file or range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Set {
    /// The file's name, or how the inputs were chosen.
    pub name: String,
    /// What was measured, stored as a name such as `f64_sin`.
    #[serde(with = "by_name")]
    pub function: TestFloatFunction,
    /// The measurements.
    pub tally: Tally,
}

/// What one subject did on some inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The subject's name.
    pub subject: String,
    /// The rounding mode, such as `TiesToEven`.
    pub rounding: String,
    /// Tells the inputs of the whole run from any others. All its shards have the same.
    pub inputs: String,
    /// The part of the run, as `I/N`. The whole is `0/1`.
    pub shard: String,
    /// In the order of their names and functions, each once.
    pub sets: Vec<Set>,
}

impl Report {
    /// The value of `version` in the JSON.
    pub const VERSION: &str = "binfloat-ulp-v1";

    /// Adds a set, or adds its rows to the set of the same name and function.
    pub fn add(&mut self, set: Set) {
        let key = |set: &Set| (set.name.clone(), set.function.to_string());
        match self.sets.binary_search_by_key(&key(&set), key) {
            Ok(place) => self.sets[place].tally.merge(&set.tally),
            Err(place) => self.sets.insert(place, set),
        }
    }

    /// Adds the rows of another shard, exactly and in any order. The caller sees to it that each
    /// shard comes once, and sets [`shard`](Self::shard).
    ///
    /// # Errors
    ///
    /// If the subject, the rounding or the inputs differ.
    pub fn merge(&mut self, other: Self) -> Result<(), ParseError> {
        for (what, ours, theirs) in [
            ("subject", &self.subject, &other.subject),
            ("rounding", &self.rounding, &other.rounding),
            ("inputs", &self.inputs, &other.inputs),
        ] {
            if ours != theirs {
                let cause = format!("it is from another run: {what} {theirs:?}, not {ours:?}");
                return Err(ParseError::new(cause));
            }
        }
        other.sets.into_iter().for_each(|set| self.add(set));
        Ok(())
    }

    /// All sets together.
    pub fn total(&self) -> Tally {
        Tally::overall(self.sets.iter().map(|set| &set.tally))
    }

    /// One object on one line: the report, with the figures that follow from it.
    pub fn to_json(&self) -> String {
        fn add_figures(object: &mut Value, tally: &Tally) {
            object["rows"] = json!(tally.rows());
            object["mismatches"] = json!(tally.mismatches());
            object["max_ulp"] = json!(tally.max_ulp());
            object["mean_ulp"] = json!(tally.mean_ulp());
            object["correct_share"] = json!(tally.correct_share());
            object["faithful_share"] = json!(tally.faithful_share());
            object["faults"] = json!(tally.faults);
        }
        let mut report = json!(self);
        report["version"] = json!(Self::VERSION);
        add_figures(&mut report, &self.total());
        for (place, set) in self.sets.iter().enumerate() {
            let object = &mut report["sets"][place];
            add_figures(object, &set.tally);
            object["breakdown_exponent"] = json!(set.tally.breakdown(set.function.format()));
        }
        report.to_string()
    }

    /// Reads what [`to_json`](Self::to_json) wrote.
    ///
    /// # Errors
    ///
    /// If it is anything else, or of another version.
    pub fn from_json(json: &str) -> Result<Self, ParseError> {
        #[derive(Deserialize)]
        struct Head {
            version: String,
        }
        let damaged = |error| ParseError::new(format!("not a report of `binfloat ulp`: {error}"));
        let Head { version } = serde_json::from_str(json).map_err(damaged)?;
        if version != Self::VERSION {
            return Err(ParseError::expected(Self::VERSION, &version));
        }
        serde_json::from_str(json).map_err(damaged)
    }
}

mod by_name {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use crate::TestFloatFunction as Function;

    pub fn serialize<S: Serializer>(function: &Function, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(function)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Function, D::Error> {
        String::deserialize(from)?.parse().map_err(Error::custom)
    }
}
