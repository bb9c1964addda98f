//! The process that loads a user's library, so that a crash there can be reported.

use std::{
    io::{self, BufRead, Read, Write},
    path::PathBuf,
};

use super::{
    library::Library,
    protocol::{Question, UNSUPPORTED, field_length, read_header, read_number, write_rows},
};
use crate::status::Status;

pub const COMMAND: &str = "ulp-host";
/// The first line, once the library is loaded. Any other says why it is not.
pub const READY: &str = "ready";

#[derive(clap::Args)]
pub struct Arguments {
    library: PathBuf,
    symbol: Option<String>,
}

pub fn run(arguments: &Arguments) -> Status {
    Status::AllWell.after_writing(serve(arguments))
}

fn serve(Arguments { library, symbol }: &Arguments) -> io::Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let library = match Library::open(library, symbol.clone()) {
        Ok(library) => library,
        Err(cause) => return writeln!(output, "{cause}"),
    };
    writeln!(output, "{READY}")?;
    let damaged = || io::Error::other("the question is damaged");
    let (mut header, mut text, mut arguments) = (String::new(), Vec::new(), Vec::new());
    while input.read_line(&mut header)? > 0 {
        let (function, rounding, rows) = read_header(&header).ok_or_else(damaged)?;
        let (format, length) = (function.format(), field_length(function.format()));
        text.resize(rows * function.operation().arity() * length, 0);
        input.read_exact(&mut text)?;
        for field in text.chunks_exact(length) {
            arguments.push(read_number(format, field).ok_or_else(damaged)?);
        }
        text.clear();
        match library.answer(Question {
            function,
            rounding,
            arguments: &arguments,
        }) {
            Some(results) => write_rows(format, &results, 1, &mut text),
            None => writeln!(text, "{UNSUPPORTED}")?,
        }
        output.write_all(&text)?;
        header.clear();
        arguments.clear();
    }
    Ok(())
}
