//! Reading and judging one chunk, on any thread.

use std::{collections::BTreeSet, sync::Arc};

use crossbeam_channel::Sender;

use super::{Engine, Source, chunks::Chunk};
use crate::{
    ParseError, Row, RowName, Summary, Verdict, limits::MAX_DIAGNOSTICS, read::reader::Reader,
};

/// A file that is being judged.
pub(super) struct OpenFile {
    pub source: Source,
    /// The lines selected, unless all are.
    pub lines: Option<BTreeSet<u64>>,
}

pub(super) struct Task {
    pub file: Arc<OpenFile>,
    pub reader: Reader,
    pub chunk: Chunk,
    pub first_line: u64,
    /// The index of the chunk's first row in its file, which only sharding needs.
    pub first_row: u64,
    pub reply: Sender<Judged>,
}

pub(super) enum Finding {
    Row(RowName, Verdict),
    Read(u64, Box<Row>),
    BadLine(u64, ParseError),
}

pub(super) struct Judged {
    /// The verdicts. Diagnostics are counted as they are reported.
    pub summary: Summary,
    pub findings: Vec<Finding>,
    /// The selected lines that were met, if not all are selected.
    pub lines_met: Vec<u64>,
    /// Comes back to be filled again.
    pub chunk: Chunk,
}

impl Task {
    pub fn run(self, engine: &Engine) {
        let (mut summary, mut findings, mut lines_met) =
            (Summary::default(), Vec::new(), Vec::new());
        let (mut next_row, mut bad_lines) = (self.first_row, 0);
        self.reader.read(
            self.chunk.text(),
            self.first_line,
            #[inline(always)]
            |line, row| {
                let in_shard = engine.shard.contains(next_row);
                next_row += 1;
                if let Some(lines) = &self.file.lines {
                    if !lines.contains(&line) {
                        return true;
                    }
                    lines_met.push(line);
                }
                match row {
                    Ok(row) if in_shard && engine.only_reads => {
                        findings.push(Finding::Read(line, Box::new(row.clone())));
                    }
                    Ok(row) if in_shard => {
                        let verdict = row.judge(engine.subject);
                        summary.record(&verdict);
                        if engine.every_verdict || matches!(verdict, Verdict::Failed(_)) {
                            findings.push(Finding::Row(
                                RowName {
                                    family: row.family(),
                                    line,
                                },
                                verdict,
                            ));
                        }
                    }
                    Ok(_) => {}
                    Err(cause) => {
                        findings.push(Finding::BadLine(line, cause));
                        bad_lines += 1;
                    }
                }
                bad_lines <= MAX_DIAGNOSTICS
            },
        );
        // Nobody waits for the reply once the observer has ended the run.
        let _ = self.reply.send(Judged {
            summary,
            findings,
            lines_met,
            chunk: self.chunk,
        });
    }
}
