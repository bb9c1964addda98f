//! The macros' arguments: `"path/to/corpora.json", subject`.

use std::env;
use std::path::{Path, PathBuf};

use proc_macro2::Span;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Expr, LitStr, Token};

pub struct Input {
    /// The manifest's absolute path.
    pub manifest: PathBuf,
    /// Where errors in the data are shown.
    pub span: Span,
    pub subject: Expr,
}

impl Parse for Input {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let path: LitStr = input.parse()?;
        input.parse::<Token![,]>()?;
        let subject = input.parse()?;
        input.parse::<Option<Token![,]>>()?;
        let package = env::var("CARGO_MANIFEST_DIR")
            .map_err(|error| Error::new(path.span(), format!("CARGO_MANIFEST_DIR: {error}")))?;
        Ok(Self {
            manifest: Path::new(&package).join(path.value()),
            span: path.span(),
            subject,
        })
    }
}
