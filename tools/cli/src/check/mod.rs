//! `binfloat check`: judges `bin_float` on files of rows.

mod junit;
mod report;

use std::{
    io::{self, Write},
    num::NonZeroU64,
    path::{Path, PathBuf},
};

use bin_float::{BinaryRoundingMode, NanPolicy, Tininess};
use corpus_tests::{
    BinFloatSubject, Diagnostic, Family, ReadOptions, RowFormat, RowName, Shard, Summary, Verdict,
    engine::{Engine, Observer, Selection, Source, shell_word},
    parse_rounding, parse_tininess,
};

use crate::{
    inputs::Inputs,
    output::{Destination, Outputs, printable},
    progress::Progress,
    run::{Kind, Run},
    status::{MOST_DIAGNOSTICS, Refusal, Status, complain},
    threads::Threads,
};
pub use report::Report;
use report::{FailedRow, FileTotal, Listed};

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

    /// Compare NaNs and the integers of invalid conversions in TestFloat rows, as this processor
    /// gives them: x86-sse, x87, arm or risc-v [default: any quiet NaN or integer will do]
    #[arg(long, value_name = "POLICY")]
    nan_policy: Option<NanPolicy>,

    /// Check only the rows whose index in their file, from 0, is I modulo N
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,

    /// Check only the member with this path in an archive
    #[arg(long, value_name = "NAME")]
    member: Option<String>,

    /// Check only the row on this line; may be repeated
    #[arg(long, value_name = "LINE")]
    line: Vec<NonZeroU64>,

    /// Skip detection: testfloat, mpfr-data, mpfr-pow, mpfr-elementary, hard-cases or decimal
    #[arg(long, value_name = "FORMAT")]
    row_format: Option<RowFormat>,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    to: Destination,

    /// Also write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Arguments {
    fn read_options(&self) -> ReadOptions {
        ReadOptions {
            format: self.row_format,
            function: self.function.clone(),
            rounding: self.rounding,
            tininess: self.tininess,
            exact: self.exact,
            nan_policy: self.nan_policy,
        }
    }

    /// The options with a value that say what rows mean, as a command line would give them.
    fn meaning(&self) -> [(&str, Option<String>); 5] {
        [
            (
                "row-format",
                self.row_format.map(|format| format.to_string()),
            ),
            ("function", self.function.clone()),
            ("rounding", self.rounding.map(|mode| format!("{mode:?}"))),
            ("tininess", self.tininess.map(|rule| format!("{rule:?}"))),
            (
                "nan-policy",
                self.nan_policy.map(|policy| policy.to_string()),
            ),
        ]
    }

    /// What tells this run from others.
    fn identity(&self, inputs: &Inputs) -> Run {
        let lines = Vec::from_iter(self.line.iter().map(NonZeroU64::to_string));
        let options = self.meaning().into_iter().chain([
            ("exact", self.exact.then(|| "true".into())),
            ("member", self.member.clone()),
            ("line", (!lines.is_empty()).then(|| lines.join(","))),
        ]);
        Run::new(Kind::Check, self.shard, options, inputs.digests())
    }

    /// The shell command that checks one row again.
    fn rerun_command(&self, source: &Source, name: &RowName) -> String {
        let path = &source.path;
        let looks_like_option = path.to_string_lossy().starts_with('-') && path != Path::new("-");
        let folder = Path::new(if looks_like_option { "." } else { "" });
        let mut words = vec![folder.join(path).into_os_string()];
        let options = [("member", source.member.clone())]
            .into_iter()
            .chain(self.meaning());
        for (option, value) in options.chain([("line", Some(name.line.to_string()))]) {
            match value {
                Some(value) if value.starts_with('-') => {
                    words.push(format!("--{option}={value}").into())
                }
                Some(value) => words.extend([format!("--{option}").into(), value.into()]),
                None => {}
            }
        }
        if self.exact && matches!(name.family, Family::TestFloat(_)) {
            words.push("--exact".into());
        }
        let words = Vec::from_iter(words.iter().map(shell_word));
        format!("binfloat check {}", words.join(" "))
    }
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let inputs = Inputs::new(&arguments.files, arguments.to.json);
    let mut printer = Printer {
        arguments,
        outputs: (arguments.to).open(arguments.junit.as_deref(), &arguments.files)?,
        progress: Progress::new(|| inputs.stored_size()),
        report: Report::default(),
        listed: Listed::default(),
        selected_any: false,
    };
    let judged = Engine::new(&BinFloatSubject)
        .with_shard(arguments.shard)
        .with_threads(arguments.threads.count())
        .run(inputs.open(arguments.read_options()), &mut printer);
    if printer.is_unheard() {
        // Only a failed row is printed this early.
        return Ok(printer.report.status().max(Status::RowFailed));
    }
    printer.report.total = judged?;
    if let Some(member) = arguments.member.as_ref().filter(|_| !printer.selected_any) {
        let cause = format_args!("no archive member is named {member:?}");
        printer.diagnostic(&Diagnostic::new("binfloat", None, cause))?;
        printer.report.total.diagnostics += 1;
    }
    drop(printer.progress);
    let run = arguments.identity(&inputs);
    Ok((printer.report).finish(printer.listed.rows, &run, printer.outputs)?)
}

/// Fills in a report, and prints failures and diagnostics as they come.
struct Printer<'a> {
    arguments: &'a Arguments,
    outputs: Outputs,
    progress: Progress,
    report: Report,
    listed: Listed,
    selected_any: bool,
}

impl Printer<'_> {
    /// Whether nobody is left to read any result.
    fn is_unheard(&self) -> bool {
        self.outputs.result.is_closed() && self.outputs.extra.is_none()
    }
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
        if !self.listed.has_room() {
            return Ok(());
        }
        self.listed.add(failure);
        let row = FailedRow {
            name: name.to_string(),
            file: self.report.files.len(),
            line: name.line,
            failure: (**failure).clone(),
            rerun: self.arguments.rerun_command(source, &name),
        };
        let Outputs {
            json,
            result,
            extra,
        } = &mut self.outputs;
        if !*json {
            (self.progress)
                .suspend(|| writeln!(result, "{}", row.text()).and_then(|()| result.flush()))?;
        }
        if *json || extra.is_some() {
            self.report.failures.push(row);
        }
        match self.is_unheard() {
            true => Err(io::ErrorKind::BrokenPipe.into()),
            false => Ok(()),
        }
    }

    fn finished(&mut self, source: &Source, total: Summary) -> io::Result<()> {
        let name = source.to_string();
        self.report.files.push(FileTotal { name, total });
        Ok(())
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        if self.report.errors.len() < MOST_DIAGNOSTICS {
            self.report.errors.push(diagnostic.to_string());
            self.progress.suspend(|| complain(printable(diagnostic)));
        }
        Ok(())
    }

    fn progress(&mut self, stored_bytes_read: u64, so_far: Summary) {
        self.progress.update(stored_bytes_read, so_far);
    }
}
