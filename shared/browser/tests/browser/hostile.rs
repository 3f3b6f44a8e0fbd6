use std::sync::Arc;
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::page::CrashParams;
use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;
use playproof_browser::{Browser, BrowserSettings, Load, Page, PageError, Site, find_chromium};
use playproof_proto::FindingKind;
use playproof_proto::web::Playback;
use tokio::time::timeout;

use crate::harness::*;

/// Does `deed` on tick 70, then checks that the pool still serves.
fn misbehave(deed: &str) -> Playback {
    let game = script(&format!("let t = 0; loop(() => {{ if (++t === 70) {{ {deed} }} }})"));
    let playback = play(&mut open(&game), 120, &[]);
    assert_eq!(play(&mut open(&game), 10, &[]).faults, []);
    playback
}

#[test]
fn an_endless_loop_is_a_hang_at_its_tick_and_keeps_the_play_so_far() {
    let playback = misbehave("for (;;) console.log(performance.now());");
    let hang = playback.faults.last().unwrap();
    assert_eq!((hang.kind, hang.tick, playback.digests.len()), (FindingKind::Hang, 70, 1));
}

#[test]
fn a_script_that_never_finishes_is_a_hang() {
    let fault = boot_fault(&page_of("<script>(async () => { for (;;) await 0; })()</script>"));
    assert_eq!((fault.kind, fault.tick), (FindingKind::Hang, 0));
}

#[test]
fn eating_memory_is_a_hang() {
    for morsel in ["new Array(1e6).fill(1.5)", "new Uint8Array(3e7).fill(1)"] {
        let playback = misbehave(&format!("for (const hoard = []; ; ) hoard.push({morsel});"));
        let [fault] = &playback.faults[..] else { panic!("{playback:?}") };
        assert_eq!(fault.kind, FindingKind::Hang, "{fault:?}");
    }
}

#[test]
fn only_a_second_crash_is_blamed_on_the_game() {
    let crash = |page: &mut Page| {
        // A crashed page never replies.
        let _ = wait(async { timeout(Duration::from_millis(100), page.cdp(CrashParams::default())).await });
    };
    let mut page = open(&script("out.keys = 0; onkeydown = () => out.keys++"));
    play(&mut page, 10, &press(3, "KeyA"));
    crash(&mut page);
    assert_eq!(counters(&mut page, 20, &press(13, "KeyA"))["keys"], 2.0);
    crash(&mut page);
    assert_eq!(play(&mut page, 30, &[]).faults[0].kind, FindingKind::Hang);
}

#[test]
fn bad_manners_are_faults_and_play_goes_on() {
    let cases = [
        ("alert('hi')", "the game opened an alert dialog"),
        ("window.open('index.html')", "the game opened another window"),
        ("location = 'https://example.com/ad'", "the game navigated away to example.com"),
        ("location = 'about:blank'", "the game navigated away to about:blank"),
        ("location = '/missing'", "the game navigated away to /missing"),
        ("top.location = 'https://example.com/ad'", "SecurityError"),
        ("for (let i = 0; i < 1e5; i++) console.log(i)", "the game floods the console"),
    ];
    for (deed, message) in cases {
        let playback = misbehave(deed);
        let [fault] = &playback.faults[..] else { panic!("{deed}: {playback:?}") };
        assert!(fault.message.starts_with(message), "{fault:?}");
        assert_eq!((fault.kind, fault.tick, playback.ticks), (FindingKind::RuntimeError, 70, 120));
    }
}

#[test]
fn a_link_that_the_player_clicks_is_no_fault() {
    let game = page_of(&reporting(
        "<a href='https://example.com' onclick='out.sure = confirm()' style='display:block;height:99px'>Author</a>",
    ));
    assert_eq!(counters(&mut open(&game), 9, &click(0, 9, 9))["sure"], 1.0);
}

#[test]
fn endless_reloading_is_stopped() {
    let playback = play(&mut open(&script("onload = () => location.reload()")), 9, &[]);
    assert_eq!(playback.faults[0].message, "the game reloads its page without end");
}

#[test]
fn a_killed_chromium_is_a_system_error_and_is_replaced() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let (launcher, group) = (folder.path().join("chromium"), folder.path().join("group"));
    let real = find_chromium(&BrowserSettings::default()).unwrap();
    std::fs::write(
        &launcher,
        format!("#!/bin/sh\necho $$ > '{}'\nexec '{}' \"$@\"", group.display(), real.display()),
    )
    .unwrap();
    std::fs::set_permissions(&launcher, std::fs::Permissions::from_mode(0o755)).unwrap();
    let browser = Browser::new(BrowserSettings { chromium: Some(launcher), ..BrowserSettings::default() });
    let game = browser.player(Arc::new(Site::of(&[("index.html", &reporting(""))])));
    let kill = || {
        let launched = std::fs::read_to_string(&group).unwrap().trim().parse().unwrap();
        let processes = sysinfo::System::new_all();
        let family = processes
            .processes()
            .values()
            .filter(|process| process.pid() == launched || process.parent() == Some(launched));
        assert!(family.filter(|process| process.kill()).count() > 0);
    };

    let mut page = open(&game);
    kill();
    while wait(page.cdp(EvaluateParams::new("0"))).is_ok() {}
    assert!(matches!(wait(page.observe()), Err(PageError::System(_))));
    drop(page);
    drop(open(&game));
    // One that dies while idle costs nobody a play.
    kill();
    assert!(wait(game.open(Load::muted(1))).is_ok());
}
