//! From folders and archives to single files of text.

use std::{
    cell::Cell,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
    rc::Rc,
};

use lzma_rust2::XzReader;

use super::{
    Input, Source,
    input::{files, is_companion},
    pipeline::{Halt, Pipeline},
};
use crate::{Diagnostic, ReadOptions, limits::MAX_XZ_MEMORY_KIB};

/// Passes each file of `input` to the pipeline.
pub(super) fn feed(input: Input, pipeline: &mut Pipeline) -> Result<(), Halt> {
    let Input {
        path,
        stream,
        options,
    } = input;
    if let Some(stream) = stream {
        return feed_stored(&path, stream, &options, pipeline);
    }
    let mut is_empty = true;
    for file in files(&path) {
        is_empty = false;
        match file {
            Ok(file) => match File::open(&file) {
                Ok(stream) => feed_stored(&file, Box::new(stream), &options, pipeline)?,
                Err(error) => refuse(&file, error, pipeline)?,
            },
            Err(error) => {
                let cause = error
                    .io_error()
                    .map_or(error.to_string(), io::Error::to_string);
                refuse(error.path().unwrap_or(&path), cause, pipeline)?;
            }
        }
    }
    if is_empty {
        refuse(&path, "the folder has no row files", pipeline)?;
    }
    Ok(())
}

fn refuse(path: &Path, cause: impl std::fmt::Display, pipeline: &mut Pipeline) -> Result<(), Halt> {
    pipeline.diagnose(Diagnostic::new(path.display(), None, cause))
}

fn feed_stored(
    path: &Path,
    stream: Box<dyn Read + '_>,
    options: &ReadOptions,
    pipeline: &mut Pipeline,
) -> Result<(), Halt> {
    let name = path.to_string_lossy().to_lowercase();
    let stored = Counted {
        stream,
        count: pipeline.stored_bytes_read(),
    };
    let (name, mut stream): (_, Box<dyn Read>) = match name.strip_suffix(".xz") {
        Some(name) => (
            name,
            Box::new(Xz(XzReader::new_mem_limit(
                BufReader::new(stored),
                true,
                MAX_XZ_MEMORY_KIB,
            ))),
        ),
        None => (&name, Box::new(stored)),
    };
    if !name.ends_with(".tar") {
        let source = Source {
            path: path.into(),
            member: None,
        };
        return pipeline.feed(source, &mut stream, options);
    }
    match feed_members(path, &mut stream, options, pipeline) {
        Ok(fed) => fed,
        Err(error) => refuse(path, format_args!("bad archive: {error}"), pipeline),
    }
}

/// The outer error is the archive's.
fn feed_members(
    path: &Path,
    stream: &mut dyn Read,
    options: &ReadOptions,
    pipeline: &mut Pipeline,
) -> io::Result<Result<(), Halt>> {
    let mut archive = tar::Archive::new(stream);
    let mut is_empty = true;
    for entry in archive.entries()? {
        let mut entry = entry?;
        let (member, kind) = (entry.path()?.into_owned(), entry.header().entry_type());
        if kind.is_dir() || kind.is_pax_global_extensions() || member.ancestors().any(is_companion)
        {
            continue;
        }
        is_empty = false;
        let source = Source {
            path: path.into(),
            member: Some(member.to_string_lossy().into()),
        };
        let fed = if kind.is_file() {
            pipeline.feed(source, &mut entry, options)
        } else {
            pipeline.diagnose(Diagnostic::new(
                source,
                None,
                "the member is not a regular file",
            ))
        };
        if fed.is_err() {
            return Ok(fed);
        }
    }
    check_end(archive.into_inner())?;
    if is_empty {
        return Err(io::Error::other("it has no row files"));
    }
    Ok(Ok(()))
}

/// Reads what follows the first of tar's two closing blocks, which also verifies xz's checksum.
/// Anything but zeros there would be rows that nobody judged.
fn check_end(rest: impl Read) -> io::Result<()> {
    const TAR_BLOCK: usize = 512;

    let (mut rest, mut zeros) = (BufReader::new(rest), 0usize);
    loop {
        let length = match rest.fill_buf()? {
            [] if zeros < TAR_BLOCK => return Err(io::Error::other("it is truncated")),
            [] => return Ok(()),
            bytes if bytes.iter().all(|&byte| byte == 0) => bytes.len(),
            _ => {
                let cause = "data follows its end mark; it is damaged, or several were joined";
                return Err(io::Error::other(cause));
            }
        };
        rest.consume(length);
        zeros = zeros.saturating_add(length);
    }
}

/// Adds the bytes read to a shared count.
struct Counted<'a> {
    stream: Box<dyn Read + 'a>,
    count: Rc<Cell<u64>>,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.count.update(|count| count + length as u64);
        Ok(length)
    }
}

/// Says what the decoder's terse errors are about.
struct Xz<R: Read>(XzReader<R>);

impl<R: Read> Read for Xz<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| {
            let cause = match error.kind() {
                io::ErrorKind::UnexpectedEof => "the xz data is truncated".into(),
                io::ErrorKind::OutOfMemory => format!(
                    "the xz data needs more than {} MiB to decompress",
                    MAX_XZ_MEMORY_KIB >> 10
                ),
                _ => format!("cannot decompress the xz data: {error}"),
            };
            io::Error::new(error.kind(), cause)
        })
    }
}
