use playproof_browser::{Game, Site};
use playproof_proto::web::{ContractLevel, EventKind, Status};
use playproof_proto::{FindingKind, Input};

use crate::harness::*;

/// A player on a floor beside a wall. `plot` runs on each tick `t`, and may change `state` and `world`.
fn story(plot: &str) -> Game {
    page_of(&format!(
        "<script>let t = 0;
        const player = {{ x: 1, y: 1, w: 1, h: 1 }};
        const state = {{ status: 'playing', player, goal: {{ x: 9, y: 1 }}, items: [{{ id: 7, x: 2, y: 1 }}], counters: {{ deaths: 0 }} }};
        const world = {{ bounds: {{ x: 0, y: 0, w: 10, h: 10 }}, solids: [{{ x: 0, y: 0, w: 10, h: 1 }}, {{ x: 5, y: 0, w: 2, h: 9 }}] }};
        requestAnimationFrame(function frame() {{ requestAnimationFrame(frame); t++; {plot} }});
        window.playproof = {{ ready: true, observe: () => state, world: () => world }};</script>"
    ))
}

#[test]
fn events_are_derived_from_changes_of_state() {
    use EventKind::*;
    let cases: &[(&str, &[(u32, EventKind)])] = &[
        (
            "state.items[0].taken = t > 2; state.counters.deaths = +(t > 4); if (t > 6) state.status = 'won'",
            &[(3, Pickup), (5, Death), (7, Win)],
        ),
        (
            "state.counters = { lives: t < 5 ? 0 : -1 }; if (t > 6) state.status = 'lost'",
            &[(5, Death), (7, Loss)],
        ),
        ("player.x = -5", &[(180, OutOfBounds)]),
        ("player.y = t < 90 ? -t : 1; state.counters.deaths = +(t >= 90)", &[(90, Death)]),
        ("player.y = 50", &[]),
        ("player.x = 6", &[(34, InsideSolid)]),
        ("player.x = 4.6; player.y = 0.9", &[]),
        ("player.x = 6; world.solids.length = 1", &[]),
        ("player.x = 20; world.bounds.w = 30", &[]),
        ("state.goal.x = 3; world.solids[1].x = 0", &[(34, InsideSolid)]),
    ];
    for (plot, expected) in cases {
        let events = play(&mut open(&story(plot)), 200, &[]).events;
        assert_eq!(
            events.iter().map(|event| (event.tick, event.kind)).collect::<Vec<_>>(),
            *expected,
            "{plot}"
        );
    }
}

#[test]
fn a_false_or_huge_observation_ends_play() {
    let cases = [
        ("if (t > 4) player.x = NaN", 5, "observe() returned NaN for player.x"),
        ("state.status = 'dead'", 1, r#"observe() returned a status other than "playing", "won" or "lost""#),
        ("state.padding = 'x'.repeat(5e6)", 60, "observe() returned over 1 MB"),
        ("state.entities = Array(1e6)", 1, "observe() returned over 10000 entities"),
    ];
    for (plot, tick, message) in cases {
        let playback = play(&mut open(&story(plot)), 200, &[]);
        let [fault] = &playback.faults[..] else { panic!("{playback:?}") };
        assert_eq!((fault.kind, fault.tick, &*fault.message), (FindingKind::FalseReport, tick, message));
    }
}

#[test]
fn errors_and_rejections_are_faults_but_noise_is_not() {
    let index = reporting(
        "<link rel=icon href=missing.ico><script src=https://stats.example/a.js></script><script src=game.js></script>",
    );
    let game = "fetch('https://stats.example/hit'); new Audio('missing.mp3').play(); document.body.requestFullscreen();
        setTimeout(() => gtag('event'));
        setTimeout(() => loop(() => null.x), 100);
        setTimeout(() => Promise.reject(new RangeError('too far')), 200);";
    let playback =
        play(&mut open(&play_site(Site::of(&[("index.html", &index), ("game.js", game)]))), 90, &[]);
    let faults: Vec<_> =
        playback.faults.iter().map(|fault| (fault.kind, fault.tick, &*fault.message)).collect();
    let expected = [
        (FindingKind::RuntimeError, 6, "TypeError: Cannot read properties of null (reading 'x') (game.js:3)"),
        (FindingKind::RuntimeError, 60, "RangeError: too far (game.js:4)"),
    ];
    assert_eq!((faults, playback.ticks), (expected.to_vec(), 90));
}

#[test]
fn a_game_that_never_starts_fails_to_boot() {
    let cases = [
        (
            "<canvas></canvas><script>start()</script>",
            "the game never started: ReferenceError: start is not defined (index.html:1)",
        ),
        ("<canvas></canvas><script src=lost.js></script>", "the game never started: lost.js is missing"),
        (
            "<script>window.playproof = { ready: false, observe() {} }; setInterval(() => {}, 9)</script>",
            "the game never became ready",
        ),
    ];
    for (html, message) in cases {
        let fault = boot_fault(&page_of(html));
        assert_eq!((fault.kind, &*fault.message), (FindingKind::BootFailure, message));
    }
}

#[test]
fn the_level_is_what_the_game_offers_however_late() {
    let observe = "ready: true, observe: () => ({ status: 'playing' })";
    let cases = [
        ("if (false) window.playproof = 1".to_owned(), ContractLevel::BlackBox),
        (
            format!(
                "fetch('data:,').then(async () => {{ for (let i = 0; i < 500; i++) await 0; \
                 window.playproof = {{ {observe} }} }})"
            ),
            ContractLevel::Observed,
        ),
        (format!("setTimeout(() => (window.playproof = {{ {observe} }}), 3000)"), ContractLevel::Observed),
        (
            format!("window.playproof = {{ {observe}, save() {{}}, load() {{}}, update() {{}} }}"),
            ContractLevel::Searchable,
        ),
    ];
    for (source, level) in cases {
        assert_eq!(open(&page_of(&format!("<script>{source}</script>"))).info().level, level);
    }
}

#[test]
fn iterplay_games_are_observed() {
    let game = page_of(
        "<script>let seed, events = [], done = false;
        setTimeout(() => events.push({ type: 'oob', intentional: true }), 10);
        setTimeout(() => events.push({ type: 'oob' }), 90);
        setTimeout(() => (done = true), 190);
        window.iterplay = { ready: true, reset: (n) => (seed = n), getState: () => ({
          player: { x: seed, y: 0 }, collectibles: [{ id: 'a', x: 0, y: 0, collected: done }], deaths: 0, levelComplete: done, events: events.splice(0),
        }) };</script>",
    );
    let playback = play(&mut open(&game), 20, &[]);
    let events: Vec<_> = playback.events.iter().map(|event| (event.tick, event.kind)).collect();
    assert_eq!(events, [(6, EventKind::OutOfBounds), (12, EventKind::Pickup), (12, EventKind::Win)]);
    assert_eq!(playback.end.unwrap().player.unwrap().x, 1.0);
}

#[test]
fn an_adapter_reads_the_games_own_variables() {
    let mut site =
        Site::of(&[("index.html", "<script>let score = 0; setInterval(() => score++, 100)</script>")]);
    site.adapter =
        Some("window.playproof = { observe: () => ({ status: 'playing', counters: { score } }) }".into());
    assert_eq!(repeatable(&play_site(site.clone()), 60)["score"], 10.0);
    site.adapter = Some("oops".into());
    assert!(
        boot_fault(&play_site(site))
            .message
            .contains("the adapter threw ReferenceError: oops is not defined")
    );
}

#[test]
fn the_phaser_adapter_finds_a_game_that_exposes_nothing() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../node_modules/phaser/dist/phaser.min.js");
    let phaser = std::fs::read_to_string(path).expect("run `npm ci` first");
    let game = "{ const { Game, CANVAS } = Phaser; delete window.Phaser;
      const level = { key: 'level', create() {
        const thing = (x) => this.physics.add.existing(this.add.rectangle(x, 344, 32, 32, 0xffffff));
        [this.hero, this.coins] = [thing(32), [thing(96)]];
        this.physics.add.overlap(this.hero, this.coins, (_, coin) => { coin.destroy(); this.registry.inc('score'); });
        this.physics.add.overlap(this.hero, thing(192).setName('exit'), () => this.scene.start('victory'));
        this.input.keyboard.on('keydown-RIGHT', () => this.hero.body.setVelocityX(160));
      } };
      new Game({ type: CANVAS, width: 640, height: 360, physics: { default: 'arcade' }, scene: [{ key: 'menu' }, level, { key: 'victory' }] }); }";
    let mut site = Site::of(&[
        ("index.html", "<body style='margin:0'><script src=bundle.js></script>"),
        ("bundle.js", &format!("{phaser};{game}")),
    ]);
    let names = "start: 'level', player: 'hero', goal: 'exit', items: 'coins', counters: { score: 'score' }, won: 'victory'";
    site.adapter = Some(format!("window.playproof = phaserAdapter({{ {names} }})").into());
    let mut page = open(&play_site(site));
    let start = wait(page.observe()).unwrap().unwrap();
    assert_eq!((start.player.unwrap().x, start.goal.unwrap().x, start.items[0].x), (1.0, 6.0, 3.0));
    let playback = play(&mut page, 90, &[(0, Input::KeyDown("ArrowRight".into()))]);
    assert!(
        playback.events.iter().map(|event| event.kind).eq([EventKind::Pickup, EventKind::Win]),
        "{playback:?}"
    );
    let end = playback.end.unwrap();
    assert_eq!((end.status, end.counters["score"]), (Status::Won, 1.0));
}
