//! The manifest, `corpora.json`: which row files exist, and the digest and row counts that pin each.

#[cfg(feature = "pin")]
pub(crate) mod environment;
#[cfg(feature = "pin")]
pub mod external;
#[cfg(feature = "pin")]
mod pin;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize};
use sha2::{Digest, Sha256};

use crate::{Diagnostic, Family, ReadOptions, RowFormat, limits::MAX_LINE_BYTES};
#[cfg(feature = "pin")]
pub use pin::pin;

/// The version of the manifest format that this release writes.
pub const VERSION: u32 = 1;

/// What to do about a pin that no longer fits its file.
const REPIN: &str = "if the change is meant, run `binfloat pin MANIFEST`";

/// The number of rows of each family, by the family's name without any prefix.
pub type RowCounts = BTreeMap<String, u64>;

/// A list of pinned corpora.
///
/// ```
/// use corpus_tests::manifest::{Manifest, Tier};
///
/// let json = r#"{ "version": 1, "corpora": [
///     { "name": "roots", "tier": "smoke", "files": [{ "path": "sqrt.txt" }] }
/// ] }"#;
/// let manifest = Manifest::parse("data/corpora.json".as_ref(), json.as_bytes())?;
/// let (corpus, file) = manifest.files(&[Tier::Smoke]).next().unwrap();
/// assert_eq!(corpus.name, "roots");
/// assert!(manifest.path_of(file).ends_with("data/sqrt.txt"));
/// # Ok::<(), corpus_tests::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    #[serde(skip)]
    path: PathBuf,
    version: u32,
    /// The corpora, in the order in which they run.
    pub corpora: Vec<Corpus>,
}

/// Files that share a source, and one line of the gate's totals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Corpus {
    /// The name under which its totals are printed.
    pub name: String,
    /// Where its files are kept and what runs them.
    pub tier: Tier,
    /// The row format. Without one, it is detected for each file.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "format_name")]
    pub format: Option<RowFormat>,
    /// Put before its tests' names, where another file has the same names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prefix: Option<String>,
    /// The terms of files that others own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub license: Option<String>,
    /// Its files.
    pub files: Vec<PinnedFile>,
}

/// Where a corpus is kept and what runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    /// Plain files beside the manifest, compiled into the smoke tests.
    Smoke,
    /// Files or archives beside the manifest, streamed by the gate.
    Gate,
    /// Files or archives that are downloaded, and streamed by the gate where present.
    External,
}

/// A row file or an archive of them. The pins are empty until it is first pinned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PinnedFile {
    /// Relative to the manifest or, if external, to the folder of corpora. It has `/` where the
    /// manifest has `/` or `\`.
    #[serde(deserialize_with = "with_slashes")]
    pub path: String,
    /// Where an external file is downloaded from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// The SHA-256 of its bytes, or of its [text](text_sha256), in hexadecimal.
    #[serde(default)]
    pub sha256: String,
    /// Its rows. With these, tests are selected without opening the file.
    #[serde(default)]
    pub rows: RowCounts,
}

impl Manifest {
    /// Reads the manifest at `path`.
    ///
    /// # Errors
    /// If the file cannot be read, and as [`Manifest::parse`].
    pub fn load(path: &Path) -> Result<Self, Diagnostic> {
        let bytes = fs::read(path).map_err(|error| Diagnostic::of_file(path, error))?;
        Self::parse(path, &bytes)
    }

    /// Reads `bytes` as the manifest at `path`.
    ///
    /// # Errors
    /// If they are not a manifest of a version that this release knows.
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let invalid = |error| Diagnostic::of_file(path, error);
        let Versioned { version } = serde_json::from_str(&text).map_err(invalid)?;
        if version != VERSION {
            let cause = format!("this release reads manifest version {VERSION}, not {version}");
            return Err(Diagnostic::of_file(path, cause));
        }
        let manifest = Self {
            path: path.to_owned(),
            ..serde_json::from_str(&text).map_err(invalid)?
        };
        for corpus in &manifest.corpora {
            corpus.validate().map_err(|cause| {
                Diagnostic::of_file(path, format!("corpus `{}`: {cause}", corpus.name))
            })?;
        }
        Ok(manifest)
    }

    /// The manifest as it is stored.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }

    /// Where a smoke or gate file lies.
    pub fn path_of(&self, file: &PinnedFile) -> PathBuf {
        self.path.with_file_name(&file.path)
    }

    /// The files of the given tiers, each with its corpus.
    pub fn files<'a>(
        &'a self,
        tiers: &'a [Tier],
    ) -> impl Iterator<Item = (&'a Corpus, &'a PinnedFile)> {
        self.corpora
            .iter()
            .filter(|corpus| tiers.contains(&corpus.tier))
            .flat_map(|corpus| corpus.files.iter().map(move |file| (corpus, file)))
    }

    /// Checks that the files of `tiers`, which one test binary runs, give distinct test names.
    ///
    /// # Errors
    /// If two files give one name, or a file has no row counts and so would give none.
    pub fn check_names(&self, tiers: &[Tier]) -> Result<(), Diagnostic> {
        let error = |cause| Err(Diagnostic::of_file(&self.path, cause));
        let mut owners = BTreeMap::new();
        for (corpus, file) in self.files(tiers) {
            let path = &file.path;
            if file.rows.is_empty() {
                return error(format!("{path} has no row counts; {REPIN}"));
            }
            for family in file.rows.keys() {
                let name = test_name(corpus.prefix.as_deref(), family);
                if let Some(other) = owners.insert(name.clone(), path) {
                    return error(format!(
                        "{other} and {path} both give the test name `{name}`; \
                         list one in a corpus with another \"prefix\""
                    ));
                }
            }
        }
        Ok(())
    }
}

impl Corpus {
    /// How its files are read.
    pub fn read_options(&self) -> ReadOptions {
        ReadOptions {
            format: self.format,
            ..ReadOptions::default()
        }
    }

    fn validate(&self) -> Result<(), String> {
        let is_word = |text: &str| {
            text.starts_with(char::is_alphanumeric)
                && text
                    .chars()
                    .all(|c| c.is_alphanumeric() || "_-.".contains(c))
        };
        if let Some(prefix) = self.prefix.as_deref().filter(|prefix| !is_word(prefix)) {
            return Err(format!(
                "the prefix `{prefix}` is not a word of letters, digits, `_`, `-` and `.`"
            ));
        }
        for PinnedFile { path, url, .. } in &self.files {
            if path.contains(char::is_control) {
                return Err(format!(
                    "{path:?} holds a control character, as JSON reads `\\t` and the like; \
                     write the path with `/`"
                ));
            }
            if url.is_some() != (self.tier == Tier::External) {
                return Err(format!(
                    "{path}: external files have a \"url\", and no others do"
                ));
            }
            // A download is written to this path.
            let escapes = |part: &str| matches!(part, "" | "." | "..") || part.contains(':');
            if url.is_some() && path.split('/').any(escapes) {
                return Err(format!("{path} must lie inside the folder of corpora"));
            }
        }
        Ok(())
    }
}

impl PinnedFile {
    /// Checks the file at `path` against the pin. Git may have converted the line ends of any
    /// file but an external one, so there CRLF counts as LF.
    ///
    /// # Errors
    /// If the file cannot be read, and as [`check_sha256`](Self::check_sha256).
    pub fn check_file(&self, path: &Path) -> Result<(), Diagnostic> {
        let check = |digest: fn(File) -> io::Result<String>| {
            let found = File::open(path).and_then(digest);
            self.check_sha256(&found.map_err(|error| error.to_string())?)
        };
        match check(sha256) {
            Err(_) if self.url.is_none() => check(text_sha256),
            checked => checked,
        }
        .map_err(|cause| Diagnostic::of_file(path, cause))
    }

    /// Checks a digest, as [`sha256`] gives it, against the pin.
    ///
    /// # Errors
    /// Both digests and the remedy, if they differ.
    pub fn check_sha256(&self, found: &str) -> Result<(), String> {
        if self.sha256.eq_ignore_ascii_case(found) {
            return Ok(());
        }
        let remedy = match self.url {
            Some(_) => "delete this copy and run `just fetch`".to_owned(),
            None => format!("restore the file or, {REPIN}"),
        };
        Err(format!(
            "its SHA-256 is {found}, but the manifest pins \"{}\"; {remedy}",
            self.sha256
        ))
    }

    /// Checks the number of rows found of one family against the pin.
    ///
    /// # Errors
    /// Both numbers and the remedy, if they differ.
    pub fn check_rows(&self, family: &str, found: u64) -> Result<(), String> {
        let pinned = self.rows.get(family).copied().unwrap_or(0);
        if found == pinned {
            return Ok(());
        }
        Err(format!(
            "it has {found} rows of `{family}`, but the manifest pins {pinned}; {REPIN}"
        ))
    }
}

/// The SHA-256 of all that `reader` holds, in lower-case hexadecimal.
///
/// # Errors
/// Those of `reader`.
pub fn sha256(mut reader: impl Read) -> io::Result<String> {
    let mut hasher = digest_io::IoWrapper(Sha256::new());
    io::copy(&mut reader, &mut hasher)?;
    Ok(hex::encode(hasher.0.finalize()))
}

/// As [`sha256`], with each CRLF read as LF. What has a zero byte near its start, as archives and
/// UTF-16 do, is no text to Git and is taken as it is.
///
/// # Errors
/// Those of `reader`.
pub fn text_sha256(reader: impl Read) -> io::Result<String> {
    let mut reader = BufReader::new(reader);
    if reader.fill_buf()?.contains(&0) {
        return sha256(reader);
    }
    let (mut hasher, mut line) = (Sha256::new(), Vec::new());
    let longest = (MAX_LINE_BYTES + "\r\n".len()) as u64;
    while reader.by_ref().take(longest).read_until(b'\n', &mut line)? > 0 {
        if line.ends_with(b"\r\n") {
            line.remove(line.len() - 2);
        }
        hasher.update(&line);
        line.clear();
    }
    Ok(hex::encode(hasher.finalize()))
}

/// Counts one more row of `family`.
pub fn count_row(counts: &mut RowCounts, family: &Family) {
    *counts.entry(family.to_string()).or_default() += 1;
}

/// The name of a family's tests, before `:LINE`. A prefix takes the place of `testfloat`.
///
/// ```
/// use corpus_tests::manifest::test_name;
///
/// assert_eq!(test_name(None, "pow"), "pow");
/// assert_eq!(test_name(Some("special"), "pow"), "special::pow");
/// assert_eq!(test_name(Some("old"), "testfloat::f16_eq_rmin_after"), "old::f16_eq_rmin_after");
/// ```
pub fn test_name(prefix: Option<&str>, family: &str) -> String {
    match prefix {
        Some(prefix) => format!("{prefix}::{}", family.trim_start_matches("testfloat::")),
        None => family.to_owned(),
    }
}

fn with_slashes<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Ok(String::deserialize(from)?.replace('\\', "/"))
}

/// Stores a row format under the name that the command line takes.
mod format_name {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use crate::RowFormat;

    pub fn serialize<S: Serializer>(format: &Option<RowFormat>, to: S) -> Result<S::Ok, S::Error> {
        format.map(|format| format.to_string()).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<RowFormat>, D::Error> {
        let name = Option::<String>::deserialize(from)?;
        name.map(|name| name.parse().map_err(D::Error::custom))
            .transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const JSON: &str = r#"{
  "version": 1,
  "corpora": [
    { "name": "theirs", "tier": "external", "format": "mpfr-data", "prefix": "their", "files": [
      { "path": "data/sqrt", "url": "https://example.org/sqrt", "sha256": "AB", "rows": { "sqrt": 3 } }
    ] }
  ]
}"#;

    fn parse(bytes: impl AsRef<[u8]>) -> Result<Manifest, Diagnostic> {
        Manifest::parse("corpora.json".as_ref(), bytes.as_ref())
    }

    #[test]
    fn loads_as_windows_saves_it_and_as_it_is_written() {
        let clean = parse(JSON).unwrap();
        let windows = format!("\u{feff}{}", JSON.replace('\n', "\r\n"));
        let windows = windows.replace("data/sqrt", r"data\\sqrt");
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [windows.into_bytes(), utf16, clean.to_json().into_bytes()] {
            assert_eq!(parse(bytes).unwrap(), clean);
        }
        assert_eq!(clean.corpora[0].files[0].check_sha256("ab"), Ok(()));
    }

    #[test]
    fn refusals_name_their_cause() {
        for (from, to, cause) in [
            (
                "\"version\": 1",
                "\"version\": 2, \"new\": 0",
                "version 1, not 2",
            ),
            ("\"version\": 1,", "", "missing field `version`"),
            ("sha256", "sha265", "unknown field `sha265`"),
            ("mpfr-data", "mpfr", "line 4"),
            ("\"their\"", "\"a:1\"", "the prefix `a:1`"),
            ("data/sqrt", r"data\tan", "with `/`"),
            ("data/sqrt", r"data\sqrt", "invalid escape at line 5"),
            ("data/sqrt", r"data\\..\\..\\sqrt", "must lie inside"),
            ("data/sqrt", "data/../../sqrt", "must lie inside"),
            ("data/sqrt", "/sqrt", "must lie inside"),
            ("data/sqrt", "C:/sqrt", "must lie inside"),
            ("external", "gate", "external files have a \"url\""),
        ] {
            let message = parse(JSON.replace(from, to)).unwrap_err().to_string();
            assert!(message.starts_with("corpora.json"), "{message}");
            assert!(message.contains(cause), "{message}");
        }
    }

    #[test]
    fn digest_is_that_of_the_standard() {
        let abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        assert_eq!(sha256(&b"abc"[..]).unwrap(), abc);
    }

    #[test]
    fn only_the_line_ends_of_local_text_may_differ_from_the_pin() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("rows");
        for (pinned, stored, is_external, fits) in [
            ("1\n2\n3", "1\r\n2\r\n3", false, true),
            ("1\r\n2\r\n", "1\r\n2\r\n", false, true),
            ("1\n2\n", "1\r\n3\r\n", false, false),
            ("12\n", "1\r2\n", false, false),
            ("\x001\n", "\x001\r\n", false, false),
            ("1\n2\n", "1\r\n2\r\n", true, false),
        ] {
            let file = PinnedFile {
                path: "rows".into(),
                url: is_external.then(String::new),
                sha256: sha256(pinned.as_bytes()).unwrap(),
                rows: RowCounts::new(),
            };
            fs::write(&path, stored).unwrap();
            assert_eq!(file.check_file(&path).is_ok(), fits, "{stored:?}");
        }
    }
}
