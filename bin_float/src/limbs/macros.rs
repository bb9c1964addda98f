//! Macros for the limb layer and its users.

/// Runs `$body` for each index in a range within `0..9`, with the index a constant.
/// The compiler does not unroll loops of this size by itself.
#[cfg(not(unoptimized))]
macro_rules! unrolled {
    (for $index:ident in $range:expr => $body:block) => {
        unrolled!(@each $index, $range, $body, 0 1 2 3 4 5 6 7 8)
    };
    (@each $index:ident, $range:expr, $body:block, $($value:literal)*) => {{
        let range: core::ops::Range<usize> = $range;
        $(let $index: usize = $value; if range.start <= $index && $index < range.end $body)*
    }};
}

/// Without optimisation, each copy of the body would take stack of its own.
#[cfg(unoptimized)]
macro_rules! unrolled {
    (for $index:ident in $range:expr => $body:block) => {{
        let range: core::ops::Range<usize> = $range;
        for $index in range $body
    }};
}

/// Binds `$name` to `$count` zeroed limbs, which are on the stack unless they are many.
macro_rules! scratch {
    ($name:ident, $count:expr) => {
        let (count, mut few, mut some, mut many);
        count = $count;
        let $name: &mut [u64] = if count <= 24 {
            few = [0; 24];
            &mut few[..count]
        } else if count <= 128 {
            some = [0; 128];
            &mut some[..count]
        } else {
            many = alloc::vec![0; count];
            &mut many
        };
    };
}
