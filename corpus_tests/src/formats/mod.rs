//! The row formats. Each has a typed row, which reads its own fields and holds its own pass rule.

pub(crate) mod cases;
pub(crate) mod mpfr;
mod name;
mod options;
mod row;
pub(crate) mod testfloat;

pub use name::{Family, RowName};
pub(crate) use options::format_list;
pub use options::{ReadOptions, RowFormat};
pub use row::{NumberedRow, Row};
