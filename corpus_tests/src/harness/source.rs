//! The gate's sources of rows, and one checked pass over any of them.

use std::io;
use std::path::PathBuf;

use bin_float::NanPolicy;

use super::generator::{self, Generator};
use crate::engine::{self, Engine, Input, Observer, Selection};
use crate::manifest::{self, Manifest, PinnedFile, Tier};
use crate::{Diagnostic, Family, ReadOptions, RowName, TestFloatSpec, Verdict, external};

/// A file, an archive or one run of the generator.
pub struct Source {
    /// The name under which its rows are totalled.
    pub corpus: String,
    pub groups: Vec<Group>,
    origin: Origin,
}

/// The rows of a source that share a name: a file or member, or one operation of a mixed file.
pub struct Group {
    /// Its tests' name, before the colon.
    pub name: String,
    pub rows: u64,
    /// The name that the reader gives it.
    family: String,
}

enum Origin {
    Stored {
        path: PathBuf,
        pin: PinnedFile,
        options: ReadOptions,
    },
    Generated(Generator, TestFloatSpec),
    /// An external file that is not on this machine, and how to get it.
    Absent(String),
}

/// What a pass over a source reads, by index into its groups.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    Groups(&'a [usize]),
    Row { group: usize, line: u64 },
}

/// Takes each row's group, line and verdict.
pub type OnRow<'a> = &'a mut dyn FnMut(usize, u64, &Verdict);

impl Source {
    /// Has its TestFloat rows compare NaNs by this policy.
    pub fn set_nan_policy(&mut self, policy: Option<NanPolicy>) {
        match &mut self.origin {
            Origin::Stored { options, .. } => options.nan_policy = policy,
            Origin::Generated(_, spec) => *spec = spec.with_nan_policy(policy),
            Origin::Absent(_) => {}
        }
    }

    /// The gate and external files of `manifest`.
    pub fn listed(manifest: &Manifest) -> Result<Vec<Self>, Diagnostic> {
        let tiers = [Tier::Gate, Tier::External];
        manifest.check_names(&tiers)?;
        let sources = manifest.files(&tiers).map(|(corpus, pin)| Self {
            corpus: corpus.name.clone(),
            groups: Vec::from_iter(pin.rows.iter().map(|(family, &rows)| Group {
                name: manifest::test_name(corpus.prefix.as_deref(), family),
                rows,
                family: family.clone(),
            })),
            origin: match external::locate(manifest, pin) {
                Ok(path) => Origin::Stored {
                    path,
                    pin: pin.clone(),
                    options: corpus.read_options(),
                },
                Err(remedy) => Origin::Absent(remedy),
            },
        });
        Ok(sources.collect())
    }

    /// One run of `generator` for each function and mode.
    pub fn generated(generator: &Generator) -> Vec<Self> {
        let source = |spec| {
            let family = Family::TestFloat(spec).to_string();
            let name = manifest::test_name(Some(generator::PREFIX), &family);
            Self {
                corpus: generator.corpus(),
                groups: vec![Group {
                    name,
                    rows: generator.rows(&spec),
                    family,
                }],
                origin: Origin::Generated(generator.clone(), spec),
            }
        };
        generator::matrix().into_iter().map(source).collect()
    }

    /// How to get it, if it is absent.
    pub fn absence(&self) -> Option<&str> {
        match &self.origin {
            Origin::Absent(remedy) => Some(remedy),
            _ => None,
        }
    }

    /// Judges the wanted rows in one pass.
    ///
    /// It is an error, whatever `on_row` has been told, if the source is not whole: if its digest
    /// or the size of a wanted group is not the pinned one, if a line is malformed, or if the
    /// generator dies.
    pub fn scan(&self, engine: Engine, wanted: Wanted, on_row: OnRow) -> Result<(), String> {
        let mut pass = Pass {
            groups: &self.groups,
            wanted,
            on_row,
            counts: vec![0; self.groups.len()],
            members_selected: 0,
            latest: None,
            fault: None,
        };
        match &self.origin {
            Origin::Absent(remedy) => Err(remedy.clone()),
            Origin::Stored { path, pin, options } => {
                let in_file = |cause| Diagnostic::of_file(path, cause).to_string();
                pin.check_file(path).map_err(|fault| fault.to_string())?;
                pass.read(engine, Input::path(path).with_options(options.clone()));
                pass.finish(|group, found| pin.check_rows(&group.family, found).map_err(in_file))
            }
            Origin::Generated(generator, spec) => {
                let name = format!("{spec}.testfloat");
                let options = ReadOptions {
                    nan_policy: spec.nan_policy(),
                    ..ReadOptions::default()
                };
                let input = |rows| Input::reader(name, rows).with_options(options);
                generator.stream(spec, |rows| pass.read(engine, input(rows)))?;
                pass.finish(|&Group { rows, .. }, found| match found.cmp(&rows) {
                    std::cmp::Ordering::Less => Err(format!(
                        "testfloat_gen stopped after {found} of {rows} rows"
                    )),
                    std::cmp::Ordering::Equal => Ok(()),
                    std::cmp::Ordering::Greater => Err(format!(
                        "testfloat_gen wrote more than TestFloat 3e's {rows} rows"
                    )),
                })
            }
        }
    }
}

/// The state of one pass.
struct Pass<'a> {
    groups: &'a [Group],
    wanted: Wanted<'a>,
    on_row: &'a mut (dyn FnMut(usize, u64, &Verdict) + 'a),
    counts: Vec<u64>,
    members_selected: usize,
    /// The last row's family and, if that is wanted, its group: rows come in long runs of one.
    latest: Option<(Family, Option<usize>)>,
    fault: Option<String>,
}

/// Ends a pass before the end of its input.
fn stop() -> io::Result<()> {
    Err(io::Error::other("the pass is over"))
}

impl Pass<'_> {
    /// Returns whether `input` was read to its end.
    fn read(&mut self, engine: Engine, input: Input) -> bool {
        engine.with_every_verdict(true).run([input], self).is_ok()
    }

    fn finish(self, check_size: impl Fn(&Group, u64) -> Result<(), String>) -> Result<(), String> {
        match (self.fault, self.wanted) {
            (Some(fault), _) => Err(fault),
            (None, Wanted::Row { .. }) => Ok(()),
            (None, Wanted::Groups(groups)) => groups
                .iter()
                .try_for_each(|&group| check_size(&self.groups[group], self.counts[group])),
        }
    }

    fn wanted_groups(&self) -> &[usize] {
        match &self.wanted {
            Wanted::Groups(groups) => groups,
            Wanted::Row { group, .. } => std::slice::from_ref(group),
        }
    }

    /// The group of `family`, if it is wanted. A family that the manifest lacks is a fault.
    fn wanted_group(&mut self, source: &engine::Source, family: &Family) -> Option<usize> {
        let family = family.to_string();
        let group = self.groups.iter().position(|group| group.family == family);
        if group.is_none() {
            self.fault = Some(format!(
                "{source}: the manifest lacks `{family}`; run `binfloat pin MANIFEST`"
            ));
        }
        group.filter(|group| self.wanted_groups().contains(group))
    }
}

impl Observer for Pass<'_> {
    fn select(&mut self, source: &engine::Source) -> Selection {
        // A TestFloat member is one group, known by its name, so the others need no reading.
        if let Some(Ok(spec)) = source.member.as_deref().map(TestFloatSpec::from_file_name) {
            let wanted = self.wanted_groups().len();
            if self.members_selected == wanted && wanted < self.groups.len() {
                return Selection::Stop;
            }
            if self
                .wanted_group(source, &Family::TestFloat(spec))
                .is_none()
            {
                return Selection::Skip;
            }
            self.members_selected += 1;
        }
        match self.wanted {
            Wanted::Groups(_) => Selection::All,
            Wanted::Row { line, .. } => Selection::Lines([line].into()),
        }
    }

    fn row(&mut self, source: &engine::Source, name: RowName, verdict: &Verdict) -> io::Result<()> {
        if (self.latest.as_ref()).is_none_or(|(family, _)| *family != name.family) {
            let group = self.wanted_group(source, &name.family);
            self.latest = Some((name.family, group));
        }
        let Some((_, Some(group))) = self.latest else {
            return Ok(());
        };
        (self.on_row)(group, name.line, verdict);
        self.counts[group] += 1;
        let overran = self.counts[group] > self.groups[group].rows;
        if overran || matches!(self.wanted, Wanted::Row { .. }) {
            stop()
        } else {
            Ok(())
        }
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        // That the line asked for holds no row is an answer, not a fault of the source.
        if matches!(self.wanted, Wanted::Row { line, .. } if diagnostic.line == Some(line)) {
            return Ok(());
        }
        self.fault = Some(diagnostic.to_string());
        stop()
    }
}
