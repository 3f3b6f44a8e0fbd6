use playproof_browser::{Site, preflight};

const MODULE: &str = "<script type=module src=./main.js></script>";

fn site(page: &str, main: &str) -> Site {
    Site::of(&[
        ("index.html", page),
        ("main.js", main),
        ("lib/three.js", ""),
        ("level.js", "import 'pixi.js'"),
    ])
}

#[test]
fn unbuilt_source_and_outside_engines_get_their_remedy() {
    let cases = [
        (MODULE, "import Phaser from 'phaser';", "--entry"),
        (MODULE, "export { one } from './level.js'", "--entry"),
        (MODULE, "import './lib/three'", "--entry"),
        (MODULE, "import './style.css'", "--entry"),
        ("<script type='module' src='/src/main.tsx'></script>", "", "--entry"),
        ("<link href='%PUBLIC_URL%/icon.png'>", "", "--entry"),
        (
            "<script src='https://cdn.jsdelivr.net/npm/phaser@3'></script>",
            "",
            "--map https://cdn.jsdelivr.net/npm/phaser@3=FILE",
        ),
        (
            "<script src=//games.example/pixi.min.js></script>",
            "",
            "--map http://games.example/pixi.min.js=FILE",
        ),
        (MODULE, "import {\n a } from 'https://esm.example/a'", "--map https://esm.example/a=FILE"),
        (
            r#"<script type=importmap>{"imports":{"3/":"https://x.example/3/"}}</script><script type=module>import '3/a.js'</script>"#,
            "",
            "--map https://x.example/3/a.js=FILE",
        ),
    ];
    for (page, main, remedy) in cases {
        let problem = preflight(&site(page, main)).expect_err(page);
        assert!(problem.hint.contains(remedy), "{page} {main}: {problem:?}");
    }
}

#[test]
fn games_that_run_offline_pass() {
    let cases = [
        (
            "<script src='https://www.googletagmanager.com/gtag/js'></script><link href='https://fonts.googleapis.com/css'>",
            "",
        ),
        ("<script src='https://ajax.googleapis.com/ajax/libs/webfont/1/webfont.js'></script>", ""),
        ("<!-- <script src='https://unpkg.com/phaser'></script> -->", ""),
        ("<script src='https://unpkg.com/three/three.js'></script><script src=lib/three.js></script>", ""),
        (MODULE, "// import 'phaser'\n/*\nimport 'pixi.js'\n*/\nimport * as THREE from './lib/three.js'"),
        (
            r#"<script type=importmap>{"imports":{"three":"./lib/three.js"}}</script><script type=module src=main.js></script>"#,
            "import 'three'",
        ),
    ];
    for (page, main) in cases {
        assert_eq!(preflight(&site(page, main)), Ok(()), "{page} {main}");
    }
    let mut mapped = site("<script src='https://unpkg.com/phaser'></script>", "");
    mapped.mapped.insert("https://unpkg.com/phaser".into(), "".into());
    assert_eq!(preflight(&mapped), Ok(()));
}
