use playproof_kit::Template;
use playproof_model::Edit;
use playproof_proto::{Key, Part};

use super::*;

const PAGE: &str = "<!-- <script src='old.js'></script> -->\n<script src=\"a.js?v=2\"></script>\n\
    <script type=module src=lib/b.js></script>\n<script src='https://cdn.example/engine.js'></script>\n\
    <script>\nstart();\n</script>\n<script type='x-shader'>void main() {}</script>\n</body>";

fn files(texts: &[(&str, &str)]) -> Files {
    let paths = texts.iter().map(|(path, _)| *path).chain(["hero.png"]);
    let keys = paths.map(|path| (path.to_owned(), Key::new(path.to_owned())));
    Files {
        game: Game { entry: "index.html".to_owned(), files: keys.collect(), ..Game::default() },
        texts: texts.iter().map(|(path, text)| (path.to_string(), text.to_string())).collect(),
    }
}

fn game() -> Files {
    files(&[
        ("index.html", PAGE),
        (
            "a.js",
            "const speed = 8;\nfunction start() {\n  with (Math) run(speed);\n  run(speed);\n}\nconst row = '###';\n",
        ),
        ("lib/b.js", "import { c } from './c.js';\r\nexport const b = await c;\r\n"),
        ("lib/c.js", "export const c = 1;"),
        ("level.json", "[1]"),
    ])
}

fn edit(path: &str, find: Option<&str>, replace: Option<&str>) -> Edit {
    Edit { path: path.to_owned(), find: find.map(str::to_owned), replace: replace.map(str::to_owned) }
}

fn swap(path: &str, find: &str, replace: &str) -> Edit {
    edit(path, Some(find), Some(replace))
}

fn write(path: &str, text: &str) -> Edit {
    edit(path, None, Some(text))
}

fn tag(html: &str) -> Edit {
    swap("index.html", "</body>", html)
}

#[test]
fn edits_apply_in_order_and_nothing_runs() {
    let edits = [
        swap("a.js", "speed = 8", "speed = 9"),
        swap("a.js", "9;", "10;"),
        swap("lib/b.js", "';\nexport", "';\n\nexport"),
        write("sim/new.js", "for (;;);"),
        tag("<script src='sim/new.js'></script>"),
        edit("level.json", None, None),
    ];
    let Patch(patch) = game().apply(&edits).unwrap();
    assert_eq!(Vec::from_iter(patch.keys()), ["a.js", "index.html", "level.json", "lib/b.js", "sim/new.js"]);
    assert!(patch["a.js"].as_ref().unwrap().starts_with("const speed = 10;\n"));
    assert!(patch["lib/b.js"].as_ref().unwrap().contains("';\r\n\r\nexport"));
    assert_eq!(patch["level.json"], None);
}

#[test]
fn a_bad_edit_is_rejected_with_the_way_to_mend_it() {
    let many = |count: usize, text: &str| (0..count).map(|n| write(&format!("{n}.txt"), text)).collect();
    let cases: Vec<(Vec<Edit>, &str)> = vec![
        (vec![write("../x.js", "")], "relative to the game's folder"),
        (vec![write("/x.js", "")], "relative to the game's folder"),
        (vec![write("lib/.x.js", "")], "hidden"),
        (vec![write("lib\\x.js", "")], "a new path has"),
        (vec![write("run.sh", "")], "only UTF-8 text files"),
        (vec![edit("hero.png", None, None)], "only UTF-8 text files"),
        (vec![write("A.js", "")], "clashes with a.js"),
        (vec![write("a.js/x.js", "")], "clashes with a.js"),
        (vec![edit("index.html", None, None)], "cannot be deleted"),
        (many(31, ""), "adds 31 files"),
        (many(201, ""), "201 edits"),
        (many(1, &"x".repeat(300_000)), "256 KiB to 0.txt"),
        (many(5, &"x".repeat(250_000)), "1024 KiB to the game"),
        (vec![swap("x.js", "a", "b")], "set `find` to null"),
        (vec![swap("a.js", "", "b")], "`find` is empty"),
        (vec![swap("a.js", "run(speed)", "")], "first on line 3 and last on line 4"),
        (vec![swap("a.js", "##", "")], "more than once"),
        (vec![swap("a.js", "function start(){", "")], "at line 2:\n```\nfunction start() {\n```"),
        (vec![swap("a.js", "zzz", ""), swap("a.js", "yyy", "")], "edit 2"),
        (vec![swap("a.js", "= 8", "= 8")], "as it was"),
        (vec![swap("a.js", "= 8", "= '\0'")], "NUL"),
        (vec![swap("a.js", "(Math)", "(Math")], "a.js:3"),
        (vec![swap("a.js", "const row", "export const row")], "a.js has a syntax error"),
        (vec![swap("lib/b.js", "await c", "await await")], "lib/b.js:2"),
        (vec![swap("lib/c.js", "= 1", "=")], "lib/c.js has a syntax error"),
        (vec![swap("index.html", "start();", "start(;")], "index.html:6"),
        (vec![tag("<script type='module'>import x</script>")], "index.html has a syntax error"),
        (vec![tag("<script>let speed;</script>")], "redeclaration of 'speed'"),
        (vec![swap("level.json", "1", "1,")], "not be valid JSON"),
        (vec![tag("<SCRIPT defer SRC=//cdn.example/x.js></SCRIPT>")], "from outside the game"),
        (
            vec![tag(r#"<script type="importmap">{"imports":{"x":"https://x.example"}}</script>"#)],
            "from outside",
        ),
        (vec![edit("a.js", None, None)], "loads a.js, and there is no such file"),
        (vec![write("extra.js", "")], "nothing loads extra.js"),
    ];
    for (edits, advice) in cases {
        let error = game().apply(&edits).expect_err(advice);
        assert!(error.contains(advice), "{advice}: {error}");
    }
}

#[test]
fn a_listing_stays_within_its_limits() {
    let huge = format!("function engine() {{}}\n{}", "/".repeat(MAX_READ_BYTES));
    let game = files(&[("engine.js", &huge), ("index.html", "<script src='engine.js'></script>")]);
    let [Part::Text(page), Part::Text(others)] =
        &game.listing(&["engine.js", "index.html", "index.html"])[..]
    else {
        panic!("one file is whole")
    };
    assert!(page.contains("<script src="));
    assert!(others.contains("engine.js (241 KiB) engine\nhero.png (not text)"), "{others}");
    assert!(game.reading(&["engine.js".to_owned()]).unwrap_err().contains("ask for less"));
    assert!(!game.has_readable_code());
}

/// A guide offers text to edit at, in table rows that begin with a file and that text.
#[test]
fn every_hook_in_a_guide_is_unique_in_its_file() {
    for template in Template::all() {
        let kit = template.game_files();
        let rows = template.guide().lines().filter(|line| line.starts_with("| `"));
        let hooks: Vec<Vec<_>> = rows.map(|row| row.split('`').collect()).collect();
        assert!(!hooks.is_empty() || template.manifest().needs_model);
        for hook in hooks {
            let source = std::str::from_utf8(&kit[hook[1]]).unwrap();
            assert_eq!(source.matches(hook[3]).count(), 1, "{}: {}", hook[1], hook[3]);
        }
    }
}

#[tokio::test]
async fn generated_art_is_neither_shown_nor_changed() {
    let blobs = playproof_store::Store::in_memory().blobs(&"run".parse().unwrap());
    let tag = format!("<script src={ASSETS_FILE}></script>");
    let texts = [
        ("index.html", format!("{tag}<p>old")),
        (ASSETS_FILE, "const ASSETS = { hero: 'iVBOR' };".to_owned()),
    ];
    let keys =
        blobs.put_files(texts.map(|(path, text)| (path.to_owned(), text.into())).into()).await.unwrap();
    let game = Game { entry: "index.html".to_owned(), files: keys.clone(), ..Game::default() };
    let files = Files::load(game, &blobs).await.unwrap();

    assert!(!format!("{:?}", files.listing(&[ASSETS_FILE])).contains("iVBOR"));
    assert!(files.apply(&[edit(ASSETS_FILE, None, None)]).unwrap_err().contains("holds generated art"));
    assert!(files.apply(&[swap("index.html", &tag, "")]).unwrap_err().contains("must keep its script tag"));
    let patch = files.apply(&[swap("index.html", "old", "new")]).unwrap();
    let fixed = files.store(Proposal { patch, notes: Vec::new() }, &blobs).await.unwrap();
    assert_eq!(blobs.get(&fixed.game).await.unwrap().files[ASSETS_FILE], keys[ASSETS_FILE]);
}
