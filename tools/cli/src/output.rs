//! Where results go: standard output, or a file that appears whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

/// A buffered destination. A file gets its content on [`Output::commit`], and never without it.
pub struct Output(Sink);

enum Sink {
    Stream(BufWriter<Box<dyn Write + Send>>),
    File(Box<BufWriter<AtomicWriteFile>>, PathBuf),
}

impl Output {
    /// Opens the file at `path`, or standard output if there is none or it is `-`.
    pub fn create(path: Option<&Path>) -> io::Result<Self> {
        let sink = match path.filter(|path| *path != Path::new("-")) {
            None => Sink::Stream(BufWriter::new(Box::new(io::stdout()))),
            Some(path) => Sink::open(path).map_err(|error| naming(path, error))?,
        };
        Ok(Self(sink))
    }

    /// Opens an extra file, if one is asked for.
    pub fn optional(path: Option<&Path>) -> io::Result<Option<Self>> {
        path.map(|path| Self::create(Some(path))).transpose()
    }

    /// Ends the output, and puts a file in its place.
    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        match self.0 {
            Sink::Stream(_) => Ok(()),
            Sink::File(file, path) => {
                (file.into_inner()?.commit()).map_err(|error| naming(&path, error))
            }
        }
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        // Renaming would replace a device, a pipe or a link, rather than write to it.
        let target = match fs::metadata(path) {
            Ok(found) if found.is_file() => fs::canonicalize(path)?,
            Ok(_) => return Ok(Self::Stream(BufWriter::new(Box::new(File::create(path)?)))),
            Err(_) => path.into(),
        };
        let file = BufWriter::new(AtomicWriteFile::open(target)?);
        Ok(Self::File(Box::new(file), path.into()))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.0 {
            Sink::Stream(stream) => stream.write(bytes),
            Sink::File(file, path) => file.write(bytes).map_err(|error| naming(path, error)),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.0 {
            Sink::Stream(stream) => stream.flush(),
            Sink::File(file, path) => file.flush().map_err(|error| naming(path, error)),
        }
    }
}

fn naming(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
