//! Writes each test binary's `main`.

use proc_macro2::TokenStream;
use quote::quote;

use crate::parse::Input;
use crate::validate::CheckedFile;

pub fn smoke(input: &Input, files: &[CheckedFile]) -> TokenStream {
    let manifest = input.manifest.to_string_lossy();
    let files = files.iter().map(smoke_file);
    let suite = suite(input);
    quote! {
        fn main() -> ::std::process::ExitCode {
            // Nothing else on stable Rust rebuilds the tests when the manifest changes.
            const _: &[u8] = ::std::include_bytes!(#manifest);
            static FILES: &[::corpus_tests::harness::SmokeFile] = &[#(#files),*];
            #suite.smoke(FILES)
        }
    }
}

pub fn gate(input: &Input) -> TokenStream {
    let manifest = input.manifest.to_string_lossy();
    let suite = suite(input);
    quote! {
        fn main() -> ::std::process::ExitCode {
            #suite.gate(#manifest)
        }
    }
}

/// The errors, and a `main`, so that its absence is not reported as one more.
pub fn failure(errors: syn::Error) -> TokenStream {
    let errors = errors.into_compile_error();
    quote!(#errors fn main() {})
}

fn suite(Input { subject, .. }: &Input) -> TokenStream {
    quote! {
        ::corpus_tests::harness::Suite::new(
            ::corpus_tests::harness::target_name(::std::env!("CARGO_CRATE_NAME"), ::std::file!()),
            #subject,
        )
    }
}

fn smoke_file(file: &CheckedFile) -> TokenStream {
    let path = file.path.to_string_lossy();
    let format = match file.format.map(|format| format.to_string()) {
        Some(name) => quote!(::std::option::Option::Some(#name)),
        None => quote!(::std::option::Option::None),
    };
    let rows = file.rows.iter().map(|(name, line)| quote!((#name, #line)));
    quote! {
        ::corpus_tests::harness::SmokeFile {
            path: #path,
            format: #format,
            bytes: ::std::include_bytes!(#path),
            rows: &[#(#rows),*],
        }
    }
}
