//! The stored result of a run.

use std::collections::BTreeSet;

use serde::{Deserialize, Deserializer, Serialize};

use super::{Tally, function_name};
use crate::TestFloatFunction;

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

impl Set {
    /// As [`Tally::breakdown`]. A survey of several arguments has none, since it pairs every size of
    /// the first with special values of the others.
    pub fn breakdown(&self) -> Option<i64> {
        let is_telling =
            self.function.operation().arity() == 1 || self.tally.samples() == self.tally.rows();
        self.tally
            .breakdown(self.function.format())
            .filter(|_| is_telling)
    }
}

/// What one subject did on some inputs. `Display` writes it as a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The subject's name.
    pub subject: String,
    /// The rounding mode, such as `TiesToEven`.
    pub rounding: String,
    /// The functions that were asked for and that the subject lacks.
    #[serde(deserialize_with = "current_names")]
    pub lacking: BTreeSet<String>,
    /// In the order of their names and functions, each once.
    #[serde(deserialize_with = "current_order")]
    pub sets: Vec<Set>,
}

impl Report {
    /// The tally of the set with this name and function, which is added if it is new.
    pub fn tally_mut(&mut self, name: &str, function: TestFloatFunction) -> &mut Tally {
        let order = |set: &Set| {
            let by_function = || function_name(set.function).cmp(&function_name(function));
            set.name.as_str().cmp(name).then_with(by_function)
        };
        let place = self.sets.binary_search_by(order).unwrap_or_else(|place| {
            let (name, tally) = (name.into(), Tally::default());
            self.sets.insert(
                place,
                Set {
                    name,
                    function,
                    tally,
                },
            );
            place
        });
        &mut self.sets[place].tally
    }

    /// Adds the rows of another shard of the same run, exactly and in any order.
    pub fn merge(&mut self, other: Self) {
        self.lacking.extend(other.lacking);
        for set in other.sets {
            self.tally_mut(&set.name, set.function).merge(&set.tally);
        }
    }

    /// All sets together.
    pub fn total(&self) -> Tally {
        Tally::sum(self.sets.iter().map(|set| &set.tally))
    }
}

/// Gives a function of an earlier release's report the name that it has in a [`Set`] today.
fn current_names<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeSet<String>, D::Error> {
    let current = |name: String| name.parse().map_or(name, function_name);
    Ok(Vec::deserialize(from)?.into_iter().map(current).collect())
}

/// An earlier release sorted the sets by its own names for their functions.
fn current_order<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Set>, D::Error> {
    let mut sets = Vec::<Set>::deserialize(from)?;
    sets.sort_by_cached_key(|set| (set.name.clone(), function_name(set.function)));
    Ok(sets)
}

mod by_name {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use crate::TestFloatFunction as Function;

    pub fn serialize<S: Serializer>(function: &Function, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&super::function_name(*function))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Function, D::Error> {
        String::deserialize(from)?.parse().map_err(Error::custom)
    }
}
