//! Arb, in place, from a FLINT that is loaded at run time. It encloses a result without rounding
//! it correctly.
#![allow(unsafe_code)]

use std::error::Error;
use std::ffi::{CStr, CString, c_char, c_int};
use std::path::Path;

use corpus_tests::Operation::{self, *};
use gmp_mpfr_sys::mpfr::{mpfr_t, rnd_t};
use rug::Float;

use super::{Function, Library, Parser, Printer};

/// `ARB_STR_NO_RADIUS`.
const NO_RADIUS: u64 = 2;

/// An `arb_struct`: a midpoint of four words, then a radius of two. All zeros is the number 0.
#[repr(C)]
#[derive(Default)]
struct Raw([u64; 6]);

type Clear = unsafe extern "C" fn(*mut Raw);
type Unary = unsafe extern "C" fn(*mut Raw, *const Raw, i64);
type Binary = unsafe extern "C" fn(*mut Raw, *const Raw, *const Raw, i64);
type Ternary = unsafe extern "C" fn(*mut Raw, *const Raw, *const Raw, *const Raw, i64);
type WithInteger = unsafe extern "C" fn(*mut Raw, *const Raw, u64, i64);

pub struct Ball {
    raw: Raw,
    clear: Clear,
}

impl Drop for Ball {
    fn drop(&mut self) {
        // SAFETY: the ball is initialised, and is not used again.
        unsafe { (self.clear)(&mut self.raw) }
    }
}

/// The library is never unloaded, so its functions stay valid.
#[derive(Clone, Copy)]
pub struct Arb {
    flint: &'static libloading::Library,
    clear: Clear,
}

impl Arb {
    pub fn load(path: &Path) -> Result<Self, String> {
        let explain = |error: libloading::Error| {
            let cause = error.source().unwrap_or(&error);
            format!("{} is not FLINT 3: {cause}", path.display())
        };
        // SAFETY: FLINT's initialisers have no preconditions.
        let flint = unsafe { libloading::Library::new(path) }.map_err(explain)?;
        let flint = Box::leak(Box::new(flint));
        // SAFETY: this is the function's type in `arb.h`.
        let clear = *unsafe { flint.get::<Clear>("arb_clear") }.map_err(explain)?;
        Ok(Self { flint, clear })
    }

    pub fn describe(self) -> String {
        // SAFETY: the symbol is an array of characters that ends in NUL.
        let version = unsafe { CStr::from_ptr(self.symbol("flint_version")) };
        format!("Arb of FLINT {}", version.to_string_lossy())
    }

    /// # Safety
    ///
    /// `T` must be the type of the symbol's address.
    unsafe fn symbol<T: Copy>(self, name: &str) -> T {
        // SAFETY: the caller's promise.
        *unsafe { self.flint.get(name) }.expect("FLINT 3 has the symbol")
    }

    fn unary(self, name: &str, p: i64) -> Function<Ball> {
        // SAFETY: this is the function's type in `arb.h`.
        let f: Unary = unsafe { self.symbol(name) };
        // SAFETY: the balls are initialised.
        Box::new(move |out, [x, ..]| unsafe { f(&mut out.raw, &x.raw, p) })
    }

    fn binary(self, name: &str, p: i64) -> Function<Ball> {
        // SAFETY: this is the function's type in `arb.h`.
        let f: Binary = unsafe { self.symbol(name) };
        // SAFETY: the balls are initialised.
        Box::new(move |out, [x, y, _]| unsafe { f(&mut out.raw, &x.raw, &y.raw, p) })
    }

    fn ternary(self, name: &str, p: i64) -> Function<Ball> {
        // SAFETY: this is the function's type in `arb.h`.
        let f: Ternary = unsafe { self.symbol(name) };
        // SAFETY: the balls are initialised.
        Box::new(move |out, [x, y, z]| unsafe { f(&mut out.raw, &x.raw, &y.raw, &z.raw, p) })
    }

    fn with_integer(self, name: &str, n: u64, p: i64) -> Function<Ball> {
        // SAFETY: this is the function's type in `arb.h`.
        let f: WithInteger = unsafe { self.symbol(name) };
        // SAFETY: the balls are initialised.
        Box::new(move |out, [x, ..]| unsafe { f(&mut out.raw, &x.raw, n, p) })
    }
}

impl Library for Arb {
    type Number = Ball;
    type Digits = CString;

    fn number(self, x: &Float) -> Ball {
        type Set = unsafe extern "C" fn(*mut Raw, *const mpfr_t);
        let mut ball = Ball {
            raw: Raw::default(),
            clear: self.clear,
        };
        // SAFETY: this is the function's type in `arf.h`, and a ball starts with its midpoint.
        unsafe { self.symbol::<Set>("arf_set_mpfr")(&mut ball.raw, x.as_raw()) };
        ball
    }

    fn value(self, x: &Ball, precision: u32) -> Float {
        type Get = unsafe extern "C" fn(*mut mpfr_t, *const Raw, rnd_t) -> c_int;
        let mut value = Float::new(precision);
        // SAFETY: as in `number`. FLINT's own MPFR writes the limbs, and never reallocates them.
        unsafe { self.symbol::<Get>("arf_get_mpfr")(value.as_raw_mut(), &x.raw, rnd_t::RNDN) };
        value
    }

    fn function(self, operation: Operation, n: i64, precision: u32) -> Option<Function<Ball>> {
        let (p, n) = (i64::from(precision), u64::try_from(n).ok()?);
        let same_name = format!("arb_{operation}");
        Some(match operation {
            Add | Sub | Mul | Div | Pow | Hypot | Atan2 => self.binary(&same_name, p),
            Sqrt | Rsqrt | Exp | Expm1 | Log1p | Sin | Cos | Tan | Asin | Acos | Atan | Sinh
            | Cosh | Tanh | Asinh | Acosh | Atanh => self.unary(&same_name, p),
            MulAdd => self.ternary("arb_fma", p),
            Powr => self.binary("arb_pow", p),
            Ln => self.unary("arb_log", p),
            Sinpi => self.unary("arb_sin_pi", p),
            Cospi => self.unary("arb_cos_pi", p),
            Tanpi => self.unary("arb_tan_pi", p),
            Log2 => self.with_integer("arb_log_base_ui", 2, p),
            Log10 => self.with_integer("arb_log_base_ui", 10, p),
            Pown => self.with_integer("arb_pow_ui", n, p),
            Rootn => self.with_integer("arb_root_ui", n, p),
            _ => return None,
        })
    }

    fn parser(self, precision: u32) -> Parser<Ball> {
        type Parse = unsafe extern "C" fn(*mut Raw, *const c_char, i64) -> c_int;
        // SAFETY: this is the function's type in `arb.h`.
        let parse: Parse = unsafe { self.symbol("arb_set_str") };
        Box::new(move |out, text| {
            let text = CString::new(text).expect("no NUL");
            // SAFETY: the ball is initialised, and the text ends in NUL.
            unsafe { parse(&mut out.raw, text.as_ptr(), precision.into()) };
        })
    }

    fn printer(self, digits: usize) -> Printer<Ball, CString> {
        type Print = unsafe extern "C" fn(*const Raw, i64, u64) -> *mut c_char;
        type Free = unsafe extern "C" fn(*mut c_char);
        // SAFETY: these are the functions' types in `arb.h` and `flint.h`.
        let (print, free): (Print, Free) =
            unsafe { (self.symbol("arb_get_str"), self.symbol("flint_free")) };
        // SAFETY: the ball is initialised; the text ends in NUL, and is freed after it is copied.
        Box::new(move |x| unsafe {
            let text = print(&x.raw, digits as i64, NO_RADIUS);
            let copy = CStr::from_ptr(text).to_owned();
            free(text);
            copy
        })
    }

    fn text(digits: &CString) -> String {
        digits.to_string_lossy().into_owned()
    }
}
