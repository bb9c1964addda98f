//! Calls into a user's shared library.
#![allow(unsafe_code)]

use std::{
    error::Error,
    ffi::{c_int, c_void},
    mem::transmute_copy,
    path::{Path, PathBuf},
};

use bin_float::BinaryRoundingMode::{self, *};
use corpus_tests::{Operation, TestFloatFunction};

use super::protocol::Question;

pub struct Library {
    loaded: libloading::Library,
    path: PathBuf,
    symbol: Option<String>,
}

impl Library {
    /// A bare name means a file in this folder if there is one, which the loader would pass over.
    pub fn locate(path: &Path) -> PathBuf {
        if path.is_file() {
            Path::new(".").join(path)
        } else {
            path.into()
        }
    }

    pub fn open(path: &Path, symbol: Option<String>) -> Result<Self, String> {
        // SAFETY: the user asked to run this library's code, and it runs in a process of its own.
        match unsafe { libloading::Library::new(path) } {
            Ok(loaded) => Ok(Self {
                loaded,
                path: path.into(),
                symbol,
            }),
            Err(error) => Err(error.source().unwrap_or(&error).to_string()),
        }
    }

    /// `None` if the library lacks the function, or this machine the format or the rounding.
    pub fn answer(&self, question: Question) -> Option<Vec<u128>> {
        let name = self.symbol.clone().or_else(|| c_name(question.function))?;
        // SAFETY: only the address is taken.
        let address = *unsafe { self.loaded.get::<*const c_void>(name.as_bytes()) }.ok()?;
        if address.is_null() || is_borrowed(address, &self.path) {
            return None;
        }
        set_rounding(question.rounding)?;
        // SAFETY: the user vouches that the symbol is a C function of these arguments.
        let results = unsafe { call_in_format(address, question) };
        set_rounding(TiesToEven)?;
        results
    }
}

fn c_name(function: TestFloatFunction) -> Option<String> {
    let stem = match function.operation() {
        Operation::Add | Operation::Sub | Operation::Mul | Operation::Div => return None,
        Operation::Ln => "log",
        Operation::MulAdd => "fma",
        Operation::Rem => "remainder",
        operation => operation.name(),
    };
    Some(match function.format().width() {
        32 => format!("{stem}f"),
        64 => stem.into(),
        width => format!("{stem}f{width}"),
    })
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

fn set_rounding(rounding: BinaryRoundingMode) -> Option<()> {
    unsafe extern "C" {
        fn fesetround(mode: c_int) -> c_int;
    }
    // FE_DOWNWARD and FE_UPWARD. FE_TOWARDZERO is both.
    let directed = match std::env::consts::ARCH {
        "x86" | "x86_64" if cfg!(unix) => Some((0x400, 0x800)),
        "arm" | "aarch64" if cfg!(unix) => Some((0x80_0000, 0x40_0000)),
        _ => None,
    };
    let mode = match (rounding, directed) {
        (TiesToEven, _) => 0,
        (TowardNegative, Some((down, _))) => down,
        (TowardPositive, Some((_, up))) => up,
        (TowardZero, Some((down, up))) => down | up,
        _ => return None,
    };
    // SAFETY: only the library computes in floating point until the default is restored.
    (unsafe { fesetround(mode) } == 0).then_some(())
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
unsafe fn call_in_format(address: *const c_void, question: Question) -> Option<Vec<u128>> {
    let single = |bits| f32::from_bits(bits as u32);
    // SAFETY: each type is passed as its format is, and `Quad` is any 128 bits.
    unsafe {
        match question.function.format().width() {
            32 => call(address, question, single, |y| y.to_bits().into()),
            64 => call(
                address,
                question,
                |bits| f64::from_bits(bits as u64),
                |y| y.to_bits().into(),
            ),
            #[cfg(all(unix, any(target_arch = "x86_64", target_arch = "aarch64")))]
            16 => call(address, question, single, |y| (y.to_bits() as u16).into()),
            #[cfg(all(unix, any(target_arch = "x86_64", target_arch = "aarch64")))]
            128 => call::<Quad>(
                address,
                question,
                |bits| transmute_copy(&bits),
                |y| transmute_copy(&y),
            ),
            _ => None,
        }
    }
}

/// # Safety
///
/// `address` is a C function of as many `T` as the question's function has arguments.
unsafe fn call<T>(
    address: *const c_void,
    question: Question,
    decode: impl Fn(u128) -> T,
    encode: impl Fn(T) -> u128,
) -> Option<Vec<u128>> {
    // SAFETY: the caller's promise.
    let call = |arguments: &[u128]| unsafe {
        match *arguments {
            [x] => transmute_copy::<_, extern "C" fn(T) -> T>(&address)(decode(x)),
            [x, y] => transmute_copy::<_, extern "C" fn(T, T) -> T>(&address)(decode(x), decode(y)),
            _ => {
                let [x, y, z] = [0, 1, 2].map(|place| decode(arguments[place]));
                transmute_copy::<_, extern "C" fn(T, T, T) -> T>(&address)(x, y, z)
            }
        }
    };
    Some(question.rows().map(call).map(encode).collect())
}
