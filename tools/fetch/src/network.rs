//! The HTTP client, with the certificates and the proxy that the environment chooses.

use std::env;
use std::io::{self, Write};
use std::time::Duration;

use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

/// A server that takes longer is not sending a corpus.
const MOST_WAIT: Duration = Duration::from_secs(30);
const MOST_TIME: Duration = Duration::from_secs(30 * 60);

/// Of these, each in upper and then lower case, ureq takes the first that is set.
const PROXY_VARIABLES: [&str; 3] = ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY"];

pub fn agent() -> Result<Agent, String> {
    check_proxy()?;
    let config = Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(trusted_roots()).build())
        .timeout_connect(Some(MOST_WAIT))
        .timeout_recv_response(Some(MOST_WAIT))
        .timeout_global(Some(MOST_TIME));
    Ok(config.build().into())
}

/// Refuses a proxy that ureq cannot read, since it would connect without it.
fn check_proxy() -> Result<(), String> {
    let mut names = (PROXY_VARIABLES.iter()).flat_map(|&name| [name.into(), name.to_lowercase()]);
    let chosen = names.find_map(|name: String| {
        let address = env::var_os(&name).filter(|address| !address.is_empty())?;
        Some((name, address))
    });
    match chosen {
        // The address is not shown, as it may hold a password.
        Some((name, address)) if address.to_str().is_none_or(|it| Proxy::new(it).is_err()) => {
            Err(format!(
                "{name} is not a proxy's address, such as http://HOST:PORT or socks5h://HOST:PORT"
            ))
        }
        _ => Ok(()),
    }
}

/// The certificates in `SSL_CERT_FILE` and `SSL_CERT_DIR` or, if neither is set, the system's.
fn trusted_roots() -> RootCerts {
    let found = rustls_native_certs::load_native_certs();
    // Files that are cached, or come over plain HTTP, need none.
    for error in &found.errors {
        let _ = writeln!(io::stderr(), "warning: cannot load certificates: {error}");
    }
    let roots = found.certs.iter();
    roots
        .map(|der| Certificate::from_der(der).to_owned())
        .into()
}
