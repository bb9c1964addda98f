//! Splitting a run between machines.

use std::{fmt, str::FromStr};

use crate::ParseError;

/// One of `N` disjoint parts of a run, written `I/N`. Row `k` of each file, counting rows from 0,
/// is in shard `k mod N`.
///
/// ```
/// let shard: corpus_tests::Shard = "1/4".parse()?;
/// assert!(shard.contains(5) && !shard.contains(4));
/// # Ok::<(), corpus_tests::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// The shard that holds every row.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Shard `index` of `count`, unless `index` is not below `count`.
    pub fn new(index: u64, count: u64) -> Option<Self> {
        (index < count).then_some(Self { index, count })
    }

    /// The `I` of `I/N`.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The `N` of `I/N`.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether the row with this index is in the shard.
    #[inline]
    pub fn contains(&self, row: u64) -> bool {
        self.count == 1 || row % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.split_once('/')
            .and_then(|(index, count)| Self::new(index.parse().ok()?, count.parse().ok()?))
            .ok_or_else(|| ParseError::expected("a shard I/N, with I from 0 to N - 1", text))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = ParseError;

    fn try_from(text: String) -> Result<Self, ParseError> {
        text.parse()
    }
}
