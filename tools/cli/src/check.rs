//! `binfloat check`: judges `bin_float` on files of rows.

use std::{
    io::{self, Write},
    num::{NonZeroU64, NonZeroUsize},
    path::{Path, PathBuf},
};

use bin_float::{BinaryRoundingMode, Tininess};
use corpus_tests::{
    BinFloatSubject, Diagnostic, Family, ReadOptions, RowFormat, RowName, Shard, Summary, Verdict,
    engine::{Engine, Input, Observer, Selection, Source},
    parse_rounding, parse_tininess,
};

use crate::{
    progress::Progress,
    status::{Status, complain},
};

/// Checks bin_float against TestFloat rows, MPFR rows and hard cases.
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

    /// Check only the rows whose index in their file, from 0, is I modulo N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Check only the member with this path in an archive
    #[arg(long, value_name = "NAME")]
    member: Option<String>,

    /// Check only the row on this line; may be repeated
    #[arg(long, value_name = "LINE")]
    line: Vec<NonZeroU64>,

    /// Skip detection: testfloat, mpfr-data, mpfr-pow, mpfr-elementary or hard-cases
    #[arg(long, value_name = "FORMAT")]
    row_format: Option<RowFormat>,

    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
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
            })
        })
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
        status: Status::AllWell,
        selected_any: false,
    };
    let summary = engine.run(arguments.inputs(), &mut printer);
    let Printer {
        progress,
        mut status,
        selected_any,
        ..
    } = printer;
    drop(progress);
    if let Some(member) = arguments.member.as_ref().filter(|_| !selected_any) {
        complain(format_args!(
            "binfloat: no archive member is named {member:?}"
        ));
        status = Status::BadInput;
    }
    status.after_writing(summary.and_then(|summary| writeln!(io::stdout(), "{summary}")))
}

/// Prints failures and diagnostics as they come.
struct Printer<'a> {
    arguments: &'a Arguments,
    progress: Progress,
    status: Status,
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
        self.status = self.status.max(Status::RowFailed);
        let report = failure.report(&name, self.arguments.rerun_command(source, &name)) + "\n";
        self.progress
            .suspend(|| io::stdout().write_all(report.as_bytes()))
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        self.status = Status::BadInput;
        self.progress.suspend(|| complain(diagnostic));
        Ok(())
    }

    fn progress(&mut self, stored_bytes_read: u64, so_far: Summary) {
        self.progress.update(stored_bytes_read, so_far);
    }
}
