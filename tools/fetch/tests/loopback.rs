//! Fetches from a server that each test starts on the loopback interface.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::Command;
use std::thread;

use corpus_tests::manifest::sha256;
use serde_json::json;
use tempfile::TempDir;

const ROWS: &str = "53 53 n 0x1p2 0x1p1\n";

/// A manifest of one file, whose server gives `responses` in turn.
struct Site(TempDir);

fn response(status: &str, body: &str) -> String {
    let length = ROWS.len();
    format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}")
}

impl Site {
    fn new(responses: Vec<String>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/sqrt", listener.local_addr().unwrap());
        thread::spawn(move || {
            let mut responses = responses.into_iter();
            for mut client in listener.incoming().map(Result::unwrap) {
                BufReader::new(&client)
                    .lines()
                    .find(|line| line.as_ref().unwrap().is_empty());
                client
                    .write_all(responses.next().unwrap_or_default().as_bytes())
                    .unwrap();
            }
        });
        let file =
            json!({ "path": "data/sqrt", "url": url, "sha256": sha256(ROWS.as_bytes()).unwrap() });
        let corpus = json!({ "name": "roots", "tier": "external", "files": [file] });
        let folder = TempDir::new().unwrap();
        let manifest = json!({ "version": 1, "corpora": [corpus] });
        fs::write(folder.path().join("corpora.json"), manifest.to_string()).unwrap();
        Self(folder)
    }

    fn folder(&self) -> PathBuf {
        self.0.path().join("cache/data")
    }

    /// Standard output on success, standard error on failure.
    fn fetch(&self) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_corpus-fetch"));
        for proxy in ["ALL_PROXY", "HTTP_PROXY", "HTTPS_PROXY"] {
            command.env_remove(proxy).env_remove(proxy.to_lowercase());
        }
        command.arg(self.0.path().join("corpora.json"));
        let output = command
            .env("BIN_FLOAT_CACHE", self.0.path().join("cache"))
            .output()
            .unwrap();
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
        (response("404 Not Found", ROWS), "404"),
    ] {
        let site = Site::new(vec![response]);
        let error = site.fetch().unwrap_err();
        assert!(
            error.contains("data/sqrt") && error.contains(cause),
            "{error}"
        );
        assert_eq!(fs::read_dir(site.folder()).into_iter().flatten().count(), 0);
    }
}
