//! The smoke rows, built into a WebAssembly module that `run.mjs` runs under Node.

use std::ffi::{CString, c_char};
use std::fmt::Write;

use bin_float::BinFloat;
use corpus_tests::{BinFloatSubject, ReadOptions, Summary, Verdict, read_rows};
use include_dir::{Dir, DirEntry, include_dir};

static FOLDERS: [Dir; 2] = [
    include_dir!("$CARGO_MANIFEST_DIR/../../testdata/bin_float/smoke"),
    include_dir!("$CARGO_MANIFEST_DIR/../cli/survey"),
];

/// Judges every row, and returns the failures and then the summary as a C string.
// Exporting a name is unsafe only if another symbol has it, and the module has no other.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn judge_smoke_rows() -> *const c_char {
    let (mut report, mut summary) = (String::new(), Summary::default());
    decimal_text_survives();
    for folder in &FOLDERS {
        judge(folder, &mut report, &mut summary);
    }
    CString::new(format!("{report}{summary}"))
        .expect("rows hold no NUL")
        .into_raw()
}

/// Rows hold no printing, and other libraries have panicked on it with 32-bit words.
fn decimal_text_survives() {
    let long = format!("0.{}", "1234567".repeat(500));
    for (text, printed) in [("1.0", "1"), (&long, &long)] {
        assert_eq!(
            text.parse::<BinFloat>().expect("a number").to_string(),
            printed
        );
    }
}

fn judge(folder: &Dir, report: &mut String, summary: &mut Summary) {
    for entry in folder.entries() {
        let file = match entry {
            DirEntry::File(file) => file,
            DirEntry::Dir(inner) => {
                judge(inner, report, summary);
                continue;
            }
        };
        let path = file.path().to_string_lossy();
        let rows = read_rows(&path, file.contents(), &ReadOptions::default());
        for row in rows.expect("the smoke files are well formed") {
            let verdict = row.row.judge(&BinFloatSubject);
            summary.record(&verdict);
            if let Verdict::Failed(failure) = verdict {
                let name = format!("{path}:{}", row.line);
                writeln!(report, "{}", failure.report(name, "tools/wasm/run")).expect("a string");
            }
        }
    }
}
