//! Finds the paths by which a source file names things in its own crate.
//!
//! It reads tokens and not syntax, so that it sees inside macros too.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// One use of a path.
pub struct Named {
    /// The segments from the crate's root.
    pub path: Vec<String>,
    /// The name that it is imported as, if it is in a `use` item of the root.
    pub alias: Option<String>,
}

/// The paths in `text`, the source of `module`, that start with `crate`, `super` or `self`.
/// In the root module, where no such start is needed, also the path of each `use` item.
pub fn named_in(text: &str, module: &[&str]) -> Vec<Named> {
    let module: Vec<_> = module.iter().map(ToString::to_string).collect();
    let mut found = Vec::new();
    scan(text.parse().unwrap(), &module, &mut found);
    found
}

fn scan(tokens: TokenStream, module: &[String], found: &mut Vec<Named>) {
    let tokens = Vec::from_iter(tokens);
    let mut rest = &tokens[..];
    while let [first, after @ ..] = rest {
        rest = match (first, after) {
            (_, [name, TokenTree::Group(body), after @ ..]) if is(first, "mod") => {
                scan(
                    body.stream(),
                    &[module, &[name.to_string()]].concat(),
                    found,
                );
                after
            }
            (TokenTree::Group(group), _) => {
                scan(group.stream(), module, found);
                after
            }
            _ if is(first, "use") && module.is_empty() => tree(after, Vec::new(), true, found),
            (_, [next, ..]) if starts_path(first, next, after) => {
                tree(rest, module.to_vec(), false, found)
            }
            _ => after,
        };
    }
}

fn starts_path(first: &TokenTree, next: &TokenTree, after: &[TokenTree]) -> bool {
    let is_parent = is(first, "crate") || is(first, "super");
    let is_continued = after_separator(after).is_some();
    is_parent && (is_continued || is(next, "as")) || is(first, "self") && is_continued
}

/// Reads a path that continues `path`, and may branch in braces. Returns the tokens after it.
fn tree<'a>(
    mut tokens: &'a [TokenTree],
    mut path: Vec<String>,
    is_import: bool,
    found: &mut Vec<Named>,
) -> &'a [TokenTree] {
    while let [first, after @ ..] = tokens {
        match first {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                let branches = Vec::from_iter(group.stream());
                for branch in branches
                    .split(|token| is(token, ","))
                    .filter(|branch| !branch.is_empty())
                {
                    tree(branch, path.clone(), is_import, found);
                }
                return after;
            }
            _ if is(first, "crate") => path.clear(),
            _ if is(first, "super") => drop(path.pop()),
            _ if is(first, "self") => {}
            TokenTree::Ident(name) => path.push(name.to_string()),
            // A glob, generic arguments or a macro's variable.
            _ => break,
        }
        tokens = after;
        match after_separator(after) {
            Some(after) => tokens = after,
            None => break,
        }
    }
    let alias = match tokens {
        [word, alias, ..] if is(word, "as") => Some(alias.to_string()),
        _ => path.last().cloned(),
    };
    found.push(Named {
        path,
        alias: alias.filter(|_| is_import),
    });
    tokens
}

/// What follows a leading `::`.
fn after_separator(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match tokens {
        [first, second, after @ ..] if is(first, ":") && is(second, ":") => Some(after),
        _ => None,
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(name) => name == text,
        TokenTree::Punct(mark) => text.chars().eq([mark.as_char()]),
        TokenTree::Group(_) | TokenTree::Literal(_) => false,
    }
}
