//! The thread's floating-point mode, which a library is given and may spoil.
#![allow(unsafe_code)]

use std::ffi::c_int;

use bin_float::BinaryRoundingMode::{self, *};

unsafe extern "C" {
    fn fesetround(mode: c_int) -> c_int;
    fn fegetenv(environment: *mut Stored) -> c_int;
    fn fesetenv(environment: *const Stored) -> c_int;
}

/// Room for any platform's `fenv_t`.
#[repr(C, align(16))]
struct Stored([u8; 256]);

/// A mode that can be returned to: the rounding, the flushing of subnormals, the traps and the
/// x87's precision.
pub(super) struct Mode {
    stored: Stored,
    control: u64,
}

impl Mode {
    pub fn current() -> Self {
        let mut stored = Stored([0; 256]);
        // SAFETY: the buffer is larger than an `fenv_t`, and as well aligned.
        unsafe { fegetenv(&raw mut stored) };
        let control = control_bits();
        Self { stored, control }
    }

    /// Sets the thread's rounding, unless the processor lacks it. To nearest is left as it is, since a
    /// program does not ask for it: a library that spoils it when it is loaded must be found out.
    ///
    /// # Safety
    ///
    /// No Rust code computes in floating point until an earlier mode is restored.
    pub unsafe fn enter(rounding: BinaryRoundingMode) -> Option<Self> {
        // FE_DOWNWARD and FE_UPWARD. FE_TOWARDZERO is both.
        let directed = match std::env::consts::ARCH {
            "x86" | "x86_64" if cfg!(unix) => Some((0x400, 0x800)),
            "arm" | "aarch64" if cfg!(unix) => Some((0x80_0000, 0x40_0000)),
            _ => None,
        };
        let mode = match (rounding, directed) {
            (TiesToEven, _) => return Some(Self::current()),
            (TowardNegative, Some((down, _))) => down,
            (TowardPositive, Some((_, up))) => up,
            (TowardZero, Some((down, up))) => down | up,
            _ => return None,
        };
        // SAFETY: the caller's promise.
        (unsafe { fesetround(mode) } == 0).then(Self::current)
    }

    /// Returns the thread to this mode, and tells whether it had left it.
    #[inline]
    pub fn restore(&self) -> bool {
        let has_changed = control_bits() != self.control;
        if has_changed {
            // SAFETY: `fegetenv` filled the buffer, in a mode that the thread has been in.
            unsafe { fesetenv(&raw const self.stored) };
        }
        has_changed
    }
}

/// The control registers without their flags. It runs after every call, where `fegetenv` would be
/// slow and `fegetround` would miss most changes.
#[cfg(target_arch = "x86_64")]
#[inline]
fn control_bits() -> u64 {
    const FLAGS: u32 = 0x3F;
    let (mut sse, mut x87) = (0u32, 0u16);
    // SAFETY: each instruction stores a register in a variable of its size.
    unsafe {
        std::arch::asm!("stmxcsr [{}]", "fnstcw [{}]", in(reg) &raw mut sse, in(reg) &raw mut x87,
            options(nostack, preserves_flags));
    }
    u64::from(sse & !FLAGS) << 16 | u64::from(x87)
}

#[cfg(target_arch = "aarch64")]
#[inline]
fn control_bits() -> u64 {
    let control;
    // SAFETY: it only reads a register.
    unsafe { std::arch::asm!("mrs {}, fpcr", out(reg) control, options(nostack, preserves_flags)) };
    control
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn control_bits() -> u64 {
    unsafe extern "C" {
        safe fn fegetround() -> c_int;
    }
    fegetround() as u64
}
