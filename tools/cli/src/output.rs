//! Where results go: standard output, or a file that appears whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use corpus_tests::engine::Input;
use same_file::Handle;

/// How and where the result is written.
#[derive(clap::Args)]
pub struct Destination {
    /// Write the result as JSON, which `binfloat merge` reads
    #[arg(long)]
    pub json: bool,

    /// Write the result to this file rather than to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// All that a run writes. They are opened before the work, so that a bad path fails at once.
pub struct Outputs {
    pub json: bool,
    pub result: Output,
    /// JUnit XML or a page.
    pub extra: Option<Output>,
}

impl Destination {
    /// Refuses an output that would replace one of `inputs`, or the other output.
    pub fn open(&self, extra: Option<&Path>, inputs: &[PathBuf]) -> io::Result<Outputs> {
        let result = Output::create(self.output.as_deref().unwrap_or(Path::new("-")), inputs)?;
        let extra = extra.map(|path| Output::create(path, inputs)).transpose()?;
        if let Some(extra) = &extra
            && let (Sink::File(_, first), Sink::File(_, second)) = (&result.sink, &extra.sink)
            && first == second
        {
            let cause = io::Error::other("it is named for two outputs");
            return Err(unwritable(&extra.name, cause));
        }
        Ok(Outputs {
            json: self.json,
            result,
            extra,
        })
    }
}

/// A buffered destination. A file gets its content on [`Output::commit`], and never without it.
///
/// A reader that has seen enough, such as `head`, is no error. The rest is dropped, so that the
/// other output and the exit status are still those of the whole run.
pub struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    Stream(BufWriter<Box<dyn Write + Send>>),
    /// With the path that it will have, free of links.
    File(Box<BufWriter<AtomicWriteFile>>, PathBuf),
    Closed,
}

impl Output {
    fn create(path: &Path, inputs: &[PathBuf]) -> io::Result<Self> {
        let (name, sink) = match path == Path::new("-") {
            true => ("the results".into(), Ok(Sink::stream(io::stdout()))),
            false => (path.display().to_string(), Sink::open(path, inputs)),
        };
        let sink = sink.map_err(|error| unwritable(&name, error))?;
        Ok(Self { name, sink })
    }

    /// Whether its reader has gone.
    pub fn is_closed(&self) -> bool {
        matches!(self.sink, Sink::Closed)
    }

    /// Ends the output, and puts a file in its place.
    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        match self.sink {
            Sink::File(file, _) => {
                (file.into_inner()?.commit()).map_err(|error| unwritable(&self.name, error))
            }
            _ => Ok(()),
        }
    }

    fn attempt(&mut self, act: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let done = match &mut self.sink {
            Sink::Stream(stream) => act(stream),
            Sink::File(file, _) => act(file),
            Sink::Closed => Ok(()),
        };
        match done {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.sink = Sink::Closed;
                Ok(())
            }
            done => done.map_err(|error| unwritable(&self.name, error)),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|sink| sink.write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|sink| sink.flush())
    }
}

impl Sink {
    fn stream(stream: impl Write + Send + 'static) -> Self {
        Self::Stream(BufWriter::new(Box::new(stream)))
    }

    /// Renaming would replace a device, a pipe, a link, or the log behind `/dev/stdout`, rather
    /// than write to it.
    fn open(path: &Path, inputs: &[PathBuf]) -> io::Result<Self> {
        let target = match fs::metadata(path) {
            Ok(found) if !found.is_file() => return Ok(Self::stream(File::create(path)?)),
            Ok(_) => {
                let file = Handle::from_path(path)?;
                let is = |other: io::Result<Handle>| other.is_ok_and(|other| other == file);
                let is_in = |input: &PathBuf| match Input::path(input).stored_files() {
                    Some(files) => files.iter().map(Handle::from_path).any(is),
                    None => is(Handle::stdin()),
                };
                if inputs.iter().any(is_in) {
                    return Err(io::Error::other("it is an input of this run"));
                } else if is(Handle::stdout()) {
                    return Ok(Self::stream(io::stdout()));
                } else if is(Handle::stderr()) {
                    return Ok(Self::stream(io::stderr()));
                }
                fs::canonicalize(path)?
            }
            Err(absent) => match (std::path::absolute(path)?.parent(), path.file_name()) {
                (Some(folder), Some(name)) => fs::canonicalize(folder)?.join(name),
                _ => return Err(absent),
            },
        };
        let file = BufWriter::new(AtomicWriteFile::open(&target)?);
        Ok(Self::File(Box::new(file), target))
    }
}

fn unwritable(name: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}

/// `name` without control characters, which would steer a terminal or start a line of their own,
/// and without the others that XML cannot hold.
pub fn printable(name: impl ToString) -> String {
    let is_unfit = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    name.to_string().replace(is_unfit, "\u{fffd}")
}
