//! A scratch folder with a manifest, and the programs run in it.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use corpus_tests::manifest::{Manifest, PinnedFile};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const TESTDATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../testdata/bin_float");

pub struct Project(TempDir);

impl Project {
    /// A gate corpus, `mine`, of one freshly pinned file.
    pub fn new(name: &str, content: impl AsRef<[u8]>) -> Self {
        let project = Self(TempDir::new().unwrap());
        fs::write(project.path(name), content).unwrap();
        project
            .write_manifest(json!({ "name": "mine", "tier": "gate", "files": [{ "path": name }] }));
        project.pin().passes(&[&format!("pinned {name}")]);
        project
    }

    /// The same for an archive of ten members with 11,773 rows each.
    pub fn archive() -> Self {
        let path = format!("{TESTDATA}/testfloat-3e/muladd-sample/f16.tar.xz");
        Self::new("f16.tar.xz", fs::read(path).unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write_manifest(&self, corpus: Value) {
        let manifest = json!({ "version": 1, "corpora": [corpus] });
        fs::write(self.path("corpora.json"), manifest.to_string()).unwrap();
    }

    /// Changes the manifest's only entry.
    pub fn edit(&self, change: impl FnOnce(&mut PinnedFile)) {
        let mut manifest = Manifest::load(&self.path("corpora.json")).unwrap();
        change(&mut manifest.corpora[0].files[0]);
        fs::write(self.path("corpora.json"), manifest.to_json()).unwrap();
    }

    pub fn pin(&self) -> Run {
        self.start(
            Command::new(env!("CARGO_BIN_EXE_corpus-pin")).arg("corpora.json"),
            &[],
        )
    }

    /// Runs this test binary as the gate, unless `variables` give it another `ROLE`.
    pub fn run(&self, variables: &[(&str, &str)], args: &str) -> Run {
        let mut command = Command::new(env::current_exe().unwrap());
        self.start(command.args(args.split_whitespace()), variables)
    }

    /// Runs a line of `sh`, in which `$0` is this test binary and `$1` is `corpus-pin`.
    #[cfg(target_os = "linux")]
    pub fn shell(&self, variables: &[(&str, &str)], line: &str) -> Run {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", line]).arg(env::current_exe().unwrap());
        self.start(command.arg(env!("CARGO_BIN_EXE_corpus-pin")), variables)
    }

    /// Runs this test binary in `role`, with nobody to read its standard output.
    pub fn run_unread(&self, role: &str, args: &str) -> Run {
        let mut command = Command::new(env::current_exe().unwrap());
        let (_, closed) = std::io::pipe().unwrap();
        self.start(
            command.args(args.split_whitespace()).stdout(closed),
            &[("ROLE", role)],
        )
    }

    fn start(&self, command: &mut Command, variables: &[(&str, &str)]) -> Run {
        command
            .current_dir(&self.0)
            .env_clear()
            .env("ROLE", "gate")
            .env("HOME", self.0.path());
        let output = command.envs(variables.iter().copied()).output().unwrap();
        Run {
            succeeded: output.status.success(),
            output: String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        }
    }
}

pub struct Run {
    succeeded: bool,
    pub output: String,
}

impl Run {
    #[track_caller]
    pub fn passes(&self, parts: &[&str]) {
        self.expect(true, parts);
    }

    #[track_caller]
    pub fn fails(&self, parts: &[&str]) {
        self.expect(false, parts);
    }

    #[track_caller]
    fn expect(&self, success: bool, parts: &[&str]) {
        let Self { succeeded, output } = self;
        let end = output
            .get(output.len().saturating_sub(2000)..)
            .unwrap_or(output);
        assert_eq!(*succeeded, success, "{end}");
        for part in parts {
            assert!(output.contains(part), "no `{part}` in:\n{end}");
        }
    }
}
