//! Macros for the limb layer and its users.

/// Runs `$body` for each index in a range, with the index a constant. The compiler does not unroll
/// loops of this size by itself.
///
/// The range is a constant, or else a constant bound on its end follows it, as in
/// `for i in start..end, up to N`. Past 9, the loop stays a loop.
macro_rules! unrolled {
    (for $index:ident in $range:expr => $body:block) => {
        unrolled!(for $index in $range, up to ($range).end => $body)
    };
    (for $index:ident in $range:expr, up to $bound:expr => $body:block) => {{
        let range: core::ops::Range<usize> = $range;
        assert!(range.end <= $bound);
        #[cfg(full_speed)]
        if const { $bound <= 9 } {
            written_out!($index, range, $body);
        } else {
            for $index in range $body
        }
        // The copies are slow to compile. Without optimisation, each takes stack of its own too.
        #[cfg(not(full_speed))]
        for $index in range $body
    }};
}

/// A copy of `$body` for each index below 9.
#[cfg(any(full_speed, test))]
macro_rules! written_out {
    ($index:ident, $range:ident, $body:block) => {
        written_out!($index, $range, $body, 0 1 2 3 4 5 6 7 8)
    };
    ($index:ident, $range:ident, $body:block, $($value:literal)*) => {
        $(let $index: usize = $value; if $range.start <= $index && $index < $range.end $body)*
    };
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
