//! `binfloat pin`.

use corpus_tests::manifest::Manifest;

use crate::{Folder, RIGHT};

const MANIFEST: &str = r#"{ "version": 1, "corpora": [
    { "name": "sums", "tier": "smoke", "files": [{ "path": "f16_add.testfloat" }] }
] }"#;

#[test]
fn pins_are_written_once() {
    let folder = Folder::with(&[("corpora.json", MANIFEST), ("f16_add.testfloat", RIGHT)]);
    for printed in ["pinned f16_add.testfloat\n", ""] {
        let outcome = folder.run("binfloat pin corpora.json");
        assert_eq!(
            (outcome.status, &*outcome.stdout),
            (0, printed),
            "{outcome:?}"
        );
    }
    let manifest = Manifest::load(&folder.0.path().join("corpora.json")).unwrap();
    let file = &manifest.corpora[0].files[0];
    // From `sha256sum`.
    assert_eq!(
        file.sha256,
        "b01fd382acd444e147a09904e141109782ccfbefa729a8980ca58c6eef62dfcb"
    );
    assert_eq!(Vec::from_iter(file.rows.values()), [&1]);
}

#[test]
fn a_malformed_row_leaves_the_manifest_unchanged() {
    let rows = format!("{RIGHT}3C00 3C00\n");
    let folder = Folder::with(&[("corpora.json", MANIFEST), ("f16_add.testfloat", &rows)]);
    let outcome = folder.run("binfloat pin corpora.json");
    assert!(
        outcome.status == 2 && outcome.stderr.contains("f16_add.testfloat:2: "),
        "{outcome:?}"
    );
    assert_eq!(folder.read("corpora.json"), MANIFEST);
}
