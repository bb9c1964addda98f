//! The process that loads a user's library.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
    sync::{Arc, Barrier, mpsc},
    thread,
    time::Duration,
};

use super::{
    Answers, Question,
    foreign::{Loaded, exit_now, take_standard_streams},
    protocol::{Header, READY, UNSUPPORTED, field_length, read_number, write_answers},
};

/// How long the library's destructors may take, once the run has ended.
const GRACE: Duration = Duration::from_millis(500);

/// Loads `library`, and answers a [`Library`](super::Library) on standard input and output.
///
/// This takes over the process, and ends it when the input closes, even if the library hangs. What
/// the library prints goes to standard error.
///
/// # Errors
///
/// If a question is damaged, or an answer cannot be written.
pub fn serve_library(library: &Path) -> io::Result<()> {
    let (input, mut output) = take_standard_streams()?;
    let (sender, batches) = mpsc::sync_channel(1);
    let started = Arc::new(Barrier::new(2));
    let reader_started = Arc::clone(&started);
    // The library gets the main thread, as in most programs.
    thread::Builder::new().spawn(move || {
        reader_started.wait();
        let mut input = BufReader::new(input);
        while let Some(batch) = read_batch(&mut input).transpose()
            && sender.send(batch).is_ok()
        {}
        drop(sender);
        thread::sleep(GRACE);
        exit_now();
    })?;
    // A thread cannot start while the loader is busy, as it is for ever if a constructor hangs.
    started.wait();
    let library = match Loaded::open(library) {
        Ok(library) => library,
        Err(cause) => return writeln!(output, "{cause}"),
    };
    writeln!(output, "{READY}")?;
    let (mut answers, mut text) = (Answers::default(), Vec::new());
    for batch in batches {
        let (header, arguments) = batch?;
        let question = Question {
            function: header.function,
            rounding: header.rounding,
            arguments: &arguments,
        };
        match library.answer(&header.symbol, question, &mut answers) {
            Some(()) => write_answers(header.function.format(), &answers, &mut text),
            None => writeln!(text, "{UNSUPPORTED}")?,
        }
        output.write_all(&text)?;
        answers.truncate(0);
        text.clear();
    }
    Ok(())
}

/// The next header with its arguments, or `None` at the end of the input.
fn read_batch(input: &mut BufReader<impl Read>) -> io::Result<Option<(Header, Vec<u128>)>> {
    let damaged = || io::Error::other("the question is damaged");
    let mut line = String::new();
    if input.read_line(&mut line)? == 0 {
        return Ok(None);
    }
    let header = Header::read(&line).ok_or_else(damaged)?;
    let format = header.function.format();
    let (count, length) = (
        header.rows * header.function.operation().arity(),
        field_length(format),
    );
    let (mut text, mut arguments) = (vec![0; count * length], Vec::with_capacity(count));
    input.read_exact(&mut text)?;
    for field in text.chunks_exact(length) {
        arguments.push(read_number(format, field).ok_or_else(damaged)?);
    }
    Ok(Some((header, arguments)))
}
