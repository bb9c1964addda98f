//! Functions whose results are certified: each is a formula in balls for the driver to refine.

mod elementary;
