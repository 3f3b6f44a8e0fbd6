//! Which of a user's files count as their game, seen through `playproof play`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::symlink;

use crate::harness::{Project, Running};

struct Served {
    _command: Running,
    url: url::Url,
}

impl Served {
    fn new(project: &Project, game: &str) -> Self {
        let mut command = project.start(&format!("play {game}"));
        let mut line = String::new();
        BufReader::new(command.0.as_mut().unwrap().stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self {
            url: line.split(' ').nth(2).expect("it prints its address").parse().unwrap(),
            _command: command,
        }
    }

    fn status(&self, path: &str, host: &str) -> String {
        let mut stream = TcpStream::connect(self.url.authority()).unwrap();
        write!(stream, "GET /{path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response[9..12].to_owned()
    }

    #[track_caller]
    fn has(&self, present: &[&str], absent: &[&str]) {
        present.iter().for_each(|path| assert_eq!(self.status(path, "localhost"), "200", "{path}"));
        absent.iter().for_each(|path| assert_eq!(self.status(path, "localhost"), "404", "{path}"));
    }
}

#[test]
fn a_folder_is_taken_without_hidden_files_outside_links_or_unused_packages() {
    let project = Project::new();
    project.write(
        "game/index.html",
        "<script src='node_modules/engine/engine.js'></script><a href='.env'></a><img src='link.txt'>",
    );
    for name in [
        "game/.env",
        "game/.git/config",
        "game/maps/a.json",
        "game/node_modules/engine/engine.js",
        "game/node_modules/other/a.js",
        "private/secret.txt",
    ] {
        project.write(name, "0");
    }
    for (link, target) in [
        ("link.txt", "../private/secret.txt"),
        ("folder", "../private"),
        ("env.txt", ".env"),
        ("inner.json", "maps/a.json"),
        ("loop", "."),
    ] {
        symlink(target, project.path("game").join(link)).unwrap();
    }
    let served = Served::new(&project, "game");
    served.has(
        &["index.html", "maps/a.json", "inner.json", "node_modules/engine/engine.js"],
        &[
            ".env",
            "env.txt",
            ".git/config",
            "link.txt",
            "folder/secret.txt",
            "../private/secret.txt",
            "node_modules/other/a.js",
        ],
    );
    assert_eq!(served.status("index.html", "rebound.example"), "403");
}

#[test]
fn a_lone_page_brings_what_it_names_and_nothing_else() {
    let project = Project::new();
    project.write(
        "downloads/game.html",
        "<script src=main.js></script><link rel=stylesheet href=\"css/my look.css?v=2\">",
    );
    project
        .write("downloads/main.js", "const load = (n) => [fetch(`level${n}.json`), fetch('sounds/' + n)];");
    project.write("downloads/css/my look.css", "body { background: url(../sky.png) }");
    for name in ["level2.json", "sounds/a.ogg", "sky.png", "taxes.pdf", "photos/me.png"] {
        project.write(&format!("downloads/{name}"), "0");
    }
    let present = ["main.js", "css/my%20look.css", "level2.json", "sounds/a.ogg", "sky.png"];
    Served::new(&project, "downloads/game.html").has(&present, &["taxes.pdf", "photos/me.png"]);
}

#[test]
fn a_build_is_chosen_over_its_source() {
    let project = Project::new();
    project
        .write("game/index.html", "<script type=module src=/src/main.ts></script>")
        .write("game/src/main.ts", "");
    project
        .write("game/dist/index.html", "<script src=/assets/a.js></script>")
        .write("game/dist/assets/a.js", "0");
    let served = Served::new(&project, "game");
    assert_eq!(served.url.path(), "/dist/index.html");
    served.has(&["assets/a.js"], &[]);
}
