use playproof_browser::Site;

use crate::harness::*;

const IMAGE: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='7' height='7'/>";

/// Half a second of silence.
fn wave() -> Vec<u8> {
    let numbers = |values: &[u32]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
    let format = numbers(&[16, 0x0001_0001, 8000, 8000, 0x0008_0001]);
    [b"RIFF", &numbers(&[4036])[..], b"WAVEfmt ", &format, b"data", &numbers(&[4000]), &[128; 4000]].concat()
}

#[test]
fn a_polling_loader_cannot_tell_a_slow_load_from_a_fast_one() {
    let index = reporting(
        "<script>playproof.ready = false; out.polls = 0;
        onload = () => {
          const image = Object.assign(new Image(), { src: 'a.svg' });
          out.atOnce = image.complete;
          const id = setInterval(() => { out.polls++; if (image.complete) { clearInterval(id); playproof.ready = true; } }, 10);
        };</script>",
    );
    let slow = format!("{IMAGE}<!--{}-->", "x".repeat(2_000_000));
    let [fast, slow] = [IMAGE, &slow]
        .map(|image| repeatable(&play_site(Site::of(&[("index.html", &index), ("a.svg", image)])), 1));
    assert_eq!((fast["polls"], fast["atOnce"]), (1.0, 0.0));
    assert_eq!(fast, slow);
}

#[test]
fn time_stands_still_for_a_body_that_the_game_passes_through_a_stream_of_its_own() {
    let index = reporting(
        "<script>setTimeout(async () => {
          const reader = (await fetch('model.bin')).body.getReader();
          const stream = new ReadableStream({ async start(controller) {
            for (let part; !(part = await reader.read()).done; ) controller.enqueue(part.value);
            controller.close();
          } });
          out.bytes = (await new Response(stream).arrayBuffer()).byteLength;
          out.arrived = performance.now();
        }, 100);</script>",
    );
    let end =
        repeatable(&play_site(Site::of(&[("index.html", &index), ("model.bin", &"x".repeat(300_000))])), 30);
    assert_eq!((end["bytes"], end["arrived"]), (300_000.0, 100.0));
}

#[test]
fn a_sound_in_no_document_with_only_source_children_ends_on_time() {
    let index = reporting(
        "<script>setTimeout(() => {
          const sound = Object.assign(document.createElement('audio'), { innerHTML: '<source src=a.wav>' });
          sound.onended = () => (out.ended = performance.now());
          sound.play();
        }, 100);</script>",
    );
    let mut site = Site::of(&[("index.html", &index)]);
    site.files.insert("a.wav".into(), wave().into());
    assert_eq!(repeatable(&play_site(site), 60)["ended"], 600.0);
}

#[test]
fn what_the_browser_does_on_frames_of_its_own_happens_on_time() {
    let index = reporting(
        "<input id=field autofocus><script>setTimeout(() => {
          out.focused = document.activeElement === field;
          const canvas = Object.assign(document.createElement('canvas'), { width: 7 });
          Object.assign(new Image(), { src: canvas.toDataURL() }).decode().then(() => (out.decoded = performance.now()));
        }, 100);</script>",
    );
    let end = repeatable(&page_of(&index), 30);
    assert_eq!((end["focused"], end["decoded"]), (1.0, 100.0));
}

#[test]
fn time_stands_still_for_every_kind_of_load() {
    let index = reporting(
        "<script>setTimeout(() => {
          const done = (name) => () => (out[name] = performance.now());
          fetch('n.json').then((response) => response.json()).then(done('fetch'));
          const request = new XMLHttpRequest();
          request.onreadystatechange = () => request.readyState === 4 && done('xhr')();
          request.open('GET', 'n.json'); request.send();
          Object.assign(new Image(), { src: 'a.svg', onload: done('image') });
          Object.assign(new Image(), { src: 'missing.png', onerror: done('missing') });
          WebAssembly.instantiateStreaming(fetch('empty.wasm')).then(done('wasm'));
          new FontFace('f', 'url(missing.woff)').load().catch(done('font'));
          fetch('a.wav').then((r) => r.arrayBuffer()).then((data) => new AudioContext().decodeAudioData(data, done('decode')));
          const audio = Object.assign(new Audio('a.wav'), { oncanplaythrough: done('audio'), onended: done('played') });
          audio.play();
          document.body.append(Object.assign(document.createElement('script'), { src: 'plain.js', onload: done('script') }));
          import('./waits.js').then(done('import'));
          indexedDB.open('saves').onsuccess = done('database');
        }, 100);</script>",
    );
    let mut site = Site::of(&[
        ("index.html", &index),
        ("a.svg", IMAGE),
        ("n.json", "1"),
        ("plain.js", ""),
        ("waits.js", "await fetch('n.json');"),
        ("empty.wasm", "\0asm\x01\0\0\0"),
    ]);
    site.files.insert("a.wav".into(), wave().into());
    let mut end = repeatable(&play_site(site), 50);
    assert_eq!(end.remove("played"), Some(600.0));
    assert_eq!(end.len(), 11, "{end:?}");
    assert!(end.values().all(|&time| time == 100.0), "{end:?}");
}

#[test]
fn results_come_in_the_order_asked_for() {
    let index = reporting(
        "<script>let n = 0; for (const name of ['big', 'small']) fetch(name).then((r) => r.text()).then(() => (out[name] = n++));</script>",
    );
    let end = repeatable(
        &play_site(Site::of(&[("index.html", &index), ("big", &"x".repeat(2_000_000)), ("small", "x")])),
        1,
    );
    assert_eq!((end["big"], end["small"]), (0.0, 1.0));
}

#[test]
fn each_load_starts_with_empty_storage() {
    let game = script(
        "out.found = localStorage.length + sessionStorage.length + document.cookie.length + name.length + (top.kept ?? 0);
        localStorage.best = sessionStorage.best = name = top.kept = 9; document.cookie = 'best=9';
        indexedDB.open('saves').onupgradeneeded = () => (out.isNew = 1);",
    );
    let end = repeatable(&game, 1);
    assert_eq!((end["found"], end["isNew"]), (0.0, 1.0));
}

#[test]
fn a_game_may_reload_and_move_among_its_pages() {
    let menu = "<button onclick=\"location = 'play.html'\" style='width:200px;height:200px'>Play</button>";
    let play = reporting(
        "<script>out.loads = localStorage.loads = Number(localStorage.loads ?? 0) + 1; out.loads = Number(out.loads);
        out.frames = 0; loop(() => out.frames++); onkeydown = () => location.reload();</script>",
    );
    let game = play_site(Site::of(&[("index.html", &reporting(menu)), ("play.html", &play)]));
    let end = counters(&mut open(&game), 30, &[click(1, 50, 50), press(20, "KeyR")].concat());
    assert_eq!((end["loads"], end["frames"]), (2.0, 10.0));
}

#[test]
fn absolute_paths_and_mapped_urls_find_their_files() {
    let index = reporting(
        "<script src=/assets/a%20b.js></script><script src=https://cdn.example/engine@3?min></script>",
    );
    let mut site = Site::of(&[("dist/index.html", &index), ("dist/assets/a b.js", "out.own = 1")]);
    site.mapped.insert("https://cdn.example/engine@3".into(), "out.mapped = 1".into());
    assert_eq!(repeatable(&play_site(site), 1).len(), 2);
}

#[test]
fn a_build_made_for_a_base_path_finds_its_files() {
    let index = reporting(r#"<script src="/my-game/a.js"></script><script src="wrong/b.js"></script>"#);
    let site = Site::of(&[("index.html", &index), ("a.js", "out.a = 1"), ("b.js", "out.b = 1")]);
    assert!(repeatable(&play_site(site), 1).keys().eq(["a"]));
}

#[test]
fn the_page_sees_its_own_elements_and_observers() {
    let game = page_of(&reporting(
        "<canvas></canvas><script>
        out.isOwn = document.querySelector('canvas') instanceof HTMLCanvasElement;
        new ResizeObserver(([entry]) => (out.width = entry.contentRect.width)).observe(document.body);</script>",
    ));
    let end = repeatable(&game, 1);
    assert_eq!((end["isOwn"], end["width"]), (1.0, 640.0));
}
