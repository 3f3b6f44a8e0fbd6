use std::path::{Path, PathBuf};

use crate::{Doc, Found, discover};

fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("odd [name]").tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

fn find(root: &Path, words: &str) -> Result<Vec<Found>, String> {
    let paths: Vec<PathBuf> = words.split(' ').map(|word| root.join(word)).collect();
    discover(&paths).map_err(|problem| problem.cause)
}

/// A game's name is followed by `!`.
fn names(root: &Path, words: &str) -> String {
    let name = |found: Found| found.name + if found.wanted.unwrap().game.is_some() { "!" } else { "" };
    Vec::from_iter(find(root, words).unwrap().into_iter().map(name)).join(" ")
}

#[test]
fn inputs_are_known_by_their_path_within_what_was_given() {
    let files = [
        "set/b.md",
        "set/A.TXT",
        "set/README.md",
        "set/.hidden/c.md",
        "set/cover.png",
        "set/results.jsonl",
        "set/deep/b.md",
        "set/games/one/index.html",
        "set/games/one/notes.md",
        "set/games/two/dist/index.html",
        "set/games/three.html",
        "other/b.md",
    ];
    let folder = folder(&files.map(|name| (name, "")));
    std::os::unix::fs::symlink("..", folder.path().join("set/deep/loop")).unwrap();
    for (words, expected) in [
        ("set", "A.TXT b.md deep/b.md games/one! games/three.html! games/two!"),
        ("set/b.md set/A.TXT set/b.md", "b.md A.TXT"),
        ("set/b.md other", "set/b.md other/b.md"),
        ("set/*.md", "b.md"),
        ("set/d*/b.md", "deep/b.md"),
        ("set/games/**/*", "one! three.html! two!"),
        ("set/games/one set/games/two/", "one! two!"),
        ("set/deep/../README.md", "README.md"),
    ] {
        assert_eq!(names(folder.path(), words), expected, "{words}");
    }
    for (words, cause) in
        [("set nope", "cannot open"), ("set/*.pdf", "holds no doc"), ("set/[", "not a valid")]
    {
        assert!(find(folder.path(), words).unwrap_err().contains(cause), "{words}");
    }
}

#[test]
fn a_bad_line_of_briefs_is_refused_alone() {
    let lines = [
        "\u{feff}{\"id\": 7, \"Brief\": \"one\", \"source\": [1]}\r",
        "",
        "\"two\"",
        "{\"id\": \"cut\", \"brief\": ",
        "{\"id\": \"lacking\", \"prompt\": \"x\"}",
        "{\"doc\": \"d.md\", \"game\": \"g\", \"template\": \"t\", \"brief\": null}",
    ];
    let folder = folder(&[("b.jsonl", &lines.join("\n"))]);
    let found = find(folder.path(), "b.jsonl").unwrap();
    let names: Vec<_> = found.iter().map(|found| found.name.as_str()).collect();
    assert_eq!(names, ["7", "b.jsonl#2", "b.jsonl#3", "lacking", "b.jsonl#5"]);
    let doc =
        |index: usize| found[index].wanted.clone().map(|wanted| wanted.doc).map_err(|problem| problem.cause);
    assert_eq!([doc(0), doc(1)], ["one", "two"].map(|text| Ok(Some(Doc::Brief(text.into())))));
    assert!(doc(2).unwrap_err().starts_with("b.jsonl, line 4 is not valid JSON"));
    assert_eq!(doc(3).unwrap_err(), "b.jsonl, line 5 has no `brief`, `doc` or `game`");
    assert_eq!(doc(4), Ok(Some(Doc::File(folder.path().canonicalize().unwrap().join("d.md")))));
}

#[test]
fn an_array_of_briefs_is_read_as_lines_are() {
    let folder = folder(&[("b.json", "[\n{\"id\": \"a\",\n\"brief\": \"x\"},\n\"y\"]")]);
    assert_eq!(names(folder.path(), "b.json"), "a b.json#2");
}

#[test]
fn a_file_of_briefs_that_cannot_be_paired_or_read_is_refused_whole() {
    let twins = "{\"id\": \"a\", \"brief\": \"x\"}\n".repeat(2);
    for (text, cause) in
        [(twins.as_str(), "two inputs are named a"), (" \n", "is empty"), ("id,brief", "line 1")]
    {
        assert!(find(folder(&[("b.jsonl", text)]).path(), "b.jsonl").unwrap_err().contains(cause), "{text}");
    }
}
