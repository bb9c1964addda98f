//! What each small library of the tests starts with. Without `std`, one builds in an instant.
#![no_std]

use core::ffi::{c_char, c_void};
use core::f64::consts::*;

#[link(name = "c")]
unsafe extern "C" {
    fn dlopen(name: *const c_char, flags: i32) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    safe fn abort() -> !;
    safe fn fesetround(mode: i32) -> i32;
    safe fn usleep(microseconds: u32) -> i32;

    fn dprintf(descriptor: i32, format: *const c_char, ...) -> i32;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    abort()
}

/// The system's functions, under names that do not clash with the library's own.
mod system {
    use super::*;

    macro_rules! forward {
        ($type:ty: $($name:ident($($x:ident),*);)*) => {$(
            pub fn $name($($x: $type),*) -> $type {
                static mut ADDRESS: *mut c_void = core::ptr::null_mut();
                unsafe {
                    if ADDRESS.is_null() {
                        let name = concat!(stringify!($name), "\0").as_ptr().cast();
                        ADDRESS = dlsym(dlopen(c"libm.so.6".as_ptr(), 1), name);
                    }
                    core::mem::transmute::<_, extern "C" fn($($x: $type),*) -> $type>(ADDRESS)($($x),*)
                }
            }
        )*};
    }

    forward! { f32: fmaf(x, y, z); }
    forward! { f64:
        exp(x); exp2(x); expm1(x); log(x); log2(x); log1p(x); sqrt(x); cbrt(x); sin(x); cos(x);
        asin(x); acos(x); atan(x); sinh(x); tanh(x); floor(x); ceil(x); round(x);
        pow(x, y); atan2(x, y); hypot(x, y); fmod(x, y); fmax(x, y); fma(x, y, z);
    }
}

macro_rules! export {
    ($name:ident($($x:ident),*): $type:ty = $body:expr) => {
        #[unsafe(no_mangle)]
        pub extern "C" fn $name($($x: $type),*) -> $type {
            $body
        }
    };
}

/// Runs when the library is loaded.
macro_rules! on_load {
    ($body:expr) => {
        #[unsafe(link_section = ".init_array")]
        #[used]
        static ON_LOAD: extern "C" fn() = {
            extern "C" fn on_load() {
                $body;
            }
            on_load
        };
    };
}
