//! `binfloat check`, run as a user runs it.

#[cfg(target_os = "linux")]
mod faults;
#[cfg(target_os = "linux")]
mod limits;
mod pin;
mod released;
mod reports;

use std::{
    fs::{self, File},
    io::{self, Write},
    process::{Command, Stdio},
};

use tempfile::TempDir;

const RIGHT: &str = "3C00 3C00 4000 00\n";
const WRONG: &str = "3C00 3C00 4001 01\n";

/// A folder to run in.
struct Folder(TempDir);

#[derive(Debug, PartialEq)]
struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// A line, as a shell would split it.
    fn command(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap();
        assert_eq!(words[0], "binfloat");
        let mut command = Command::new(env!("CARGO_BIN_EXE_binfloat"));
        command.args(&words[1..]).current_dir(&self.0);
        command
    }

    fn run_with(&self, line: &str, stdin: impl Into<Stdio>, stdout: impl Into<Stdio>) -> Outcome {
        Outcome::of(self.command(line).stdin(stdin).stdout(stdout))
    }

    fn run(&self, line: &str) -> Outcome {
        self.run_with(line, Stdio::null(), Stdio::piped())
    }

    /// Runs a script in bash.
    #[cfg(target_os = "linux")]
    fn shell(&self, script: &str) -> Outcome {
        let script = format!("binfloat() {{ \"$0\" \"$@\"; }}; {script}");
        let mut shell = Command::new("bash");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_binfloat")]);
        Outcome::of(shell.current_dir(&self.0))
    }
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    fn assert_refused(&self, cause: &str) {
        assert!(self.status == 2 && self.stderr.contains(cause), "{self:?}");
    }
}

fn outcome(status: i32, stdout: &str, stderr: &str) -> Outcome {
    Outcome {
        status,
        stdout: stdout.into(),
        stderr: stderr.into(),
    }
}

#[test]
fn a_folder_of_mixed_formats_passes() {
    let folder = Folder::with(&[
        ("rows/f16_add.testfloat", RIGHT),
        ("rows/mpfr/sqrt", "53 53 n 0x1p2 0x1p1"),
        ("rows/mpfr/powers.txt", "11 n 3 -1 0 3 6c0 -9 0 0"),
        ("rows/README.md", "Some rows."),
        ("rows/.git/config", "[core]"),
    ]);
    assert_eq!(
        folder.run("binfloat check rows"),
        outcome(0, "3 passed, 0 failed\n", "")
    );
}

#[test]
fn a_nan_policy_compares_the_bits_of_nans() {
    let folder = Folder::with(&[("f16_sqrt.txt", "BC00 FE00 10\n")]);
    let check = |options| folder.run(&format!("binfloat check f16_sqrt.txt {options}"));
    assert_eq!(check("").status, 0);
    assert_eq!(check("--nan-policy x86-sse").status, 0);
    assert_eq!(check("--nan-policy mips").status, 2);
    let on_arm = check("--nan-policy arm");
    assert_eq!(on_arm.status, 1);
    assert!(
        on_arm
            .stdout
            .contains("f16_sqrt.txt --nan-policy arm --line 1")
    );
}

#[test]
fn a_nan_policy_compares_the_integers_of_invalid_conversions() {
    let folder = Folder::with(&[("f32_to_i32", "7FC00000 12345678 10\n7FC00000 7FFFFFFF 10\n")]);
    assert_eq!(folder.run("binfloat check f32_to_i32").status, 0);
    let on_risc_v = folder.run("binfloat check f32_to_i32 --nan-policy risc-v");
    assert!(on_risc_v.stdout.ends_with("--line 1\n1 passed, 1 failed\n"));
}

#[test]
fn a_failing_row_is_shown_in_full() {
    let folder = Folder::with(&[("f16_add.txt", &[RIGHT, WRONG].concat())]);
    let expected = "\
FAILED testfloat::f16_add_rnear_even_after:2
  operation: f16_add_rnear_even_after
  operands:  3C00 (0x1p0), 3C00 (0x1p0)
  expected:  4001 (0x401p-9), flags: inexact
  actual:    4000 (0x1p1), flags: none
  rerun:     binfloat check f16_add.txt --line 2
1 passed, 1 failed
";
    assert_eq!(
        folder.run("binfloat check f16_add.txt"),
        outcome(1, expected, "")
    );
}

#[test]
fn the_rerun_command_runs_that_row_alone() {
    let rows = "3C00 3C00 00\n3E00 3C00 00\n3C00 3C00 00\n";
    let folder = Folder::with(&[("-it's $HOME; a file", rows)]);
    let mut archive = tar::Builder::new(File::create(folder.0.path().join("a.tar")).unwrap());
    for member in ["-one `two`", "other/-one `two`"] {
        archive
            .append_path_with_name(folder.0.path().join("-it's $HOME; a file"), member)
            .unwrap();
    }
    archive.finish().unwrap();
    let options = "--function f16_roundToInt --rounding minMag --tininess before --exact";
    for file in ["\"-it's $HOME; a file\"", "a.tar"] {
        let first = folder
            .run(&format!("binfloat check {options} -- {file}"))
            .stdout;
        let failure: Vec<_> = first.lines().take(6).collect();
        assert_eq!(
            failure[0],
            "FAILED testfloat::f16_roundToInt_rminMag_before_exact:2"
        );
        let again = folder.run(failure[5].strip_prefix("  rerun:").unwrap());
        assert_eq!(
            again,
            outcome(1, &(failure.join("\n") + "\n0 passed, 1 failed\n"), "")
        );
    }
}

#[test]
fn standard_input_takes_its_spec_from_the_options() {
    let folder = Folder::with(&[]);
    for (rounding, status) in [
        ("rmax", 0),
        ("-rmax", 0),
        ("TowardPositive", 0),
        ("rmin", 1),
    ] {
        let (reader, mut writer) = io::pipe().unwrap();
        writer.write_all(b"3C00 0001 3C01 01\n").unwrap();
        drop(writer);
        let line = format!("binfloat check - --function f16_add --rounding {rounding}");
        assert_eq!(
            folder.run_with(&line, reader, Stdio::piped()).status,
            status
        );
    }
}

#[test]
fn shards_split_the_rows() {
    let folder = Folder::with(&[("f16_add", &[RIGHT, "# Not a row.\n", WRONG, RIGHT].concat())]);
    assert_eq!(
        folder.run("binfloat check f16_add --shard 0/2"),
        outcome(0, "2 passed, 0 failed\n", "")
    );
    assert!(
        folder
            .run("binfloat check f16_add --shard 1/2")
            .stdout
            .ends_with("\n0 passed, 1 failed\n")
    );
}

#[test]
fn bad_input_outranks_a_failure_and_the_run_goes_on() {
    let folder = Folder::with(&[("f16_add", &["3C00 3C00 400 00\n", WRONG, RIGHT].concat())]);
    let Outcome {
        status,
        stdout,
        stderr,
    } = folder.run("binfloat check absent f16_add");
    assert_eq!(status, 2);
    assert!(stdout.ends_with("\n1 passed, 1 failed\n"));
    assert!(stderr.starts_with("absent: "));
    assert!(stderr.ends_with("\nf16_add:1: expected a result of 4 hex digits, found `400`\n"));
}

#[test]
fn bad_usage_names_its_cause() {
    let folder = Folder::with(&[
        ("f16_add", RIGHT),
        ("rows", RIGHT),
        ("bare/README", ""),
        ("f16_add.xz", RIGHT),
    ]);
    for (arguments, cause) in [
        ("", "FILE"),
        ("f16_add --shard 2/2", "from 0 to N - 1"),
        ("f16_add --rounding sideways", "expected a rounding"),
        ("f16_add --function f16_frob", "f16_frob"),
        ("f16_add --member other", "no archive member is named"),
        ("f16_add --line 2", "f16_add:2: no row is on this line"),
        ("f16_add.xz", "xz data"),
        ("rows", "--function"),
        ("bare", "bare: the folder has no row files"),
        ("-", "-: the file has no rows"),
    ] {
        (folder.run(&format!("binfloat check {arguments}"))).assert_refused(cause);
    }
}
