use playproof_browser::{Load, Site};

use crate::harness::*;

#[test]
fn a_css_animation_is_halfway_at_tick_60_and_ends_at_120() {
    let mut page = open(&page_of(&reporting(
        "<style>@keyframes go { to { left: 200px } } p { position: fixed; left: 0; animation: go 2s linear forwards }</style>
        <p id=box>x</p><script>
        out.ends = 0; box.addEventListener('animationend', () => out.ends++);
        loop(() => (out.left = Math.round(box.getBoundingClientRect().left)));
        </script>",
    )));
    assert_eq!(counters(&mut page, 60, &[])["left"], 100.0);
    // Real time passing must not move it.
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert_eq!(counters(&mut page, 119, &[])["ends"], 0.0);
    assert_eq!(counters(&mut page, 120, &[])["ends"], 1.0);
    let end = counters(&mut page, 300, &[]);
    assert_eq!((end["ends"], end["left"]), (1.0, 200.0));
}

#[test]
fn transitions_and_web_animations_end_on_time_and_paused_ones_wait() {
    let game = page_of(&reporting(
        "<p id=box style='transition: opacity .5s'>x</p><script>
        const stamp = (name) => () => (out[name] = Math.round(performance.now()));
        box.ontransitionend = stamp('transition');
        getComputedStyle(box).opacity; box.style.opacity = 0;
        const slide = box.animate({ marginLeft: '9px' }, 1000);
        slide.onfinish = stamp('event'); slide.finished.then(stamp('promise'));
        const held = box.animate({ marginTop: '9px' }, 100);
        held.pause(); held.onfinish = stamp('paused');
        </script>",
    ));
    let expected = [("event", 1000.0), ("promise", 1000.0), ("transition", 500.0)];
    assert_eq!(repeatable(&game, 90), expected.map(|(name, time)| (name.to_owned(), time)).into());
}

#[test]
fn an_animation_that_css_pauses_stays_where_it_was() {
    let mut page = open(&page_of(&reporting(
        "<style>@keyframes go { to { left: 200px } } p { position: fixed; left: 0; animation: go 2s linear }</style>
        <p id=box>x</p><script>
        setTimeout(() => (box.style.animationPlayState = 'paused'), 1005);
        loop(() => (out.left = Math.round(box.getBoundingClientRect().left / 10)));
        </script>",
    )));
    assert_eq!(counters(&mut page, 55, &[])["left"], 9.0);
    // The fault needs a real frame before the pause.
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert_eq!(counters(&mut page, 100, &[])["left"], 10.0);
}

#[test]
fn web_animations_keep_their_rate_and_direction() {
    let game = script(
        "const slide = document.body.animate({ opacity: 0 }, 1000);
        slide.playbackRate = 2;
        slide.onfinish = () => { out[slide.playbackRate] = Math.round(performance.now()); if (slide.playbackRate > 0) slide.reverse(); };",
    );
    let end = repeatable(&game, 90);
    assert_eq!((end["2"], end["-2"]), (500.0, 1000.0));
}

#[test]
fn a_busy_wait_ends_the_same_way_each_time() {
    let game = script(
        "out.spins = out.frames = 0;
        loop(() => { for (const end = performance.now() + 5; performance.now() < end; ) out.spins++; out.frames++; });
        for (const end = Date.now() + 5; Date.now() < end; );",
    );
    assert_eq!(repeatable(&game, 30)["frames"], 30.0);
}

#[test]
fn frame_time_the_clock_and_event_stamps_agree() {
    let game = script(
        "performance.mark('boot'); performance.measure('start', 'boot');
        out.gap = 0;
        loop((time) => { out.time = time; out.gap += Math.abs(time - performance.now()); });
        onkeydown = (event) => { out.stamp = event.timeStamp; out.span = performance.measure('key', 'boot').duration; };",
    );
    let end = counters(&mut open(&game), 60, &press(30, "KeyA"));
    assert_eq!(
        [end["gap"], end["time"].round(), end["stamp"].round(), end["span"].round()],
        [0.0, 1000.0, 500.0, 500.0]
    );
}

#[test]
fn an_async_loop_sees_the_date_move_in_its_own_steps() {
    let game = script(
        "out.turns = out.uneven = 0;
        const sleep = async (ms) => await new Promise((resolve) => setTimeout(resolve, ms));
        (async () => { for (let last = Date.now(); ; last = +new Date(), out.turns++) { await sleep(7); out.uneven += Date.now() - last !== 7; } })();",
    );
    let end = repeatable(&game, 60);
    assert_eq!((end["turns"], end["uneven"]), (142.0, 0.0));
}

#[test]
fn loops_with_no_delay_let_time_pass() {
    let game = script(
        "out.timer = out.port = out.window = out.interval = 0;
        (function again() { out.timer++; setTimeout(again); })();
        const { port1, port2 } = new MessageChannel();
        (port1.onmessage = () => { out.port++; port2.postMessage(0); })();
        (onmessage = () => { out.window++; postMessage(0, '*'); })();
        const id = setInterval(() => ++out.interval === 7 && clearInterval(id), 100);",
    );
    let end = repeatable(&game, 60);
    assert_eq!([end["timer"], end["port"], end["window"], end["interval"]], [256.0, 256.0, 256.0, 7.0]);
}

#[test]
fn workers_and_frames_follow_the_clock() {
    let index = reporting(
        "<iframe src=child.html></iframe><script>
        const url = URL.createObjectURL(new Blob(['setInterval(() => postMessage(performance.now()), 100)']));
        new Worker(url).onmessage = ({ data }) => (out.blob = data);
        URL.revokeObjectURL(url);
        const worker = new Worker('lib/worker.js', { type: 'module' });
        worker.onmessage = ({ data }) => Object.assign(out, data, { answeredAt: performance.now() });
        setTimeout(() => worker.postMessage(2), 50);
        window.childFrame = () => (out.child = (out.child ?? 0) + 1);
        </script>",
    );
    let game = play_site(Site::of(&[
        ("index.html", &index),
        (
            "child.html",
            "<script>requestAnimationFrame(function f() { parent.childFrame(); requestAnimationFrame(f); })</script>",
        ),
        (
            "lib/worker.js",
            "onmessage = async ({ data }) => postMessage({ product: data * await (await fetch('n.json')).json(), luck: Math.random() })",
        ),
        ("lib/n.json", "21"),
    ]));
    let end = repeatable(&game, 60);
    assert_eq!([end["blob"], end["child"], end["product"], end["answeredAt"]], [1000.0, 60.0, 42.0, 50.0]);
}

#[test]
fn what_the_clock_cannot_reach_is_named() {
    let page = open(&page_of(&reporting("<iframe sandbox=allow-scripts srcdoc=hello></iframe>")));
    assert_eq!(page.info().limits, ["the harness cannot control a sandboxed frame"]);
}

#[test]
fn randomness_is_seeded_from_the_first_script() {
    let game = script(
        "out.early = Math.random(); out.crypto = crypto.getRandomValues(new Uint32Array(1))[0];
        out.seed = Number(new URLSearchParams(location.search).get('seed'));",
    );
    let one = repeatable(&game, 1);
    let two = counters(&mut wait(game.open(Load::muted(2))).unwrap(), 1, &[]);
    assert_eq!((one["seed"], two["seed"]), (1.0, 2.0));
    assert!(one["early"] != two["early"] && one["crypto"] != two["crypto"]);
}

#[test]
fn the_refresh_rate_changes_frames_but_not_ticks() {
    let game = script(
        "out.frames = out.steps = 0; let owed = 0, last = 0;
        loop((time) => { out.frames++; for (owed += time - last, last = time; owed >= 1000 / 60; owed -= 1000 / 60) out.steps++; });",
    );
    for rate in [30, 60, 144] {
        let mut page = wait(game.open(Load { refresh_rate: rate, ..Load::muted(1) })).unwrap();
        let end = counters(&mut page, 120, &[]);
        assert_eq!((end["frames"], end["steps"]), (f64::from(rate * 2), 120.0));
    }
}

#[test]
fn sound_keeps_to_the_clock() {
    let game = script(
        "const sound = new AudioContext(), beep = sound.createOscillator();
        beep.connect(sound.destination); beep.onended = () => (out.ended = sound.currentTime);
        sound.resume().then(() => { beep.start(); beep.stop(0.25); });",
    );
    assert_eq!(repeatable(&game, 30)["ended"], 0.25);
}
