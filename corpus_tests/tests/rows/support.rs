use std::io;

use corpus_tests::{
    BinFloatSubject, Diagnostic, ReadOptions, Row, RowName, Summary, Verdict,
    engine::{Engine, Input, Observer, Selection, Source},
    read_rows,
};

/// 1 + 1 = 2 in binary16.
pub const RIGHT: &str = "3C00 3C00 4000 00\n";
pub const WRONG: &str = "3C00 3C00 4001 00\n";

/// The last row of `text`.
pub fn row(file_name: &str, text: &str) -> Row {
    let rows = read_rows(file_name, text.as_bytes(), &ReadOptions::default());
    rows.unwrap().pop().unwrap().row
}

/// All that a run reported.
#[derive(Debug, Default, PartialEq)]
pub struct Record {
    pub selections: Vec<(&'static str, Selection)>,
    pub rows: Vec<(RowName, Verdict)>,
    pub diagnostics: Vec<String>,
    pub files: Vec<(String, Summary)>,
    pub summary: Summary,
}

impl Record {
    pub fn run(mut self, engine: Engine, input: Input) -> Self {
        self.summary = engine.run([input], &mut self).unwrap();
        assert_eq!(self.summary.diagnostics, self.diagnostics.len() as u64);
        self
    }

    pub fn lines(&self) -> Vec<u64> {
        self.rows.iter().map(|(name, _)| name.line).collect()
    }
}

impl Observer for Record {
    fn select(&mut self, source: &Source) -> Selection {
        let chosen = self
            .selections
            .iter()
            .find(|(name, _)| *name == source.file_name());
        chosen.map_or(Selection::All, |(_, selection)| selection.clone())
    }

    fn row(&mut self, _: &Source, name: RowName, verdict: &Verdict) -> io::Result<()> {
        self.rows.push((name, verdict.clone()));
        Ok(())
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        self.diagnostics.push(diagnostic.to_string());
        Ok(())
    }

    fn finished(&mut self, source: &Source, summary: Summary) -> io::Result<()> {
        self.files.push((source.to_string(), summary));
        Ok(())
    }
}

pub fn engine() -> Engine<'static> {
    Engine::new(&BinFloatSubject)
}

pub fn check(name: &str, bytes: impl AsRef<[u8]>) -> Record {
    Record::default().run(engine(), Input::reader(name, bytes.as_ref()))
}
