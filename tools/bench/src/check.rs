//! `binfloat check` against `testfloat_ver`, each a whole process reading the same file.

use std::env;
use std::fs::File;
use std::process::Command;

use crate::report::Report;
use crate::timing::race;

const FUNCTIONS: [&str; 3] = ["f32_mul", "f64_add", "f128_div"];
const ROWS: usize = 2_000_000;
const TARGET: f64 = 4.0;

pub fn run(report: &mut Report) {
    for function in FUNCTIONS {
        let name = format!("check/{function}");
        if !report.selects(&name) {
            continue;
        }
        let own_path = env::current_exe().expect("the benchmark's own path");
        let binfloat = own_path.with_file_name("binfloat");
        let programs = [
            binfloat.as_os_str(),
            "testfloat_gen".as_ref(),
            "testfloat_ver".as_ref(),
        ];
        if let Some(missing) = programs
            .iter()
            .find(|program| which::which(program).is_err())
        {
            eprintln!("{name} not run: {} was not found", missing.display());
            continue;
        }
        report.cell(&name, Some(TARGET), || {
            let folder = tempfile::tempdir().expect("a temporary folder");
            let path = folder
                .path()
                .join(format!("{function}_rnear_even_after.testfloat"));
            let options = ["-rnear_even", "-tininessafter", function];
            let file = File::create(&path).expect("a temporary file");
            succeed(
                Command::new("testfloat_gen")
                    .args(["-n", &ROWS.to_string()])
                    .args(options)
                    .stdout(file),
            );
            race(
                ROWS,
                || {
                    let printed = succeed(Command::new(&binfloat).arg("check").arg(&path));
                    assert_eq!(
                        printed.lines().last(),
                        Some(&*format!("{ROWS} passed, 0 failed"))
                    );
                },
                || {
                    let file = File::open(&path).expect("the file just written");
                    succeed(Command::new("testfloat_ver").args(options).stdin(file));
                },
            )
        });
    }
}

/// Runs a command that must succeed, and returns what it printed.
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().expect("the program was just found");
    assert!(output.status.success(), "{command:?} failed: {output:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}
