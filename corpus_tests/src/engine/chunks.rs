//! Cuts a stream of text into chunks of whole lines.

use std::io::{self, Read};

use crate::limits::{MAX_LINE_BYTES, line_too_long};

/// Whole lines. The buffer is reused, and keeps its length so that it is zeroed only once.
#[derive(Default)]
pub(super) struct Chunk {
    buffer: Vec<u8>,
    length: usize,
}

impl Chunk {
    pub fn text(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }

    fn spare(&mut self, size: usize) -> &mut [u8] {
        let end = self.length + size;
        if self.buffer.len() < end {
            self.buffer.resize(end, 0);
        }
        &mut self.buffer[self.length..end]
    }
}

pub(super) struct Chunker<R> {
    stream: R,
    /// The start of a line whose end has not been read.
    partial_line: Vec<u8>,
    lines_read: u64,
    at_end: bool,
}

impl<R: Read> Chunker<R> {
    pub fn new(stream: R) -> Self {
        Self {
            stream,
            partial_line: Vec::new(),
            lines_read: 0,
            at_end: false,
        }
    }

    /// The number of the line that the next chunk starts with.
    pub fn next_line(&self) -> u64 {
        self.lines_read + 1
    }

    pub fn is_done(&self) -> bool {
        self.at_end
    }

    /// Adds about `size` bytes of whole lines to `chunk`: at least one line, unless the stream
    /// has ended. Where chunks end depends only on the text, not on how it arrives.
    pub fn extend(&mut self, chunk: &mut Chunk, size: usize) -> io::Result<()> {
        let start = chunk.length;
        chunk
            .spare(self.partial_line.len())
            .copy_from_slice(&self.partial_line);
        chunk.length += self.partial_line.len();
        self.partial_line.clear();
        loop {
            let fresh = chunk.length;
            chunk.length += self.fill(chunk.spare(size))?;
            if self.at_end {
                break;
            }
            if let Some(last) = memchr::memrchr(b'\n', &chunk.text()[fresh..]) {
                let end = fresh + last + 1;
                self.partial_line.extend_from_slice(&chunk.text()[end..]);
                chunk.length = end;
                break;
            }
            if chunk.length - start > MAX_LINE_BYTES {
                return Err(io::Error::other(line_too_long()));
            }
        }
        self.lines_read += memchr::memchr_iter(b'\n', &chunk.text()[start..]).count() as u64;
        Ok(())
    }

    fn fill(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut filled = 0;
        while filled < buffer.len() && !self.at_end {
            match self.stream.read(&mut buffer[filled..]) {
                Ok(0) => self.at_end = true,
                Ok(length) => filled += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(filled)
    }
}
