//! Shorthand for implementing the wide traits of other crates.

/// Implements each trait for every `Float![P]`.
macro_rules! implement {
    ($($(#[$attribute:meta])* impl $trait:ident { $($item:tt)* })*) => {$(
        $(#[$attribute])*
        impl<const P: u32, const N: usize, const W: usize> $trait for Fixed<P, N, W> { $($item)* }
    )*};
}

/// Methods that are the inherent method of the same name, or of the name after `=`.
macro_rules! inherent {
    ($result:ty: $($name:ident($($operand:ident),*) $(= $own:ident)?),*) => {$(
        fn $name(self $(, $operand: Self)*) -> $result {
            inherent!(@first $($own)? $name)(self $(, $operand)*)
        }
    )*};
    (@first $name:ident $($unused:ident)?) => { Self::$name };
}

/// Functions without arguments.
macro_rules! values {
    ($($name:ident = $value:expr;)*) => {$(
        fn $name() -> Self {
            $value
        }
    )*};
}
