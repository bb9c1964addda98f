//! `binfloat check`: judges `bin_float` on files of rows.

mod junit;
mod report;

use std::{
    io::{self, Write},
    num::{NonZeroU64, NonZeroUsize},
    path::{Path, PathBuf},
};

use bin_float::{BinaryRoundingMode, NanPolicy, Tininess};
use corpus_tests::{
    BinFloatSubject, Diagnostic, Family, ReadOptions, RowFormat, RowName, Shard, Summary, Verdict,
    engine::{Engine, Input, Observer, Selection, Source},
    parse_rounding, parse_tininess,
};

use crate::{
    merge::Destination,
    output::Output,
    progress::Progress,
    run::{Kind, Run},
    status::{Status, complain},
};
use report::{FailedRow, FileTotal, MOST_FAILURES, Report};

/// Checks bin_float against TestFloat rows, MPFR rows, hard cases and decimal strings.
///
/// The row format is detected. What the options omit comes from each file's name, such as
/// f64_add_rmin_before.testfloat. The last line is "N passed, M failed".
#[derive(clap::Args)]
pub struct Arguments {
    /// Plain files, .xz, .tar.xz, folders, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The function of TestFloat rows (f64_mulAdd), or of mpfr-data rows or hard cases (sin)
    #[arg(long, value_name = "F")]
    function: Option<String>,

    /// The rounding of TestFloat rows: rnear_even, rnear_maxMag, rminMag, rmin, rmax, rodd, or a
    /// name such as toward-zero
    #[arg(long, value_name = "R", value_parser = parse_rounding, allow_hyphen_values = true)]
    rounding: Option<BinaryRoundingMode>,

    /// When TestFloat rows detect tininess: before or after rounding
    #[arg(long, value_name = "T", value_parser = parse_tininess, allow_hyphen_values = true)]
    tininess: Option<Tininess>,

    /// Rounding to an integer raises inexact in TestFloat rows
    #[arg(long)]
    exact: bool,

    /// Compare the bits of NaNs in TestFloat rows, as this processor gives them: x86-sse, x87, arm
    /// or risc-v [default: any quiet NaN will do]
    #[arg(long, value_name = "POLICY")]
    nan_policy: Option<NanPolicy>,

    /// Check only the rows whose index in their file, from 0, is I modulo N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Check only the member with this path in an archive
    #[arg(long, value_name = "NAME")]
    member: Option<String>,

    /// Check only the row on this line; may be repeated
    #[arg(long, value_name = "LINE")]
    line: Vec<NonZeroU64>,

    /// Skip detection: testfloat, mpfr-data, mpfr-pow, mpfr-elementary, hard-cases or decimal
    #[arg(long, value_name = "FORMAT")]
    row_format: Option<RowFormat>,

    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Write the result as JSON, which `binfloat merge` reads
    #[arg(long)]
    json: bool,

    /// Write the result to this file rather than to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Also write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Arguments {
    fn inputs(&self) -> impl Iterator<Item = Input<'static>> {
        self.files.iter().map(|file| {
            Input::path(file).with_options(ReadOptions {
                format: self.row_format,
                function: self.function.clone(),
                rounding: self.rounding,
                tininess: self.tininess,
                exact: self.exact,
                nan_policy: self.nan_policy,
            })
        })
    }

    /// What tells this run from others.
    fn identity(&self) -> Run {
        let lines = Vec::from_iter(self.line.iter().map(NonZeroU64::to_string));
        let options = [
            ("function", self.function.clone()),
            ("rounding", self.rounding.map(|mode| format!("{mode:?}"))),
            ("tininess", self.tininess.map(|rule| format!("{rule:?}"))),
            ("exact", self.exact.then(|| "true".into())),
            (
                "nan-policy",
                self.nan_policy.map(|policy| policy.to_string()),
            ),
            ("member", self.member.clone()),
            ("line", (!lines.is_empty()).then(|| lines.join(","))),
            (
                "row-format",
                self.row_format.map(|format| format.to_string()),
            ),
        ];
        let run = Run::new(Kind::Check, self.shard.unwrap_or(Shard::WHOLE)).inputs(&self.files);
        let given = options
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?)));
        given.fold(run, |run, (name, value)| run.option(name, value))
    }

    /// The shell command that checks one row again.
    fn rerun_command(&self, source: &Source, name: &RowName) -> String {
        let path = source.path.to_string_lossy();
        let looks_like_option = path.starts_with('-') && source.path != Path::new("-");
        let mut words = vec![format!(
            "{}{path}",
            if looks_like_option { "./" } else { "" }
        )];
        let mut add = |option: &str, value: Option<String>| match value {
            Some(value) if value.starts_with('-') => words.push(format!("{option}={value}")),
            Some(value) => words.extend([option.into(), value]),
            None => {}
        };
        add("--member", source.member.clone());
        add(
            "--row-format",
            self.row_format.map(|format| format.to_string()),
        );
        add("--function", self.function.clone());
        add("--rounding", self.rounding.map(|mode| format!("{mode:?}")));
        add("--tininess", self.tininess.map(|rule| format!("{rule:?}")));
        add(
            "--nan-policy",
            self.nan_policy.map(|policy| policy.to_string()),
        );
        add("--line", Some(name.line.to_string()));
        if self.exact && matches!(name.family, Family::TestFloat(_)) {
            words.push("--exact".into());
        }
        let quoter = shlex::Quoter::new().allow_nul(true);
        let words = quoter.join(words.iter().map(String::as_str));
        format!(
            "binfloat check {}",
            words.expect("only a NUL byte is refused")
        )
    }
}

pub fn run(arguments: &Arguments) -> Status {
    let mut report = Report::default();
    let written = check(arguments, &mut report);
    report.status().after_writing(written)
}

/// Writes the result of the run whose shards these are.
pub fn merge(run: &Run, shards: Vec<Report>, to: &Destination) -> io::Result<Status> {
    let mut shards = shards.into_iter();
    let first = shards.next().unwrap_or_default();
    let Some(report) = shards.try_fold(first, Report::join) else {
        complain("binfloat: the shards are not of one run: they did not read the same rows");
        return Ok(Status::BadInput);
    };
    report.errors.iter().for_each(complain);
    let mut out = Output::create(to.output.as_deref())?;
    write_junit(&report, Output::optional(to.junit.as_deref())?)?;
    let written = if to.json {
        run.write(&report, &mut out)
    } else {
        report.write_text(&mut out)
    };
    Ok(report
        .status()
        .after_writing(written.and_then(|()| out.commit())))
}

fn write_junit(report: &Report, out: Option<Output>) -> io::Result<()> {
    out.map_or(Ok(()), |mut out| {
        junit::write(report, &mut out)?;
        out.commit()
    })
}

fn check(arguments: &Arguments, report: &mut Report) -> io::Result<()> {
    let mut out = Output::create(arguments.output.as_deref())?;
    let junit = Output::optional(arguments.junit.as_deref())?;
    let mut engine =
        Engine::new(&BinFloatSubject).with_shard(arguments.shard.unwrap_or(Shard::WHOLE));
    if let Some(threads) = arguments
        .threads
        .and_then(|count| NonZeroUsize::new(count.into()))
    {
        engine = engine.with_threads(threads);
    }
    let mut printer = Printer {
        arguments,
        progress: Progress::new(|| arguments.inputs().map(|input| input.stored_size()).sum()),
        text: (!arguments.json).then_some(&mut out),
        report,
        selected_any: false,
    };
    let mut total = engine.run(arguments.inputs(), &mut printer)?;
    if let Some(member) = arguments.member.as_ref().filter(|_| !printer.selected_any) {
        let cause = format_args!("no archive member is named {member:?}");
        printer.diagnostic(&Diagnostic::new("binfloat", None, cause))?;
        total.diagnostics += 1;
    }
    drop(printer);
    report.total = total;
    write_junit(report, junit)?;
    if arguments.json {
        arguments.identity().write(report, &mut out)?;
    } else {
        writeln!(out, "{total}")?;
    }
    out.commit()
}

/// Fills in a report, and prints failures and diagnostics as they come.
struct Printer<'a> {
    arguments: &'a Arguments,
    progress: Progress,
    /// Where failures go, unless the result is JSON.
    text: Option<&'a mut Output>,
    report: &'a mut Report,
    selected_any: bool,
}

impl Observer for Printer<'_> {
    fn select(&mut self, source: &Source) -> Selection {
        let Arguments { member, line, .. } = self.arguments;
        if member.is_some() && source.member != *member {
            return Selection::Skip;
        }
        self.selected_any = true;
        if line.is_empty() {
            Selection::All
        } else {
            Selection::Lines(line.iter().map(|line| line.get()).collect())
        }
    }

    fn row(&mut self, source: &Source, name: RowName, verdict: &Verdict) -> io::Result<()> {
        let Verdict::Failed(failure) = verdict else {
            return Ok(());
        };
        self.report.total.failed += 1;
        let row = FailedRow {
            name: name.to_string(),
            file: self.report.files.len(),
            line: name.line,
            failure: (**failure).clone(),
            rerun: self.arguments.rerun_command(source, &name),
        };
        if let Some(out) = &mut self.text {
            self.progress
                .suspend(|| writeln!(out, "{}", row.text()).and_then(|()| out.flush()))?;
        }
        let is_stored = self.arguments.json || self.arguments.junit.is_some();
        if is_stored && self.report.failures.len() < MOST_FAILURES {
            self.report.failures.push(row);
        }
        Ok(())
    }

    fn finished(&mut self, source: &Source, total: Summary) -> io::Result<()> {
        let name = source.to_string();
        self.report.files.push(FileTotal { name, total });
        Ok(())
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        self.report.errors.push(diagnostic.to_string());
        self.progress.suspend(|| complain(diagnostic));
        Ok(())
    }

    fn progress(&mut self, stored_bytes_read: u64, so_far: Summary) {
        self.progress.update(stored_bytes_read, so_far);
    }
}
