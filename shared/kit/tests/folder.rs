//! Templates from a user's folder.

use std::fs;

use playproof_kit::Template;
use playproof_proto::{Problem, Spec, TemplateSource};
use playproof_store::Store;

const MANIFEST: &str = "description: Dots\nentry: index.html\ndata: { file: data.js, variable: GAME }\n\
    scripts: { module: main.js }\nmetrics:\n  item_count: { min: 0, max: 9, default: 3 }\n";

/// These files replace or add to those of a sound template, in the folder `dots`.
fn open(files: &[(&str, &[u8])]) -> Result<Template, Problem> {
    let sound: [(&str, &[u8]); 4] = [
        ("manifest.yaml", MANIFEST.as_bytes()),
        ("guide.md", b"Dots."),
        ("game/index.html", b"<canvas>"),
        ("main.js", b"export const generate = ({ title }) => ({ source: `GAME = '${title}'`, notes: [] });"),
    ];
    let scratch = tempfile::tempdir().unwrap();
    let root = scratch.path().join("dots");
    for (path, bytes) in sound.iter().chain(files) {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), bytes).unwrap();
    }
    std::os::unix::fs::symlink(root.join("guide.md"), root.join("game/link.md")).unwrap();
    Template::open(root.to_str().unwrap())
}

#[tokio::test]
async fn a_folder_travels_through_the_store_with_what_it_borrows_and_nothing_hidden() {
    let manifest = format!(
        "\u{feff}{MANIFEST}common: [loop.js]\npackages: {{ lib/dot.js: npm:@a/dot@1.2.3/dist/dot.js }}"
    );
    let utf16: Vec<u8> = manifest.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let template = open(&[
        ("manifest.yaml", &utf16),
        ("game/.git/config", b"hidden"),
        ("../node_modules/@a/dot/package.json", br#"{ "version": "1.2.3" }"#),
        ("../node_modules/@a/dot/dist/dot.js", b"dot"),
    ]);
    let blobs = Store::in_memory().blobs(&"run".parse().unwrap());
    let source = template.unwrap().store(&blobs).await.unwrap();
    assert!(matches!(source, TemplateSource::Folder(_)));

    let template = Template::load(&source, &blobs).await.unwrap();
    let files = template.game_files();
    assert_eq!(Vec::from_iter(files.keys()), ["common/loop.js", "index.html", "lib/dot.js"]);
    assert_eq!((template.name(), &files["lib/dot.js"][..]), ("dots", &b"dot"[..]));
    let spec = Spec { title: "Spot".to_owned(), ..Spec::default() };
    let draft = template.generate(&spec, 1).unwrap();
    assert_eq!(draft.source, "GAME = 'Spot'");
    assert_eq!(template.repair(&spec, 1, draft.source.as_bytes(), &[]).unwrap(), []);
}

#[test]
fn a_bad_manifest_is_refused_with_its_cause() {
    let changed = |from, to| MANIFEST.replace(from, to);
    let added = |line| format!("{MANIFEST}{line}");
    for (manifest, cause) in [
        (changed("entry", "entree"), "unknown field `entree`"),
        (changed("index.html", "main.html"), "it has no file game/main.html"),
        (changed("data.js", "../data.js"), "not a plain path"),
        (changed("data.js", "index.html"), "game/index.html is already there"),
        (changed("default: 3", "default: 30"), "min <= default <= max"),
        (
            changed("item_count", "item_cuont"),
            "item_cuont in manifest.yaml is not one that Playproof measures",
        ),
        (added("essential: [sim/]"), "`essential` names sim/"),
        (added("common: [lop.js]"), "loop.js"),
        (added("packages: { dot.js: dot }"), "npm:NAME@VERSION/PATH"),
        (added("packages: { dot.js: npm:dot@2.0.0/../../guide.md }"), "npm:NAME@VERSION/PATH"),
        (added("packages: { dot.js: npm:dot@2.0.0/dot.js }"), "npm install --save-exact dot@2.0.0"),
    ] {
        let installed: &[u8] = br#"{ "version": "1.0.0" }"#;
        let files = [
            ("manifest.yaml", manifest.as_bytes()),
            ("node_modules/dot/package.json", installed),
            ("node_modules/dot/dot.js", b"dot"),
        ];
        let problem = open(&files).unwrap_err();
        assert!(
            problem.cause.starts_with("the template dots: ") && problem.cause.contains(cause),
            "{problem}"
        );
    }
}

#[test]
fn a_folder_that_is_too_big_or_no_template_is_refused() {
    let film = vec![0; 33 << 20];
    assert!(open(&[("game/film.mp4", &film)]).unwrap_err().cause.contains("32 MB, at game/film.mp4"));
    let empty = tempfile::tempdir().unwrap();
    assert!(
        Template::open(empty.path().to_str().unwrap()).unwrap_err().cause.contains("holds a manifest.yaml")
    );
    assert!(Template::open("kart").unwrap_err().hint.contains("platformer-2d"));
}
