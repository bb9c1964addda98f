//! Calls into a user's shared library.
#![allow(unsafe_code)]

use std::{
    error::Error,
    ffi::c_void,
    io::{self, Read, Write},
    mem::transmute_copy,
    path::{Path, PathBuf},
};

use bin_float::BinaryInterchangeFormat as Format;

use super::{Answers, Question, environment::Mode};

pub struct Loaded {
    library: libloading::Library,
    path: PathBuf,
}

impl Loaded {
    pub fn open(path: &Path) -> Result<Self, String> {
        // SAFETY: the user asked to run this library's code, and it runs in a process of its own.
        match unsafe { load(path) } {
            Ok(library) => Ok(Self {
                library,
                path: path.into(),
            }),
            Err(error) => Err(error.source().unwrap_or(&error).to_string()),
        }
    }

    /// Calls `symbol` for each row. `None` if the library lacks it, or this machine
    /// lacks the format or the rounding.
    pub fn answer(&self, symbol: &str, question: Question, answers: &mut Answers) -> Option<()> {
        let address = self.address_of(symbol)?;
        // What the library set when it was loaded stays, as it would in a program.
        let as_loaded = Mode::current();
        // SAFETY: the user vouches that the symbol is a C function of these arguments. Nothing else
        // computes in floating point until the mode is restored.
        let called = unsafe {
            let mode = Mode::enter(question.rounding)?;
            call_in_format(address, question, &mode, answers)
        };
        as_loaded.restore();
        called
    }

    fn address_of(&self, symbol: &str) -> Option<*const c_void> {
        // SAFETY: only the address is taken.
        let address = *unsafe { self.library.get::<*const c_void>(symbol.as_bytes()) }.ok()?;
        (!address.is_null() && !is_borrowed(address, &self.path)).then_some(address)
    }
}

/// In a program that is linked to the library, the library's `exp` comes before the system's, also
/// for its own `cosh`. Here the system's libm is already loaded, so that order must be asked for.
///
/// # Safety
///
/// It runs the library's constructors.
unsafe fn load(path: &Path) -> Result<libloading::Library, libloading::Error> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the caller's promise.
    let library = unsafe {
        let flags = libc::RTLD_LAZY | libc::RTLD_DEEPBIND;
        libloading::os::unix::Library::open(Some(path), flags).map(Into::into)
    };
    #[cfg(not(all(target_os = "linux", target_env = "gnu")))]
    // SAFETY: the caller's promise.
    let library = unsafe { libloading::Library::new(path) };
    library
}

/// Private copies of standard input and output. The library is left an empty input, and standard
/// error to print on.
#[cfg(unix)]
pub fn take_standard_streams() -> io::Result<(impl Read + Send, impl Write)> {
    use std::{
        fs::File,
        os::fd::{AsFd, AsRawFd},
    };
    let input = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let empty = File::open("/dev/null")?;
    for (source, stream) in [
        (empty.as_raw_fd(), libc::STDIN_FILENO),
        (libc::STDERR_FILENO, libc::STDOUT_FILENO),
    ] {
        // SAFETY: both descriptors are open, and stay so.
        if unsafe { libc::dup2(source, stream) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok((input, output))
}

#[cfg(not(unix))]
pub fn take_standard_streams() -> io::Result<(impl Read + Send, impl Write)> {
    Ok((io::stdin(), io::stdout()))
}

/// Ends the process without the exit handlers, which could wait for a library that hangs.
pub fn exit_now() -> ! {
    // SAFETY: nothing runs after it.
    unsafe { libc::_exit(0) }
}

/// Whether the loader found the symbol in a library that this one depends on, such as the
/// system's libm, which must not be measured in its place.
#[cfg(target_os = "linux")]
fn is_borrowed(address: *const c_void, library: &Path) -> bool {
    use std::{ffi::CString, mem::MaybeUninit, os::unix::ffi::OsStrExt};
    let name = CString::new(library.as_os_str().as_bytes()).unwrap_or_default();
    let mut found = MaybeUninit::<libc::Dl_info>::uninit();
    // SAFETY: `dladdr` fills `found` when it succeeds, and both names end in NUL. `RTLD_NOLOAD`
    // loads nothing, and gives one handle for one library.
    unsafe {
        let handle = |name| libc::dlopen(name, libc::RTLD_LAZY | libc::RTLD_NOLOAD);
        libc::dladdr(address, found.as_mut_ptr()) != 0
            && handle(found.assume_init().dli_fname) != handle(name.as_ptr())
    }
}

#[cfg(not(target_os = "linux"))]
fn is_borrowed(_: *const c_void, _: &Path) -> bool {
    false
}

/// Stable Rust has no `_Float16` or `_Float128`. These two calling conventions pass them in the
/// register of a `float` and of a 128-bit vector.
#[cfg(all(unix, target_arch = "x86_64"))]
type Quad = std::arch::x86_64::__m128i;
#[cfg(all(unix, target_arch = "aarch64"))]
type Quad = std::arch::aarch64::uint64x2_t;

/// # Safety
///
/// `address` is a C function with the arguments and the format of the question.
unsafe fn call_in_format(
    address: *const c_void,
    question: Question,
    mode: &Mode,
    answers: &mut Answers,
) -> Option<()> {
    let calls = Calls {
        address,
        question,
        mode,
        answers,
    };
    let single = |bits| f32::from_bits(bits as u32);
    // SAFETY: each type is passed as its format is, and `Quad` is any 128 bits.
    unsafe {
        match question.function.format() {
            Format::BINARY32 => calls.make(single, |y| y.to_bits().into()),
            Format::BINARY64 => {
                calls.make(|bits| f64::from_bits(bits as u64), |y| y.to_bits().into())
            }
            #[cfg(all(unix, any(target_arch = "x86_64", target_arch = "aarch64")))]
            Format::BINARY16 => calls.make(single, |y| (y.to_bits() as u16).into()),
            #[cfg(all(unix, any(target_arch = "x86_64", target_arch = "aarch64")))]
            Format::BINARY128 => {
                calls.make::<Quad>(|bits| transmute_copy(&bits), |y| transmute_copy(&y))
            }
            _ => return None,
        }
    }
    Some(())
}

/// A function, and the rows for which to call it.
struct Calls<'a> {
    address: *const c_void,
    question: Question<'a>,
    /// Every call starts in this mode, whatever the last one left.
    mode: &'a Mode,
    answers: &'a mut Answers,
}

impl Calls<'_> {
    /// # Safety
    ///
    /// The address is a C function of as many `T` as the question's function has arguments.
    unsafe fn make<T>(self, decode: impl Fn(u128) -> T, encode: impl Fn(T) -> u128) {
        let address = &self.address;
        for (index, arguments) in self.question.rows().enumerate() {
            // SAFETY: the caller's promise.
            let result = unsafe {
                match *arguments {
                    [x] => transmute_copy::<_, extern "C" fn(T) -> T>(address)(decode(x)),
                    [x, y] => {
                        transmute_copy::<_, extern "C" fn(T, T) -> T>(address)(decode(x), decode(y))
                    }
                    _ => {
                        let [x, y, z] = [0, 1, 2].map(|place| decode(arguments[place]));
                        transmute_copy::<_, extern "C" fn(T, T, T) -> T>(address)(x, y, z)
                    }
                }
            };
            self.answers.results.push(encode(result));
            if self.mode.restore() {
                self.answers.mode_changes.push(index);
            }
        }
    }
}
