//! A command as a subject.

use std::{fmt, process::Command, time::Duration};

use super::{
    BatchSubject, Session,
    process::Process,
    remote::{Launch, Remote},
};

/// A command that reads batches on standard input, and answers on standard output.
#[derive(Clone, Debug)]
pub struct Program {
    /// The command, with a shell's quotes. No shell runs it.
    pub command: String,
    /// How long one row may take.
    pub timeout: Duration,
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.command)
    }
}

impl BatchSubject for Program {
    fn start(&self) -> Result<Box<dyn Session + '_>, String> {
        Remote::start(self)
    }
}

impl Launch for Program {
    const IS_HOSTED: bool = false;

    fn launch(&self) -> Result<Process, String> {
        let words = shlex::split(&self.command).ok_or("a quote is not closed")?;
        let (program, arguments) = words.split_first().ok_or("it is empty")?;
        let mut command = Command::new(program);
        command.args(arguments);
        #[cfg(target_os = "linux")]
        end_with_this_thread(&mut command);
        Process::start(command, self.timeout)
    }
}

/// A program that hangs never sees its input close, so it would outlive a run that is killed.
/// The threads that start programs last as long as the run.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn end_with_this_thread(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    // SAFETY: `prctl` is a plain system call, which is allowed between `fork` and `exec`.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        });
    }
}
