//! Fetches from a server that each test starts on the loopback interface.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::thread;

use corpus_tests::manifest::sha256;
use rustls::crypto::aws_lc_rs;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::json;
use tempfile::TempDir;

const FETCH: &str = env!("CARGO_BIN_EXE_corpus-fetch");
const ROWS: &str = "53 53 n 0x1p2 0x1p1\n";

/// A manifest of one file, whose server gives `responses` in turn.
struct Site(TempDir);

fn response(status: &str, body: &str) -> String {
    let length = ROWS.len();
    format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}")
}

/// The next client, once its request has come.
fn next_client(listener: &TcpListener) -> TcpStream {
    let (client, _) = listener.accept().unwrap();
    read_request(&client);
    client
}

fn read_request(client: impl Read) {
    let mut lines = BufReader::new(client).lines().map_while(Result::ok);
    lines.find(String::is_empty);
}

impl Site {
    fn new(responses: Vec<String>) -> Self {
        let (site, listener) = Self::unserved();
        thread::spawn(move || {
            for response in responses {
                next_client(&listener)
                    .write_all(response.as_bytes())
                    .unwrap();
            }
        });
        site
    }

    /// Leaves the answers to the test.
    fn unserved() -> (Self, TcpListener) {
        Self::with_scheme("http")
    }

    fn with_scheme(scheme: &str) -> (Self, TcpListener) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("{scheme}://{}/sqrt", listener.local_addr().unwrap());
        let file =
            json!({ "path": "data/sqrt", "url": url, "sha256": sha256(ROWS.as_bytes()).unwrap() });
        let corpus = json!({ "name": "roots", "tier": "external", "files": [file] });
        let folder = TempDir::new().unwrap();
        let manifest = json!({ "version": 1, "corpora": [corpus] });
        fs::write(folder.path().join("corpora.json"), manifest.to_string()).unwrap();
        (Self(folder), listener)
    }

    fn folder(&self) -> PathBuf {
        self.0.path().join("cache/data")
    }

    fn files(&self) -> usize {
        fs::read_dir(self.folder()).into_iter().flatten().count()
    }

    /// `command` starts the program, and takes its arguments.
    fn prepare(&self, mut command: Command) -> Command {
        for proxy in ["ALL_PROXY", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"] {
            command.env_remove(proxy).env_remove(proxy.to_lowercase());
        }
        command
            .env_remove("SSL_CERT_FILE")
            .env_remove("SSL_CERT_DIR");
        command.arg(self.0.path().join("corpora.json"));
        command.env("BIN_FLOAT_CACHE", self.0.path().join("cache"));
        command
    }

    /// Standard output on success, standard error on failure.
    fn fetch(&self) -> Result<String, String> {
        self.fetch_with(&[])
    }

    fn fetch_with(&self, variables: &[(&str, &str)]) -> Result<String, String> {
        let mut command = self.prepare(Command::new(FETCH));
        let output = command.envs(variables.iter().copied()).output().unwrap();
        match output.status.success() {
            true => Ok(String::from_utf8(output.stdout).unwrap()),
            false => Err(String::from_utf8(output.stderr).unwrap()),
        }
    }
}

#[test]
fn downloads_once_and_again_if_the_copy_is_damaged() {
    let site = Site::new(vec![response("200 OK", ROWS); 2]);
    let copy = site.folder().join("sqrt");
    assert!(site.fetch().unwrap().starts_with("fetched"));
    assert!(site.fetch().unwrap().starts_with("have"));
    fs::write(&copy, "damaged").unwrap();
    assert!(site.fetch().unwrap().starts_with("fetched"));
    assert_eq!(fs::read_to_string(copy).unwrap(), ROWS);
}

#[test]
fn a_bad_download_fails_and_leaves_no_file() {
    for (response, cause) in [
        (response("200 OK", &ROWS.replace('2', "4")), "SHA-256"),
        (response("200 OK", &ROWS[..9]), "cannot fetch"),
        (
            format!("HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n{}", &ROWS[..9]),
            "SHA-256",
        ),
        (response("404 Not Found", ROWS), "404"),
    ] {
        let site = Site::new(vec![response]);
        let error = site.fetch().unwrap_err();
        assert!(
            error.contains("data/sqrt") && error.contains(cause),
            "{error}"
        );
        assert_eq!(site.files(), 0);
    }
}

#[test]
fn two_runs_can_share_a_cache() {
    let (site, listener) = Site::unserved();
    let start = || {
        site.prepare(Command::new(FETCH))
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    let (runs, mut clients) = ([start(), start()], [(); 2].map(|()| next_client(&listener)));
    for part in [&response("200 OK", &ROWS[..9]), &ROWS[9..]] {
        assert!(!site.folder().join("sqrt").exists());
        for client in &mut clients {
            client.write_all(part.as_bytes()).unwrap();
        }
    }
    assert!(runs.map(|mut run| run.wait().unwrap().success()) == [true; 2]);
    assert_eq!(site.files(), 1);
    assert!(site.fetch().unwrap().starts_with("have"));
}

#[test]
fn a_closed_pipe_does_not_stop_it_and_others_may_read_the_copy() {
    let site = Site::new(vec![response("200 OK", ROWS)]);
    let (_, closed) = std::io::pipe().unwrap();
    let status = site.prepare(Command::new(FETCH)).stdout(closed).status();
    assert!(status.unwrap().success());
    let [copy, ordinary] = [
        site.folder().join("sqrt"),
        site.0.path().join("corpora.json"),
    ]
    .map(|path| path.metadata().unwrap().permissions());
    assert_eq!(copy, ordinary);
}

#[test]
#[cfg(target_os = "linux")]
fn a_killed_download_leaves_no_file() {
    let (site, listener) = Site::unserved();
    let mut run = site.prepare(Command::new(FETCH)).spawn().unwrap();
    let mut client = next_client(&listener);
    // Far more than a socket holds, so some of it has been stored.
    let start = "HTTP/1.1 200 OK\r\n\r\n".to_owned() + &ROWS.repeat(1 << 20);
    client.write_all(start.as_bytes()).unwrap();
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(site.folder().exists() && site.files() == 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_and_leaves_no_file() {
    let site = Site::new(vec![response("200 OK", ROWS)]);
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" \"$1\"", FETCH]);
    let output = site.prepare(shell).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(
        !output.status.success() && error.contains("too large"),
        "{error}"
    );
    assert_eq!(site.files(), 0);
}

#[test]
fn a_server_is_trusted_only_with_its_certificate() {
    let (site, listener) = Site::with_scheme("https");
    let identity = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
    let roots = site.0.path().join("roots.pem");
    fs::write(&roots, identity.cert.pem()).unwrap();
    let config = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![identity.cert.into()], identity.signing_key.into());
    let config = Arc::new(config.unwrap());
    thread::spawn(move || {
        for client in listener.incoming() {
            let connection = ServerConnection::new(Arc::clone(&config)).unwrap();
            let mut client = StreamOwned::new(connection, client.unwrap());
            read_request(&mut client);
            // A client that distrusts the server has left.
            let _ = client.write_all(response("200 OK", ROWS).as_bytes());
        }
    });
    assert!(site.fetch().unwrap_err().contains("certificate"));
    let trusting = |file| site.fetch_with(&[("SSL_CERT_FILE", file)]);
    assert!(trusting("missing.pem").unwrap_err().contains("missing.pem"));
    assert!(
        trusting(roots.to_str().unwrap())
            .unwrap()
            .starts_with("fetched")
    );
}

#[test]
fn a_socks_proxy_carries_the_download() {
    // Asked directly, the site has nothing.
    let site = Site::new(vec![response("404 Not Found", ROWS)]);
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("socks5h://{}", proxy.local_addr().unwrap());
    thread::spawn(move || {
        // RFC 1928: agree on no authentication, then grant a connection to an IPv4 address.
        let (mut client, _) = proxy.accept().unwrap();
        client.read_exact(&mut [0; 3]).unwrap();
        client.write_all(&[5, 0]).unwrap();
        client.read_exact(&mut [0; 10]).unwrap();
        client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
        read_request(&client);
        client
            .write_all(response("200 OK", ROWS).as_bytes())
            .unwrap();
    });
    let fetched = site.fetch_with(&[("all_proxy", &address)]);
    assert!(fetched.unwrap().starts_with("fetched"));
}

#[test]
fn a_proxy_that_fails_or_is_mistyped_is_not_bypassed() {
    let site = Site::new(vec![response("200 OK", ROWS)]);
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let host = proxy.local_addr().unwrap();
    thread::spawn(move || proxy.incoming().for_each(drop));
    for (variable, scheme, cause) in [
        ("ALL_PROXY", "socks5", "cannot fetch"),
        ("http_proxy", "socks4", "cannot fetch"),
        ("ALL_PROXY", "socks6", "ALL_PROXY is not"),
        ("HTTPS_PROXY", " socks5", "HTTPS_PROXY is not"),
    ] {
        let error = site.fetch_with(&[(variable, &format!("{scheme}://{host}"))]);
        assert!(error.unwrap_err().contains(cause), "{scheme}");
        assert_eq!(site.files(), 0);
    }
}
