//! Shields floating-point kernels from the thread's mode, and the thread from their exceptions.

use core::arch::asm;

/// MXCSR as a program starts: to nearest, subnormals kept, exceptions masked, no flag raised.
const DEFAULT_MXCSR: u32 = 0x1f80;

/// Runs `work` in the default floating-point mode, then restores the thread's mode and flags.
/// A panic in `work` aborts.
///
/// The compiler takes floating-point operations to be pure, and would move them across a
/// separate switch of mode. So one block of assembly switches, calls and switches back.
pub(super) fn in_default_mode(mut work: &mut dyn FnMut()) {
    extern "sysv64" fn call(work: &mut &mut dyn FnMut()) {
        work();
    }
    // The thread's register, and the one to work under.
    let mut registers = [0, DEFAULT_MXCSR];
    // SAFETY: `r12` points to two writable words, and the callee preserves it. `call` gets its
    // argument and an aligned stack as its convention asks, and cannot unwind. Every register that
    // it may change is declared, and MXCSR ends as it began.
    unsafe {
        asm!(
            "stmxcsr [r12]",
            "ldmxcsr [r12 + 4]",
            "call {call}",
            "ldmxcsr [r12]",
            call = in(reg) call as extern "sysv64" fn(_),
            in("r12") registers.as_mut_ptr(),
            in("rdi") &raw mut work,
            clobber_abi("sysv64"),
        );
    }
}
