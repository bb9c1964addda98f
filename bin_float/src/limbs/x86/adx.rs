//! A row of a product, with two carry chains.

use super::Adx;

impl Adx {
    /// `sum += x * factor + carry`, or the same on the complement of `sum` if `NOT`.
    /// Returns the limb carried out.
    #[inline(always)]
    pub(crate) fn add_product<const NOT: bool>(
        self,
        sum: &mut [[u64; 4]],
        x: &[[u64; 4]],
        factor: u64,
        mut carry: u64,
    ) -> u64 {
        assert!(!x.is_empty() && sum.len() == x.len());
        macro_rules! row {
            ($not:literal) => {
                // SAFETY: `self` proves BMI2 and ADX. The loop runs `x.len() > 0` times, and each
                // turn reads 32 bytes of `x` and rewrites 32 of `sum`, which is as long.
                unsafe {
                    core::arch::asm!(
                        "xor {low:e}, {low:e}",
                        "2:",
                        row!($not, "0", "{carry}", "{high}"),
                        row!($not, "8", "{high}", "{carry}"),
                        row!($not, "16", "{carry}", "{high}"),
                        row!($not, "24", "{high}", "{carry}"),
                        "lea {x}, [{x} + 32]",
                        "lea {sum}, [{sum} + 32]",
                        "lea rcx, [rcx - 1]",
                        "jrcxz 3f",
                        "jmp 2b",
                        "3:",
                        "adcx {carry}, rcx",
                        "adox {carry}, rcx",
                        x = inout(reg) x.as_ptr() => _,
                        sum = inout(reg) sum.as_mut_ptr() => _,
                        carry = inout(reg) carry,
                        low = out(reg) _,
                        high = out(reg) _,
                        limb = out(reg) _,
                        inout("rcx") x.len() => _,
                        in("rdx") factor,
                        options(nostack),
                    )
                }
            };
            ($not:literal, $offset:literal, $carry_in:literal, $carry_out:literal) => {
                concat!(
                    "mulx ", $carry_out, ", {low}, [{x} + ", $offset, "]\n",
                    "mov {limb}, [{sum} + ", $offset, "]\n",
                    $not,
                    "adcx {low}, ", $carry_in, "\n",
                    "adox {limb}, {low}\n",
                    $not,
                    "mov [{sum} + ", $offset, "], {limb}",
                )
            };
        }
        if NOT {
            row!("not {limb}\n")
        } else {
            row!("")
        }
        carry
    }
}
